from odoo import fields, models

from .... import compat

# The Hungarian chart names none, and gives them no type of their own.
_HUNGARIAN_CODES = {"accrual": "482", "deferral": "392"}


class ResCompany(models.Model):
    _inherit = "res.company"

    ai_skills_prepaid_account_id = fields.Many2one("account.account", "Prepaid Expense Account", check_company=True)

    def _ai_skills_close_account(self, kind: str) -> models.Model:
        """Return the balance sheet account for accruals or deferrals: the chosen one, or else the chart's usual."""
        chosen = self.expense_accrual_account_id if kind == "accrual" else self.ai_skills_prepaid_account_id
        accounts = self.env["account.account"].with_company(self)
        if chosen or (self.chart_template != "hu" and kind == "accrual"):
            return chosen
        is_hungarian = self.chart_template == "hu"
        usual = (
            ("code", "=like", f"{_HUNGARIAN_CODES[kind]}%")
            if is_hungarian
            else ("account_type", "=", "asset_prepayments")
        )
        found = accounts.search([*accounts._check_company_domain(self), compat.USABLE_ACCOUNT, usual], limit=2)
        return found if len(found) == 1 else chosen

    def _ai_skills_close_journal(self) -> models.Model:
        """Return the journal of Odoo's own cut-off entries, or else the first miscellaneous one."""
        journals = self.env["account.journal"]
        special = (self.currency_exchange_journal_id | self.tax_cash_basis_journal_id).ids
        general = [*journals._check_company_domain(self), ("type", "=", "general"), ("id", "not in", special)]
        return self.automatic_entry_default_journal_id or journals.search(general, limit=1)

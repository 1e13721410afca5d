import base64
from typing import Any

from odoo import api, fields, models
from odoo.exceptions import UserError

from ..vendor_bills.documents import bytes_of, files_of
from .close import Close
from .month import month_end, month_name, month_to_close
from .rows import entries_of, form_of
from .unposted import statements_among_bills

_MONTHS_OFFERED = 25
_COMPANY_FIELDS = {
    "journal_id": "automatic_entry_default_journal_id",
    "accrual_account_id": "expense_accrual_account_id",
    "prepaid_account_id": "ai_skills_prepaid_account_id",
}


class AiMonthClose(models.TransientModel):
    """The screen. It holds the month, and works everything else out each time that it is read."""

    _name = "ai.month.close"
    _description = "Month-End Close"
    # A close takes days, and its tab stays open meanwhile.
    _transient_max_hours = 24 * 45

    month = fields.Selection("_months", required=True, default=lambda self: f"{month_to_close(self.env):%Y-%m}")
    findings = fields.Json(compute="_compute_findings")
    to_draft_count = fields.Integer("Rows That Need Entries", compute="_compute_findings")
    is_locked = fields.Boolean(compute="_compute_findings")
    company_id = fields.Many2one("res.company", compute="_compute_settings")
    journal_id = fields.Many2one(
        "account.journal",
        compute="_compute_settings",
        inverse="_inverse_settings",
        domain="[('type', '=', 'general'), ('company_id', 'parent_of', company_id)]",
    )
    accrual_account_id = fields.Many2one(
        "account.account",
        "Accrued Expenses",
        compute="_compute_settings",
        inverse="_inverse_settings",
        domain="[('account_type', '=', 'liability_current'), ('company_ids', 'parent_of', company_id)]",
    )
    prepaid_account_id = fields.Many2one(
        "account.account",
        "Prepaid Expenses",
        compute="_compute_settings",
        inverse="_inverse_settings",
        domain="[('account_type', 'in', ('asset_current', 'asset_prepayments')),"
        " ('company_ids', 'parent_of', company_id)]",
    )

    @api.model
    def _months(self) -> list[tuple[str, str]]:
        ends = (month_end(fields.Date.context_today(self), -count) for count in range(_MONTHS_OFFERED))
        return [(f"{end:%Y-%m}", month_name(self.env, end)) for end in ends]

    def _compute_display_name(self) -> None:
        self.display_name = self.env._("Month-End Close")

    @api.depends("month")
    @api.depends_context("uid", "lang", "allowed_company_ids")
    def _compute_findings(self) -> None:
        for record in self:
            close = record._close()
            record.findings = [section.shown() for section in close.sections()]
            record.is_locked = close.end <= close.ledger.lock_date
            record.to_draft_count = 0 if record.is_locked else len(close.to_draft())

    @api.depends("month")
    @api.depends_context("company")
    def _compute_settings(self) -> None:
        self.update({"company_id": self.env.company, **self._settings()})

    def _inverse_settings(self) -> None:
        """Whoever may use Odoo's cut-off wizard sets the company's journal and accrual account there too."""
        self.env["account.automatic.entry.wizard"].check_access("create")
        changed = {name: self[name] for name, now in self._settings().items() if self[name] and self[name] != now}
        if changed:
            self.env.company.sudo().write({_COMPANY_FIELDS[name]: record.id for name, record in changed.items()})

    def _settings(self) -> dict[str, models.Model]:
        company = self.env.company
        return {
            "journal_id": company._ai_skills_close_journal(),
            "accrual_account_id": company._ai_skills_close_account("accrual"),
            "prepaid_account_id": company._ai_skills_close_account("deferral"),
        }

    def action_draft(self, key: str | None = None) -> dict[str, Any]:
        """Draft the entries of one row, or of all."""
        close = self._close(to_write=True)
        drafts = close.ledger.draft([one for one in close.to_draft() if key in (None, one.key)])
        message = self.env._("The entries are up to date.")
        if drafts:
            message = self.env._("Entries drafted: %s. Nothing was posted.", len(drafts))
        params = {"message": message, "type": "success", "next": {"type": "ir.actions.act_window_close"}}
        return {"type": "ir.actions.client", "tag": "display_notification", "params": params}

    def action_skip(self, key: str, is_skipped: bool = True) -> None:
        """Leave a row out and take its entries back, or include it again."""
        close = self._close(to_write=True)
        chosen, ledger = [one for one in close.proposals if one.key == key], close.ledger
        ledger.add_items(chosen)
        for proposal in chosen:
            ledger.items[key].sudo().is_skipped = bool(is_skipped)
            if is_skipped and ledger.state(proposal) == "outdated":
                ledger.draft([proposal])

    def action_open_entries(self) -> dict[str, Any]:
        """List this month's accruals with their reversals, and its deferrals."""
        end = month_to_close(self.env, self.ensure_one().month)
        accruals = [("ai_skills_close_item_id.key", "=like", f"%/{end}")]
        deferrals = ["&", "&", ("ai_skills_close_item_id.key", "=like", "bill/%")]
        deferrals += [("date", ">=", str(end.replace(day=1))), ("date", "<=", str(end))]
        domain = [("company_id", "=", self.env.company.id), "|", *accruals, *deferrals]
        return entries_of(self.env._("Entries of %s", month_name(self.env, end)), self.env["account.move"], domain)

    def action_open_nav_check(self) -> dict[str, Any]:
        action: dict[str, Any] = self.env["ir.actions.actions"]._for_xml_id("ai_skills.action_nav_check")
        return action

    def action_new_statement(self) -> dict[str, Any]:
        return {**form_of("ai.supplier.statement", False), "name": self.env._("Supplier Statement")}

    def action_compare(self, bill_id: int) -> dict[str, Any]:
        """Make a statement of the file that came among the bills, and cancel that draft."""
        self.check_access("read")
        bill = statements_among_bills(self.env).filtered(lambda one: one.id == bill_id)
        file = next((one for one in files_of(bill) if one.is_page), None) if bill else None
        if not file:
            raise UserError(self.env._("This draft no longer holds a statement."))
        values = {"file_name": file.name, "file": base64.b64encode(bytes_of(self.env, file.id))}
        statement = self.env["ai.supplier.statement"].create(values)
        bill.button_cancel()
        return form_of(statement._name, statement.id)

    def _close(self, to_write: bool = False) -> Close:
        return Close(self.env, month_to_close(self.env, self.ensure_one().month), to_write)

from odoo import fields, models

from .lookups import create_indexes


class AccountBankStatementLine(models.Model):
    _inherit = "account.bank.statement.line"

    ai_skills_imported_text = fields.Char(
        "Text as Imported",
        copy=False,
        help="The next import knows the transaction by it, even if its label was edited.",
    )

    def init(self) -> None:
        super().init()
        create_indexes(self.env)

    def _compute_is_reconciled(self) -> None:
        super()._compute_is_reconciled()
        if reconciled := self.filtered(lambda line: line.id and line.is_reconciled):
            # Not here, since a compute must write nothing else.
            self.env.cr.precommit.add(reconciled.sudo()._ai_skills_withdraw_requests)

    def _ai_skills_withdraw_requests(self) -> None:
        requests = self.env["ai.approval"]._waiting_on(self.exists().filtered("is_reconciled"))
        requests._withdraw(self.env._("The transaction has been reconciled since, so nothing was done."))
        self.env.flush_all()

from typing import Any

from odoo import models

from .lookups import create_indexes


class AccountBankStatementLine(models.Model):
    _inherit = "account.bank.statement.line"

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

    def action_ai_skills_reconcile(self) -> dict[str, Any]:
        """Shows the request to approve, or why there is none. The gate checks the caller's rights."""
        self.ensure_one()
        arguments = {"line_id": self.id}
        reply = self.env["ai.assistant"].call_tool("reconcile_statement_line", arguments)
        if reply["status"] == "waiting":
            action = self.env["ai.approval"].browse(reply["approval_id"]).get_formview_action()
            return {**action, "name": self.env._("Proposed Match"), "target": "new"}
        notice = {"title": self.payment_ref, "message": reply["message"], "type": "warning", "sticky": True}
        return {"type": "ir.actions.client", "tag": "display_notification", "params": notice}

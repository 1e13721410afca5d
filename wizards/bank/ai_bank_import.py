from typing import Any

from odoo import fields, models


class AiBankImport(models.TransientModel):
    """Asks whose statement it is, which Odoo's import screen has no place for."""

    _name = "ai.bank.import"
    _description = "Import a Bank Statement"

    journal_id = fields.Many2one(
        "account.journal",
        "Bank Account",
        required=True,
        ondelete="cascade",
        domain=[("type", "in", ("bank", "cash", "credit"))],
        default=lambda self: self._only_bank_journal(),
    )

    def _only_bank_journal(self) -> models.Model:
        journals = self.env["account.journal"].search([("type", "=", "bank")])
        return journals if len(journals) == 1 else journals.browse()

    def action_choose_file(self) -> dict[str, Any]:
        self.ensure_one()
        params = {"active_model": "account.bank.statement.line", "context": {"default_journal_id": self.journal_id.id}}
        name = self.env._("Import into %s", self.journal_id.name)
        return {"type": "ir.actions.client", "tag": "import", "name": name, "params": params}

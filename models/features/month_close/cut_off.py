"""Notes the lines that a person has moved with Odoo's Cut-Off button, so that the close does not move them again."""

from typing import Any

from odoo import fields, models


class AccountMoveLine(models.Model):
    _inherit = "account.move.line"

    ai_skills_cut_off_id = fields.Many2one(
        "account.move", "Cut-Off Entry", readonly=True, copy=False, index="btree_not_null"
    )


class AccountAutomaticEntryWizard(models.TransientModel):
    _inherit = "account.automatic.entry.wizard"

    def do_action(self) -> dict[str, Any]:
        self.ensure_one().check_access("create")
        action: dict[str, Any] = super().do_action()
        if self.action == "change_period":
            # The first is the one in the month to which the cost has gone.
            entry = self.env["account.move"].search(action["domain"], order="id", limit=1)
            self.move_line_ids.with_context(skip_is_manually_modified=True).ai_skills_cut_off_id = entry
        return action

from odoo import models

from ....lib.masking import masked


class AiApproval(models.Model):
    _inherit = "ai.approval"

    def _close(self, state: str, outcome: str) -> None:
        """What the assistant wrote was shown whole only to be decided on."""
        super()._close(state, outcome)
        for approval in self._as_system():
            if approval.capability_id.code == "browser" and approval.shown:
                approval.shown = {**approval.shown, "changes": masked(approval.shown["changes"])}

from typing import Any

from odoo import models

from .ai_sandbox_review import NEW_CODE


class AiApproval(models.Model):
    _inherit = "ai.approval"

    def _card(self) -> dict[str, Any]:
        card = super()._card()
        if not card["is_hidden"] and NEW_CODE in (self.effect or {}).get("tags", ()):
            # Not among the changes, which are masked: a mask could hide the very line that matters.
            card["script"] = self.env["ai.sandbox.job"]._found(self.run_id, self.key).new_code
        return card

from typing import Any

from odoo import api, models

from .ai_skill import MAX_LISTED_DESCRIPTION


class AiConversation(models.Model):
    _inherit = "ai.conversation"

    @api.model
    def get_offer(self, assistant_id: int | None = None) -> dict[str, Any]:
        """The catalogue's wording is for a model."""
        offer = super().get_offer(assistant_id)
        listed = {entry["code"]: entry for entry in offer["skills"]}
        for skill in self.env["ai.skill"].search([("origin", "=", "third_party"), ("code", "in", list(listed))]):
            description = (skill.description or "")[:MAX_LISTED_DESCRIPTION]
            listed[skill.code].update(name=skill.name, description=self.env._("Third party: %s", description))
        return offer

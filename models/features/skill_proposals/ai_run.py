from typing import Any

from odoo import fields, models


class AiRun(models.Model):
    _inherit = "ai.run"

    proposal_ids = fields.One2many("ai.skill.proposal", "run_id", "Proposed Skills")

    def _chat_extras(self) -> dict[str, Any]:
        extras = super()._chat_extras()
        if proposals := self.sudo().proposal_ids.sorted("id"):
            cards = [proposal._card() for proposal in proposals.with_env(self.env).sudo()]
            extras["proposals"] = extras.get("proposals", []) + cards
        return extras

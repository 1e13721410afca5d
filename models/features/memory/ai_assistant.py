from typing import Any

from odoo import models


class AiAssistant(models.Model):
    _inherit = "ai.assistant"

    def write(self, vals: dict[str, Any]) -> bool:
        """What an agent has learnt passes to its new supervisor."""
        written = super().write(vals)
        if vals.get("supervisor_id"):
            memories = self.env["ai.memory"].sudo().with_context(active_test=False)
            learnt = memories.search([("assistant_id", "in", self.ids), ("supervisor_id", "!=", False)])
            learnt.supervisor_id = vals["supervisor_id"]
        return written

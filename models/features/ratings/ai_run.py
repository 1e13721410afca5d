from typing import Any

from odoo import models


class AiRun(models.Model):
    _inherit = "ai.run"

    def _chat_extras(self) -> dict[str, Any]:
        extras, run = super()._chat_extras(), self.sudo()
        if run.end_date and (rating := run.turn_ids.rating_ids):
            extras["rating"] = {"id": rating.id, "value": rating.rating}
        return extras

from typing import Any

from odoo import models


class AiRun(models.Model):
    _inherit = "ai.run"

    def _chat_extras(self) -> dict[str, Any]:
        extras = super()._chat_extras()
        if widgets := self.sudo().turn_ids.widget_ids:
            extras["widgets"] = [{"id": widget.id, "title": widget.title} for widget in widgets]
        return extras

import json
from typing import Any

from odoo import models

from ...core.chat.ai_turn_display import shown_file


class AiRun(models.Model):
    _inherit = "ai.run"

    def _chat_extras(self) -> dict[str, Any]:
        extras = super()._chat_extras()
        saving = self.sudo().step_ids.filtered(lambda step: step.tool in ("browser_capture", "browser_download"))
        if ids := [json.loads(step.result)["attachment_id"] for step in saving if step.state == "ok" and step.result]:
            extras["browser_files"] = [shown_file(file) for file in saving.env["ir.attachment"].browse(ids).exists()]
        return extras

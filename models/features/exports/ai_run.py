from typing import Any

from odoo import fields, models


class AiRun(models.Model):
    _inherit = "ai.run"

    export_ids = fields.Many2many("ir.attachment", "ai_run_export_rel", string="Exports", groups="base.group_system")

    def unlink(self) -> bool:
        # PostgreSQL itself deletes the sub-agents' runs.
        files = (self.sudo() | self.sudo()._delegates()).export_ids
        deleted = super().unlink()
        files.unlink()
        return deleted

    def _erase_contents(self) -> None:
        self.sudo().export_ids.unlink()
        return super()._erase_contents()

    def _chat_extras(self) -> dict[str, Any]:
        extras = super()._chat_extras()
        for file in self.sudo().export_ids.sorted("id"):
            extras.setdefault("files", []).append({"id": file.id, "name": file.name, "size": file.file_size})
        return extras

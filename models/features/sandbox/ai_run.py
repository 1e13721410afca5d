from typing import Any

from odoo import fields, models


class AiRun(models.Model):
    _inherit = "ai.run"

    produced_file_ids = fields.One2many("ai.produced.file", "run_id", "Files")

    def _chat_extras(self) -> dict[str, Any]:
        extras = super()._chat_extras()
        if files := self.sudo().produced_file_ids.sorted("id"):
            # After those of its sub-agents.
            extras["files"] = extras.get("files", []) + [
                {"id": file.attachment_id.id, "name": file.name, "size": file.file_size, "is_image": file.is_image}
                for file in files
            ]
        return extras

    def _erase_contents(self) -> None:
        self.env["ai.sandbox.job"].sudo().search([("run_id", "in", self.ids)]).unlink()
        return super()._erase_contents()

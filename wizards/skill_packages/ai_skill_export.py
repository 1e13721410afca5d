from typing import Any

from odoo import fields, models

from ...lib.skillpack.skill_md import folder_of


class AiSkillExport(models.TransientModel):
    """Holds the zip until the browser has fetched it."""

    _name = "ai.skill.export"
    _description = "Export of AI Skills"

    file = fields.Binary()


class AiSkill(models.Model):
    _inherit = "ai.skill"

    def action_export_package(self) -> dict[str, Any]:
        export = self.env["ai.skill.export"].create({"file": self.export_package()})
        name = folder_of(self.code) if len(self) == 1 else "skills"
        url = f"/web/content/{export._name}/{export.id}/file/{name}.zip?download=true"
        return {"type": "ir.actions.act_url", "url": url, "target": "download"}

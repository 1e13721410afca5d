from odoo import api, models


class IrUiMenu(models.Model):
    _inherit = "ir.ui.menu"

    @api.model
    def _ai_skills_unused(self) -> list[str]:
        has_any = self.env["ai.skill.proposal"].search([], limit=1)
        return [*super()._ai_skills_unused(), *([] if has_any else ["menu_skill_proposals"])]

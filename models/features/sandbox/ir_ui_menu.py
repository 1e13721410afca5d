from odoo import api, models


class IrUiMenu(models.Model):
    _inherit = "ir.ui.menu"

    @api.model
    def _ai_skills_unused(self) -> list[str]:
        has_engine = self.env["ir.config_parameter"].sudo().get_param("ai_skills.sandbox_address")
        is_on = has_engine or self.env["ai.produced.file"].sudo().search([], limit=1)
        return [*super()._ai_skills_unused(), *([] if is_on else ["menu_produced_files"])]

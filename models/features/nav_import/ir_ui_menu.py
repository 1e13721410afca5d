from odoo import api, models


class IrUiMenu(models.Model):
    _inherit = "ir.ui.menu"

    @api.model
    def _ai_skills_unused(self) -> list[str]:
        is_on = "l10n_hu_edi_server_mode" in self.env["res.company"]._fields
        return [*super()._ai_skills_unused(), *([] if is_on else ["menu_nav_import"])]

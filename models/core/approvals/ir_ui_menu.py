from odoo import api, models


class IrUiMenu(models.Model):
    _inherit = "ir.ui.menu"

    @api.model
    def _ai_skills_unused(self) -> list[str]:
        is_offered = self.env["ai.capability"].sudo().search([("may_remember", "=", True)], limit=1)
        is_on = is_offered or self.env["ai.approval.grant"].search([], limit=1)
        return [*super()._ai_skills_unused(), *([] if is_on else ["menu_approval_grants"])]

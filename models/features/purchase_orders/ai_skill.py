from odoo import models


class AiSkill(models.Model):
    _inherit = "ai.skill"

    def _has_its_app(self) -> bool:
        needs_purchase = self == self.env.ref("ai_skills.skill_match_orders", raise_if_not_found=False)
        return super()._has_its_app() and ("purchase.order" in self.env or not needs_purchase)

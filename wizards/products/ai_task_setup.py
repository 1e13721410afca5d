from odoo import fields, models

from ..agents.ai_task_setup import Offer


class AiTaskSetup(models.TransientModel):
    _inherit = "ai.task.setup"

    offer_products = fields.Boolean("Product Localisation")

    def _offers(self) -> list[Offer]:
        task = {
            "name": self.env._("Check the localisation of products"),
            "domain": repr([("type", "!=", "combo")]),
            "interval_type": "days",
        }
        offer = Offer(
            "offer_products",
            self.env._("Product Agent"),
            "ai-products",
            "ai_skills.group_product_agent",
            "ai_skills.skill_product_localisation",
            task,
            per_company=True,
        )
        return [*super()._offers(), offer]

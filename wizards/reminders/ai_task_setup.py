from odoo import fields, models

from ..agents.ai_task_setup import Offer


class AiTaskSetup(models.TransientModel):
    _inherit = "ai.task.setup"

    offer_follow_ups = fields.Boolean("Payment Follow-ups")

    def _offers(self) -> list[Offer]:
        task = {
            "name": self.env._("Remind overdue customers"),
            "domain": repr([("ai_skills_reminder_is_due", "=", True)]),
            "interval_type": "days",
            "repeat_days": 6,
        }
        offer = Offer(
            "offer_follow_ups",
            self.env._("Payment Follow-up Agent"),
            "ai-follow-ups",
            "ai_skills.group_follow_up_agent",
            "ai_skills.skill_payment_follow_ups",
            task,
            per_company=True,
        )
        return [*super()._offers(), offer]

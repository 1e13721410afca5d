from odoo import fields, models

from ..agents.ai_task_setup import Offer


class AiTaskSetup(models.TransientModel):
    _inherit = "ai.task.setup"

    offer_bank = fields.Boolean("Bank Reconciliation")

    def _offers(self) -> list[Offer]:
        task = {
            "name": self.env._("Reconcile bank transactions"),
            "domain": repr([("is_reconciled", "=", False), ("state", "=", "posted")]),
            # The invoice may be posted after its payment has arrived.
            "repeat_days": 3,
        }
        offer = Offer(
            "offer_bank",
            self.env._("Bank Reconciliation Agent"),
            "ai-bank",
            "ai_skills.group_bank_agent",
            "ai_skills.skill_bank_reconciliation",
            task,
        )
        return [*super()._offers(), offer]

from odoo import fields, models

from ..agents.ai_task_setup import Offer


class AiTaskSetup(models.TransientModel):
    _inherit = "ai.task.setup"

    offer_bills = fields.Boolean("Vendor Bills", default=True)

    def _offers(self) -> list[Offer]:
        task = {
            "name": self.env._("Complete vendor bills"),
            "res_model": "account.move",
            "domain": repr(list(self.env["account.move"]._ai_skills_to_complete_domain())),
            "write_mode": "auto",
            "on_bill_arrival": True,
        }
        offer = Offer(
            "offer_bills",
            self.env._("Accounts Payable Agent"),
            "ai-payables",
            "ai_skills.group_bill_agent",
            "ai_skills.skill_vendor_bill",
            task,
        )
        return [*super()._offers(), offer]

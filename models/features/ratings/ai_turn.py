from odoo import fields, models


class AiTurn(models.Model):
    _inherit = "ai.turn"

    rating_ids = fields.One2many("ai.rating", "turn_id")

    def _rate(self, rating: str) -> None:
        if self.rating_ids:
            self.rating_ids.rating = rating
            return
        run = self.run_id
        step = run._last_skill_step()
        self.rating_ids.create(
            {
                "turn_id": self.id,
                "user_id": run.user_id.id,
                "company_id": run.company_id.id,
                "assistant_id": run.assistant_id.id,
                "skill_id": step.skill_id.id,
                "skill_version": step.skill_version,
                "model": run.step_ids.filtered("model")[-1:].model,
                "rating": rating,
                "is_shared": False,
            }
        )

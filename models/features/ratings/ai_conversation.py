from odoo import models
from odoo.exceptions import UserError


class AiConversation(models.Model):
    _inherit = "ai.conversation"

    def rate_turn(self, turn_id: int, rating: str | None = None) -> None:
        """`rating` is "good" or "bad". Without one, the turn's rating is taken back."""
        turn = self._own_turn(turn_id)
        self._check_arguments(rating in ("good", "bad", None, False))
        if not turn.run_id.end_date:
            raise UserError(self.env._("Wait for the answer, then rate it."))
        if rating:
            turn._rate(rating)
        else:
            turn.rating_ids.unlink()

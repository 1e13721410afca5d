from typing import Any

from odoo import models


class AiConversation(models.Model):
    _inherit = "ai.conversation"

    def action_make_test(self, turn_id: int) -> dict[str, Any]:
        """Open a new test that is filled in from this turn. Nobody else sees it before it is saved."""
        return self.env["ai.turn"]._open_to_caller(self._own_turn(turn_id).id)._new_test_action()

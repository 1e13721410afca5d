from odoo import models

from ....lib.hooks import hook
from ...core.runs.calls import Call


class AiGuard(models.AbstractModel):
    _inherit = "ai.guard"

    @hook("must_ask")
    def _ask_before_an_email(self, call: Call) -> list[str]:
        is_email = call.tool.name == "post_message" and call.arguments.get("kind") == "email"
        return [self.env._("An email is sent only once a person has read it.")] if is_email else []

from odoo import models


class AiConversation(models.Model):
    _inherit = "ai.conversation"

    def _open_assistants(self) -> models.Model:
        """Agents work alone."""
        return super()._open_assistants().filtered(lambda assistant: not assistant.user_id)

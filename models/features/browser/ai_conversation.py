from odoo import models


class AiConversation(models.Model):
    _inherit = "ai.conversation"

    def unlink(self) -> bool:
        result = super().unlink()
        for conversation_id in self.ids:
            self.env["ai.browser"]._close(conversation_id)
        return result

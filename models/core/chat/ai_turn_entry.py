from odoo import fields, models

from ....lib.llm.values import Message


class AiTurnEntry(models.Model):
    """One message to or from the model, or one tool's result. Entries are only ever added."""

    _name = "ai.turn.entry"
    _description = "AI Transcript Entry"
    _order = "id"
    _log_access = False

    turn_id = fields.Many2one("ai.turn", required=True, index=True, ondelete="cascade")
    role = fields.Selection([("user", "User"), ("assistant", "Assistant"), ("tool", "Tool")], required=True)
    message = fields.Text(required=True, prefetch="message")

    def _messages(self) -> list[Message]:
        return [Message.from_json(entry.message) for entry in self]

from contextlib import suppress
from typing import Any

from odoo import api, fields, models
from odoo.exceptions import UserError

from ....lib.llm.tokens import message_tokens
from ....lib.llm.values import Message
from ....lib.outside import Suspended
from ....lib.words import spaced
from ..records.access_scope import AccessScope
from ..runs.calls import Reply
from .channel import TURN_CHANGED, channel_of


class AiTurn(models.Model):
    """The private side of a chat run: what was asked, and the transcript. Only code reads and writes it."""

    _name = "ai.turn"
    _description = "AI Turn"
    _order = "id"
    _log_access = False

    run_id = fields.Many2one("ai.run", required=True, index=True, ondelete="cascade")
    conversation_id = fields.Many2one("ai.conversation", index="btree_not_null", ondelete="cascade")
    text = fields.Text()
    picked_code = fields.Char(help="Of the skill that was picked with a slash.")
    file_ids = fields.Many2many("ir.attachment")
    res_model = fields.Char(help="Of the record on screen.")
    res_id = fields.Integer()
    entry_ids = fields.One2many("ai.turn.entry", "turn_id")
    tokens = fields.Integer(help="An estimate for all its entries.")
    answer = fields.Text()
    unfinished_text = fields.Text(help="What the model had written when it was stopped.")
    search_text = fields.Text(compute="_compute_search_text", store=True, prefetch=False)

    @api.depends("text", "answer", "file_ids")
    def _compute_search_text(self) -> None:
        for turn in self:
            turn.search_text = spaced(" ".join(filter(None, turn._searchable_texts())))

    @api.model
    def _load(self, domain: list[Any]) -> models.Model:
        """Find turns and read them with their transcripts. Field by field, each step would take five queries."""
        turns = self.search_fetch(domain, [name for name, field in self._fields.items() if field.prefetch is True])
        turns.entry_ids.fetch(["role", "message"])
        return turns

    def _advance(self) -> None:
        """One unit of work. A step's key starts with the number of the model's answer that asked for it, or 0."""
        if not self.entry_ids and not self.direct_call and not self._choose_route():
            return
        if self.direct_call:
            self._advance_directly()
        else:
            self._advance_with_model()

    def _call(self, key: str, tool: str, arguments: dict[str, Any]) -> Reply | None:
        """Call a tool. None while a feature has more steps to take, each in a transaction of its own."""
        reply = self._call_gate(key, tool, arguments)
        return self._continue_call(key, tool, reply) if reply.status == "ok" else reply

    def _call_gate(self, key: str, tool: str, arguments: dict[str, Any]) -> Reply:
        try:
            reply: Reply = self.run_id._gate()._call(self.run_id, key, tool, arguments)
        except Suspended:
            self.run_id._notify_chat()
            raise
        return reply

    def _add(self, message: Message) -> None:
        self.entry_ids.create({"turn_id": self.id, "role": message.role, "message": message.to_json()})
        self.tokens += message_tokens(message)
        if message.role != "user":
            self.run_id._notify_chat()

    def _answers(self) -> models.Model:
        return self.entry_ids.filtered(lambda entry: entry.role == "assistant")

    def _finish(self, answer: str) -> None:
        self.answer = answer
        self.run_id._end("done", result=answer)

    def _record_on_screen(self) -> models.Model | None:
        """With the person's rights, as long as they may read it and it is not closed to the AI."""
        if self.res_model:
            with suppress(UserError):
                return AccessScope(self.run_id._acting_env(), "read").records(self.res_model, [self.res_id])
        return None

    def _has_effects(self) -> bool:
        tools = self.env["ai.toolbox"]._tools()
        done = (tools.get(step.tool) for step in self.run_id.step_ids if step.state == "ok")
        return any(tool and tool.has_side_effects for tool in done)

    def _stop(self) -> None:
        self.run_id._stop()

    def _notify_panel(self) -> None:
        told = self.env.cr.precommit.data.setdefault(TURN_CHANGED, set())
        for turn in self:
            if turn.conversation_id and turn.id not in told:
                told.add(turn.id)
                news = {"conversation_id": turn.conversation_id.id, "turn_id": turn.id}
                if turn.run_id.state == "queued" and not turn.run_id.claim_count:
                    news["is_new"] = True
                self.env["bus.bus"]._sendone(channel_of(turn.run_id.user_id), TURN_CHANGED, news)

    def _erase(self) -> None:
        self._stop()
        self.run_id._erase_contents()
        self.unlink()

from typing import Any

from odoo import api, fields, models

from .channel import TURN_CHANGED, channel_of
from .limits import MAX_MODEL_CALLS


class AiRun(models.Model):
    _inherit = "ai.run"

    kind = fields.Selection(selection_add=[("chat", "Assistant's turn")], ondelete={"chat": "cascade"})
    # One at most.
    turn_ids = fields.One2many("ai.turn", "run_id", groups=fields.NO_ACCESS)

    @api.model
    def _prepare_turn(self, text: str, **values: Any) -> models.Model:
        """A queued run in which a model works on this text, with no conversation. Its result is the answer's text."""
        run = self._prepare(**{"assistant_id": self.env.ref("ai_skills.default_assistant").id, **values}, kind="chat")
        run.env["ai.turn"].create({"run_id": run.id, "text": text})
        return run

    def _update_cache(self, values: dict[str, Any], validate: bool = True) -> None:
        """In an onchange, a client can give any record other values: here, itself as the owner of a run's contents."""
        if not self.env.su:
            self._origin.check_access("write")
        super()._update_cache(values, validate)

    def _advance_chat(self) -> None:
        self.turn_ids._advance()

    def _max_model_calls(self) -> int:
        return MAX_MODEL_CALLS

    def _end(self, state: str, failure: str = "", result: Any = None) -> None:
        super()._end(state, failure, result)
        if self.kind == "chat" and state != "done":
            self.turn_ids._discard_unworked_drafts()

    def _move_to(self, state: str, **values: Any) -> None:
        super()._move_to(state, **values)
        self._notify_chat()

    def _notify_chat(self) -> None:
        """Once this commits, the owner's panel loads these runs' turns again."""
        told = self.env.cr.precommit.data.setdefault(TURN_CHANGED, set())
        for turn in self.sudo().filtered(lambda run: run.kind == "chat").turn_ids:
            if turn.conversation_id and turn.id not in told:
                told.add(turn.id)
                news = {"conversation_id": turn.conversation_id.id, "turn_id": turn.id}
                self.env["bus.bus"]._sendone(channel_of(turn.run_id.user_id), TURN_CHANGED, news)

    def _erase_contents(self) -> None:
        """Its conversation is deleted. What stays is who ran which tool and when."""
        self.step_ids.write(dict.fromkeys(["arguments", "result", "masked_result", "message"], False))
        self.failure = False

import re
from typing import Any

from odoo import models

from ....lib.chat import intent
from ....lib.llm.values import Message
from ....lib.memory.erasing import Eraser
from ....lib.memory.secrets import secret_in
from ...core.chat.ai_conversation import title_of
from ...core.chat.channel import erase_streamed_text
from ...core.runs.ai_run import OPEN_STATES

SENTENCE_BREAK = re.compile(r"(?<=[.!?])\s+|\n")


class AiTurn(models.Model):
    _inherit = "ai.turn"

    def _call_without_model(self) -> dict[str, Any] | None:
        if fact := intent.fact_to_remember(self.text or ""):
            return {"tool": "memory_save", "arguments": {"content": fact}}
        return super()._call_without_model()

    def _opening_text(self, notes: list[str]) -> str:
        """Naming the tool loads it, which saves the model a call."""
        hint = ["memory_save remembers."] if intent.fact_to_remember(self.text or "") else []
        return super()._opening_text([*notes, *hint])

    def _saves_memory_directly(self) -> bool:
        return bool(self.direct_call) and self.direct_call["tool"] == "memory_save"

    def _direct_answer(self, result: Any) -> str:
        if self._saves_memory_directly():
            return self.run_id._acting_env()._("I will remember that.")
        return super()._direct_answer(result)

    def _forget_refused_secrets(self) -> None:
        """What memory would not keep, the conversation must not keep and send again either."""
        messages = self._answers()._messages()
        calls = [call.arguments for message in messages for call in message.tool_calls if "memory_" in call.name]
        calls += [self.direct_call["arguments"]] if self._saves_memory_directly() else []
        offered = [(str(call.get("content") or call.get("relation")), str(call.get("subject") or "")) for call in calls]
        if refused := [content for content, subject in offered if secret_in(f"{subject}: {content}")]:
            said = SENTENCE_BREAK.split("\n".join([self.text or "", *(message.text for message in messages)]))
            self._forget(Eraser([*refused, *filter(secret_in, said)]))

    def _forget(self, eraser: Eraser) -> None:
        """Or the conversation would replay a forgotten memory to the model."""
        for turn in self:
            # Calls that are yet to be made must stay as they are, or they would write the eraser's mark somewhere.
            is_open = turn.run_id.state in OPEN_STATES
            for entry in turn.entry_ids - turn._answers()[-1:] if is_open else turn.entry_ids:
                message = Message.from_json(entry.message)
                if (erased := eraser.from_message(message)) != message:
                    entry.message = erased.to_json()
            names = ["text", "answer", "unfinished_text"] + ([] if is_open else ["direct_call"])
            kept = {name: turn[name] for name in names}
            turn.write({name: value for name, value in eraser.from_value(kept).items() if value != kept[name]})
            if conversation := turn.conversation_id:
                erase_streamed_text(conversation)
                # A name that the owner did not choose is the start of the first message, and may hold part of the text.
                if turn.text != kept["text"] and conversation.name == title_of(kept["text"]):
                    conversation.name = title_of(turn.text)

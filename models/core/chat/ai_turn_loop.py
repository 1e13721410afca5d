"""The loop: ask the model, make its calls one by one, and ask again."""

from collections.abc import Callable
from functools import partial
from typing import Any

from odoo import models

from ....lib.fence import fenced
from ....lib.llm.values import Answer, Cancelled, Message, ToolCall, ToolResult
from ....lib.outside import Suspended
from ..providers.failures import PromptTooLong, ProviderFailure
from ..runs.calls import Reply
from .ai_turn_prompt import loaded_skill_text
from .channel import Listener
from .limits import MAX_CALLS_AN_ANSWER, MAX_MODEL_CALLS

# Each one halves the room that a request may take.
MAX_OVERFLOWS = 3
TOO_MANY_CALLS = f"Not run: one answer can make at most {MAX_CALLS_AN_ANSWER} calls."


class AiTurn(models.Model):
    _inherit = "ai.turn"

    def _advance_with_model(self) -> None:
        if not self.entry_ids:
            self._add(self._opening())
        number, calls, answered = self._progress()
        if answered < len(calls):
            self._make_call(f"{number}.{answered}", calls[answered], answered)
            if not self._may_ask_at_once(calls):
                return
        if number < MAX_MODEL_CALLS:
            self._consult_model(number + 1)
        else:
            env = self.run_id._acting_env()
            self.run_id._end(
                "failed", env._("The assistant found no answer in %s rounds. Try a narrower request.", MAX_MODEL_CALLS)
            )

    def _may_ask_at_once(self, calls: list[ToolCall]) -> bool:
        """After a last call that only read, the model is asked in the same transaction, which has all it needs."""
        tool = self.env["ai.toolbox"]._tools().get(calls[-1].name)
        has_only_read = tool and not tool.has_side_effects and not tool.composite
        return bool(has_only_read) and self._progress()[2] == len(calls) and self.run_id.state == "running"

    def _progress(self) -> tuple[int, list[ToolCall], int]:
        """How many answers the model has given, the last one's calls, and how many of those have their result."""
        answers = self._answers()
        if not answers:
            return 0, [], 0
        answered = len(self.entry_ids) - 1 - self.entry_ids.ids.index(answers[-1].id)
        return len(answers), list(answers[-1]._messages()[0].tool_calls), answered

    def _make_call(self, key: str, call: ToolCall, index: int) -> None:
        if fault := call.fault or (index >= MAX_CALLS_AN_ANSWER and TOO_MANY_CALLS):
            result = ToolResult(call.id, fault, is_error=True)
        elif reply := self._call(key, call.name, call.arguments):
            result = ToolResult(call.id, self._reply_text(call, reply), reply.status != "ok")
        else:
            return
        self._add(Message("tool", results=[result]))

    def _reply_text(self, call: ToolCall, reply: Reply) -> str:
        if reply.status != "ok":
            return self._capped(fenced({reply.status: reply.message}))
        if call.name == "use_skill" and "instructions" in reply.result:
            return loaded_skill_text(call.arguments["code"], reply.result)
        return self._capped(fenced(reply.result))

    def _consult_model(self, number: int) -> None:
        run, env = self.run_id, self.run_id._acting_env()
        if not run.assistant_id._is_open_to(run.user_id):
            run._end("failed", env._("This assistant is no longer available to %s.", run.user_id.name))
            return
        try:
            answer = self._ask(number)
        except Cancelled:
            run._end("stopped")
            return
        except ProviderFailure as failure:
            if isinstance(failure, PromptTooLong) and self.overflows < MAX_OVERFLOWS:
                self.overflows += 1
            else:
                self._fail_on(failure)
            return
        if not answer.tool_calls and not answer.text.strip():
            spent = env._("The model used up its longest answer on thinking. An AI Administrator can raise that limit.")
            run._end("failed", spent if answer.cut_off else env._("The model gave an empty answer."))
            return
        self._add(answer.message)
        if answer.cut_off and not answer.tool_calls:
            run._end("failed", env._("The answer reached its length limit. Ask the assistant to go on."))
        elif not answer.tool_calls:
            self._finish(answer.text)

    def _fail_on(self, failure: ProviderFailure) -> None:
        # A shorter request did not help, so the next turn need not start with one.
        if isinstance(failure, PromptTooLong):
            self.overflows = 0
        self.run_id._end("failed", failure.args[0])

    def _ask(self, number: int) -> Answer:
        provider, listener = self.run_id.assistant_id._provider(), Listener(self, number)
        text = listener.live_text
        watching = {"on_text": text.add, "on_restart": text.restart} if self.conversation_id else {}
        key, make_request = f"ask{number}.{self.overflows}", partial(self._request, provider)
        try:
            answer: Answer = provider._ask(
                self.run_id, key, make_request, is_cancelled=listener.is_cancelled, **watching
            )
        except Suspended as suspended:
            suspended.work = partial(_closing, listener, suspended.work)
            raise
        finally:
            # For a call that was made on the spot.
            if text.text:
                listener.close()
        return answer


def _closing(listener: Listener, work: Callable[[], Any]) -> Any:
    try:
        return work()
    finally:
        listener.close()

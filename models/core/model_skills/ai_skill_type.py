import json
import re
from typing import Any

from odoo import models
from odoo.exceptions import UserError

from ....lib.fence import fenced
from ....lib.llm.values import Message, Request
from ..runs.calls import current_call

CONTEXT_TURNS = 6
CONTEXT_CHARACTERS = 2_000
_CODE_FENCE = re.compile(r"\A\s*```\w*\s*|```\s*\Z")


class AiSkillType(models.AbstractModel):
    """For the types that consult a model."""

    _inherit = "ai.skill.type"

    def _provider(self) -> models.Model:
        return current_call.get().run.assistant_id._provider()

    def _missing_model(self) -> str | None:
        return None if self._provider() else self.env._("No model is connected.")

    def _ask_model(self, skill: models.Model, system: str, text: str, schema: dict[str, Any] | None = None) -> str:
        """One call, counted on the run. The text is asked for again after a pause, so keep what must not change."""
        call = current_call.get()
        if missing := self._missing_model():
            raise UserError(missing)

        def request() -> Request:
            prompt = "\n\n".join(filter(None, [self._conversation_for(skill), text]))
            return Request(system, [Message("user", prompt)], output_schema=schema)

        answer = self._provider()._ask(call.run, f"{call.key}/ask", request)
        if answer.cut_off:
            raise UserError(self.env._("The model's answer reached its length limit."))
        return answer.text

    def _parsed_json(self, text: str) -> Any:
        try:
            return json.loads(_CODE_FENCE.sub("", text), parse_constant=int)
        except (ValueError, RecursionError) as error:
            raise UserError(self.env._("The model did not answer with JSON.")) from error

    def _conversation_for(self, skill: models.Model) -> str:
        """What was said, without what tools returned."""
        own = current_call.get().run.turn_ids
        if not skill.include_context or not own:
            return ""
        said = [
            {speaker: text[:CONTEXT_CHARACTERS]}
            for turn in (own.conversation_id.turn_ids or own)[-CONTEXT_TURNS:]
            for speaker, text in (("user", turn.text), ("assistant", turn.answer))
            if text
        ]
        return f"The conversation so far: {fenced(said)}"

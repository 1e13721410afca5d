import json
import re
from collections.abc import Collection
from typing import Any

from odoo import models
from odoo.exceptions import UserError

from ....lib import plan
from ....lib.fence import fenced
from ....lib.llm.values import Message, Request
from ..runs.calls import current_call

CONTEXT_TURNS = 6
CONTEXT_CHARACTERS = 2_000
_CODE_FENCE = re.compile(r"\A\s*```\w*\s*|```\s*\Z")


class AiSkillType(models.AbstractModel):
    """A type of skill is a model `ai.skill.type.<type>` that inherits this one, and a choice of `skill_type`.

    The skill that its methods get may be an unsaved copy of a version: `skill._origin` is the record.
    """

    _name = "ai.skill.type"
    _description = "AI Skill Type"
    # The code of the capability that executing needs.
    _capability: str | None = None

    def _check(self, skill: models.Model) -> None:
        """Refuse to save what is wrong. What is only unfinished may be saved."""

    def _check_complete(self, skill: models.Model) -> None:
        """Refuse to publish or try what is unfinished."""

    def _missing_service(self, skill: models.Model) -> str | None:
        """Why it can't run here, if its service is not connected. A plan then goes on without it."""
        return None

    def _result(self, skill: models.Model, inputs: dict[str, Any]) -> dict[str, Any]:
        """Execute it, and give at least `output`. It runs in no savepoint, and again after each `Suspended`."""
        raise NotImplementedError

    def _check_placeholders(self, text: str) -> None:
        if misspelt := plan.misspelt_placeholders(text):
            raise UserError(
                self.env._(
                    "%s would never be filled. Write the name in lower case and without spaces, like {{ due_date }}.",
                    misspelt[0],
                )
            )

    # What a type tells the gate. It may also have a `_preview(skill, inputs)`, like a tool's.

    def _tags(self, skill: models.Model) -> Collection[str]:
        """Beyond those that an administrator gave the skill."""
        return ()

    def _acts(self, skill: models.Model) -> bool:
        """Whether it changes anything by itself, and not just through calls that pass the gate."""
        return self._capability is not None

    def _is_draft_only(self, skill: models.Model) -> bool:
        return False

    # For the types that consult a model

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


class AiSkillTypeInstructions(models.AbstractModel):
    _name = "ai.skill.type.instructions"
    _inherit = ["ai.skill.type"]
    _description = "AI Skill Type: Instructions"

"""The run in which a third-party skill's instructions are followed. The gate keeps it apart, whatever they say."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from odoo import Command, fields, models
from odoo.exceptions import UserError

from ....lib.fence import fenced
from ....lib.llm.values import Message
from ...core.chat.ai_turn_prompt import skill_text
from ...core.model_skills.ai_skill_type_agent import INHERITED
from ...core.runs.calls import Refusal, current_call

RULES = Path(__file__).with_name("isolated_rules.md").read_text(encoding="utf-8").strip()


class AiSkillTypeThirdParty(models.AbstractModel):
    """No choice of `skill_type`: a skill's origin selects it."""

    _name = "ai.skill.type.third_party"
    _inherit = ["ai.skill.type.agent"]
    _description = "AI Skill Type: Third Party"

    def _missing_service(self, skill: models.Model) -> str | None:
        return self._missing_model()

    def _start(self, skill: models.Model, inputs: dict[str, Any]) -> models.Model:
        call = current_call.get()
        if missing := self._missing_service(skill):
            raise UserError(missing)
        files = self._attached(call.run, inputs.get("attachment_ids"))
        call.run.has_delegates = True
        run = call.run._prepare_turn(
            inputs["request"],
            **call.run._convert_to_write({name: call.run[name] for name in [*INHERITED, "assistant_id"]}),
            state="running",
            is_isolated=True,
            skill_id=skill._origin.id,
            caller_id=call.run.id,
            caller_key=call.key,
        )
        run.turn_ids.file_ids = [Command.set(files.ids)]
        return run

    def _attached(self, run: models.Model, ids: list[int] | None) -> models.Model:
        turn = (run + run._callers())[-1].turn_ids
        if ids is None:
            return turn.file_ids
        attached = (turn.conversation_id.turn_ids | turn).file_ids
        if not set(ids) <= set(attached.ids):
            raise Refusal(self.env._("A third-party skill gets only files that the user attached to the conversation."))
        return attached.browse(ids)


class AiRun(models.Model):
    _inherit = "ai.run"

    is_isolated = fields.Boolean("Isolated", help="It follows a third-party skill, without any of the user's data.")

    def _check_may_open(self, attachment_ids: Collection[int]) -> None:
        if self.is_isolated and not set(attachment_ids) <= set(self.turn_ids.file_ids.ids):
            raise Refusal(self.env._("Only the files that came with the request can be used here."))


class AiTurn(models.Model):
    _inherit = "ai.turn"

    def _starts_directly(self, skill: models.Model) -> bool:
        """A direct answer would stand in the conversation as the assistant's own words."""
        return not skill._is_third_party() and super()._starts_directly(skill)

    def _system_prompt(self) -> str:
        if not self.run_id.is_isolated:
            return super()._system_prompt()
        skill = self.run_id.skill_id
        return f"{RULES}\n\n{skill_text(skill.code, skill._first_part(skill.body or ''))}"

    def _opening(self) -> Message:
        if not self.run_id.is_isolated:
            return super()._opening()
        env = self.run_id._acting_env()
        files = [{"attachment_id": file.id, "name": file.name} for file in self.file_ids.sorted("id")]
        facts = {"today": str(fields.Date.context_today(env.user)), "language": env.lang, "files": files}
        return Message("user", f"{fenced(facts)}\n\n{self.text or ''}", files=self._images())

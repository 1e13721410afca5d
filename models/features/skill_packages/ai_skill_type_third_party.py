"""The run in which a third-party skill's instructions are followed. The gate keeps it apart, whatever they say."""

from typing import Any

from odoo import Command, models
from odoo.exceptions import UserError

from ...core.runs.calls import Refusal, current_call
from ...core.skills.ai_skill_type_agent import INHERITED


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

from pathlib import Path

from odoo import fields, models

from ....lib import fence
from ....lib.fence import fenced
from ....lib.llm.values import Message, ToolCall
from ...core.chat.ai_turn_prompt import skill_text
from ...core.runs.calls import Reply
from .files import READING_TOOL, first_part

RULES = Path(__file__).with_name("isolated_rules.md").read_text(encoding="utf-8").format(fence=fence.RULE).strip()


class AiTurn(models.Model):
    _inherit = "ai.turn"

    def _starts_directly(self, skill: models.Model) -> bool:
        """A direct answer would stand in the conversation as the assistant's own words."""
        return not skill._is_third_party() and super()._starts_directly(skill)

    def _system_prompt(self) -> str:
        if not self.run_id.is_isolated:
            return super()._system_prompt()
        skill = self.run_id.skill_id
        return f"{RULES}\n\n{skill_text(skill.code, first_part(skill, skill.body or ''))}"

    def _opening(self) -> Message:
        if not self.run_id.is_isolated:
            return super()._opening()
        env = self.run_id._acting_env()
        files = [{"attachment_id": file.id, "name": file.name} for file in self.file_ids.sorted("id")]
        facts = {"today": str(fields.Date.context_today(env.user)), "language": env.lang, "files": files}
        return Message("user", f"{fenced(facts)}\n\n{self.text or ''}", files=self._images())

    def _reply_text(self, call: ToolCall, reply: Reply) -> str:
        """A skill's files were published with it, so they are not fenced as data either."""
        if call.name == READING_TOOL and reply.status == "ok":
            return skill_text(call.arguments["code"], "\n\n".join(reply.result.values()))
        return super()._reply_text(call, reply)

from odoo import models

from ....lib.toolspec import Tool

AUTHORING_TOOLS = ("check_skill", "propose_skill", "read_skill_package")


class AiGate(models.AbstractModel):
    _inherit = "ai.gate"

    def _offered_tools(self, run: models.Model) -> list[Tool]:
        """The tools that write skills come with the skill that explains them."""
        offered, conversation = super()._offered_tools(run), run.turn_ids.conversation_id
        if not conversation or not self._has_loaded_guide(conversation):
            return offered
        tools = self.env["ai.toolbox"]._tools()
        return offered + [tools[name] for name in AUTHORING_TOOLS if self._holds(run, tools[name])]

    def _has_loaded_guide(self, conversation: models.Model) -> bool:
        guide = conversation.env.ref("ai_skills.skill_write_skill", raise_if_not_found=False)
        if not guide:
            return False
        loads = [("tool", "=", "use_skill"), ("state", "=", "ok"), ("skill_id", "=", guide.id)]
        runs = conversation.turn_ids.run_id
        return bool(conversation.env["ai.run.step"].search_count([("run_id", "in", runs.ids), *loads], limit=1))

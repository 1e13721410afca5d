from odoo import models

from ....lib.hooks import hook

AUTHORING_TOOLS = ("check_skill", "propose_skill", "read_skill_package")


class AiGuard(models.AbstractModel):
    _inherit = "ai.guard"

    @hook("offer_tools")
    def _offer_authoring_tools(self, run: models.Model) -> tuple[str, ...]:
        """The tools that write skills come with the skill that explains them."""
        conversation = run.turn_ids.conversation_id
        return AUTHORING_TOOLS if conversation and self._has_loaded_guide(conversation) else ()

    def _has_loaded_guide(self, conversation: models.Model) -> bool:
        guide = conversation.env.ref("ai_skills.skill_write_skill", raise_if_not_found=False)
        if not guide:
            return False
        loads = [("tool", "=", "use_skill"), ("state", "=", "ok"), ("skill_id", "=", guide.id)]
        runs = conversation.turn_ids.run_id
        return bool(conversation.env["ai.run.step"].search_count([("run_id", "in", runs.ids), *loads], limit=1))

from typing import Any

from odoo import api, fields, models
from odoo.exceptions import ValidationError


class IrActionsServer(models.Model):
    _inherit = "ir.actions.server"

    state = fields.Selection(
        selection_add=[("ai_skills_task", "Hand to an AI agent")], ondelete={"ai_skills_task": "cascade"}
    )
    ai_skills_task_id = fields.Many2one("ai.task", "AI Task")

    @api.constrains("state", "model_id", "ai_skills_task_id")
    def _check_ai_skills_task(self) -> None:
        for action in self.sudo().filtered(lambda action: action.state == "ai_skills_task"):
            if action.ai_skills_task_id.res_model != action.model_id.model:
                raise ValidationError(self.env._("Choose an AI task that works on %s.", action.model_id.name))

    def _run_action_ai_skills_task_multi(self, eval_context: dict[str, Any]) -> dict[str, Any] | None:
        task, records = self.sudo().ai_skills_task_id, eval_context.get("records") or eval_context.get("record")
        if not records or records._name != task.res_model:
            return None
        queued = len(task._hand_over(records))
        message = self.env._("Handed to %(agent)s: %(count)s.", agent=task.assistant_id.name, count=queued)
        if queued < len(records):
            others = self.env._("It has the others already, has seen them as they are, or can't take them.")
            message = f"{message} {others}"
        params = {"message": message, "type": "success" if queued else "warning"}
        return {"type": "ir.actions.client", "tag": "display_notification", "params": params}

from odoo import models

from .ai_skill_type_agent import MAX_DEPTH


class AiTask(models.Model):
    _inherit = "ai.task"

    def _paths_from_runs(self) -> list[str]:
        # A third-party skill's run may follow the last sub-agent's.
        return [*super()._paths_from_runs(), *("caller_id." * depth + "task_id" for depth in range(1, MAX_DEPTH + 2))]

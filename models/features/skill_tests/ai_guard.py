from odoo import models

from ....lib.hooks import hook
from ...core.runs.calls import Call, Refusal
from .dry_run import current_dry_run


class AiGuard(models.AbstractModel):
    _inherit = "ai.guard"

    @hook("check_call")
    def _check_call_of_dry_run(self, call: Call) -> None:
        if dry_run := current_dry_run.get():
            dry_run.arguments[call.run.id, call.key] = call.arguments
            if call.tool.capability == "browser":
                raise Refusal(dry_run.not_called())

from odoo import models

from ....lib.hooks import hook
from ...core.runs.calls import Call
from .ai_sandbox_review import NEW_CODE, NEW_HOSTS


class AiGuard(models.AbstractModel):
    _inherit = "ai.guard"

    @hook("must_ask")
    def _ask_about_new_code_and_hosts(self, call: Call) -> list[str]:
        reasons = {
            NEW_CODE: self.env._("Code that a model wrote always asks."),
            NEW_HOSTS: self.env._("It may connect to a host that no administrator has listed."),
        }
        return [
            reason for tag, reason in reasons.items() if call.findings.preview and tag in call.findings.preview.tags
        ]

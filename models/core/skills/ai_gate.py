from dataclasses import replace
from datetime import datetime

from odoo import models

from ..runs.calls import Call, Reply


class AiGate(models.AbstractModel):
    _inherit = "ai.gate"

    def _record(self, call: Call, reply: Reply, started: datetime) -> None:
        """A skill whose instructions were only loaded is on record with its version too."""
        if call.tool.name == "use_skill" and reply.status == "ok" and not call.findings.skill:
            entry = self.env["ai.skill"]._catalogue().by_code.get(call.arguments["code"])
            call = replace(call, skill=call.skill.browse(entry and entry.id))
        super()._record(call, reply, started)

from odoo import models

from ....lib.toolspec import Tool
from ..runs.calls import Refusal


class AiGate(models.AbstractModel):
    _inherit = "ai.gate"

    def _check_rights(self, run: models.Model, tool: Tool) -> None:
        """Also here, since an approval carries on a run without a worker."""
        if fault := run._agent_fault():
            raise Refusal(fault)
        super()._check_rights(run, tool)

from typing import Any

from odoo import models

from ....lib.message import _lt
from ....lib.toolspec import tool


class AiToolbox(models.AbstractModel):
    _inherit = "ai.toolbox"

    @tool("read", label=_lt("Looking for approvals"), offered=False)
    def _list_waiting_approvals(self) -> dict[str, Any]:
        """List the oldest requests that wait for the user's decision."""
        approvals = self.env["ai.approval"]
        domain = [("state", "=", "pending"), ("approver_ids", "in", self.env.user.ids)]
        records = [
            {"action": request.name, "requested_by": request.user_id.name, "since": request.create_date.date()}
            for request in approvals.search(domain, order="id", limit=10)
        ]
        return {"records": records, "total": approvals.search_count(domain)}

from dataclasses import asdict
from typing import Any

from odoo import models
from odoo.exceptions import UserError

from ....lib.message import _lt
from ....lib.toolspec import Id, tool


class AiToolbox(models.AbstractModel):
    _inherit = "ai.toolbox"

    @tool("ask", label=_lt("Fetching a result"), offered=False, unrecorded=("result",))
    def _get_result(self, call_id: Id) -> dict[str, Any]:
        """Fetch the result of an earlier call that was waiting for an approval, or working in the background."""
        run = self.env["ai.run"].search([("id", "=", call_id), ("user_id", "=", self.env.uid), ("kind", "=", "tool")])
        if not run:
            raise UserError(self.env._("You have no call with this id."))
        return asdict(run.sudo()._reply_to("1"))

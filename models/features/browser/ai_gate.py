from odoo import models

from ....lib.toolspec import Tool


class AiGate(models.AbstractModel):
    _inherit = "ai.gate"

    def _check_rights(self, run: models.Model, tool: Tool) -> None:
        """A tool that is refused here is not offered either."""
        super()._check_rights(run, tool)
        if tool.capability == "browser":
            self.env["ai.browser"]._check_is_open_to(run)

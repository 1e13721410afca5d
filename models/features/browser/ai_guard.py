from odoo import models

from ....lib.hooks import hook
from ....lib.toolspec import Tool


class AiGuard(models.AbstractModel):
    _inherit = "ai.guard"

    @hook("check_tool")
    def _check_browser_is_open(self, run: models.Model, tool: Tool) -> None:
        if tool.capability == "browser":
            self.env["ai.browser"]._check_is_open_to(run)

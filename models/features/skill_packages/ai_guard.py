"""A third-party skill's run gets its own files and those that came with the request, whatever its instructions say."""

from odoo import models

from ....lib.hooks import hook
from ....lib.toolspec import Tool
from ...core.runs.calls import Call, Refusal

TOOLS = ("read_skill_file", "run_skill_script", "read_attachment")


class AiGuard(models.AbstractModel):
    _inherit = "ai.guard"

    @hook("check_tool")
    def _check_isolated_tool(self, run: models.Model, tool: Tool) -> None:
        if run.is_isolated and tool.name not in TOOLS:
            raise Refusal(self.env._("A third-party skill has only its own files and those that the user attached."))

    @hook("check_call")
    def _check_isolated_files(self, call: Call) -> None:
        if call.tool.name == "read_attachment":
            call.run._check_may_open([call.arguments["id"]])
        elif call.tool.name == "run_skill_script":
            call.run._check_may_open(call.arguments.get("attachment_ids", ()))

import json

from odoo import api, fields, models
from odoo.exceptions import ValidationError

MAX_STEPS = 50
MAX_ARGUMENT_CHARACTERS = 40_000
_BLANKS = {"array": [], "object": {}, "integer": 0}


class AiSkillStep(models.Model):
    _name = "ai.skill.step"
    _inherit = ["ai.skill.part"]
    _description = "Step of an AI Plan"

    name = fields.Char("Result", help="Later steps find this step's result under this name.")
    tool = fields.Selection("_tool_choices", default="list_skills", required=True)
    tool_help = fields.Char("What It Does", compute="_compute_tool_help")
    arguments = fields.Text(help='A JSON object. Use inputs and earlier results like {"id": {{ inputs.move_id }}}.')
    only_if = fields.Char(help="Take this step only if a value is set, like “twin.found” or “not twin.found”.")
    stop_if = fields.Char(help="End the plan with this step's result if a value is set, like “merge.outcome”.")
    is_optional = fields.Boolean("Optional", help="If it fails or is refused, go on without it and say so.")

    @api.onchange("tool")
    def _onchange_tool(self) -> None:
        """Spell out the arguments that the tool needs, unless someone has filled some in."""
        tools = self.env["ai.toolbox"]._tools()
        blanks = {name: _blank_arguments(tool.schema) for name, tool in tools.items()}
        if self.tool and (self.arguments or "") in blanks.values():
            self.arguments = blanks[self.tool]

    @api.constrains("arguments")
    def _check_length(self) -> None:
        if any(len(step.arguments or "") > MAX_ARGUMENT_CHARACTERS for step in self):
            raise ValidationError(self.env._("A step's arguments can have %s characters.", MAX_ARGUMENT_CHARACTERS))

    def _check_count(self, count: int) -> None:
        if count > MAX_STEPS:
            raise ValidationError(self.env._("A plan can have at most %s steps.", MAX_STEPS))

    def _content_fields(self) -> list[str]:
        return [*super()._content_fields(), "tool", "arguments", "only_if", "stop_if", "is_optional"]

    def _tool_choices(self) -> list[tuple[str, str]]:
        return [(name, name) for name in self.env["ai.toolbox"]._tools()]

    @api.depends("tool")
    def _compute_tool_help(self) -> None:
        tools = self.env["ai.toolbox"]._tools()
        for step in self:
            tool = tools.get(step.tool)
            step.tool_help = tool and f"{tool.description} ({', '.join(tool.schema['properties'])})"


def _blank_arguments(schema: dict) -> str:
    needed = {name: _BLANKS.get(schema["properties"][name].get("type"), "") for name in schema["required"]}
    return json.dumps(needed) if needed else ""

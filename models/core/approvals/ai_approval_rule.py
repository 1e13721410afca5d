from odoo import api, fields, models
from odoo.exceptions import ValidationError

from ..runs.ai_capability import POLICIES


class AiApprovalRule(models.Model):
    _name = "ai.approval.rule"
    _inherit = ["ai.rule.source", "ai.checked"]
    _description = "AI Tool Rule"
    _order = "tool"
    _rec_name = "tool"

    tool = fields.Selection("_tool_choices", required=True)
    policy = fields.Selection(
        POLICIES,
        "Rule",
        required=True,
        default="ask",
        help="Takes the place of the capability's Allow or Ask. A denied capability stays denied.",
    )
    capability_id = fields.Many2one("ai.capability", compute="_compute_capability")
    capability_policy = fields.Selection(POLICIES, "Capability's Rule", compute="_compute_capability")

    def _tool_choices(self) -> list[tuple[str, str]]:
        toolbox = self.env["ai.toolbox"]
        return [(name, f"{toolbox._label_of(name)} ({name})") for name in toolbox._tools()]

    @api.depends("tool")
    def _compute_capability(self) -> None:
        tools = self.env["ai.toolbox"]._tools()
        for rule in self:
            tool = tools.get(rule.tool)
            rule.capability_id = tool and self.env["ai.capability"]._named(tool.capability)
            rule.capability_policy = rule.capability_id.policy

    @api.constrains("tool")
    def _check_tool(self) -> None:
        for rule in self:
            self.env["ai.toolbox"]._tool_named(rule.tool)
            if self.search_count([("tool", "=", rule.tool)]) > 1:
                raise ValidationError(self.env._("The tool %s already has a rule.", rule.tool))

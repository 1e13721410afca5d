from odoo import api, fields, models
from odoo.exceptions import ValidationError

DEFAULT_RATE = 300


class ResConfigSettings(models.TransientModel):
    _inherit = "res.config.settings"

    ai_skills_mcp_enabled = fields.Boolean("MCP Server", config_parameter="ai_skills.mcp_enabled")
    ai_skills_mcp_url = fields.Char("MCP Address", compute="_compute_ai_skills_mcp_url")
    ai_skills_mcp_assistant_id = fields.Many2one(
        "ai.assistant", "MCP Assistant", config_parameter="ai_skills.mcp_assistant_id"
    )
    ai_skills_mcp_rate = fields.Integer(
        "Requests a Minute", default=DEFAULT_RATE, config_parameter="ai_skills.mcp_rate"
    )

    @api.depends("ai_skills_mcp_enabled")
    def _compute_ai_skills_mcp_url(self) -> None:
        self.ai_skills_mcp_url = f"{self.browse().get_base_url()}/ai_skills/mcp"

    @api.constrains("ai_skills_mcp_rate")
    def _check_ai_skills_mcp_rate(self) -> None:
        if any(settings.ai_skills_mcp_rate < 1 for settings in self):
            raise ValidationError(self.env._("Allow at least one request a minute."))

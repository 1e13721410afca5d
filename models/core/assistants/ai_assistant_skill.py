from odoo import api, fields, models
from odoo.exceptions import ValidationError


class AiAssistantSkill(models.Model):
    """A skill as one assistant has it. Features add what else differs by assistant."""

    _name = "ai.assistant.skill"
    _inherit = ["ai.rule.source", "ai.checked"]
    _description = "AI Skill on an Assistant"
    _rec_name = "skill_id"

    assistant_id = fields.Many2one("ai.assistant", required=True, index=True, ondelete="cascade")
    skill_id = fields.Many2one("ai.skill", required=True, ondelete="cascade", domain=[("state", "=", "published")])
    skill_type = fields.Selection(related="skill_id.skill_type")
    approval_mode = fields.Selection(
        [("policy", "Follow policy"), ("always", "Always require"), ("never", "Never require")],
        "Approval",
        required=True,
        default="policy",
        help="“Never require” lifts neither a deny nor a sensitive action.",
    )
    approver_id = fields.Many2one(
        "res.users", domain=[("share", "=", False)], help="Decides on this skill's requests, ahead of any policy."
    )

    @api.constrains("assistant_id", "skill_id")
    def _check_skill(self) -> None:
        for line in self:
            if line.skill_id.state != "published":
                raise ValidationError(self.env._("Publish “%s” before you attach it.", line.skill_id.name))
            if (
                self.search_count([("assistant_id", "=", line.assistant_id.id), ("skill_id", "=", line.skill_id.id)])
                > 1
            ):
                raise ValidationError(self.env._("“%s” is listed twice on this assistant.", line.skill_id.name))

    @api.model_create_multi
    def create(self, vals_list: list[dict]) -> models.Model:
        lines = super().create(vals_list)
        lines.assistant_id._check_may_configure()
        return lines

    def write(self, vals: dict) -> bool:
        self.env["ai.assistant"]._check_may_change(self, vals)
        return super().write(vals)

    @api.ondelete(at_uninstall=False)
    def _unlink_except_of_stronger_agent(self) -> None:
        self.assistant_id._check_may_configure()

from odoo import api, fields, models
from odoo.exceptions import ValidationError


class AiAssistantSkill(models.Model):
    """A skill as one assistant has it. Other parts add what differs by assistant, such as its credential."""

    _name = "ai.assistant.skill"
    _inherit = ["ai.rule.source", "ai.checked"]
    _description = "AI Skill on an Assistant"
    _rec_name = "skill_id"

    assistant_id = fields.Many2one("ai.assistant", required=True, index=True, ondelete="cascade")
    skill_id = fields.Many2one("ai.skill", required=True, ondelete="cascade", domain=[("state", "=", "published")])
    skill_type = fields.Selection(related="skill_id.skill_type")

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


class AiAssistant(models.Model):
    _inherit = "ai.assistant"

    skill_choice = fields.Selection(
        [("all", "All published skills"), ("listed", "Only those listed below")], "Uses", required=True, default="all"
    )
    skill_line_ids = fields.One2many(
        "ai.assistant.skill", "assistant_id", "Attached Skills", copy=True, groups="ai_skills.group_ai_admin"
    )

    def _line_for(self, skill: models.Model) -> models.Model:
        """With the superuser's rights, or empty."""
        return self.sudo().skill_line_ids.filtered(lambda line: line.skill_id == skill._origin)

from odoo import api, fields, models

from ...models.core.skills import content
from ...models.core.skills.difference import difference


class AiSkillReset(models.TransientModel):
    _name = "ai.skill.reset"
    _description = "Reset an AI Skill to Its Factory Version"

    skill_id = fields.Many2one("ai.skill", required=True, ondelete="cascade")
    # Built from escaped text only.
    difference = fields.Html(compute="_compute_difference", sanitize=False)

    @api.depends("skill_id")
    def _compute_difference(self) -> None:
        for wizard in self:
            skill = wizard.skill_id._origin
            shipped = skill and content.of(skill._as_shipped(skill._shipped_values()))
            wizard.difference = skill and difference(skill, content.of(skill), shipped)

    def action_reset(self) -> None:
        self.skill_id.action_reset_to_factory()

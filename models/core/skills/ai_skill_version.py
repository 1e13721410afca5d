from odoo import api, fields, models

from . import content
from .difference import difference


class AiSkillVersion(models.Model):
    """A skill as it was published once. Only publishing writes it."""

    _name = "ai.skill.version"
    _description = "AI Skill Version"
    _order = "skill_id, number desc"

    skill_id = fields.Many2one("ai.skill", required=True, index=True, ondelete="cascade")
    number = fields.Integer("Version", required=True, aggregator=None)
    content = fields.Json(required=True)
    digest = fields.Char(required=True)
    is_live = fields.Boolean("Live", compute="_compute_is_live")
    has_unpublished_edits = fields.Boolean(related="skill_id.has_unpublished_edits")
    # Built from escaped text only.
    changes = fields.Html("Changes from the Version Before", compute="_compute_changes", sanitize=False)
    restoring = fields.Html("What Restoring Changes", compute="_compute_changes", sanitize=False)

    @api.depends("skill_id.name", "number")
    def _compute_display_name(self) -> None:
        for version in self:
            version.display_name = self.env._(
                "%(skill)s, version %(number)s", skill=version.skill_id.name, number=version.number
            )

    @api.depends("skill_id.version", "skill_id.state")
    def _compute_is_live(self) -> None:
        for version in self:
            version.is_live = version.skill_id.state == "published" and version.skill_id.version == version.number

    @api.depends("skill_id.content_digest")
    def _compute_changes(self) -> None:
        for version in self:
            skill = version.skill_id
            earlier = self.search([("skill_id", "=", skill.id), ("number", "<", version.number)], limit=1)
            version.changes = difference(skill, earlier.content or {}, version.content)
            version.restoring = difference(skill, content.of(skill), version.content)

    def action_restore(self) -> dict:
        """Into the working copy, so that it can be tried before it is published again."""
        self.ensure_one()
        skill = self.skill_id
        skill.write(content.as_values(skill, self.content))
        return skill._get_records_action()

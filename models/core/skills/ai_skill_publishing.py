"""The form holds a working copy. What assistants use is the version that was last published."""

from odoo import api, fields, models
from odoo.exceptions import UserError

from ..runs.calls import current_call
from . import content


class AiSkill(models.Model):
    _inherit = "ai.skill"

    state = fields.Selection(
        [("draft", "Draft"), ("published", "Published")], "Status", required=True, default="draft", copy=False
    )
    version_ids = fields.One2many("ai.skill.version", "skill_id", "History")
    version = fields.Integer(readonly=True, copy=False, aggregator=None, help="The one that was last published.")
    published_digest = fields.Char(readonly=True, copy=False)
    has_unpublished_edits = fields.Boolean("Unpublished Edits", compute="_compute_has_unpublished_edits", store=True)
    publication = fields.Selection(
        [("draft", "Draft"), ("published", "Published"), ("edited", "Unpublished edits")],
        compute="_compute_publication",
    )

    @api.depends("state", "has_unpublished_edits")
    def _compute_publication(self) -> None:
        for skill in self:
            skill.publication = "edited" if skill.state == "published" and skill.has_unpublished_edits else skill.state

    @api.depends("content_digest", "published_digest")
    def _compute_has_unpublished_edits(self) -> None:
        for skill in self:
            skill.has_unpublished_edits = skill.published_digest not in (False, skill.content_digest)

    @api.model_create_multi
    def create(self, vals_list: list[dict]) -> models.Model:
        skills = super().create([{**values, "version": 0, "published_digest": False} for values in vals_list])
        skills.filtered(lambda skill: skill.state == "published")._publish()
        return skills

    def write(self, vals: dict) -> bool:
        if not self.env.su and not vals.keys().isdisjoint(("version", "published_digest", "has_unpublished_edits")):
            raise UserError(self.env._("Only publishing changes a skill's version."))
        written = super().write(vals)
        if vals.get("state") == "published":
            self._publish()
        return written

    def action_publish(self) -> None:
        self.check_access("write")
        if empty := self.filtered(lambda skill: skill._is_empty()):
            raise UserError(self.env._("“%s” has no instructions yet. Write them, then publish it.", empty[0].name))
        self.write({"state": "published"})

    def action_unpublish(self) -> None:
        self.write({"state": "draft"})

    def action_discard(self) -> None:
        self.check_access("write")
        for skill in self.filtered("has_unpublished_edits"):
            skill.write(content.as_values(skill, skill._last_version().content))

    def _is_empty(self) -> bool:
        return self.skill_type == "instructions" and not (self.body or "").strip()

    def _publish(self) -> None:
        for skill in self.sudo():
            if skill.published_digest != skill.content_digest:
                self.env[f"ai.skill.type.{skill.skill_type}"]._check_complete(skill)
                kept = {"content": content.of(skill), "digest": skill.content_digest, "number": skill.version + 1}
                version = skill.env["ai.skill.version"].create({"skill_id": skill.id, **kept})
                skill.write({"version": version.number, "published_digest": version.digest})

    def _last_version(self) -> models.Model:
        return self.env["ai.skill.version"].sudo().search([("skill_id", "=", self.id)], limit=1)

    def _live(self) -> models.Model:
        return self if self._is_on_trial() else self._published()

    def _published(self) -> models.Model:
        # A record without an id is an unsaved copy of a version already.
        if not self.id or not self.has_unpublished_edits:
            return self
        return self.new(content.as_values(self, self._last_version().content), origin=self)

    def _is_on_trial(self) -> bool:
        call = current_call.get(None)
        return bool(call and call.run.is_trial and call.run.skill_id == self._origin)

from typing import Any

from odoo import fields, models

from ...core.skills.content import Content


class AiSkill(models.Model):
    _inherit = "ai.skill"

    test_ids = fields.One2many("ai.skill.test", "skill_id", "Tests", groups="ai_skills.group_ai_admin")

    def unlink(self) -> bool:
        """The database would delete the tests and leave their files."""
        self.check_access("unlink")
        self.sudo().test_ids.unlink()
        return super().unlink()

    def action_publish(self) -> Any:
        """The form's button first shows how the draft does in its tests. A program publishes at once."""
        self.check_access("write")
        from_form = self.env.context.get("ai_skills_shows_tests") and len(self) == 1
        if from_form and self.test_ids and self.publication != "published":
            return self._comparison(self.env._("Publish “%s”", self.name), default_is_publishing=True)
        return super().action_publish()

    def action_run_tests(self) -> dict[str, Any]:
        self.ensure_one().check_access("write")
        return self._comparison(self.env._("Tests of “%s”", self.name))

    def _comparison(self, name: str, **context: Any) -> dict[str, Any]:
        action = self.env["ir.actions.actions"]._for_xml_id("ai_skills.action_skill_comparison")
        return {**action, "name": name, "context": {"default_skill_id": self.id, **context}}

    def _go_live_for_dry_run(self, content: Content, digest: str, assistant: models.Model) -> None:
        """Make this the content that the assistant uses, until the dry run's savepoint is rolled back."""
        is_listed = assistant.skill_choice == "all" or assistant._line_for(self)
        if is_listed and self.active and (self.state, self.published_digest) == ("published", digest):
            return
        # The same for each pass, so that they share one cached catalogue and rulebook.
        stamp = f"{self._stamp()} {self.id} {digest} {assistant.id}"
        number = self.version + 1
        self.env["ai.skill.version"].create(
            {"skill_id": self.id, "number": number, "content": content, "digest": digest}
        )
        # Not `write`, which would publish the working copy.
        self.env.cr.execute(
            """UPDATE ai_skill SET state = 'published', active = true, version = %s, published_digest = %s,
                                   has_unpublished_edits = content_digest <> %s WHERE id = %s""",
            [number, digest, digest, self.id],
        )
        self.env.invalidate_all()
        if not is_listed:
            self.env["ai.assistant.skill"].create({"assistant_id": assistant.id, "skill_id": self.id})
        self.env.cr.execute("UPDATE ai_capability SET rules_stamp = %s", [stamp])
        self.env.invalidate_all()

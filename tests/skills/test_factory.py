import io
import runpy
from contextlib import contextmanager
from unittest.mock import patch

from lxml import etree

from odoo.exceptions import UserError
from odoo.tests import TransactionCase, tagged
from odoo.tools import file_path
from odoo.tools.convert import xml_import

from ...models.core.skills import factory_source
from ..common import new_user

XML = """<odoo noupdate="1">
    <record id="skill_sample" model="ai.skill">
        <field name="name">Sample</field>
        <field name="code">sample</field>
        <field name="skill_type">plan</field>
        <field name="body">
            First line.
              %s
        </field>
        <field name="step_ids" eval="[Command.create({'name': 'found', 'tool': 'list_skills'})]"/>
    </record>
</odoo>"""


@tagged("post_install", "-at_install")
class TestFactory(TransactionCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.skills = cls.env["ai.skill"].with_user(new_user(cls.env, "factory_admin", "ai_skills.group_ai_admin"))

    @contextmanager
    def shipping(self, text):
        """The addon's files, as they would be with one more skill."""
        real_open = factory_source.file_open

        def file_open(path, mode="r"):
            return io.BytesIO((XML % text).encode()) if path.endswith("data/cron_slots.xml") else real_open(path, mode)

        with patch.object(factory_source, "file_open", file_open):
            yield

    def upgrade(self, text):
        with self.shipping(text):
            xml_import(self.env, "ai_skills", {}, "update", xml_filename="skills.xml").parse(
                etree.fromstring(XML % text)
            )
            self.skills.sudo()._sync_factory()
        return self.env.ref("ai_skills.skill_sample").with_env(self.skills.env)

    def test_shipped_skills_begin_unmodified_and_a_sync_leaves_them_so(self):
        sample = self.upgrade("One.")
        self.assertEqual((sample.body, sample.state), ("First line.\n  One.", "published"))
        with self.shipping("One."):
            self.assertEqual([len(skills) for skills in self.skills._sync_factory()], [0, 0])
        factory = self.skills.search([("origin", "=", "factory")])
        self.assertEqual(set(factory.mapped("badge")), {"factory"})
        self.assertFalse(any(factory.mapped("factory_update_waiting")))

    def test_the_action_adds_a_missing_skill(self):
        with self.shipping("One."):
            self.skills.action_sync_factory()
        self.assertEqual(self.env.ref("ai_skills.skill_sample").badge, "factory")

    def test_a_refresh_keeps_archiving_and_order(self):
        self.upgrade("One.").write({"active": False, "sequence": 77})
        sample = self.upgrade("Two.")
        self.assertRecordValues(
            sample, [{"body": "First line.\n  Two.", "active": False, "sequence": 77, "factory_modified": False}]
        )
        self.assertEqual(len(sample.step_ids), 1)

    def test_an_edit_is_never_overwritten_until_it_is_reset(self):
        self.upgrade("One.").body = "<b>Mine</b>"
        sample = self.upgrade("Two.")
        self.assertRecordValues(sample, [{"body": "<b>Mine</b>", "badge": "modified", "factory_update_waiting": True}])
        with self.shipping("Two."):
            wizard = self.skills.env["ai.skill.reset"].create({"skill_id": sample.id})
            self.assertIn("- &lt;b&gt;Mine", wizard.difference)
            self.assertIn("+   Two.", wizard.difference)
            wizard.action_reset()
        self.assertRecordValues(
            sample, [{"body": "First line.\n  Two.", "badge": "factory", "factory_update_waiting": False}]
        )

    def test_editing_back_clears_the_mark(self):
        sample = self.upgrade("One.")
        sample.step_ids.only_if = "inputs.anything"
        self.assertTrue(sample.factory_modified)
        sample.step_ids.only_if = ""
        self.assertFalse(sample.factory_modified)

    def test_a_published_edit_counts_even_when_the_form_holds_the_factory_text(self):
        sample = self.upgrade("One.")
        sample.write({"body": "Mine", "state": "published"})
        sample.version_ids.sorted("number")[0].action_restore()
        self.assertRecordValues(sample, [{"badge": "modified", "publication": "edited"}])
        self.env.flush_all()
        # As 1.0 stored it.
        self.env.cr.execute("UPDATE ai_skill SET factory_modified = false, badge = 'factory' WHERE code = 'sample'")
        self.env.invalidate_all()
        runpy.run_path(file_path("ai_skills/migrations/2.0.0/post-skills.py"))["migrate"](self.env.cr, "1.0.0")
        self.assertEqual((self.upgrade("Two.")._published().body, sample.badge), ("Mine", "modified"))

    def test_resetting_a_draft_does_not_publish_it(self):
        sample = self.upgrade("One.")
        sample.write({"body": "Mine", "state": "draft"})
        with self.shipping("One."):
            sample.action_reset_to_factory()
        self.assertRecordValues(sample, [{"state": "draft", "badge": "factory", "body": "First line.\n  One."}])

    def test_editing_forward_to_the_newer_text_clears_it_too(self):
        self.upgrade("One.").body = "Mine"
        sample = self.upgrade("Two.")
        sample.body = "First line.\n  Two."
        self.assertRecordValues(sample, [{"factory_modified": False, "factory_update_waiting": False}])
        self.assertIn("Three.", self.upgrade("Three.").body)

    def test_it_can_not_be_deleted_and_a_copy_is_custom(self):
        sample = self.upgrade("One.")
        for forbidden in (
            sample.unlink,
            lambda: sample.write({"origin": "custom"}),
            lambda: sample.write({"code": "x"}),
        ):
            with self.assertRaises(UserError):
                forbidden()
        copy = sample.copy()
        self.assertEqual((copy.badge, copy.code, copy.step_ids.tool), ("custom", "sample_copy", "list_skills"))
        copy.unlink()
        with self.assertRaises(UserError):
            self.skills.create({"name": "Fake", "code": "fake", "origin": "factory"})

    def test_a_custom_skill_keeps_a_code_that_the_factory_wants(self):
        custom = self.skills.create({"name": "Ours", "code": "sample", "body": "Ours"})
        sample = self.upgrade("One.")
        self.assertEqual((custom.code, custom.body, custom.origin), ("sample", "Ours", "custom"))
        self.assertEqual((sample.code, sample.factory_modified), ("sample_factory", False))
        custom.unlink()
        self.assertEqual(self.upgrade("One.").code, "sample")

    def test_a_skill_that_is_shipped_no_more_becomes_custom(self):
        sample = self.upgrade("One.")
        self.skills.action_sync_factory()
        self.assertEqual(sample.origin, "custom")

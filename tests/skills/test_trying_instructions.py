from odoo.exceptions import UserError
from odoo.tests import tagged

from ..chat.case import ChatCase
from ..common import new_user, work
from ..providers.common import Turn


@tagged("post_install", "-at_install")
class TestTryingInstructions(ChatCase):
    def tried(self, skill, message="Who is late?"):
        admin = new_user(self.env, "keeper", "ai_skills.group_ai_admin,base.group_partner_manager")
        trial = self.env["ai.skill.trial"].with_user(admin).create({"skill_id": skill.id, "message": message})
        trial.action_run()
        work(self.env)
        return trial

    def test_a_model_follows_a_draft_with_real_effects(self):
        self.server.script(Turn(calls=[("add_tag", {"name": "Late"})]), "**Tagged**")
        trial = self.tried(self.new_skill("dunning", body="Be firm.", state="draft"))
        self.assertIn("Be firm.", self.server.requests[0].text)
        self.assertEqual((trial.run_state, len(trial.extras["approvals"])), ("waiting", 1))
        trial.run_id.approval_ids.action_approve()
        work(self.env)
        self.assertIn("<strong>Tagged</strong>", trial.output)
        self.assertEqual((self.tags("Late"), trial.steps), (1, "Add tag"))

    def test_the_working_copy_replaces_a_published_always_on_skill(self):
        skill = self.new_skill("tone", body="Be firm.", activation_mode="always")
        skill.body = "Be kind."
        self.server.script("Hello")
        self.tried(skill)
        self.assertEqual([text in self.server.requests[0].text for text in ("Be kind.", "Be firm.")], [True, False])

    def test_a_failed_call_shows_its_cause_whatever_the_model_says(self):
        self.server.script(Turn(calls=[("search_records", {"model": "no.such", "domain": []})]), "All is well")
        self.assertRegex(self.tried(self.new_skill("dunning", body="Be firm.")).steps, "Searching records: .*no.such")

    def test_it_needs_a_message(self):
        with self.assertRaisesRegex(UserError, "Write a message"):
            self.tried(self.new_skill("dunning", body="Be firm."), " ")

from odoo.tests import HttpCase, tagged

from ..chat.common import turns_served
from .common import SkillTestCase, follow_the_skill


@tagged("post_install", "-at_install")
class TestTour(SkillTestCase, HttpCase):
    def test_a_rated_answer_becomes_a_test_that_catches_a_bad_edit(self):
        self.skill.action_publish()
        self.server.respond = follow_the_skill
        with turns_served(self):
            self.start_tour("/odoo/ai-chat", "ai_skills_rate", login=self.user.login)
        with turns_served(self):
            self.start_tour("/odoo/ai-ratings", "ai_skills_prove", login=self.other_admin.login)
        results = self.skill.with_user(self.other_admin).test_ids.result_ids
        self.assertEqual(sorted(results.mapped("state")), ["failed", *["passed"] * 3])

from odoo.tests import HttpCase, tagged

from ..chat.common import turns_served
from ..common import new_user
from .hub import Hub


@tagged("post_install", "-at_install")
class TestPackageTours(HttpCase):
    def setUp(self):
        super().setUp()
        new_user(self.env, "tour_admin", "ai_skills.group_ai_admin")

    def test_preview_and_import_a_file(self):
        self.start_tour("/odoo/ai-skills", "ai_skills_import", login="tour_admin")
        skill = self.env["ai.skill"].search([("code", "=", "per_diem")])
        self.assertRecordValues(skill, [{"origin": "third_party", "body": "Count the <b>nights</b>."}])

    def test_search_review_and_install(self):
        with Hub() as hub, turns_served(self):
            hub.connect(self.env)
            hub.risks = {}
            self.start_tour("/odoo/ai-skills", "ai_skills_library", login="tour_admin")
        skill = self.env["ai.skill"].search([("code", "=", "mileage_claims")])
        self.assertRecordValues(skill, [{"origin": "third_party", "source_risk": "unknown"}])

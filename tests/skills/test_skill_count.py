from odoo.exceptions import UserError
from odoo.tests import TransactionCase, tagged

from ..common import call_tool, new_user
from ..skill_proposals.common import PACKAGE


@tagged("post_install", "-at_install")
class TestSkillCount(TransactionCase):
    def test_the_limit_binds_every_way_of_adding_a_skill(self):
        admin = new_user(self.env, "bela", "ai_skills.group_ai_admin")
        skills = self.env["ai.skill"].with_user(admin)
        self.env["ir.config_parameter"].set_param("ai_skills.max_skill_count", 2)
        first, _second = skills.create([{"name": code, "code": code} for code in ("one", "two")])
        archived = skills.create({"name": "Old", "code": "old", "active": False})
        for attempt in (lambda: skills.create({"name": "x", "code": "x"}), first.copy, archived.action_unarchive):
            with self.assertRaisesRegex(UserError, "at most 2 skills"):
                attempt()
        self.assertIn("at most 2 skills", call_tool(self.env, admin, "propose_skill", package=PACKAGE)["message"])

        self.env["ir.config_parameter"].set_param("ai_skills.max_skill_count", 1)
        first.write({"name": "Still editable", "active": True})
        factory = skills.env.ref("ai_skills.skill_morning_briefing")
        factory.action_archive()
        factory.action_unarchive()
        self.assertTrue(factory.active)

from odoo import Command
from odoo.tests import TransactionCase

from ..common import new_user, work
from ..providers.common import Turn, new_provider, start_model_server

USES = Turn(calls=[("use_skill", {"code": "dunning"})])


def follow_the_skill(request):
    if "<skill code" not in request.text:
        return USES
    return Turn("Pay **1,270 Ft** now." if "Be firm." in request.text else "Never mind.")


class SkillTestCase(TransactionCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.server = start_model_server(cls)
        cls.provider = new_provider(cls.env, cls.server, input_price=1, output_price=2)
        cls.admin = new_user(cls.env, "keeper", "ai_skills.group_ai_admin,base.group_partner_manager")
        cls.other_admin = new_user(cls.env, "second", "ai_skills.group_ai_admin")
        cls.user = new_user(cls.env, "anna")
        cls.as_admin = cls.env(user=cls.admin)
        cls.skill = cls.as_admin["ai.skill"].create({"name": "Dunning", "code": "dunning", "body": "Be firm."})

    def setUp(self):
        super().setUp()
        self.server.script()
        self.addCleanup(setattr, self.server, "respond", self.server.respond)

    def new_test(self, *calls, **values):
        lines = [Command.create(call) for call in calls]
        defaults = {"name": "Asks", "skill_id": self.skill.id, "message": "Who is late?", "skill_use": "either"}
        return self.as_admin["ai.skill.test"].create({**defaults, "call_ids": lines, **values})

    def comparison(self, **values):
        return self.as_admin["ai.skill.comparison"].create({"skill_id": self.skill.id, **values})

    def run_tests(self, **values):
        comparison = self.comparison(**values)
        comparison.action_run()
        work(self.env)
        return comparison

    def result_of(self, test, **values):
        self.run_tests(skill_id=test.skill_id.id, **values)
        return test.sudo().result_ids.ensure_one()

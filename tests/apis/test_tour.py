from odoo.tests import HttpCase, tagged

from ...lib.addresses import PRIVATE_HOSTS
from ..chat.common import turns_served
from ..common import new_user
from ..lib.loopback import serving
from ..lib.test_openapi import PARCELS


@tagged("post_install", "-at_install")
class TestOperationTour(HttpCase):
    def test_choosing_an_operation(self):
        new_user(self.env, "keeper", "ai_skills.group_ai_admin")
        skill = self.env["ai.skill"].create({"name": "S", "code": "s", "skill_type": "api", "openapi_spec": PARCELS})
        self.start_tour(f"/odoo/action-ai_skills.action_skills/{skill.id}", "ai_skills_operation", login="keeper")
        self.assertIn("weight", skill.input_ids.mapped("name"))

    def test_trying_a_draft_that_needs_a_key_and_an_approval(self):
        new_user(self.env, "keeper", "ai_skills.group_ai_admin")
        self.env["ir.config_parameter"].set_param(PRIVATE_HOSTS, "127.0.0.1")
        self.env.ref("ai_skills.default_assistant").capability_ids |= self.env["ai.capability"].search(
            [("code", "=", "api")]
        )
        with serving() as site, turns_served(self):
            site.answer = lambda request: {"is_late": False}
            self.env["ai.credential"].create({"name": "Courier key", "host": site.url, "secret": "Zq8vN3pLw7Rt"})
            api = {"openapi_spec": "openapi: 3.0.0\npaths: {/state: {get: {}}}", "openapi_server": site.url}
            skill = self.env["ai.skill"].create(
                {"name": "S", "code": "s", "skill_type": "api", "requires_authentication": True, **api}
            )
            self.start_tour(f"/odoo/action-ai_skills.action_skills/{skill.id}", "ai_skills_try_api", login="keeper")
        self.assertEqual(len(site.seen), 1)

from odoo import Command
from odoo.exceptions import AccessError, UserError
from odoo.tests import TransactionCase, tagged
from odoo.tools import mute_logger

from ...hooks import pre_init_hook
from ...lib.toolspec import tool
from ..common import call_tool, extra_tools, new_user


@tool("read")
def _whoami(self) -> dict:
    """Who acts."""
    return {"user": self.env.uid, "sudo": self.env.su, "company": self.env.company.id}


@tool("read")
def _crash(self) -> None:
    """A bug."""
    self.env.cr.execute("SELECT no_such_column FROM res_users")


@tagged("post_install", "-at_install")
class TestGate(TransactionCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.user = new_user(cls.env, "gate_user")

    def test_a_tool_runs_as_the_user_even_from_sudo(self):
        with extra_tools(self.env, _whoami):
            reply = self.env["ai.assistant"].with_user(self.user).sudo().call_tool("whoami", {})
        acting = {"user": self.user.id, "sudo": False, "company": self.user.company_id.id}
        self.assertEqual(reply, {"status": "ok", "result": acting, "message": "", "approval_id": None})

    def test_only_ai_users_get_in(self):
        for group in ("base.group_user", "base.group_portal"):
            self.assertEqual(call_tool(self.env, new_user(self.env, group, group), "list_skills")["status"], "refused")

    def test_the_capability_must_be_held_and_not_denied(self):
        ask = self.env.ref("ai_skills.capability_ask")
        for values in ({"policy": "deny"}, {"policy": "allow", "group_ids": [Command.clear()]}):
            ask.write(values)
            for name, arguments in (("list_skills", {}), ("use_skill", {"code": "any"})):
                self.assertEqual(call_tool(self.env, self.user, name, **arguments)["status"], "refused")

    def test_an_assistant_caps_its_user(self):
        assistant = self.env["ai.assistant"].create({"name": "Mute", "capability_ids": [Command.clear()]})
        self.assertEqual(assistant.with_user(self.user).call_tool("list_skills", {})["status"], "refused")

    def test_bad_calls_are_errors(self):
        deep = []
        for _ in range(2000):
            deep = [deep]
        for name, arguments in [
            ("no_such_tool", {}),
            (["list_skills"], {}),
            ("_tools", {}),
            ("use_skill", {}),
            ("use_skill", "code"),
            ("use_skill", {"code": 1}),
            ("use_skill", {"code": "a", "sudo": True}),
            ("use_skill", {"code": "a\0"}),
            ("use_skill", {"code": "\ud800"}),
            ("use_skill", {"code": "a", "inputs": {"deep": deep}}),
            ("list_skills", {"query": "x" * 1_000_001}),
        ]:
            self.assertEqual(
                self.env["ai.assistant"].with_user(self.user).call_tool(name, arguments)["status"], "error"
            )

    @mute_logger("odoo.sql_db", "odoo.addons.ai_skills.models.core.runs.ai_gate")
    def test_a_crash_shows_no_traceback_and_spares_the_transaction(self):
        with extra_tools(self.env, _crash):
            reply = call_tool(self.env, self.user, "crash")
        self.assertEqual(reply["status"], "error")
        self.assertNotIn("no_such_column", reply["message"])
        self.assertEqual(call_tool(self.env, self.user, "list_skills")["status"], "ok")

    def test_only_its_owner_sees_what_a_step_held(self):
        call_tool(self.env, self.user, "list_skills", query="my private words")
        step = self.env["ai.run.step"].search([("run_id.user_id", "=", self.user.id)])
        self.assertIn("my private words", step.with_user(self.user).details)
        as_admin = step.with_user(new_user(self.env, "gate_admin", "ai_skills.group_ai_admin"))
        self.assertNotIn("private", as_admin.details)
        for peek in (lambda: as_admin.read(["arguments"]), lambda: as_admin.search([("arguments", "like", "my")])):
            with self.assertRaises(AccessError):
                peek()
        self.assertFalse(step.with_user(new_user(self.env, "gate_other")).search([]))

    def test_installing_is_refused_where_a_model_name_is_taken(self):
        pre_init_hook(self.env)
        skill_model = self.env["ir.model"]._get("ai.skill")
        self.env["ir.model.data"].create(
            {"module": "other_ai", "name": "m", "model": "ir.model", "res_id": skill_model.id}
        )
        with self.assertRaisesRegex(UserError, "other_ai.*ai.skill"):
            pre_init_hook(self.env)

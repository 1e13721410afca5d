from odoo.exceptions import AccessError
from odoo.tests import tagged

from ... import compat
from .common import ApprovalCase

SECRET = "hunter2-Zq9xK4mW"
TABLES = ["ai_run", "ai_run_step", "ai_approval", "ai_audit_entry", "mail_activity", "mail_message"]


@tagged("post_install", "-at_install")
class TestAudit(ApprovalCase):
    def entries(self):
        return self.env["ai.audit.entry"].search([("user_id", "=", self.user.id)])

    def tables_holding(self, text):
        self.env.flush_all()
        found = []
        for table in TABLES:
            self.env.cr.execute(f"SELECT 1 FROM {table} AS line WHERE line::text LIKE %s", [f"%{text}%"])
            found += [table] * bool(self.env.cr.rowcount)
        return found

    def test_it_records_actor_approver_arguments_result_and_skill_version(self):
        self.policy()
        skill = self.plan("append")
        skill.body = "Second version"
        skill.action_publish()
        self.held("use_skill", code="routine").with_user(self.boss).action_approve()
        expected = {"tool": "append", "approver_id": self.boss.id, "status": "ok", "res_id": self.partner.id}
        self.assertRecordValues(self.entries(), [{**expected, "skill_id": skill.id, "skill_version": 2}])
        card = self.entries().with_user(self.user).card
        self.assertEqual(
            [row["after"] for row in card["changes"] + card["results"]], [str(self.partner.id), "x", "requester"]
        )

    def test_refusals_are_recorded_and_reading_only_on_demand(self):
        self.call("delete_record", model="res.partner", id=self.partner.id)
        self.call("list_skills")
        self.assertEqual(self.entries().mapped("status"), ["refused"])
        self.env["ir.config_parameter"].set_param("ai_skills.audit_reads", "True")
        self.call("list_skills")
        self.assertEqual(self.entries().mapped("tool"), ["list_skills", "delete_record"])

    def test_a_skills_audit_switch_records_each_use(self):
        skill = self.plan(skill_type="instructions")
        self.call("use_skill", code="routine")
        self.assertFalse(self.entries())
        skill.write({"is_audited": True, "state": "published"})
        self.call("use_skill", code="routine")
        self.assertEqual(self.entries().mapped("tool"), ["use_skill"])

    def test_nobody_edits_it_and_only_retention_shortens_it(self):
        for _ in range(2):
            self.held().with_user(self.user).action_approve()
        new, old = self.entries()
        for entry in (old.with_user(self.admin), old.sudo()):
            for attempt in (entry.unlink, entry.copy, lambda entry=entry: entry.write({"status": "error"})):
                with self.assertRaises(AccessError):
                    attempt()
        self.env.cr.execute("UPDATE ai_audit_entry SET date = date - interval '31 days' WHERE id = %s", [old.id])
        old._gc_past_retention()
        self.assertEqual(self.entries(), new | old)
        self.env["ir.config_parameter"].set_param("ai_skills.audit_days", "30")
        old._gc_past_retention()
        self.assertEqual(self.entries(), new)

    def test_it_shows_no_one_what_they_could_not_read(self):
        self.writing.policy = "allow"
        self.call("append", id=self.partner.id, text="private")
        entry = self.entries()
        self.assertIn("private", str(entry.with_user(self.admin).card))
        self.assertFalse(entry.with_user(self.boss).search([]))
        with self.assertRaises(AccessError):
            entry.with_user(self.admin).search([("contents", "like", "private")])
        hiding = f"[('id', '!=', {self.partner.id})] if user.id == {self.admin.id} else []"
        self.env["ir.rule"].create({"model_id": self.env["ir.model"]._get_id("res.partner"), "domain_force": hiding})
        self.env.invalidate_all()
        self.assertEqual(entry.with_user(self.admin).card, {"is_hidden": True})

        self.call("send", request={"to": "private"})
        self.assertEqual(self.entries()[0].with_user(self.admin).card, {"is_hidden": True})

    def test_it_hides_a_field_that_the_viewer_lacks(self):
        self.writing.policy = "allow"
        self.user.write({compat.USER_GROUPS: [(4, self.env.ref("account.group_account_invoice").id)]})
        reply = self.call("update_record", model="res.partner", id=self.partner.id, values={"credit_limit": 4711})
        self.assertEqual(reply["status"], "ok", reply)
        self.assertIn("4711", str(self.entries().with_user(self.user).card))
        self.assertEqual(self.entries().with_user(self.admin).card, {"is_hidden": True})

    def test_a_secret_reaches_its_tool_and_no_card_or_log(self):
        approval = self.held("send", request={"api_key": SECRET, "note": f"with {SECRET}", "to": ["a", "b"]})
        rows = {row["label"]: row["after"] for row in approval.with_user(self.user).card["changes"]}
        self.assertEqual(rows, {"Request › Api key": "••••••", "Request › Note": "with ••••••", "Request › To": "a, b"})
        approval.with_user(self.user).action_approve()
        self.assertEqual(
            approval.with_user(self.user).get_reply()["result"], {"length": len(SECRET), "echo": "with ••••••"}
        )

        self.writing.policy = "allow"
        self.assertEqual(self.call("send", request={"api_key": SECRET, "fail": "plainly"})["message"], "Bad key ••••••")
        with self.assertLogs("odoo.addons.ai_skills.models.core.runs.ai_gate") as log:
            self.call("send", request={"api_key": SECRET, "fail": "badly"})
        self.assertIn("Bad key ••••••", log.output[0])
        self.assertEqual(self.tables_holding(SECRET), [])

    def test_unrecorded_keys_are_gone_once_the_request_is_finished(self):
        self.env["ai.approval.rule"].create({"tool": "jot", "policy": "ask"})
        approved, rejected = self.held("jot", content="my diary"), self.held("jot", content="my diary")
        self.assertIn("my diary", str(approved.with_user(self.user).card))
        approved.with_user(self.user).action_approve()
        rejected.with_user(self.user).action_reject()
        self.assertEqual((len(self.entries()), self.tables_holding("my diary")), (2, []))

    def test_a_skills_result_is_kept_from_those_who_read_less_than_its_user(self):
        self.user.write({compat.USER_GROUPS: [(4, self.env.ref("account.group_account_invoice").id)]})
        contact = (0, 0, {"name": "id", "type": "record", "model": "res.partner"})
        self.plan("draft", input_ids=[contact], is_audited=True, requires_approval=True)
        self.env.company.ai_skills_fallback_approver_id = self.boss
        self.held("use_skill", code="routine", inputs={"id": self.partner.id}).with_user(self.boss).action_approve()
        entry = self.entries().filtered(lambda entry: entry.tool == "use_skill")
        self.assertEqual((entry.res_id, entry.with_user(self.admin).card), (self.partner.id, {"is_hidden": True}))
        self.assertTrue(entry.with_user(self.user).card["results"])

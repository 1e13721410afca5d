"""Requests whose card shows more than one record, and decisions on several requests at once."""

from datetime import timedelta

from odoo import fields
from odoo.tests import tagged

from ..common import new_user
from .common import EDITOR, ApprovalCase


@tagged("post_install", "-at_install")
class TestSeveralRecords(ApprovalCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.second = cls.env["res.partner"].create({"name": "Ink Works"})
        cls.batch = {"model": "res.partner", "ids": (cls.partner | cls.second).ids, "values": {"ref": "R"}}

    def hide(self, record, user):
        domain = f"[('id', '!=', {record.id})] if user.id == {user.id} else []"
        model = self.env["ir.model"]._get_id(record._name)
        self.env["ir.rule"].create({"name": "Hidden", "model_id": model, "domain_force": domain})

    def test_an_approver_must_be_able_to_read_every_record_of_a_batch(self):
        self.policy()
        request = self.held("update_records", **self.batch)
        self.assertEqual(request._able(self.boss), self.boss)
        self.hide(self.second, self.boss)
        self.assertFalse(request._able(self.boss))
        reply = self.call("update_records", **self.batch)
        self.assertEqual((reply["status"], "right to read" in reply["message"]), ("refused", True))

    def test_and_every_record_that_a_change_spreads_to(self):
        self.policy()
        self.partner.is_company, self.second.parent_id = True, self.partner
        change = {"model": "res.partner", "id": self.partner.id, "values": {"street": "New Road"}}
        self.assertIn("Ink Works", str(self.held("update_record", **change).with_user(self.boss).card))
        self.hide(self.second, self.boss)
        self.assertEqual(self.call("update_record", **change)["status"], "refused")

    def test_the_audit_log_shows_a_batch_only_to_those_who_may_read_all_of_it(self):
        self.held("update_records", **self.batch).with_user(self.user).action_approve()
        entry = self.env["ai.audit.entry"].with_user(self.admin).search([("tool", "=", "update_records")])
        self.assertIn("changes", entry.card)
        self.hide(self.second, self.admin)
        entry.invalidate_recordset()
        self.assertEqual(entry.card, {"is_hidden": True})

    def test_the_audit_log_shows_a_chatter_only_to_those_who_read_as_much(self):
        self.env["ir.config_parameter"].set_param("ai_skills.audit_reads", "1")
        self.user = new_user(self.env, "accountant", f"{EDITOR},account.group_account_manager")
        self.call("read_chatter", model="res.partner", id=self.partner.id)
        entry = self.env["ai.audit.entry"].search([("tool", "=", "read_chatter")])
        self.assertIn("results", entry.with_user(self.user).card)
        self.assertEqual(entry.with_user(self.admin).card, {"is_hidden": True})

    def test_deleting_any_record_of_a_batch_withdraws_it(self):
        request = self.held("update_records", **self.batch)
        self.second.unlink()
        self.assertEqual((request.state, request.run_id.state), ("cancelled", "failed"))

    def test_the_cron_finds_that_too_for_records_without_a_chatter(self):
        tags = self.env["res.partner.category"].create([{"name": "A"}, {"name": "B"}])
        request = self.held("update_records", model=tags._name, ids=tags.ids, values={"color": 3})
        self.env["ai.approval"]._expire_overdue()
        self.assertEqual(request.state, "pending")
        tags[1].unlink()
        self.env["ai.approval"]._expire_overdue()
        self.assertEqual(request.state, "cancelled")

    def test_a_request_that_an_earlier_one_overtakes_in_a_bulk_decision_is_not_called_approved(self):
        self.env.ref("ai_skills.capability_delete").policy = "ask"
        self.user = new_user(self.env, "remover", f"{EDITOR},base.group_system")
        deletion, change = self.held("delete_record", model="res.partner", id=self.partner.id), self.held()
        notice = (deletion | change).with_user(self.user).action_approve()["params"]
        self.assertEqual((deletion.state, change.state), ("approved", "cancelled"))
        self.assertEqual((notice["type"], notice["message"]), ("warning", "Approved: 1, Cancelled: 1"))

    def test_a_rule_on_a_tool_holds_for_another_that_does_its_work(self):
        self.writing.policy = "allow"
        rules = self.env["ai.approval.rule"]
        rules.create([{"tool": "update_record", "policy": "deny"}, {"tool": "search_records", "policy": "ask"}])
        self.assertEqual(self.call("update_records", **self.batch)["status"], "refused")
        self.assertEqual(self.call("export_records", model="res.partner", domain=[])["status"], "waiting")
        rules.create({"tool": "update_records", "policy": "allow"})
        self.assertNotEqual(self.call("update_records", **self.batch)["status"], "refused")

    def test_an_old_run_takes_its_requests_todo_along(self):
        self.policy()
        request = self.held()
        request.with_user(self.boss).action_reject()
        request._tell_approver_of_failure()
        todo = request.activity_ids
        request.run_id.end_date = fields.Datetime.now() - timedelta(days=91)
        self.env["ai.run"]._delete_old()
        self.assertEqual((len(todo), bool(todo.exists()), bool(request.exists())), (1, False, False))

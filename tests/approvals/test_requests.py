from datetime import timedelta
from unittest.mock import patch

from odoo import fields
from odoo.exceptions import AccessError, UserError
from odoo.tests import tagged

from ... import compat
from ...models.core.approvals import ai_approval_decision
from ..agents.common import example
from ..common import work
from .common import ApprovalCase


@tagged("post_install", "-at_install")
class TestRequests(ApprovalCase):
    def reply_to(self, approval):
        return approval.with_user(self.user).get_reply()

    def test_an_approved_call_runs_once_as_its_actor(self):
        self.policy()
        approval = self.held()
        self.assertEqual((self.partner.ref, approval.run_id.state), (False, "waiting"))
        self.assertEqual(self.reply_to(approval)["approval_id"], approval.id)
        self.assertEqual(approval.activity_ids.user_id, self.boss)

        approval.with_user(self.boss).action_approve()
        self.assertEqual(self.reply_to(approval)["result"], {"ref": "x", "by": "requester"})
        self.assertEqual((approval.state, approval.run_id.state), ("approved", "done"))
        self.assertEqual(self.partner.write_uid, self.user)
        self.assertFalse(approval.activity_ids or approval.arguments)
        with self.assertRaisesRegex(UserError, "no longer waiting"):
            approval.with_user(self.boss).action_approve()
        self.assertEqual(self.partner.ref, "x")
        with self.assertRaises(AccessError):
            approval.with_user(self.boss).get_reply()

    def test_a_rejection_gives_its_reason_even_if_the_tool_is_allowed_by_then(self):
        approval = self.held()
        self.writing.policy = "allow"
        approval.with_user(self.user).action_reject("Wrong contact")
        reply = self.reply_to(approval)
        self.assertEqual((reply["status"], approval.state, self.partner.ref), ("refused", "rejected", False))
        self.assertIn("Wrong contact", reply["message"])

    def test_a_change_since_the_request_makes_it_stale(self):
        approval = self.held()
        self.partner.ref = "edited"
        notice = approval.with_user(self.user).action_approve()
        self.assertEqual((approval.state, self.partner.ref), ("stale", "edited"))
        self.assertIn("has changed since", notice["params"]["message"])

    def test_other_arguments_are_not_covered(self):
        approval = self.held("send", request={"to": "a"})
        approval.run_id.arguments = '{"request": {"to": "b"}}'
        approval.with_user(self.user).action_approve()
        self.assertEqual((approval.state, self.reply_to(approval)["status"]), ("stale", "refused"))

    def test_a_later_deny_or_loss_of_rights_is_not_clicked_past(self):
        self.policy()
        editors = self.env.ref("base.group_partner_manager")
        for change in (
            lambda: self.writing.write({"policy": "deny"}),
            lambda: self.env["ai.approval.rule"].create({"tool": "append", "policy": "deny"}),
            lambda: self.writing.write({"group_ids": [(5,)]}),
            lambda: self.user.write({compat.USER_GROUPS: [(3, editors.id)]}),
            lambda: self.user.write({"active": False}),
        ):
            with self.env.cr.savepoint() as savepoint:
                approval = self.held()
                change()
                approval.with_user(self.boss).action_approve()
                self.assertEqual((approval.state, self.partner.ref), ("failed", False))
                self.assertTrue(approval.outcome)
                savepoint.rollback()
            self.env.registry.clear_cache()

    def test_a_later_policy_sends_the_request_to_its_approver(self):
        approval = self.held()
        self.policy()
        approval.with_user(self.user).action_approve()
        self.assertEqual((approval.state, approval.approver_ids, self.partner.ref), ("pending", self.boss, False))
        approval.with_user(self.boss).action_approve()
        self.assertEqual(self.partner.ref, "x")

    def test_it_expires_by_cron_or_at_the_click(self):
        clicked, left, fresh = self.held(), self.held(), self.held()
        (clicked | left).expiry_date = fields.Datetime.now() - timedelta(seconds=1)
        clicked.with_user(self.user).action_approve()
        self.env["ai.approval"]._expire_overdue()
        self.assertEqual((clicked | left | fresh).mapped("state"), ["expired", "expired", "pending"])
        self.assertEqual((left.run_id.state, self.partner.ref), ("failed", False))
        self.assertFalse(left.activity_ids)

    def test_stopping_the_run_cancels_request_and_todo(self):
        approval = self.held()
        approval.run_id.with_user(self.user).action_stop()
        self.assertEqual((approval.state, self.reply_to(approval)["status"]), ("cancelled", "refused"))
        self.assertFalse(approval.activity_ids)
        with self.assertRaises(UserError):
            approval.with_user(self.user).action_approve()

    def test_slow_work_goes_on_in_a_worker(self):
        approval = self.held("slow", id=self.partner.id)
        approval.with_user(self.user).action_approve()
        self.assertEqual((approval.run_id.state, self.partner.ref), ("queued", False))
        work(self.env)
        self.assertEqual((approval.run_id.state, self.partner.ref), ("done", "s"))

    def test_a_plan_goes_on_from_the_held_step(self):
        self.plan("draft", "append", "draft")
        approval = self.request_of(self.unattended("use_skill", {"code": "routine"}, "auto"))
        self.assertEqual((self.partner.ref, approval.approver_ids), ("d", self.boss))
        approval.with_user(self.boss).action_approve()
        self.assertEqual((self.partner.ref, approval.run_id.state), ("dxd", "done"))

    def test_a_call_that_would_fail_asks_nobody(self):
        self.assertEqual(self.call("append", id=2**30)["status"], "error")
        self.assertFalse(self.env["ai.approval"].search([]))

    def test_a_missing_credential_leads_to_its_set_up(self):
        self.assertEqual(self.call("sign_in")["message"], "The portal has no password yet.")
        self.assertFalse(self.env["ai.approval"].search([]))
        self.env["ai.assistant"].with_user(self.admin).call_tool("sign_in")
        by_admin, by_user = (run._chat_extras()["credentials"][0] for run in self.env["ai.run"].search([], limit=2))
        self.assertEqual((by_admin["action"]["res_model"], by_user["action"]), ("ai.assistant", None))

    def test_in_bulk_each_request_has_its_own_outcome(self):
        first, second, third = self.held(), self.held(), self.held("add", name="New")
        wizard = (
            self.env["ai.approval.wizard"].with_user(self.user).with_context(active_ids=(first | second | third).ids)
        )
        notice = wizard.create({"decision": "approve", "reason": "Checked"}).action_confirm()
        self.assertEqual((first | second | third).mapped("state"), ["approved", "stale", "approved"])
        self.assertEqual((notice["params"]["message"], third.reason), ("Approved: 2, Out of date: 1", "Checked"))

    def test_the_dialog_takes_only_what_waits_for_its_user(self):
        done, waiting = self.held(), self.held("add", name="New")
        done.with_user(self.user).action_reject()
        wizards = self.env["ai.approval.wizard"].with_context(active_ids=(done | waiting).ids)
        self.assertEqual(wizards.with_user(self.user).create({}).approval_ids, waiting)
        with self.assertRaisesRegex(UserError, "None of these"):
            wizards.with_user(self.admin).create({})

    def test_workers_carry_out_the_rest_of_a_long_bulk_decision(self):
        requests = self.held() | self.held("add", name="New")
        with patch.object(ai_approval_decision, "SECONDS_IN_PLACE", -1):
            requests.with_user(self.user).action_approve()
        self.assertEqual((requests.run_id.mapped("state"), self.partner.ref), (["queued"] * 2, False))
        work(self.env)
        self.assertEqual((requests.run_id.mapped("state"), self.partner.ref), (["done"] * 2, "x"))

    def test_being_named_as_approver_opens_no_record(self):
        policy = self.policy()
        waiting = self.held()
        closed = f"[] if user.id != {self.admin.id} else [('id', '!=', {self.partner.id})]"
        self.env["ir.rule"].create({"model_id": self.env["ir.model"]._get_id("res.partner"), "domain_force": closed})
        policy.with_user(self.admin).approver_id = self.admin
        self.assertNotIn("Paper Mill", str(waiting.with_user(self.admin).card))
        self.assertIn("lack of the right to read", self.call("append", id=self.partner.id)["message"])
        self.env.company.ai_skills_fallback_approver_id = self.boss
        self.assertEqual(self.held().approver_ids, self.boss)

    def test_a_step_is_shown_in_words_to_its_owner_alone(self):
        step = self.held(text="private").run_id.step_ids
        self.assertIn({"label": "Text", "before": "", "after": "private"}, step.with_user(self.user).card["changes"])
        self.assertEqual(step.with_user(self.admin).card, {"is_hidden": True})

    def test_the_example_in_the_docs(self):
        names = {"env": self.env(user=self.user), "contact": self.partner}
        exec(example("python", "approvals.md"), names)
        self.assertEqual((names["reply"]["status"], self.partner.ref), ("ok", "A1"))

    def test_only_its_approvers_decide_and_no_client_writes_one(self):
        self.policy()
        approval = self.held()
        for user in (self.user, self.colleague, self.admin):
            for attempt in (
                approval.with_user(user).action_approve,
                approval.with_user(user).action_reject,
                approval.with_user(user).sudo().action_approve,
                approval.with_user(user).unlink,
                approval.with_user(user).copy,
                lambda user=user: approval.with_user(user).write({"state": "approved"}),
                lambda user=user: approval.with_user(user).read(["arguments"]),
                lambda user=user: approval.with_user(user).search([("arguments", "like", "x")]),
            ):
                with self.assertRaises(AccessError):
                    attempt()
        self.assertFalse(approval.with_user(self.colleague).search([]))
        self.assertNotIn("Paper Mill", str(approval.with_user(self.admin).read(["card", "title", "display_name"])))
        self.assertIn("Paper Mill", approval.with_user(self.boss).title)

    def test_always_allow_needs_permission_and_can_be_revoked(self):
        with self.assertRaises(UserError):
            self.held().with_user(self.user).action_always_allow()
        self.writing.may_remember = True
        self.held().with_user(self.user).action_always_allow()
        self.assertEqual(self.call("append", id=self.partner.id)["status"], "ok")

        self.held("add", name="Another tool")
        self.request_of(self.env["ai.assistant"].with_user(self.boss).call_tool("append", {"id": self.partner.id}))
        self.request_of(self.unattended("append", {"id": self.partner.id}))
        with self.assertRaises(UserError):
            self.held(tags=["spends_money"]).with_user(self.user).action_always_allow()
        self.writing.may_remember = False
        self.held()
        self.writing.may_remember = True
        self.assertFalse(self.env["ai.approval.grant"].with_user(self.boss).search([]))
        self.env["ai.approval.grant"].with_user(self.user).search([]).action_revoke()
        self.held()

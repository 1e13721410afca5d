from datetime import timedelta
from unittest.mock import patch

from odoo import fields
from odoo.tests import tagged

from ...models.core.agents.ai_task_summary import WORTH_TELLING
from ...models.core.approvals import ai_approval_decision
from ..common import new_user
from .common import AgentCase, new_plan


@tagged("post_install", "-at_install")
class TestSupervising(AgentCase):
    def summaries(self):
        messages = self.env["mail.message"].search([("model", "=", "ai.task"), ("body", "like", "Finished a batch")])
        return messages.filtered("partner_ids")

    def requests(self, *refs):
        self.task.write_mode = "confirm"
        self.contacts(*refs)
        self.run_task()
        return self.env["ai.approval"].with_user(self.supervisor).search([("state", "=", "pending")])

    def test_a_batch_has_one_summary_in_which_text_stays_text(self):
        self.contacts("a", "b", "unclear")
        self.run_task()
        self.run_task()
        summary = self.summaries().ensure_one().with_user(self.supervisor)
        self.assertEqual(summary.partner_ids, self.supervisor.partner_id)
        self.assertEqual(summary.subject, "Visit contacts: Filled 2, Left for a person 1")
        for part in ("Filled: <b>2</b>", "Contact unclear</a>: Who is &lt;b&gt;this&lt;/b&gt;?", "No model cost"):
            self.assertIn(part, summary.body)

    def test_other_readers_of_the_task_get_only_the_counts(self):
        self.contacts("unclear")
        self.run_task()
        seen = str(self.env["mail.message"].with_user(self.admin).search([("model", "=", "ai.task")]).mapped("body"))
        self.assertIn("Left for a person: <b>1</b>", seen)
        self.assertNotIn("unclear", seen)

    def test_records_that_come_one_by_one_share_a_summary(self):
        def told_after(*refs):
            self.task._hand_over(self.contacts(*refs))
            self.work()
            return len(self.summaries())

        self.assertEqual([told_after("a"), told_after("b"), told_after("c")], [1, 1, 1])
        self.task.summary_date -= timedelta(days=1)
        self.assertEqual([told_after(), told_after("d")], [2, 2])
        self.assertIn("a batch of 2", self.summaries()[0].body)
        self.run_task()
        self.assertEqual([len(self.summaries()), told_after(*["e"] * WORTH_TELLING)], [3, 4])

    def test_rejections_are_no_failures(self):
        self.requests(*"abcde").action_reject()
        self.work()
        self.assertEqual((self.items().mapped("state"), self.task.state), (["rejected"] * 5, "on"))
        self.assertEqual(len(self.summaries()), 1)

    def test_a_supervisors_absence_does_not_pause_the_task(self):
        self.requests(*"abcde").sudo().expiry_date = fields.Datetime.now()
        self.env["ai.approval"]._expire_overdue()
        self.assertEqual((self.items().mapped("state"), self.task.state), (["left"] * 5, "on"))
        self.items().with_user(self.supervisor).action_retry()
        self.work()
        self.assertEqual(self.items().mapped("state"), ["waiting"] * 5)

    def test_a_request_that_is_out_of_date_is_made_anew(self):
        arguments = '{"model": "res.partner", "id": {{inputs.id}}, "values": {"ref": "new"}}'
        self.task.skill_id = new_plan(self.env, "refer", "update_record", arguments)
        request = self.requests("old")
        contact, item = self.items()._record(), self.items()
        self.assertFalse(request.is_record_edited)
        self.edit(contact, ref="typed")
        self.env.invalidate_all()
        self.assertTrue(request.is_record_edited)
        request.action_approve()
        self.work()
        self.assertEqual((request.state, item.state, contact.ref), ("stale", "waiting", "typed"))
        again = request.browse(item.with_user(self.supervisor).action_open_request()["res_id"])
        self.assertEqual(again.card["changes"][0]["before"], "typed")
        again.action_approve()
        self.assertEqual((item.state, contact.ref), ("done", "new"))

    def test_what_is_approved_in_bulk_is_done_although_the_task_is_paused(self):
        requests = self.requests("a", "b")
        self.task.action_pause()
        with patch.object(ai_approval_decision, "SECONDS_IN_PLACE", -1):
            notice = requests.action_approve()
        self.assertIn("in the background: 2", notice["params"]["message"])
        self.work()
        self.assertEqual(self.items().mapped("state"), ["done"] * 2)

    def test_a_new_supervisor_takes_over_what_waits(self):
        request, deputy = self.requests("a"), new_user(self.env, "deputy")
        self.agent.supervisor_id = deputy
        self.assertEqual(request.sudo().activity_ids.user_id, deputy)
        self.assertFalse(request.search([]))
        request.with_user(deputy).action_approve()
        self.assertEqual(self.items().state, "done")

    def test_a_failed_item_can_be_given_up(self):
        self.contacts("broken", "a")
        self.run_task()
        notice = self.items().with_user(self.supervisor).action_cancel()
        self.run_task()
        self.assertEqual(self.items().mapped("state"), ["stopped", "done"])
        self.assertEqual(notice["params"]["message"], "Cancelled: 1 of 2.")

    def test_a_paused_task_shows_its_latest_failure_and_a_retry_says_that_it_waits(self):
        self.contacts(*["broken"] * 5)
        self.run_task()
        [row] = self.task.with_user(self.supervisor).get_overview()["tasks"]
        self.assertEqual((row["last_failure"], row["failed_count"]), ("This contact is broken.", 5))
        notice = self.items().with_user(self.supervisor).action_retry()
        self.assertIn("until you resume Visit contacts", notice["params"]["message"])

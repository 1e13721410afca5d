from datetime import timedelta
from unittest.mock import patch

from psycopg2.errors import UniqueViolation

from odoo import Command, fields
from odoo.exceptions import AccessError, UserError
from odoo.tests import tagged
from odoo.tools import mute_logger

from ...models.core.agents import ai_task_search
from ..common import call_tool, commits_as_savepoints, new_user
from .common import AgentCase, new_plan


@tagged("post_install", "-at_install")
class TestWorkItems(AgentCase):
    def test_each_record_is_done_as_the_agent_and_a_failure_stops_no_other(self):
        contacts = self.contacts("a", "broken", "unclear", "b")
        self.contacts("elsewhere", city="Elsewhere")
        with patch.object(ai_task_search, "FOUND_AT_ONCE", 2):
            self.run_task()
        items = self.items()
        self.assertEqual(items.mapped("res_id"), contacts.ids)
        self.assertEqual(items.mapped("state"), ["done", "failed", "left", "done"])
        self.assertEqual(contacts[0].function, f"robot in {self.env.company.ids};")
        self.assertEqual(items[1].with_user(self.supervisor).reason_shown, "This contact is broken.")
        self.assertEqual((self.task.done_count, self.task.left_count, self.task.failed_count), (2, 1, 1))

    def test_a_record_is_not_tried_again_until_it_changes(self):
        contacts = self.contacts("a", "unclear", "broken")
        self.run_task()
        self.run_task()
        self.assertEqual(len(self.items()), 3)
        self.assertEqual(self.env["ai.audit.entry"].search_count([("tool", "=", "queue_work_items")]), 1)
        self.edit(contacts[1], ref="clear")
        self.run_task()
        self.assertEqual([(i.state, i.active) for i in self.items(contacts[1])], [("left", False), ("done", True)])
        self.assertEqual(len(self.items()), 4)

    def test_a_task_can_repeat_after_some_days(self):
        contact = self.contacts("a")
        self.task.repeat_days = 7
        self.run_task()
        for days, visits in ((6, 1), (7, 2)):
            self.items().end_date = fields.Datetime.now() - timedelta(days=days)
            self.run_task()
            self.assertEqual(contact.function.count(";"), visits)

    def test_an_item_that_a_person_dealt_with_waits_no_more(self):
        contact = self.contacts("unclear")
        self.run_task()
        self.edit(contact, city="Elsewhere")
        self.run_task()
        self.assertEqual(self.items().state, "settled")

    def test_the_database_allows_one_open_item_per_task_and_record(self):
        contact = self.contacts("a")
        item = self.task._hand_over(contact)
        self.assertFalse(self.task._hand_over(contact))
        with self.assertRaises(UniqueViolation), mute_logger("odoo.sql_db"):
            item.copy()

    def test_an_item_runs_in_its_records_company_alone(self):
        other, closed = self.env["res.company"].create([{"name": "Other"}, {"name": "Closed"}])
        self.robot.company_ids = [Command.link(other.id)]
        contact, hidden = self.contacts("a", company_id=other.id), self.contacts("b", company_id=closed.id)
        self.run_task()
        self.assertEqual(contact.function, f"robot in {other.ids};")
        self.assertFalse(self.items(hidden))
        self.assertFalse(self.task._hand_over(hidden))

    def test_a_deleted_record_or_a_revoked_right_ends_an_item_cleanly(self):
        gone, kept = self.contacts("a", "b")
        items = self.task._hand_over(gone | kept)
        gone.unlink()
        self.env.ref("ai_skills.capability_write").group_ids = False
        self.work()
        self.assertEqual(items.mapped("state"), ["stopped", "failed"])
        self.assertIn("deleted", items[0].reason)
        self.assertIn("does not hold the capability", items[1].reason)

    def test_a_passing_fault_backs_off_and_fails_on_the_third_try(self):
        item = self.task._hand_over(self.contacts("outage"))
        for delay in (30, 120):
            self.work()
            self.assertEqual(item.state, "queued")
            self.assertAlmostEqual((item.not_before - fields.Datetime.now()).total_seconds(), delay, delta=5)
            item.run_id.not_before = False
        self.work()
        self.assertEqual((item.state, item.reason), ("failed", "The service is down."))

    def test_an_item_that_kills_its_worker_fails_after_three_tries(self):
        item, states = self.task._hand_over(self.contacts("a")), []
        for _try in range(3):
            item.run_id.state = "running"
            with commits_as_savepoints(self.env):
                self.env["ai.worker"]._requeue_orphans()
            states.append(item.state)
        self.assertEqual(states, ["queued", "queued", "failed"])

    def test_budgets(self):
        self.task.write({"time_budget": 10, "token_budget": 500, "cost_budget": 0.25})
        contact = self.contacts("a")
        item = self.task._hand_over(contact)
        self.assertEqual((item.run_id._token_budget(), item.run_id._cost_budget()), (500, 0.25))
        item.run_id.worked_seconds = 11
        self.work()
        self.assertEqual((item.state, contact.function), ("failed", False))
        self.assertIn("time budget of 10 seconds", item.reason)

    def test_a_task_that_keeps_failing_pauses_and_resumes_where_it_was(self):
        contacts = self.contacts(*["broken"] * 7)
        self.run_task()
        self.assertEqual(self.items().mapped("state"), ["failed"] * 5 + ["queued"] * 2)
        self.assertEqual((self.task.state, self.task.activity_ids.user_id), ("paused", self.supervisor))
        contacts.ref = "mended"
        self.task.with_user(self.supervisor).action_resume()
        self.work()
        self.assertEqual(self.items().mapped("state"), ["done"] * 7)
        self.assertFalse(self.task.activity_ids)

    def test_confirm_mode_waits_even_for_items_queued_before(self):
        contact = self.contacts("a")
        item = self.task._hand_over(contact)
        self.task.write_mode = "confirm"
        self.work()
        self.assertEqual((item.state, contact.function), ("waiting", False))
        item.run_id.approval_ids.with_user(self.supervisor).action_approve()
        self.work()
        self.assertEqual((item.state, contact.function.count("robot")), ("done", 1))

    def test_retry_and_cancel_in_bulk(self):
        contacts = self.contacts("a", "b")
        items = self.task._hand_over(contacts)
        with self.assertRaises(AccessError):
            items.with_user(self.bystander).action_cancel()
        items.with_user(self.supervisor).action_cancel()
        self.run_task()
        self.assertEqual(self.items().mapped("state"), ["stopped"] * 2)
        for _click in range(2):
            items.with_user(self.supervisor).action_retry()
            self.work()
        self.assertEqual(self.items().mapped("state"), ["done"] * 2)
        self.assertEqual([contact.function.count(";") for contact in contacts], [1, 1])

    def test_an_item_cannot_queue_further_ones(self):
        arguments = '{"model": "res.partner", "ids": [{{inputs.id}}], "skill": "visit"}'
        task = self.new_task(skill_id=new_plan(self.env, "breed", "queue_work_items", arguments).id)
        item = task._hand_over(self.contacts("a"))
        self.work()
        self.assertEqual((self.items(), item.reason), (item, "A work item can't queue further ones."))

    def test_a_person_queues_as_themselves_and_is_asked_for_each(self):
        contacts = self.contacts("a", "b")
        person = new_user(self.env, "person", "ai_skills.group_ai_user,base.group_partner_manager")
        arguments = {"model": "res.partner", "ids": [*contacts.ids, contacts[0].id, 2**31 - 1], "skill": "visit"}
        results = [call_tool(self.env, person, "queue_work_items", **arguments)["result"] for _time in range(2)]
        self.assertEqual(results, [{"queued": 2, "passed_over": 1}, {"queued": 0, "passed_over": 3}])
        self.work()
        self.assertEqual((self.items().mapped("state"), self.items().user_id), (["waiting"] * 2, person))
        self.items()[0].run_id.approval_ids.with_user(person).action_approve()
        self.assertEqual(contacts.mapped("function"), [f"person in {self.env.company.ids};", False])
        with self.assertRaises(UserError):
            self.items().with_user(self.admin).action_retry()

    def test_the_tool_refuses_what_it_cannot_queue(self):
        notes = self.env["ai.skill"].create({"name": "Notes", "code": "notes", "state": "published"})
        for model, skill, status in (
            ("no.such", "visit", "error"),
            ("ai.gate", notes.code, "error"),
            ("res.country", "visit", "error"),
            ("res.partner", "no_such", "error"),
            ("ir.cron", notes.code, "refused"),
        ):
            reply = call_tool(self.env, self.bystander, "queue_work_items", model=model, ids=[1], skill=skill)
            self.assertEqual(reply["status"], status, reply)
            self.assertNotIn("unexpected", reply["message"])
        self.assertFalse(self.items())

    def test_old_items_go_unless_their_record_would_be_taken_up_again(self):
        matching, moved = self.contacts("a", "b")
        self.run_task()
        moved.city = "Elsewhere"
        runs = self.env["ai.run"].search([("task_id", "=", self.task.id)])
        self.env["ai.work.item"]._gc_old_items()
        self.assertEqual(len(self.items()), 2)
        self.items().end_date = runs.end_date = fields.Datetime.now() - timedelta(days=91)
        self.env["ai.work.item"]._gc_old_items()
        self.assertEqual((self.items().res_id, runs.exists()), (matching.id, self.items().run_id))

    def test_old_runs_of_buttons_and_programs_go_too_but_not_those_of_a_chat(self):
        runs = self.env["ai.run"].with_user(self.supervisor)
        runs._call_now("search_records", {"model": "res.partner", "domain": []})
        direct, chat = runs.sudo().search([], limit=1), runs._prepare_turn("Hello")
        chat.turn_ids.conversation_id = self.env["ai.conversation"].with_user(self.supervisor).create({}).id
        chat._end("done")
        steps = direct.step_ids
        (direct | chat).end_date = fields.Datetime.now() - timedelta(days=91)
        self.env["ai.work.item"]._gc_old_items()
        self.assertEqual(((direct | chat).exists(), bool(steps), bool(steps.exists())), (chat, True, False))

    def test_a_supervisor_without_an_email_address_gets_one_todo(self):
        self.supervisor.write({"email": False, "notification_type": "email"})
        for ref in ("a", "b"):
            self.contacts(ref)
            self.run_task()
        self.assertRecordValues(
            self.task.activity_ids, [{"user_id": self.supervisor.id, "summary": "Visit contacts: Filled 1"}]
        )

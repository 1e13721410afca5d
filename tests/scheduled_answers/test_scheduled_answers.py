from datetime import datetime

from odoo.exceptions import AccessError, ValidationError
from odoo.tests import TransactionCase, freeze_time, tagged

from ...lib.toolspec import tool
from ..common import commits_as_savepoints, extra_tools, new_user, work
from ..providers.common import Turn, new_provider, start_model_server


@tool("read")
def _make_file(self, also: int):
    file = self.env["ir.attachment"].create({"name": "late.csv", "raw": b"name;amount"})
    return {"attachment_id": file.id, "others": [{"attachment_id": also}]}


@tool("write", draft_only=True)
def _add_contact(self):
    self.env["res.partner"].create({"name": "Unasked"})


@tagged("post_install", "-at_install")
class TestScheduledAnswers(TransactionCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.server = start_model_server(cls)
        cls.user = new_user(cls.env, "head", "ai_skills.group_ai_user,base.group_partner_manager", tz="Europe/Budapest")
        cls.schedules = cls.env["ai.scheduled.answer"].with_user(cls.user)
        cls.briefing = cls.env.ref("ai_skills.skill_morning_briefing")

    def come_due(self, schedule):
        schedule.sudo().next_date = "2020-01-01"
        with commits_as_savepoints(self.env):
            self.env["ai.scheduled.answer"]._ask_those_due()
        work(self.env)
        return schedule.message_ids.sorted("id")[-1]

    def test_the_morning_briefing_needs_no_model_and_its_notice_holds_the_answer(self):
        contact = self.env["res.partner"].create({"name": "Paper Mill"})
        contact.activity_schedule("mail.mail_activity_data_todo", summary="Call <back>", user_id=self.user.id)
        schedule = self.schedules.create({"skill_id": self.briefing.id})
        notice = self.come_due(schedule)
        self.assertIn("Call &lt;back&gt;", notice.body)
        self.assertEqual(notice.notified_partner_ids, self.user.partner_id)
        self.assertGreater(schedule.next_date, datetime.now())
        self.come_due(schedule)
        self.assertEqual(len(self.env["ai.conversation"].with_user(self.user).get_history()), 1)

    def test_the_notice_holds_the_files_that_were_made_and_no_other(self):
        new_provider(self.env, self.server)
        private = self.env["ir.attachment"].create({"name": "salaries.csv", "raw": b"secret"})
        self.server.script(Turn(calls=[("make_file", {"also": private.id})]), Turn("**Two** are late."))
        with extra_tools(self.env, _make_file):
            notice = self.come_due(self.schedules.create({"question": "Who is late?"}))
        self.assertIn("<strong>Two</strong>", notice.body)
        self.assertRecordValues(notice.attachment_ids, [{"name": "late.csv", "raw": b"name;amount"}])

    def test_a_change_waits_for_the_owner_even_where_writing_is_allowed(self):
        new_provider(self.env, self.server)
        self.env.ref("ai_skills.capability_write").policy = "allow"
        contact = self.env["res.partner"].create({"name": "Paper Mill"})
        change = {"model": "res.partner", "id": contact.id, "values": {"ref": "A"}}
        self.server.script(Turn(calls=[("update_record", change)]), Turn("Changed."))
        schedule = self.schedules.create({"question": "Tidy up"})
        self.come_due(schedule)
        self.assertFalse(contact.ref)
        self.env["ai.approval"].with_user(self.user).search([]).action_approve()
        work(self.env)
        self.assertEqual(contact.ref, "A")
        self.assertIn("Changed.", schedule.message_ids.sorted("id")[-1].body)

    def test_so_does_a_picked_plans_change_to_a_draft(self):
        with extra_tools(self.env, _add_contact):
            step = (0, 0, {"name": "add", "tool": "add_contact"})
            values = {"name": "Add", "code": "add", "skill_type": "plan", "state": "published", "step_ids": [step]}
            schedule = self.schedules.create({"skill_id": self.env["ai.skill"].create(values).id})
            schedule.action_run_now()
            work(self.env)
            added = [("name", "=", "Unasked")]
            self.assertEqual(self.env["res.partner"].search_count(added), 0)
            self.env["ai.approval"].with_user(self.user).search([]).action_approve()
            work(self.env)
        self.assertEqual(self.env["res.partner"].search_count(added), 1)

    def test_a_failure_is_told_too_and_without_an_email_address_in_a_todo(self):
        self.user.write({"email": False, "notification_type": "email"})
        schedule = self.schedules.create({"question": "Who is late?"})
        self.assertIn("No model is connected", self.come_due(schedule).body)
        self.assertEqual(schedule.activity_ids.user_id, self.user)

    def test_a_skill_that_could_never_get_its_input_is_refused(self):
        skill = self.env.ref("ai_skills.skill_vendor_bill")
        with self.assertRaisesRegex(ValidationError, "needs an input"):
            self.schedules.create({"skill_id": skill.id})
        self.schedules.create({"skill_id": skill.id, "question": "The newest draft"})

    def test_it_is_private_and_runs_as_nobody_else(self):
        admin = new_user(self.env, "ai_admin", "ai_skills.group_ai_admin")
        schedule = self.schedules.create({"skill_id": self.briefing.id})
        notice = self.come_due(schedule)
        self.assertFalse(self.schedules.with_user(admin).search([]))
        self.assertFalse(self.env["mail.message"].with_user(admin).search([("id", "=", notice.id)]))
        with self.assertRaises(AccessError):
            schedule.user_id = admin
        with self.assertRaises(AccessError):
            self.schedules.create({"question": "Salaries?", "user_id": admin.id})
        with self.assertRaises(ValidationError):
            self.schedules.create({"question": " "})

    @freeze_time("2026-03-27 12:00")
    def test_it_keeps_its_time_of_day_over_a_weekend_and_a_change_of_clocks(self):
        self.assertEqual(self.schedules.create({"question": "Late?"}).next_date, datetime(2026, 3, 30, 5))
        values = {"question": "Late?", "repeat": "workdays", "first_date": "2026-03-27 06:00:00"}
        self.assertEqual(self.schedules.create(values).next_date, datetime(2026, 3, 30, 5))

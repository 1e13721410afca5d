from email.message import EmailMessage

from odoo import Command
from odoo.exceptions import AccessError
from odoo.tests import tagged

from ... import compat
from ..chat.common import new_conversation, say
from ..common import ACCOUNTANT, new_user, work
from ..vendor_bills.common import BillCase, invoice_of, party, simple_pdf
from .common import example


@tagged("post_install", "-at_install")
class TestPayablesAgent(BillCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        here = {"company_id": cls.company.id, "company_ids": [Command.set(cls.company.ids)]}
        cls.admin = new_user(cls.env, "ai_admin", "ai_skills.group_ai_admin", **here)
        cls.env["ir.default"].set("res.partner", "email", "admin@example.com", user_id=cls.admin.id)
        cls.env["ir.default"].set("res.users", "password", "known", user_id=cls.admin.id)
        cls.task = cls.set_up_agent()
        cls.robot = cls.task.assistant_id.user_id

    @classmethod
    def set_up_agent(cls, user=None, **values):
        wizards = cls.env["ai.task.setup"].with_user(user or cls.admin).with_context(default_password="known")
        wizard = wizards.create({"supervisor_id": cls.clerk.id, **values})
        wizard.action_create()
        skill = cls.env.ref("ai_skills.skill_vendor_bill")
        return wizard.task_ids.with_env(cls.env).filtered(lambda task: task.skill_id == skill)

    def scout(self):
        self.task.with_user(self.clerk).action_run_now()
        work(self.env)

    def items_of(self, bill):
        return self.task.with_context(active_test=False).item_ids.filtered(lambda i: i.res_id == bill.id).sorted("id")

    def test_the_wizard_makes_a_user_that_can_only_be_this_agent(self):
        group = self.env.ref("ai_skills.group_bill_agent")
        self.assertEqual(set(compat.group_ids_of(self.robot)), set(compat.group_ids_of(self.agent)))
        self.assertIn(group.id, compat.group_ids_of(self.robot))
        self.env.cr.execute("SELECT password FROM res_users WHERE id = %s", [self.robot.id])
        self.assertEqual((self.env.cr.fetchone(), self.robot.email), ((None,), False))
        self.assertRecordValues(self.task, [{"write_mode": "auto", "interval_type": "hours", "on_schedule": True}])
        self.assertEqual(self.set_up_agent(), self.task)

    def test_the_wizard_gives_an_existing_agent_the_chosen_supervisor(self):
        here = {"company_id": self.company.id, "company_ids": [Command.set(self.company.ids)]}
        deputy = new_user(self.env, "deputy", ACCOUNTANT, **here)
        self.assertEqual(self.set_up_agent(supervisor_id=deputy.id), self.task)
        self.assertEqual(self.task.supervisor_id, deputy)

    def test_the_wizard_replaces_an_archived_agent(self):
        self.task.assistant_id.active = False
        task = self.set_up_agent()
        self.assertEqual((task.active, task.assistant_id._agent_fault(), self.task.active), (True, None, False))

    def test_the_wizard_keeps_to_its_users_rights(self):
        with self.assertRaises(AccessError):
            self.set_up_agent(self.clerk)
        with self.assertRaises(AccessError):
            self.set_up_agent(company_ids=[Command.set(self.env.ref("base.main_company").ids)])

    def test_bills_are_completed_as_they_arrive(self):
        twinned = invoice_of()
        twin = self.nav_bill(twinned)
        bills = self.draft(invoice_of(("Irodabérlet", 70_000, 27))) | self.draft(twinned)
        work(self.env)
        self.assertEqual(self.env["ai.run"].search_count([("kind", "=", "scout")]), 1)
        filled, merged = map(self.items_of, bills)
        self.assertEqual((filled.outcome, merged.outcome), ("filled", "merged"))
        self.assertRecordValues(bills.exists(), [{"amount_total": 88_900, "state": "draft"}])
        self.assertEqual(bills[0].invoice_line_ids.create_uid, self.robot)
        self.assertEqual(merged.with_user(self.clerk).action_open_record()["res_id"], twin.id)
        self.scout()
        self.assertEqual(len(self.task.with_context(active_test=False).item_ids), 2)
        overview = self.env["ai.task"].with_user(self.clerk).get_overview()
        self.assertEqual(overview["days"][-1]["untouched"], 2)

    def test_a_bill_that_is_mailed_to_the_journal_is_completed(self):
        domain = self.env["mail.alias.domain"].create({"name": "books.example.com"})
        journal = self.draft().journal_id
        journal.alias_name = "payables"
        journal.alias_id.alias_domain_id = domain
        mail = EmailMessage()
        mail["From"], mail["To"], mail["Message-Id"] = "a@example.org", journal.alias_id.alias_full_name, "<1@a>"
        mail.set_content("Our invoice is attached.")
        pdf = simple_pdf(invoice_of(("Irodabérlet", 70_000, 27)), "hu", 0)
        mail.add_attachment(pdf, maintype="application", subtype="pdf", filename="invoice.pdf")
        bill = self.env["account.move"].browse(self.env["mail.thread"].message_process(None, mail.as_bytes()))
        work(self.env)
        self.assertEqual((self.items_of(bill).outcome, bill.amount_total), ("filled", 88_900))

    def test_an_item_names_a_blank_draft_by_its_document_for_those_who_may_read_it(self):
        item = self.task._hand_over(self.draft(invoice_of(), name="march.pdf"))
        self.assertIn("march.pdf", item.with_user(self.clerk).name)
        self.assertNotIn("march.pdf", item.with_user(self.admin).name)
        self.assertEqual([self.task.with_user(u).may_read_records for u in (self.clerk, self.admin)], [True, False])

    def test_a_left_bill_waits_until_what_blocked_it_changes(self):
        bill = self.draft(invoice_of(supplier=party("Új Beszállító Kft.", "10773381-2-44")))
        work(self.env)
        self.scout()
        self.assertEqual(self.items_of(bill).mapped("state"), ["left"])
        waiting = self.env["ai.task"].with_user(self.clerk).get_overview()["waiting"]
        self.assertEqual(waiting, [{"id": self.clerk.id, "name": self.clerk.name, "left": 1}])
        vendor = self.new_vendor("Új Beszállító Kft.", "10773381-2-44")
        self.booked(("Irodabérlet", 10, self.rent, self.vat27), vendor=vendor)
        self.scout()
        self.assertEqual(self.items_of(bill).mapped("outcome"), ["needs_human", "filled"])
        today = self.env["ai.task"].with_user(self.clerk).get_overview()["days"][-1]
        self.assertEqual((today["untouched"], today["others"]), (0, 1))

    def test_the_recipe_for_chat(self):
        chat = new_conversation(self.env, self.clerk)
        file = chat._add_file("rent.pdf", simple_pdf(invoice_of(), "hu", 0))
        dropped, on_screen = example("text").splitlines()
        self.task.on_bill_arrival = False
        turns = [
            say(chat, dropped, file_ids=file.ids),
            say(chat, on_screen, record={"model": "account.move", "id": self.draft(invoice_of()).id}),
        ]
        self.assertEqual([card["outcome"] for turn in turns for card in turn["cards"]], ["filled", "filled"])

    def test_merging_has_a_switch_of_its_own(self):
        self.task.may_merge = False
        invoice = invoice_of()
        self.nav_bill(invoice)
        bill = self.draft(invoice)
        work(self.env)
        self.assertEqual((self.items_of(bill).state, bill.exists().invoice_line_ids.ids), ("left", []))

    def test_a_broken_agent_fails_no_upload(self):
        self.robot.active = False
        self.assertTrue(self.draft(invoice_of()))
        self.assertEqual(self.task.state, "paused")

    def test_the_user_goes_with_its_agent(self):
        agent = self.task.assistant_id.with_user(self.admin)
        self.task.with_user(self.admin).unlink()
        agent.unlink()
        self.assertFalse(self.robot.active)

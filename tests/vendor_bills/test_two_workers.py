"""Real connections, so this commits its records and removes them afterwards."""

from psycopg2.errors import SerializationFailure

from odoo import SUPERUSER_ID, Command, api
from odoo.modules.registry import Registry
from odoo.tests import BaseCase, get_db_name, tagged

from ...benchmarks.invoices.simple import simple_pdf
from ...lib.invoice.values import Party
from ...models.features.vendor_bills.locking import lock_bills
from ...scripts.running import committed_environment
from .common import invoice_of


@tagged("post_install", "-at_install")
class TestTwoWorkers(BaseCase):
    def setUp(self):
        super().setUp()
        with committed_environment() as env:
            vendor = env["res.partner"].create({"name": "Racing Paper Ltd", "is_company": True})
            invoice = invoice_of(("Paper", 10, 0), supplier=Party(vendor.name), buyer=Party(), currency="USD")
            bills = env["account.move"].create([{"move_type": "in_invoice"}] * 2)
            for seed, bill in enumerate(bills):
                file = {"name": "copy.pdf", "raw": simple_pdf(invoice, seed=seed)}
                env["ir.attachment"].create({**file, "res_model": bill._name, "res_id": bill.id})
            last_run = env["ai.run"].search([], limit=1).id or 0
            bills.ai_complete_bills()
            tax = env["account.tax"].create({"name": "Racing 0%", "amount": 0, "type_tax_use": "purchase"})
            coding = {"account_id": bills.journal_id.default_account_id.id, "tax_ids": tax.ids}
            env["ai.vendor.rule"].create({"partner_id": vendor.id, **coding})
        self.bill_ids = bills.ids
        self.addCleanup(self.remove, vendor.id, tax.id, last_run)

    def remove(self, vendor_id, tax_id, last_run):
        with committed_environment() as env:
            env.cr.execute("DELETE FROM ai_audit_entry WHERE run_id > %s; DELETE FROM ai_bill_claim", [last_run])
            env["ai.run"].search([("id", ">", last_run)]).unlink()
            env["account.move"].browse(self.bill_ids).unlink()
            env["res.partner"].browse(vendor_id).unlink()
            env["account.tax"].browse(tax_id).unlink()

    def bill(self, cursor, index):
        return api.Environment(cursor, SUPERUSER_ID, {})["account.move"].browse(self.bill_ids[index])

    def race(self, first_does, index):
        """The second began before the first committed, so it can't see what the first did."""
        registry = Registry(get_db_name())
        with registry.cursor() as first, registry.cursor() as second:
            late = self.bill(second, index)
            self.assertFalse(late.invoice_line_ids)
            first_does(self.bill(first, 0))
            first.commit()
            with self.assertRaises(SerializationFailure):
                late.ai_complete_bills()
            # As Odoo and the worker do after that failure.
            second.rollback()
            return late.ai_complete_bills()[0]["outcome"], self.bill(second, 0).invoice_line_ids.mapped("name")

    def test_two_copies_of_one_invoice_are_booked_once(self):
        self.assertEqual(self.race(lambda bill: bill.ai_complete_bills(), 1), ("duplicate", ["Paper"]))

    def test_lines_that_a_person_saves_meanwhile_are_not_doubled(self):
        typed = {"invoice_line_ids": [Command.create({"name": "Mine", "price_unit": 10})]}
        self.assertEqual(self.race(lambda bill: bill.write(typed), 0), ("skipped", ["Mine"]))

    def test_a_request_that_is_overtaken_reports_the_fill(self):
        self.assertEqual(self.race(lambda bill: bill.ai_complete_bills(), 0), ("filled", ["Paper"]))

    def test_a_booked_bill_that_is_being_merged_into_can_be_the_source_of_lines(self):
        with committed_environment() as env:
            self.bill(env.cr, 0).ai_complete_bills()
            self.bill(env.cr, 0).action_post()
        self.addCleanup(self.reset_to_draft)
        with committed_environment() as merging, committed_environment() as filling:
            lock_bills(self.bill(merging.cr, 0))
            filling.cr.execute("SET LOCAL lock_timeout = '1s'")
            line = {"name": "Paper", "ai_skills_source_id": self.bill_ids[0]}
            self.bill(filling.cr, 1).invoice_line_ids = [Command.create(line)]
            self.assertEqual(self.bill(filling.cr, 1).invoice_line_ids.ai_skills_source_id.state, "posted")

    def reset_to_draft(self):
        with committed_environment() as env:
            self.bill(env.cr, 0).button_draft()

    def test_two_requests_that_both_leave_the_bill_make_one_review(self):
        with committed_environment() as env:
            bill = self.bill(env.cr, 0)
            bill.ai_skills_review_ids.unlink()
            bill.attachment_ids.raw = simple_pdf(invoice_of(kind="proforma"))
        self.assertEqual(self.race(lambda bill: bill.ai_complete_bills(), 0), ("needs_human", []))

    def test_what_is_added_meanwhile_makes_the_playbook_look_again(self):
        def add_file(bill):
            bill.env["ir.attachment"].create({"name": "a.txt", "raw": b"a", "res_model": bill._name, "res_id": bill.id})

        for add in (
            add_file,
            lambda bill: bill.activity_schedule("mail.mail_activity_data_todo"),
            lambda bill: bill.message_post(body="Pay early", message_type="comment"),
        ):
            with self.assertRaises(SerializationFailure), Registry(get_db_name()).cursor() as late:
                self.assertFalse(self.bill(late, 0).invoice_line_ids)
                with committed_environment() as env:
                    add(self.bill(env.cr, 0))
                self.bill(late, 0).ai_complete_bills()

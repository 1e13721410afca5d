"""A bill that a person enters and posts makes its vendor's next one readable."""

from datetime import date
from io import BytesIO
from unittest.mock import patch

from reportlab.pdfgen.canvas import Canvas

from odoo import Command
from odoo.exceptions import AccessError
from odoo.tests import HttpCase, tagged
from odoo.tools import mute_logger

from ...models.features.bill_learning import ai_bill_lesson, studying
from ..vendor_bills.common import VENDOR_VAT, BillCase, Books


def unreadable_pdf(number, day, net, sender=f"Adószám: {VENDOR_VAT}"):
    """Its title and labels are in no language."""
    rows = [(sender, ""), ("Tunnik:", number), ("Paivek:", f"{day:%Y.%m.%d}."), ("", "")]
    sums = {"Irodabérlet": net, "Ilmavo": net, "Veroq": net * 27 // 100, "Kokkuv": net * 127 // 100}
    rows += [(label, f"{amount:,} Ft".replace(",", " ")) for label, amount in sums.items()]
    file = BytesIO()
    canvas = Canvas(file, invariant=True)
    canvas.setFont("Helvetica", 20)
    canvas.drawString(50, 780, "Qarvel Vorn")
    canvas.setFont("Helvetica", 10)
    for index, (label, value) in enumerate(rows):
        canvas.drawString(50, 740 - 18 * index, label)
        canvas.drawString(160, 740 - 18 * index, value)
    canvas.save()
    return file.getvalue()


class Teaching:
    def entered(self, number="KT-1041", day=date(2026, 3, 17), post=True, **page):
        bill = self.draft(data=unreadable_pdf(number, day, 100_000, **page))
        if post:
            self.complete(bill, "needs_human")
        line = {"name": "Irodabérlet", "price_unit": 100_000, "account_id": self.rent.id, "tax_ids": self.vat27.ids}
        bill.write({"partner_id": self.vendor.id, "ref": number, "invoice_date": day})
        bill.write({"invoice_line_ids": [Command.create(line)]})
        bill.with_user(self.clerk).action_post()
        return bill

    def next_bill(self, number="KT-1107", **page):
        return self.draft(data=unreadable_pdf(number, date(2026, 4, 21), 110_000, **page))

    @property
    def lessons(self):
        return self.env["ai.bill.lesson"].search([("move_id.company_id", "=", self.company.id)])

    def run_cron(self):
        self.env["ai.bill.lesson"]._study_posted_bills()


class TestLearning(Teaching, BillCase):
    def test_a_bill_posted_a_moment_ago_counts(self):
        self.entered()
        self.assertFalse(self.lessons)
        bill = self.next_bill()
        self.assertEqual(self.complete(bill, "filled")["doubts"], [])
        expected = {"ref": "KT-1107", "invoice_date": date(2026, 4, 21), "amount_total": 139_700, "amount_tax": 29_700}
        self.assertRecordValues(bill, [{**expected, "partner_id": self.vendor.id, "ai_skills_status": "ready"}])

    def test_a_bill_that_was_read_right_is_left_to_the_cron(self):
        self.entered()
        second = self.next_bill()
        self.complete(second, "filled")
        second.action_post()
        with patch.object(studying, "study", side_effect=AssertionError) as study:
            self.complete(self.draft(data=unreadable_pdf("KT-1200", date(2026, 5, 20), 120_000)), "filled")
        study.assert_not_called()
        self.run_cron()
        self.assertEqual(len(self.lessons.filtered("lesson")), 2)

    def test_the_cron_studies_the_books_in_slices(self):
        for month in (1, 2):
            self.entered(f"KT-100{month}", date(2026, month, 17), post=False)
        triggers = self.env["ir.cron.trigger"].search_count([])
        with patch.object(ai_bill_lesson, "SLICE_SECONDS", 0):
            self.run_cron()
        self.assertEqual((len(self.lessons), self.env["ir.cron.trigger"].search_count([])), (1, triggers + 1))
        self.run_cron()
        self.run_cron()
        self.assertEqual(len(self.lessons), 2)

    def test_a_bill_that_is_reset_to_draft_stops_teaching(self):
        bill = self.entered()
        self.run_cron()
        bill.button_draft()
        self.complete(self.next_bill(), "needs_human")

    def test_a_corrected_bill_is_studied_again(self):
        bill = self.entered()
        bill.ref = "KT-1014"
        self.run_cron()
        self.assertNotIn("Invoice number", self.vendor.ai_skills_learnt)
        bill.ref = "KT-1041"
        self.run_cron()
        self.vendor.invalidate_recordset()
        self.assertIn("Invoice number", self.vendor.ai_skills_learnt)

    @mute_logger(studying.__name__)
    def test_a_failure_stops_no_reading_and_is_not_repeated(self):
        self.entered()
        with patch.object(studying, "study", side_effect=ValueError) as study:
            self.filled()
            self.filled()
        self.assertEqual(study.call_count, 1)

    def test_a_vendor_whose_name_is_a_logo_is_known_by_its_marks(self):
        marks = "info@berhaz.example  Tel. +36 1 555 0123"
        self.entered(sender=marks)
        bill = self.next_bill(sender=marks)
        self.complete(bill, "filled")
        self.assertRecordValues(bill, [{"partner_id": self.vendor.id, "ai_skills_status": "ready"}])
        self.complete(self.next_bill("KT-1108", sender="info@masik.example  Tel. +36 1 555 0999"), "needs_human")

    def test_an_agent_tries_a_logos_waiting_bill_again_once_one_is_posted(self):
        marks = "info@berhaz.example  Tel. +36 1 555 0123"
        self.complete(bill := self.next_bill(sender=marks), "needs_human")
        key = bill._ai_skills_blocker_keys()
        self.filled().action_post()
        self.assertEqual(bill._ai_skills_blocker_keys(), key)
        self.entered(sender=marks)
        self.assertNotEqual(bill._ai_skills_blocker_keys(), key)
        self.complete(bill, "filled")

    def test_the_form_tells_what_was_learnt(self):
        bill = self.entered()
        self.run_cron()
        told = self.vendor.with_user(self.clerk).ai_skills_learnt
        for words in (bill.name, "Invoice number: after “Tunnik”", "Total: after “Kokkuv”", "“Qarvel Vorn” is a bill"):
            self.assertIn(words, told)

    def test_forgetting_lasts_until_another_bill_is_posted(self):
        self.entered()
        self.run_cron()
        self.entered("KT-1042", date(2026, 2, 17), post=False)
        vendor = self.vendor.with_user(self.clerk)
        with self.assertRaises(AccessError):
            vendor.with_user(self.agent).action_ai_skills_forget_layouts()
        vendor.action_ai_skills_forget_layouts()
        self.run_cron()
        self.assertFalse(vendor.ai_skills_learnt)
        self.complete(self.next_bill(), "needs_human")
        self.entered("KT-1043", date(2026, 1, 17))
        self.complete(self.next_bill(), "filled")

    def test_lessons_stay_within_the_company(self):
        self.entered()
        self.run_cron()
        other = self.env["res.company"].create({"name": "Másik Kft."})
        self.clerk.company_ids |= other
        vendor = self.vendor.with_user(self.clerk).with_context(allowed_company_ids=other.ids)
        self.assertFalse(vendor.ai_skills_learnt)
        self.assertFalse(vendor.env["ai.bill.lesson"].search([]))
        vendor.action_ai_skills_forget_layouts()
        self.complete(self.next_bill(), "filled")


@tagged("post_install", "-at_install")
class TestVendorForm(Teaching, Books, HttpCase):
    def test_an_accountant_forgets_a_layout(self):
        self.set_up_books()
        self.entered()
        self.run_cron()
        self.start_tour(f"/odoo/res.partner/{self.vendor.id}", "ai_skills_forget_layout", login=self.clerk.login)
        self.assertTrue(all(self.lessons.mapped("is_forgotten")))

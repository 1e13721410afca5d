"""A bill's status is true now, and posting checks it again."""

from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path
from runpy import run_path
from unittest.mock import patch

from lxml import etree

from odoo import Command
from odoo.exceptions import AccessError, UserError
from odoo.tests import tagged
from odoo.tools.safe_eval import safe_eval

from ...benchmarks.invoices.simple import simple_pdf
from ...lib.invoice.values import Doubt
from ...models.features.vendor_bills import analysis
from ..common import commits_as_savepoints
from .common import IBAN, OTHER_IBAN, BillCase, invoice_of


@contextmanager
def doubting(*doubts):
    read = analysis.read_bundle
    with patch.object(analysis, "read_bundle", lambda *args: replace(read(*args), doubts=list(doubts))):
        yield


@tagged("post_install", "-at_install")
class TestStatus(BillCase):
    def question(self, action):
        self.assertEqual(action["res_model"], "ai.bill.posting")
        return self.env["ai.bill.posting"].with_user(self.clerk).browse(action["res_id"])

    def test_an_edit_that_departs_from_the_document_is_a_warning_until_it_is_taken_back(self):
        bill, other = self.filled().with_user(self.clerk), self.new_vendor("Más Kft.", "11223344-2-13")
        line = bill.invoice_line_ids
        for record, name, value, words in (
            (line, "quantity", 30, "total is 3,810,000"),
            (line, "tax_ids", self.vat5, "tax is 5,000"),
            (bill, "partner_id", other, "vendor is Más Kft."),
            (bill, "currency_id", self.env.ref("base.EUR"), "currency is EUR"),
            (bill, "ref", "Other", "number is Other"),
            (bill, "invoice_date", date(2026, 3, 17), "date is 03/17/2026"),
        ):
            with self.subTest(name):
                before, record[name] = record[name], value
                self.assertEqual((bill.ai_skills_status, self.with_status("check")), ("check", bill))
                self.assertFalse(self.with_status("ready"))
                self.assertIn(words, bill.ai_skills_alert)
                self.assertNotIn("total equal the document", bill.ai_skills_details)
                record[name] = before
                self.assertEqual((bill.ai_skills_status, bill.ai_skills_alert), ("ready", False))
                self.assertIn("total equal the document", bill.ai_skills_details)

    def test_other_changes_that_matter(self):
        self.vendor.bank_ids = [Command.create({"acc_number": number}) for number in (IBAN, OTHER_IBAN)]
        another = {"name": "another.pdf", "raw": simple_pdf(invoice_of(), "hu"), "res_model": "account.move"}
        signed = {**another, "name": "b.xsig", "raw": b"<Facturae/>"}
        for change, words in (
            (lambda bill: bill.write({"invoice_line_ids": [Command.create({"price_unit": 5})]}), "total is"),
            (lambda bill: bill.action_switch_move_type(), "kind of document is a credit note"),
            (lambda bill: bill.write({"partner_bank_id": self.vendor.bank_ids[1].id}), "is to be paid to"),
            (lambda bill: bill.env["ir.attachment"].create({**another, "res_id": bill.id}), "another.pdf came after"),
            (lambda bill: bill.env["ir.attachment"].create({**signed, "res_id": bill.id}), "b.xsig came after"),
            (lambda bill: bill.attachment_ids.unlink(), "no longer attached"),
        ):
            bill = self.filled(bank_accounts=[IBAN]).with_user(self.clerk)
            change(bill)
            self.assertIn(words, bill.ai_skills_alert)
            self.assertEqual(bill.ai_skills_status, "check")

    def test_recoding_a_line_is_no_warning(self):
        bill = self.filled().with_user(self.clerk)
        bill.invoice_line_ids.write({"account_id": self.goods.id, "name": "Mine"})
        self.assertEqual(self.with_status("ready"), bill)

    def test_a_filter_saved_with_the_first_release_is_true_too(self):
        clear, edited = self.filled(), self.filled()
        edited.invoice_line_ids.quantity = 2
        saved = [("state", "=", "draft"), ("ai_skills_review_ids", "any", [("has_alert", "=", False)])]
        self.assertEqual(clear.with_user(self.clerk).search(saved), clear)

    def test_a_filled_credit_note_shows_under_bills(self):
        note = self.filled(kind="credit_note").with_user(self.clerk)
        arch = etree.fromstring(note.get_view(self.env.ref("account.view_account_bill_filter").id, "search")["arch"])
        domains = [
            safe_eval(arch.find(f".//filter[@name='{name}']").get("domain"))
            for name in ("in_invoice", "ai_skills_filled")
        ]
        self.assertEqual(note.search([*domains[0], *domains[1]]), note)
        note.action_post()
        self.assertNotIn(note, note.search(domains[0]))

    def test_a_bulk_post_names_the_warned_bills_and_asks(self):
        for post in (self.post_from_list, lambda bills: bills.with_user(self.clerk).action_post()):
            clear, edited = self.filled(), self.filled()
            edited.invoice_line_ids.quantity = 30
            question = self.question(post(clear | edited))
            self.assertEqual((clear.state, edited.state), ("posted", "draft"))
            self.assertIn(edited.ref, question.warnings)
            self.assertIn("but the document says", question.warnings)
            question.action_post_anyway()
            self.assertEqual(edited.state, "posted")

    def test_one_warned_bill_is_posted_by_a_script_but_the_form_asks_after_an_edit(self):
        bills = self.filled(bank_accounts=[IBAN]) | self.filled() | self.filled()
        bills[1:].invoice_line_ids.quantity = 2
        warned, edited, scripted = bills.with_user(self.clerk)
        warned.with_context(disable_abnormal_invoice_detection=False).action_post()
        self.question(edited.with_context(disable_abnormal_invoice_detection=False).action_post())
        scripted.action_post()
        self.assertEqual(bills.mapped("state"), ["posted", "draft", "posted"])

    def test_a_warned_bill_is_not_posted_automatically(self):
        today = {"issue_date": date.today().replace(day=1), "due_date": None, "delivery_date": None}
        clear, edited = self.filled(**today), self.filled(**today)
        edited.invoice_line_ids.quantity = 2
        (clear | edited).write({"auto_post": "at_date", "date": today["issue_date"], "checked": True})
        with commits_as_savepoints(self.env):
            self.env["account.move"]._autopost_draft_entries()
        self.assertEqual((clear.state, edited.state, edited.auto_post), ("posted", "draft", "no"))
        self.assertIn("Not posted automatically", edited.message_ids[0].body)

    def test_an_upload_is_not_posted_automatically_beside_its_like(self):
        self.company.autopost_bills, self.vendor.autopost_bills = True, "always"
        filled = self.filled(number="2026/IO/1001")
        upload = self.nav_bill(invoice_of(number="2026/10/1001"), post=False, l10n_hu_edi_transaction_code=False)
        upload._autopost_bill()
        self.assertEqual(upload.state, "draft")
        filled.button_cancel()
        upload._autopost_bill()
        self.assertEqual(upload.state, "posted")

    def test_posting_merges_a_draft_whose_nav_bill_has_come(self):
        for is_posted in (False, True):
            self.complete(ours := self.draft(invoice := invoice_of()), "filled")
            twin = self.nav_bill(invoice, post=is_posted)
            self.assertEqual(ours.with_user(self.clerk).ai_skills_status, "duplicate")
            self.post_from_list(ours | twin)
            self.assertEqual((ours.state, twin.state, len(twin.attachment_ids)), ("cancel", "posted", 1))

    def test_confirming_such_a_draft_opens_its_twin(self):
        self.complete(ours := self.draft(invoice := invoice_of()), "filled")
        twin = self.nav_bill(invoice, post=False)
        self.assertEqual(ours.with_user(self.clerk).action_post()["params"]["next"]["res_id"], twin.id)
        self.assertEqual((ours.state, twin.state), ("cancel", "draft"))

    def test_a_sure_double_is_stopped_whichever_comes_second(self):
        for ours_first in (True, False):
            self.complete(ours := self.draft(invoice := invoice_of()), "filled")
            ours.invoice_line_ids.name = "Edited"
            twin = self.nav_bill(invoice, post=False)
            first, second = (bill.with_user(self.clerk) for bill in ((ours, twin) if ours_first else (twin, ours)))
            first.action_post()
            confirm = second.with_context(disable_abnormal_invoice_detection=False).action_post
            by_script = () if ours_first else (second.action_post, second._post)
            for post in (confirm, partial(self.post_from_list, second), *by_script):
                with self.assertRaisesRegex(UserError, "booked twice"):
                    post()

    def test_an_import_that_posts_keeps_its_batch_and_the_double_as_a_draft(self):
        ways = {
            "one by one": lambda bills: [bill.action_post() for bill in bills],
            "together": lambda bills: bills.action_post(),
            "directly": lambda bills: bills._post(),
        }
        for name, post in ways.items():
            with self.subTest(name):
                self.complete(ours := self.draft(invoice := invoice_of()), "filled")
                ours.action_post()
                twin, other = (self.nav_bill(one, post=False) for one in (invoice, invoice_of(("Más", 7_000, 27))))
                post((twin | other).with_user(self.clerk))
                self.assertEqual((twin.state, other.state), ("draft", "posted"))
                self.assertIn(f"booked twice: it is also {ours.name}", twin.message_ids[0].body)

    def test_a_bill_that_is_switched_to_a_receipt_is_still_checked(self):
        self.complete(bill := self.draft(invoice := invoice_of()), "filled")
        bill = bill.with_user(self.clerk)
        bill.move_type = "in_receipt"
        self.assertEqual(self.with_status("ready"), bill)
        bill.invoice_line_ids.quantity = 30
        self.assertEqual(self.with_status("check"), bill)
        self.question(self.post_from_list(bill))
        bill.invoice_line_ids.quantity = 1
        twin = self.nav_bill(invoice)
        with self.assertRaisesRegex(UserError, "booked twice"):
            bill.action_post()
        twin.button_cancel()
        bill.action_post()
        self.assertFalse(bill.activity_ids)
        self.assert_left(self.draft(invoice), f"already booked as {bill.name}", "duplicate")
        self.assertEqual(self.nav_bill(invoice).state, "draft")

    def test_of_two_drafts_of_one_invoice_post_anyway_takes_one(self):
        self.complete(ours := self.draft(invoice := invoice_of()), "filled")
        ours.invoice_line_ids.name = "Edited"
        twin = self.nav_bill(invoice, post=False)
        question = self.question(self.post_from_list(ours | twin))
        self.assertIn("be posted", question.warnings)
        question.action_post_anyway()
        self.assertEqual((ours.state, twin.state), ("posted", "draft"))

    def test_a_reversed_bill_may_be_booked_anew(self):
        self.complete(first := self.draft(invoice := invoice_of()), "filled")
        first.action_post()
        first._reverse_moves([{"invoice_date": invoice.issue_date}], cancel=True)
        self.assertEqual(self.nav_bill(invoice).state, "posted")

    def test_bills_that_were_never_read_are_left_to_odoo_and_cost_few_queries(self):
        def queries(size):
            line = ("Rent", 5, self.rent, self.vat27)
            bills = self.earlier.browse().union(*(self.booked(line, ref="Same", post=False) for _ in range(size)))
            self.env.flush_all()
            self.env.invalidate_all()
            before = self.env.cr.sql_log_count
            with patch("odoo.addons.account.models.account_move.AccountMove._post", return_value=bills[:0]) as post:
                bills.action_post()
            post.assert_called_once()
            return self.env.cr.sql_log_count - before

        self.assertGreaterEqual(queries(2), queries(8))

    def test_the_status_of_filled_bills_takes_no_query_a_bill(self):
        def queries(size):
            bills = self.earlier.browse().union(
                *(self.filled(("Irodabérlet", 100 * size + n, 27)) for n in range(size))
            )
            self.env.invalidate_all()
            before = self.env.cr.sql_log_count
            self.assertEqual(bills.with_user(self.clerk).mapped("ai_skills_status"), ["ready"] * size)
            return self.env.cr.sql_log_count - before

        self.assertGreaterEqual(queries(2), queries(6))

    def test_the_agent_can_neither_post_through_a_merge_nor_decide(self):
        self.complete(ours := self.draft(invoice := invoice_of()), "filled")
        self.nav_bill(invoice, post=False)
        ours = ours.with_user(self.agent)
        for forbidden in (ours.action_post, ours.action_ai_skills_same, ours.action_ai_skills_not_same):
            with self.assertRaises(AccessError):
                forbidden()

    def test_a_doubted_value_is_filled_and_named_until_it_is_corrected(self):
        bill = self.draft(invoice_of())
        with doubting(Doubt("number", "ORDER-7"), Doubt("tax")):
            self.assertEqual(self.complete(bill, "filled")["doubts"], ["ref", "amount_tax"])
        bill = bill.with_user(self.clerk)
        self.assertEqual(bill.ai_skills_status, "check")
        self.assertIn("invoice number on the document: it could also be ORDER-7", bill.ai_skills_alert)
        bill.ref = "ORDER-7"
        self.assertEqual(bill.ai_skills_alert.striptags(), "Check the tax on the document: it may be misread.")

    def test_a_doubted_value_causes_no_merge(self):
        # These numbers are too short for the twin to be a witness.
        for number, field in enumerate(("supplier", "kind", "number", "issue_date", "currency", "total"), 71):
            twin = self.nav_bill(invoice := invoice_of(number=str(number)))
            with doubting(Doubt(field)):
                self.assert_left(self.draft(invoice), "may be misread")
            self.assertFalse(twin.attachment_ids)
        with doubting(Doubt("total")):
            self.complete(ours := self.draft(invoice := invoice_of(("Irodabérlet", 7, 27))), "filled")
        self.nav_bill(invoice)
        self.complete(ours, "needs_human")
        with self.assertRaisesRegex(UserError, "booked twice"):
            ours.action_post()

    def test_what_a_person_types_settles_a_doubt(self):
        twin = self.nav_bill(invoice := invoice_of(number="71"))
        with doubting(Doubt("number")):
            self.assert_left(draft := self.draft(invoice), "may be misread")
            draft.ref = invoice.number
            self.assertEqual(self.complete(draft, "merged")["bill_id"], twin.id)
        with doubting(Doubt("issue_date")):
            draft = self.draft(invoice_of(due_date=date(2026, 3, 20)), invoice_date=date(2026, 3, 20))
            self.assertEqual(self.complete(draft, "filled")["doubts"], [])
        self.assertEqual(draft.ai_skills_status, "ready")

    def test_a_file_that_came_later_is_not_buried_in_a_posted_twin(self):
        self.complete(ours := self.draft(invoice := invoice_of()), "filled")
        another = {"name": "another.pdf", "raw": simple_pdf(invoice_of(), "hu"), "res_model": ours._name}
        self.env["ir.attachment"].create({**another, "res_id": ours.id})
        self.nav_bill(invoice)
        self.complete(ours, "needs_human")
        self.assertIn("another.pdf came after", ours.ai_skills_alert)

    def test_a_doubted_value_hides_no_double(self):
        line = ("Irodabérlet", 5, self.rent, self.vat27)
        for doubt, number, booked_as, day in (
            (Doubt("number", "K-1"), "ORDER-7", "K-1", date(2026, 1, 5)),
            (Doubt("issue_date"), "12", "12", date(2025, 3, 16)),
            (Doubt("total"), "IO-5", "10-5", date(2026, 3, 16)),
        ):
            self.booked(line, ref=booked_as, day=day)
            with doubting(doubt):
                self.assert_left(self.draft(invoice_of(number=number)), "Compare them")

    def test_reviews_of_the_first_release_are_compared_with_their_documents(self):
        self.nav_bill(merged := invoice_of(("Irodabérlet", 5, 27)), post=False)
        twin = self.earlier.browse(self.complete(self.draft(merged), "merged")["bill_id"])
        bills = self.filled(currency="EUR") | self.filled(kind="credit_note", cited_numbers=["BH-2026/1"]) | twin
        reviews, names = (
            bills.ai_skills_review_ids,
            ("kind", "number", "issue_date", "currency", "tax", "total", "cited_numbers"),
        )
        read = [[getattr(review._invoice(), name) for name in names] for review in reviews]
        alerts = bills.mapped("ai_skills_alert")
        reviews.write(dict.fromkeys(("reading", "file_checksums", "fingerprint", "read_for_company_id"), False))
        self.env.flush_all()
        run_path(Path(__file__).parents[2] / "migrations/2.0.0/post-bill-reviews.py")["migrate"](self.env.cr, "1.0.0")
        self.env.invalidate_all()
        self.assertEqual([[getattr(review._invoice(), name) for name in names] for review in reviews], read)
        self.assertEqual(bills.mapped("ai_skills_alert"), alerts)
        bills.invoice_line_ids.quantity = 30
        self.assertTrue(all("but the document says" in bill.ai_skills_alert for bill in bills))

"""No invoice is booked twice, and a merge loses nothing."""

from dataclasses import replace
from datetime import date
from unittest.mock import patch

from odoo.tests import tagged

from ...benchmarks.invoices.ubl import ubl
from ...models.features.vendor_bills import analysis
from .common import BillCase, invoice_of, party

DAY = date(2026, 3, 16)


def as_scan():
    read = analysis.read_bundle

    def scanned(*args):
        reading = read(*args)
        return replace(reading, invoice=replace(reading.invoice, source="ocr"))

    return patch.object(analysis, "read_bundle", scanned)


@tagged("post_install", "-at_install")
class TestDoubles(BillCase):
    def typed(self, ref, price=100_000, day=DAY, **values):
        return self.booked(("Irodabérlet", price, self.rent, self.vat27), ref=ref, day=day, **values)

    def test_a_like_number_on_the_same_day_and_total_waits(self):
        self.filled(number="2026/IO/1001").action_post()
        self.assert_left(self.draft(invoice_of(number="2026/10/1001")), "its number is 2026/IO/1001")
        with as_scan():
            self.assert_left(self.draft(invoice_of(number="2026/IO/1007")), "Compare them")
        self.assertEqual(self.filled(number="2026/IO/1002").ai_skills_status, "ready")

    def test_a_typed_number_may_be_mistyped_short_or_missing(self):
        for price, ref in enumerate(("SZ-2026/4217", "4271", False), 1):
            other = self.typed(ref, price * 1000)
            self.assert_left(
                draft := self.draft(invoice_of(("Irodabérlet", price * 1000, 27), number="SZ-2026/4271")), "Compare"
            )
            self.assertEqual(draft.ai_skills_review_id.other_ids, other)

    def test_the_same_day_and_total_under_a_typed_number_of_another_kind_warns(self):
        self.typed("Rent for March")
        self.assertIn("its number is Rent for March", self.filled().ai_skills_alert)

    def test_the_same_document_waits_however_its_bill_was_edited(self):
        self.complete(first := self.draft(invoice := invoice_of()), "filled")
        first.write({"ref": "Mine", "invoice_date": date(2026, 2, 1)})
        self.assert_left(self.draft(invoice, seed=1), "it has the same document")

    def test_the_same_page_under_another_number_waits(self):
        with patch.object(analysis.BillAnalysis, "fingerprint", "one page"):
            self.filled(number="A-1")
            self.assert_left(self.draft(invoice_of(number="ZZ/9876", issue_date=date(2026, 3, 1))), "same document")

    def test_a_different_invoice_is_filled_once_a_person_says_so(self):
        other = self.typed("SZ-2026/4217")
        self.assert_left(draft := self.draft(invoice_of(number="SZ-2026/4271")), "Compare them")
        draft.with_user(self.clerk).action_ai_skills_not_same()
        self.assertEqual((draft.ai_skills_status, draft.amount_total), ("ready", other.amount_total))

    def test_the_same_invoice_is_merged_once_a_person_says_so(self):
        other = self.typed("SZ-2026/4217")
        self.assert_left(draft := self.draft(invoice_of(number="SZ-2026/4271")), "Compare them")
        self.assertEqual(draft.with_user(self.clerk).action_ai_skills_same()["res_id"], other.id)
        self.assertEqual((bool(draft.exists()), len(other.attachment_ids)), (False, 1))

    def parts_of(self, invoice, **values):
        halves = [invoice_of(("Irodabérlet", 50_000, 27), number=f"{invoice.number}-{n}") for n in (1, 2)]
        return self.nav_bill(halves[0], **values) | self.nav_bill(halves[1], **values)

    def test_a_batch_correction_is_not_booked_beside_its_parts(self):
        parts = self.parts_of(invoice := invoice_of())
        self.assert_left(draft := self.draft(invoice), "parts of a batch correction")
        draft.with_user(self.clerk).action_ai_skills_same()
        self.assertEqual([len(part.attachment_ids) for part in parts], [1, 1])

    def test_nor_are_parts_that_come_later(self):
        self.complete(ours := self.draft(invoice := invoice_of()), "filled")
        parts = self.parts_of(invoice, post=False)
        self.assertEqual(ours.ai_skills_status, "duplicate")
        ours.action_post()
        parts[1].action_post()
        self.assertEqual(parts[1].state, "draft")
        self.assertIn("booked twice", parts[1].message_ids[0].body)

    def test_last_years_number_is_another_invoice(self):
        earlier = self.nav_bill(invoice_of(number="12", issue_date=date(2025, 3, 16)))
        self.assertEqual(self.filled(number="12").ai_skills_status, "ready")
        self.assertFalse(earlier.attachment_ids)
        self.typed("13", day=date(2025, 3, 16))
        self.assertIn("it is dated 03/16/2025", self.filled(number="13").ai_skills_alert)

    def test_a_twin_of_another_date_waits(self):
        self.nav_bill(invoice_of(number="14", issue_date=date(2026, 2, 16)))
        self.assert_left(self.draft(invoice_of(number="14")), "it is dated 02/16/2026")

    def test_an_e_invoices_xml_and_pdf_end_on_one_bill(self):
        abroad = self.new_vendor("Wolkenwerk GmbH", "DE811907980")
        self.typed("W-1", vendor=abroad, day=date(2026, 1, 1))
        for order in (1, -1):
            invoice = invoice_of(supplier=party(abroad.name, abroad.vat))
            first, second = [self.draft(invoice), self.draft(data=ubl(invoice), name="invoice.xml")][::order]
            self.complete(first, "filled")
            self.assertEqual(self.complete(second, "merged")["bill_id"], first.id)
            self.assertEqual(sorted(first.attachment_ids.mapped("name")), ["invoice.pdf", "invoice.xml"])
            self.assertEqual((first.ai_skills_status, first.ai_skills_is_filled), ("ready", True))

    def test_the_last_copy_is_no_duplicate_and_is_not_cancelled(self):
        self.complete(first := self.draft(invoice := invoice_of()), "filled")
        self.complete(copy := self.draft(invoice, seed=1), "duplicate")
        first.button_cancel()
        copy = copy.with_user(self.clerk)
        self.assertEqual(copy.ai_skills_status, "waiting")
        self.assertNotIn("already booked", copy.ai_skills_alert)
        notice = copy.action_ai_skills_cancel_waiting()["params"]["message"]
        self.assertEqual(notice, "Drafts cancelled: 0. Kept, since the bill that they duplicated is gone: 1.")
        self.complete(copy, "filled")

    def test_cancelling_a_duplicate_gives_its_document_to_a_bill_that_has_none(self):
        abroad = self.new_vendor("Wolkenwerk GmbH", "DE811907980")
        booked = self.typed("W-1", vendor=abroad)
        self.complete(
            copy := self.draft(invoice_of(number="W-1", supplier=party(abroad.name, abroad.vat))), "duplicate"
        )
        copy.with_user(self.clerk).action_ai_skills_cancel_waiting()
        self.assertEqual(booked.attachment_ids.mapped("name"), ["invoice.pdf"])

    def merged_with_typing(self, **values):
        twin = self.nav_bill(invoice := invoice_of(), **values)
        typed = {"payment_reference": "PAY-1", "invoice_date_due": date(2026, 5, 5), "invoice_origin": "Contract 7"}
        draft = self.draft(invoice, **typed)
        draft.message_subscribe(self.clerk.partner_id.ids)
        link = {"name": "Portal", "type": "url", "url": "https://example.com", "res_model": draft._name}
        link = self.env["ir.attachment"].create({**link, "res_id": draft.id})
        self.complete(draft, "merged")
        self.assertIn(self.clerk.partner_id, twin.message_partner_ids)
        self.assertEqual(link.res_id, twin.id)
        return twin, typed

    def test_a_draft_twin_takes_over_what_was_typed(self):
        twin, typed = self.merged_with_typing(post=False)
        self.assertRecordValues(twin, [typed])

    def test_a_posted_twin_gets_a_to_do_with_it(self):
        twin, _typed = self.merged_with_typing()
        self.assertFalse(twin.payment_reference)
        for words in ("PAY-1", "05/05/2026", "Contract 7"):
            self.assertIn(words, twin.activity_ids.note)

    def test_a_typed_bill_stays_not_in_nav_with_its_document(self):
        self.nav_bill(invoice_of(("Irodabérlet", 5, 27)))
        typed = self.typed("SZ-1")
        notice = self.draft(invoice_of(number="SZ-1")).with_user(self.clerk).action_ai_skills_complete()
        self.assertEqual((len(typed.attachment_ids), typed.ai_skills_nav_gap), (1, "not_in_nav"))
        self.assertNotIn("NAV", notice["params"]["message"])

    def test_a_request_for_a_draft_that_was_just_merged_says_so(self):
        twin = self.nav_bill(invoice := invoice_of())
        self.complete(draft := self.draft(invoice), "merged")
        self.assertEqual(self.complete(draft, "merged")["bill_id"], twin.id)

from datetime import date
from decimal import Decimal
from typing import get_args
from unittest.mock import patch

from odoo import Command
from odoo.tests import tagged

from ... import compat
from ...benchmarks.invoices.simple import make_line, simple_pdf
from ...benchmarks.invoices.ubl import ubl
from ...lib.invoice.values import CheckCode, Problem, ProblemCode, Reading
from ...models.features.vendor_bills import analysis, documents, lines, problem_messages
from .common import IBAN, OTHER_IBAN, OUR_NAME, VENDOR_NAME, BillCase, invoice_of, party


@tagged("post_install", "-at_install")
class TestFilling(BillCase):
    def read_as(self, invoice):
        """For what a plain page does not print."""
        self.startPatcher(patch.object(analysis, "read_bundle", return_value=Reading(invoice)))
        return self.draft(invoice)

    def test_fills_header_and_lines_as_agent_and_as_clerk(self):
        for user in (self.agent, self.clerk):
            days = {"delivery_date": date(2026, 3, 13), "due_date": date(2026, 3, 30)}
            invoice = invoice_of(make_line("Irodabérlet március", 2, 50_000, 27), **days)
            bill = self.draft(invoice)
            result = self.complete(bill, "filled", user)
            self.assertEqual((result["bill_id"], result["vendor"]), (bill.id, VENDOR_NAME))
            self.assertIn("127,000", result["total"])
            header = {"state": "draft", "partner_id": self.vendor.id, "ref": invoice.number, "amount_total": 127_000}
            dates = {"delivery_date": days["delivery_date"], "invoice_date_due": days["due_date"]}
            self.assertRecordValues(bill, [{**header, **dates, "invoice_date": invoice.issue_date}])
            line = {"quantity": 2, "account_id": self.rent.id, "tax_ids": self.vat27.ids}
            self.assertRecordValues(bill.invoice_line_ids, [{**line, "ai_skills_source_id": self.earlier.id}])
            self.assertEqual(bill.activity_ids.user_id, user)
            self.assertIn(self.earlier.name, bill.message_ids[0].body)
            self.assertIn("by its tax number", bill.ai_skills_details)

    def test_running_twice_changes_nothing(self):
        for invoice, outcome in ((invoice_of(), "skipped"), (invoice_of(("Könyv", 1000, 5)), "needs_human")):
            bill = self.draft(invoice)
            self.complete(bill)
            before = bill.line_ids, bill.message_ids, bill.activity_ids
            self.complete(bill, outcome)
            self.assertEqual((bill.line_ids, bill.message_ids, bill.activity_ids), before)
            self.assertEqual(len(bill.activity_ids), 1)

    def test_files_are_opened_once(self):
        bill = self.draft(invoice_of(("Könyv", 1000, 5)))
        with patch.object(documents, "open_file", wraps=documents.open_file) as opening:
            self.complete(bill, "needs_human")
            self.complete(bill, "needs_human")
        self.assertEqual(opening.call_count, 1)

    def test_skips_what_is_not_its_job(self):
        typed = self.draft(invoice_of(), invoice_line_ids=[Command.create({"name": "Mine", "price_unit": 5})])
        timed = self.draft(invoice_of(), auto_post="at_date", invoice_date="2026-03-01")
        for bill in (self.earlier, typed, timed, self.draft(), self.draft(invoice_of(), move_type="out_invoice")):
            self.complete(bill, "skipped", self.clerk)
            self.assertFalse(bill.ai_skills_review_ids)

    def test_bad_files_give_a_reason_and_stay(self):
        broken = self.draft(data=b"%PDF-1.7 nothing follows")
        self.assert_left(broken, "damaged")
        self.assertTrue(broken.attachment_ids)
        with patch.object(documents, "MAX_BYTES", 100):
            self.assert_left(self.draft(invoice_of()), "larger than 25 MB")
        proforma = self.draft(invoice_of(kind="proforma"))
        self.assert_left(proforma, "proforma")
        self.assertFalse(proforma.ref)

    def test_every_code_of_the_reader_has_words(self):
        self.assertEqual(set(problem_messages.PROBLEMS), set(get_args(ProblemCode)))
        self.assertLessEqual(set(get_args(CheckCode)), set(problem_messages.CHECKS))
        for code in problem_messages.PROBLEMS:
            self.assertNotIn("%(", problem_messages.render_problem(self.env, Problem(code)))

    def test_keeps_what_a_person_typed(self):
        typed = {"ref": "Mine", "invoice_date": date(2026, 3, 2), "invoice_date_due": date(2026, 5, 5)}
        typed["date"] = date(2026, 4, 4)
        person = self.env["res.partner"].create({"name": "Accounts", "parent_id": self.vendor.id})
        bill = self.draft(invoice_of(due_date=date(2026, 3, 30)), partner_id=person.id, **typed)
        self.complete(bill, "filled")
        self.assertRecordValues(bill, [{**typed, "partner_id": person.id}])
        self.assertIn("kept as typed", bill.ai_skills_alert)
        self.assert_left(self.draft(invoice_of(), currency_id=self.env.ref("base.EUR").id), "The bill is in EUR")
        self.assert_left(self.draft(invoice_of(), partner_id=self.new_vendor("Más Kft.").id), "The bill names")

    def test_finds_the_vendor_by_number_then_account_then_name(self):
        self.vendor.write({"name": "Landlord", "vat": "HU13579135"})
        self.assertEqual(self.filled().partner_id, self.vendor)
        self.vendor.write({"vat": False, "bank_ids": [Command.create({"acc_number": "11773016-11111018"})]})
        self.assertEqual(self.filled(bank_accounts=[IBAN]).partner_bank_id, self.vendor.bank_ids)
        self.vendor.name = "BERHAZ UZEMELTETO KFT"
        self.assertEqual(self.filled().partner_id, self.vendor)
        self.new_vendor(VENDOR_NAME)
        self.assert_left(self.draft(invoice_of()), "Several contacts")

    def test_leaves_a_vendor_that_is_unknown_conflicting_or_archived(self):
        contacts = self.env["res.partner"].search_count([])
        self.assert_left(self.draft(invoice_of(supplier=party(vat="11223344-2-13"))), "has the tax number")
        unknown = self.draft(invoice := invoice_of(supplier=party("Idegen Bt.", "11223344-2-13")))
        self.assert_left(unknown, "not among the contacts")
        self.assertRecordValues(unknown, [{"ref": invoice.number, "invoice_date": invoice.issue_date}])
        self.assertEqual(self.env["res.partner"].search_count([]), contacts)
        self.vendor.active = False
        self.assert_left(self.draft(invoice_of()), "archived")

    def test_a_contact_that_the_page_only_mentions_is_not_its_vendor(self):
        for name in ("Kis Péter", "Idegen Bt."):
            for mention in (VENDOR_NAME, f"Szállítmányozó: {VENDOR_NAME}, adószám: {self.vendor.vat}"):
                bill = self.draft(invoice_of((mention, 100, 27), supplier=party(name, None)))
                self.assert_left(bill, "not among the contacts")

    def test_a_replaced_document_leaves_nothing_behind(self):
        bill = self.draft(invoice_of(("Könyv", 10, 5), payment_reference="PAY-4711"))
        self.complete(bill, "needs_human")
        bill.attachment_ids.raw = simple_pdf(invoice := invoice_of(), "hu")
        self.complete(bill, "filled")
        self.assertRecordValues(bill, [{"ref": invoice.number, "payment_reference": False}])

    def test_two_contacts_for_one_taxpayer_share_their_history(self):
        self.new_vendor("Bérház", "13579135241")
        self.assertEqual(self.filled().partner_id, self.vendor)

    def test_leaves_another_taxpayers_invoice(self):
        for buyer in (party("Szomszéd Kft.", "11223344-2-13"), party("Szomszéd Kft.", None)):
            self.assert_left(self.draft(invoice_of(buyer=buyer)), "another taxpayer")

    def test_a_new_bank_account_is_flagged_and_a_changed_one_waits(self):
        self.assertIn("is new", self.filled(bank_accounts=[IBAN]).ai_skills_alert)
        self.assertFalse(self.vendor.bank_ids)
        self.vendor.bank_ids = [Command.create({"acc_number": IBAN})]
        self.assert_left(self.draft(invoice_of(bank_accounts=[OTHER_IBAN])), "Confirm the new account")

    def test_each_line_goes_to_its_own_account_or_nothing_is_guessed(self):
        self.booked(("Áramdíj január", 20_000, self.power, self.vat27))
        bill = self.filled(("Áramdíj 2026. március", 31_000, 27), ("Irodabérlet március", 90_000, 27))
        self.assertEqual([line.account_id for line in bill.invoice_line_ids], [self.power, self.rent])
        self.filled(("Áramdíj", 31_000, 27), ("Ajándék naptár", 0, 27))
        self.assert_left(self.draft(invoice_of(("Takarítás", 5000, 27))), "several accounts")

    def test_follows_a_correction_unless_it_is_reversed_or_excluded(self):
        corrected = self.booked(("Irodabérlet február", 90_000, self.goods, self.vat27), day=date(2026, 2, 10))
        self.assertEqual(self.filled().invoice_line_ids.account_id, self.goods)
        corrected.ai_skills_no_history = True
        self.assertEqual(self.filled().invoice_line_ids.account_id, self.rent)
        corrected.ai_skills_no_history = False
        corrected._reverse_moves([{"invoice_date": date(2026, 2, 11)}]).action_post()
        self.assertEqual(self.filled().invoice_line_ids.account_id, self.rent)

    def test_reuses_the_whole_pattern(self):
        plan = self.env["account.analytic.plan"].create({"name": "Sites"})
        sites = self.env["account.analytic.account"].create([{"name": name, "plan_id": plan.id} for name in "AB"])
        product = self.env["product.product"].create({"name": "Office", "type": "service"})
        pattern = {"product_id": product.id, "analytic_distribution": {str(sites[0].id): 60, str(sites[1].id): 40}}
        if compat.DEDUCTIBLE_SHARE:
            pattern[compat.DEDUCTIBLE_SHARE] = 70
        self.booked(("Irodabérlet", 1000, self.rent, self.vat27, pattern), day=date(2026, 2, 1))
        bill = self.filled(("Irodabérlet", 1001, 27), step=Decimal(1))
        self.assertRecordValues(bill.invoice_line_ids, [{**pattern, "name": "Irodabérlet", "price_unit": 1001}])
        self.assertEqual((bill.amount_tax, bill.amount_total), (270, 1271))

    def test_a_reverse_charge_prints_no_tax_and_books_one(self):
        shares = [{"repartition_type": "base"}, {"factor_percent": 100}, {"factor_percent": -100}]
        both = {f"{kind}_repartition_line_ids": list(map(Command.create, shares)) for kind in ("invoice", "refund")}
        reverse = self.new_tax("Own reverse charge", 27, **both)
        vendor = self.new_vendor("Wolkenwerk GmbH", "DE811907980")
        self.booked(("Hosting", 50, self.goods, reverse), vendor=vendor)
        line = make_line("Hosting", 1, 80, 0, regime="reverse_charge")
        bill = self.filled(line, supplier=party(vendor.name, vendor.vat), currency="EUR")
        self.assertEqual((bill.invoice_line_ids.tax_ids, bill.amount_total), (reverse, 80))
        self.assertIn("exchange rate", bill.ai_skills_alert)

    def test_a_fiscal_position_maps_older_bills(self):
        mapping = [Command.create({"account_src_id": self.rent.id, "account_dest_id": self.goods.id})]
        position = self.env["account.fiscal.position"].create({"name": "Own", "account_ids": mapping})
        self.vendor.property_account_position_id = position
        bill = self.filled()
        self.assertEqual((bill.fiscal_position_id, bill.invoice_line_ids.account_id), (position, self.goods))

    def test_payment_terms_apply_unless_the_invoice_says_otherwise(self):
        terms = self.vendor.property_supplier_payment_term_id = self.env.ref("account.account_payment_term_15days")
        for printed, due, kept in ((None, 31, terms), (31, 31, terms), (24, 24, terms.browse())):
            bill = self.filled(due_date=printed and date(2026, 3, printed))
            self.assertEqual((bill.invoice_date_due.day, bill.invoice_payment_term_id), (due, kept))

    def test_keeps_printed_tax_gross_prices_and_cash_rounding(self):
        included = self.new_tax("Own 5% included", 5, price_include_override="tax_included")
        self.booked(("Könyv", 1000, self.rent, included))
        for gross in (False, True):
            items = [("Irodabérlet", 1001, 27), ("Irodabérlet", 333, 27), ("Könyv", 2100, 5)]
            invoice = invoice_of(*items, step=Decimal(1), cash_step=Decimal(5), prices_include_tax=gross)
            self.complete(bill := self.read_as(invoice), "filled")
            self.assertEqual((bill.amount_tax, bill.amount_total), (invoice.tax, invoice.total))

    def test_one_line_a_rate_where_the_table_is_not_proven(self):
        invoice = invoice_of(("A", 100, 27), ("B", 200, 27))
        invoice.lines = []
        self.complete(bill := self.draft(invoice), "filled")
        self.assertRecordValues(bill.invoice_line_ids, [{"price_unit": 300, "account_id": self.rent.id}])
        self.assertIn("one line for each tax rate", bill.message_ids[0].body)

    def test_nothing_is_written_unless_the_totals_equal_the_documents(self):
        bill = self.draft(invoice_of())
        with patch.object(lines, "prices", return_value=[lines.Price(Decimal(1), Decimal(99_000))]):
            self.assert_left(bill, "but the document says")

    def test_writes_the_invoices_own_rate_and_checks_its_local_tax(self):
        foreign = {"currency": "EUR", "local_currency": "HUF", "exchange_rate": Decimal("391.25")}
        invoice = invoice_of(("Irodabérlet", 1000, 27), delivery_date=date(2026, 3, 13), **foreign)
        self.complete(bill := self.read_as(invoice), "filled")
        self.assertEqual((bill.amount_untaxed_signed, bill.amount_tax_signed), (-391_250, -105_637.5))
        self.assertIn("local_tax_agrees", bill.ai_skills_review_id.checks)
        self.complete(bill := self.read_as(invoice_of(("A", 1000, 27), local_tax=Decimal(99_000), **foreign)), "filled")
        self.assertIn("states a tax of", bill.ai_skills_alert)

    def test_flags_a_lock_date_and_an_advance(self):
        self.assertFalse(self.filled().ai_skills_alert)
        self.company.purchase_lock_date = date(2026, 3, 31)
        bill = self.draft(data=ubl(invoice_of(is_advance=True)), name="advance.xml")
        self.complete(bill, "filled")
        for words in ("locked period", "advance invoice"):
            self.assertIn(words, bill.ai_skills_alert)

    def test_flags_withheld_tax_and_books_the_whole_total(self):
        withheld = b"<cac:WithholdingTaxTotal><cbc:TaxAmount>150</cbc:TaxAmount></cac:WithholdingTaxTotal></Invoice>"
        bill = self.draft(data=ubl(invoice_of()).replace(b"</Invoice>", withheld), name="a.xml")
        self.complete(bill, "filled")
        self.assertEqual(bill.amount_total, invoice_of().total)
        self.assertIn("150 is withheld tax", bill.ai_skills_alert)

    def test_a_scan_may_misread_one_character_of_our_tax_number(self):
        for source, vat, outcome in (
            ("ocr", "24681853-2-42", "filled"),
            ("text", "24681853-2-42", "needs_human"),
            ("ocr", "11223344-2-13", "needs_human"),
        ):
            self.complete(self.read_as(invoice_of(source=source, buyer=party(OUR_NAME, vat))), outcome)

    def test_a_misread_tax_number_is_flagged_and_never_a_sisters(self):
        slip = party(OUR_NAME, "24681853-2-42")
        self.complete(bill := self.read_as(invoice_of(source="ocr", buyer=slip)), "filled")
        self.assertIn("reads as 24681853-2-42", bill.ai_skills_alert)
        self.env["res.company"].create({"name": "Sister", "vat": slip.tax_numbers[0]})
        self.assert_left(self.read_as(invoice_of(source="ocr", buyer=slip)), "another taxpayer")

    def test_a_credit_note_mirrors_its_original(self):
        self.booked(("Irodabérlet február", 90_000, self.goods, self.vat27), day=date(2026, 2, 10))
        bill = self.filled(("Irodabérlet", 90_000, 27), kind="credit_note", cited_numbers=[self.earlier.ref])
        self.assertRecordValues(bill, [{"move_type": "in_refund", "reversed_entry_id": self.earlier.id}])
        self.assertEqual(bill.invoice_line_ids.account_id, self.rent)

    def test_points_to_an_open_purchase_order(self):
        product = self.env["product.product"].create({"name": "Desk"})
        line = Command.create({"product_id": product.id, "product_qty": 1, "price_unit": 100})
        order = self.env["purchase.order"].create({"partner_id": self.vendor.id, "order_line": [line]})
        order.button_confirm()
        self.assert_left(self.draft(invoice_of(order_numbers=[order.name])), order.name)
        self.filled()

    def test_text_from_a_document_stays_text(self):
        self.complete(bill := self.read_as(invoice_of(("<img src=x>", 10, 27), payment_reference="<b>1</b>")), "filled")
        for shown in (bill.ai_skills_details, bill.message_ids[0].body):
            self.assertIn("&lt;b&gt;1", shown)
            self.assertNotIn("<img", shown)

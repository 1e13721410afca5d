"""Ways to book on the wrong party, trust the wrong account or lose what a person typed."""

import re
from datetime import date
from io import BytesIO

from reportlab.pdfgen.canvas import Canvas

from odoo import Command
from odoo.tests import tagged

from ...benchmarks.invoices.ubl import ubl
from ...lib.invoice.values import Problem, Reading
from ...models.features.vendor_bills.analysis import BillAnalysis
from ...models.features.vendor_bills.header import settled_by_person
from .common import IBAN, OTHER_IBAN, OUR_NAME, OUR_VAT, VENDOR_NAME, VENDOR_VAT, BillCase, invoice_of, party

GROUP = "17700001-5-44"


def page(*head, number="A-77", foot=(), dates=("Invoice date: 2026-03-16",)):
    body = [f"Invoice number: {number}", *dates, "", "Subtotal: 1000.00 HUF", "VAT 27%: 270.00 HUF"]
    canvas = Canvas(data := BytesIO())
    for row, text in enumerate([*head, "", "INVOICE", *body, "Total: 1270.00 HUF", "", *foot]):
        canvas.drawString(60, 790 - 16 * row, text)
    canvas.save()
    return data.getvalue()


@tagged("post_install", "-at_install")
class TestTraps(BillCase):
    def known(self, name, vat=False):
        vendor = self.new_vendor(name, vat)
        self.booked(("Goods", 50, self.goods, self.vat27), vendor=vendor)
        return vendor

    def test_our_own_invoice_to_a_customer_who_is_a_vendor_too(self):
        for ours in (OUR_VAT, None):
            for theirs in (VENDOR_VAT, None):
                bill = self.draft(invoice_of(supplier=party(OUR_NAME, ours), buyer=party(VENDOR_NAME, theirs)))
                self.assert_left(bill, "our own")
                self.assertFalse(bill.partner_id or bill.ref)
        customer = self.known("Linden Ltd", "GB123456789")
        head = (OUR_NAME, f"VAT: {OUR_VAT}", "", "", "", "")
        self.assert_left(self.draft(data=page(*head, "Bill to:", customer.name, f"VAT: {customer.vat}")), "addressed")
        tax = self.new_tax("Sales 27%", 27, type_tax_use="sale")
        sale = self.booked(("Work", 1000, self.goods, tax), vendor=customer, move_type="out_invoice")
        unlabelled = page(*head, customer.name, f"VAT: {customer.vat}", number=sale.name)
        self.assert_left(self.draft(data=unlabelled), "our own")

    def test_an_invoice_to_a_sister_company(self):
        sister = self.env["res.company"].create({"name": "Folyami Iroda Ingatlan Kft."})
        for name in (sister.name, "Folyami Iroda Zrt."):
            self.assert_left(self.draft(invoice_of(buyer=party(name, None))), "another taxpayer")
        self.filled(buyer=party("FOLYAMI-IRODA KFT", None))

    def test_a_name_spelt_another_way_or_a_german_tax_office_number(self):
        vendor = self.known("Mueller and Hale GmbH", "DE811907980")
        for number, head in enumerate((["Müller & Hale GmbH"], [vendor.name, "Steuernummer: 201/113/40209"])):
            self.complete(bill := self.draft(data=page(*head, number=f"A-7{number}")), "filled")
            self.assertEqual(bill.partner_id, vendor)
        self.assert_left(self.draft(data=page("Müller & Hale Ltd")), "not among the contacts")

    def test_a_vat_groups_number_does_not_make_another_member_the_vendor(self):
        self.vendor.l10n_hu_group_vat = GROUP
        self.assertEqual(self.filled(supplier=party(vat=GROUP)).partner_id, self.vendor)
        bill = self.draft(invoice_of(supplier=party("Másik Tag Kft.", GROUP)))
        self.assert_left(bill, "only its VAT group")
        self.assertFalse(bill.partner_id)
        bill.partner_id = self.vendor
        self.complete(bill, "filled")

    def test_another_companys_contact_is_no_vendor_even_for_the_superuser(self):
        other = self.env["res.company"].create({"name": "Unrelated Kft."})
        self.new_vendor("Linden Ltd", company_id=other.id)
        self.assertIn("not among", self.draft(data=page("Linden Ltd")).ai_complete_bills()[0]["reason"])

    def test_a_branchs_agent_needs_no_rights_in_the_head_office(self):
        branch = self.env["res.company"].create({"name": "Branch", "parent_id": self.company.id})
        self.env.cr.flush()
        here = {"company_id": branch.id, "journal_id": self.earlier.journal_id.id}
        self.booked(("Irodabérlet", 50, self.goods, self.vat27), **here)
        self.agent.write({"company_id": branch.id, "company_ids": [Command.set(branch.ids)]})
        bill = self.draft(invoice_of(), **here)
        self.complete(bill.with_context(allowed_company_ids=branch.ids), "filled")
        self.assertEqual(bill.invoice_line_ids.account_id, self.goods)

    def test_an_archived_bank_account_is_not_a_known_one(self):
        self.vendor.bank_ids = [Command.create({"acc_number": number}) for number in (IBAN, OTHER_IBAN)]
        self.vendor.bank_ids[1].active = False
        self.assert_left(self.draft(invoice_of(bank_accounts=[OTHER_IBAN])), "Confirm the new account")

    def test_a_merge_keeps_a_draft_on_which_a_person_wrote(self):
        self.nav_bill(invoice := invoice_of())
        self.complete(draft := self.draft(invoice, narration="Pay only half"), "merged")
        self.assertEqual(draft.state, "cancel")
        self.assertIn("Pay only half", draft.narration)

    def test_a_late_merge_keeps_the_coding_of_a_bill_that_a_person_entered(self):
        self.complete(ours := self.draft(invoice := invoice_of()), "filled")
        typed = self.nav_bill(invoice, account=self.goods, post=False, l10n_hu_edi_transaction_code=False)
        self.complete(ours, "merged")
        self.assertEqual(typed.invoice_line_ids.account_id, self.goods)

    def test_a_bill_that_a_person_has_begun_is_not_made_twice(self):
        vendor = self.known("Linden Ltd")
        self.draft(partner_id=vendor.id, ref="A-77")
        self.assert_left(self.draft(data=page(vendor.name)), "already booked", "duplicate")

    def test_a_typed_date_that_posting_will_move_is_flagged(self):
        day = date(2026, 3, 16)
        bill = self.draft(invoice_of(), invoice_date=day, date=day)
        self.company.tax_lock_date = date(2026, 3, 31)
        self.complete(bill, "filled")
        self.assertIn("locked period", bill.ai_skills_alert)

    def test_a_typed_number_or_date_settles_what_the_reader_could_not(self):
        bill = self.draft(invoice_of(("Irodabérlet X-4711", 100, 27), number=None, issue_date=None))
        self.assert_left(bill, "Enter it on the draft")
        bill.write({"ref": "X-9999", "invoice_date": date(2026, 3, 2)})
        self.assert_left(bill, "does not show X-9999")
        bill.ref = "X-4711"
        self.complete(bill, "filled")
        self.assertRecordValues(bill, [{"ref": "X-4711", "invoice_date": date(2026, 3, 2), "amount_total": 127}])
        self.assertIn("does not show 03/02/2026", bill.ai_skills_alert)

    def test_a_typed_date_tells_the_order_of_the_other_dates(self):
        dates = ("Invoice date: 03/04/2026", "Due date: 09/05/2026")
        vendor = self.known("Linden Ltd")
        untyped = self.draft(data=page(vendor.name, number="A-7", dates=dates))
        self.assertEqual(self.complete(untyped, "filled")["doubts"], ["invoice_date"])
        untyped.unlink()
        bill = self.draft(data=page(vendor.name, dates=dates), invoice_date=date(2026, 4, 3))
        self.assertEqual(self.complete(bill, "filled")["doubts"], [])
        self.assertEqual(bill.invoice_date_due, date(2026, 5, 9))

    def test_the_typed_number_of_a_cited_invoice_does_not_make_that_its_twin(self):
        reading = Reading(invoice_of(number=None, cited_numbers=["BH-7"]), [Problem("missing_number")])
        for number, problems in (("BH-7", reading.problems), ("BH-8", [])):
            typed = BillAnalysis(self.draft(ref=number)).typed
            self.assertEqual(settled_by_person(reading, typed, "BH-8 corrects BH-7").problems, problems)

    def test_a_company_without_a_tax_id_is_told_to_enter_it(self):
        bill = self.draft(invoice_of(buyer=party("Folyami Irodaszolgáltató Zrt.", OUR_VAT)))
        self.company.vat = False
        self.assert_left(bill, "tax ID under Settings")
        self.company.vat = OUR_VAT
        self.complete(bill, "filled")

    def test_an_amount_that_an_e_invoice_states_as_prepaid_is_flagged(self):
        paid = (
            b'<cbc:PrepaidAmount currencyID="HUF">27000</cbc:PrepaidAmount><cbc:PayableAmount currencyID="HUF">100000<'
        )
        xml = re.sub(rb"<cbc:PayableAmount[^<]*<", paid, ubl(invoice_of()))
        self.complete(bill := self.draft(data=xml, name="a.xml"), "filled")
        self.assertEqual(bill.amount_total, 127_000)
        self.assertRegex(bill.ai_skills_alert, "27,000.* has been paid already")

    def test_with_neither_a_due_date_nor_terms_a_bill_is_due_on_its_date(self):
        self.assertEqual(self.filled().invoice_date_due, date(2026, 3, 16))
        self.complete(typed := self.draft(invoice_of(), invoice_date=date(2026, 3, 2)), "filled")
        self.assertEqual(typed.invoice_date_due, date(2026, 3, 2))
        self.assert_left(early := self.draft(invoice_of(supplier=party("Linden Ltd", None))), "not among")
        self.known("Linden Ltd").property_supplier_payment_term_id = self.env.ref("account.account_payment_term_15days")
        self.complete(early, "filled")
        self.assertEqual(early.invoice_date_due, date(2026, 3, 31))

    def test_an_inactive_currency_stays_inactive(self):
        self.assert_left(self.draft(data=ubl(invoice_of(currency="CHF")), name="a.xml"), "Activate")
        self.assertFalse(self.env.ref("base.CHF").active)

    def test_a_new_thing_beside_the_usual_goes_where_other_vendors_bills_put_it(self):
        other = self.new_vendor("Áram Zrt.")
        for expected in (self.rent, self.power):
            self.booked(("Villamos energia", 10, self.power, self.vat27), vendor=other)
            bill = self.filled(("Irodabérlet", 100, 27), ("Villamos energia március", 50, 27))
            self.assertEqual([line.account_id for line in bill.invoice_line_ids], [self.rent, expected])
        self.assertIn("other vendors", bill.ai_skills_alert)
        self.assertEqual(self.filled(("Villamos energia", 50, 27)).invoice_line_ids.account_id, self.rent)

    def test_the_blocker_key_follows_an_order_and_a_tax(self):
        def assert_retried(bill, words, change):
            self.assert_left(bill, words)
            key = bill._ai_skills_blocker_keys()
            change()
            self.assertNotEqual(bill._ai_skills_blocker_keys(), key)
            self.complete(bill, "filled")

        line = Command.create({"product_id": self.env["product.product"].create({"name": "Desk"}).id})
        order = self.env["purchase.order"].create({"partner_id": self.vendor.id, "order_line": [line]})
        order.button_confirm()
        assert_retried(self.draft(invoice_of(order_numbers=[order.name])), order.name, order.button_cancel)
        self.vat27.active = False
        assert_retried(self.draft(invoice_of()), "archived", self.vat27.action_unarchive)

from decimal import Decimal
from email.message import EmailMessage
from unittest.mock import patch

from odoo import Command
from odoo.tests import tagged

from ...benchmarks.invoices.simple import simple_pdf
from ...benchmarks.invoices.ubl import ubl
from ..common import commits_as_savepoints
from .common import IBAN, OTHER_IBAN, VENDOR_NAME, BillCase, invoice_of, party


@tagged("post_install", "-at_install")
class TestTwins(BillCase):
    def to_complete(self):
        moves = self.env["account.move"].with_user(self.agent)
        return moves.search(moves._ai_skills_to_complete_domain()).with_env(self.env)

    def uploaded(self, name, data):
        env = self.env(user=self.clerk, context={**self.env.context, "default_move_type": "in_invoice"})
        file = env["ir.attachment"].create({"name": name, "raw": data})
        with commits_as_savepoints(env):
            return env["account.journal"]._create_document_from_attachment(file.ids).with_env(self.env)

    def mailed(self, name, data, kind="pdf", sender="post@example.com"):
        journal = self.earlier.journal_id
        journal.alias_id.alias_domain_id = self.env["mail.alias.domain"].search([("name", "=", "example.org")]) or (
            self.env["mail.alias.domain"].create({"name": "example.org"})
        )
        mail = EmailMessage()
        mail["From"], mail["To"], mail["Subject"] = sender, journal.alias_id.alias_full_name, "Your invoice"
        mail.set_content("Please find it attached.")
        mail.add_attachment(data, "application", kind, filename=name)
        with commits_as_savepoints(self.env):
            return self.env["account.move"].browse(self.env["mail.thread"].message_process(None, mail.as_bytes()))

    def test_merges_files_and_mail_into_the_posted_twin(self):
        self.company.write({"restrictive_audit_trail": True} if "restrictive_audit_trail" in self.company else {})
        for user in (self.agent, self.clerk):
            twin = self.nav_bill(invoice := invoice_of())
            before = twin.read(["state", "amount_total", "l10n_hu_edi_transaction_code", "l10n_hu_edi_state"])
            draft = self.mailed("a.pdf", data := simple_pdf(invoice, "hu"))
            self.assertEqual(self.complete(draft, "merged", user)["bill_id"], twin.id)
            self.assertFalse(draft.exists())
            self.assertEqual(twin.attachment_ids.mapped("raw"), [data])
            self.assertEqual(twin.message_main_attachment_id, twin.attachment_ids)
            self.assertIn("Your invoice", twin.message_ids.mapped("subject"))
            self.assertIn("same taxpayer", twin.message_ids[0].body)
            self.assertEqual(twin.read(list(before[0])), before)
            self.assert_left(self.draft(invoice, seed=1), "already booked", "duplicate")

    def test_a_twin_may_be_on_another_contact_of_the_taxpayer_or_its_vat_group(self):
        self.vendor.l10n_hu_group_vat = "17700001-5-44"
        for vat in ("HU13579135", "17700001-5-44"):
            self.nav_bill(invoice := invoice_of(), vendor=self.new_vendor("From NAV", vat))
            self.complete(self.draft(invoice), "merged")

    def test_a_twin_may_be_in_a_branch(self):
        branch = self.env["res.company"].create({"name": "Branch", "parent_id": self.company.id})
        self.env.cr.flush()
        self.nav_bill(invoice := invoice_of(), company_id=branch.id, journal_id=self.earlier.journal_id.id)
        self.assert_left(draft := self.draft(invoice), "in a branch")
        self.agent.company_ids |= branch
        self.complete(draft, "merged")

    def test_anything_ambiguous_waits_with_the_candidates_linked(self):
        def other_total(invoice):
            return self.nav_bill(invoice_of(("Irodabérlet", 100_001, 27), number=invoice.number))

        for make in (
            other_total,
            lambda invoice: self.nav_bill(invoice, ref=invoice.number.lower().replace("/", "/00")),
            lambda invoice: self.nav_bill(invoice, move_type="in_refund"),
            lambda invoice: self.nav_bill(invoice, currency_id=self.env.ref("base.EUR").id),
            lambda invoice: self.nav_bill(invoice, vendor=self.new_vendor("Entered twice")),
            lambda invoice: self.nav_bill(invoice) | self.nav_bill(invoice, post=False),
        ):
            candidates = make(invoice := invoice_of())
            self.assert_left(draft := self.draft(invoice), "Compare them")
            self.assertEqual(draft.ai_skills_review_id.other_ids, candidates)
            self.assertTrue(draft.attachment_ids)
            self.assertFalse(draft.ref or candidates.attachment_ids)

    def test_another_taxpayers_number_and_a_cited_original_are_no_twins(self):
        self.nav_bill(invoice := invoice_of(), vendor=self.new_vendor("Más Kft.", "11223344-2-13"))
        self.complete(self.draft(invoice), "filled")
        original = self.nav_bill(invoice_of())
        self.filled(kind="credit_note", cited_numbers=[original.ref])
        self.assertFalse(original.attachment_ids)

    def test_a_changed_bank_account_stops_a_merge(self):
        self.vendor.bank_ids = [Command.create({"acc_number": IBAN})]
        self.nav_bill(invoice := invoice_of(bank_accounts=[OTHER_IBAN]))
        self.assert_left(self.draft(invoice), "Confirm the new account")

    def test_a_run_that_may_not_merge_does_not_fill_either(self):
        self.nav_bill(invoice := invoice_of())
        with patch.object(type(self.env["ai.run"]), "_may_merge", return_value=False):
            self.assert_left(self.draft(invoice), "merging is switched off")

    def test_a_foreign_vendors_second_copy_is_a_duplicate(self):
        vendor = self.new_vendor("Wolkenwerk GmbH", "DE811907980")
        invoice = invoice_of(supplier=party(vendor.name, vendor.vat))
        first = self.booked(("Hosting", 100_000, self.goods, self.vat27), vendor=vendor, ref=invoice.number)
        self.assertEqual(self.complete(self.draft(invoice), "duplicate")["bill_id"], first.id)

    def test_of_two_waiting_copies_one_is_booked(self):
        invoice = invoice_of(("Könyv", 1000, 5))
        copies = self.draft(invoice) | self.draft(invoice, seed=1)
        self.assertEqual([self.complete(copy)["outcome"] for copy in copies], ["needs_human"] * 2)
        self.booked(("Könyv", 1000, self.goods, self.vat5))
        self.assertEqual([self.complete(copy)["outcome"] for copy in copies], ["filled", "duplicate"])

    def test_a_late_twin_takes_the_files_and_coding_of_an_untouched_draft(self):
        for post in (True, False):
            self.complete(ours := self.draft(invoice := invoice_of()), "filled")
            self.assertNotIn(ours, self.to_complete())
            key = ours._ai_skills_blocker_keys()
            twin = self.nav_bill(invoice, account=self.goods, post=post)
            twin.ai_skills_no_history = True
            self.assertIn(ours, self.to_complete())
            self.assertNotEqual(ours._ai_skills_blocker_keys(), key)
            self.complete(ours, "merged")
            self.assertEqual((ours.state, len(ours.attachment_ids), len(twin.attachment_ids)), ("cancel", 0, 1))
            self.assertFalse(ours.activity_ids)
            self.assertEqual(twin.invoice_line_ids.account_id, self.goods if post else self.rent)
            self.assertNotIn(ours, self.to_complete())

    def test_a_late_twin_of_an_edited_or_posted_bill_alerts_a_person(self):
        for touch in (lambda bill: bill.invoice_line_ids.write({"name": "Mine"}), lambda bill: bill.action_post()):
            self.complete(ours := self.draft(invoice := invoice_of()), "filled")
            touch(ours.with_user(self.clerk))
            state, twin = ours.state, self.nav_bill(invoice, post=ours.state == "draft")
            self.assertIn(ours, self.to_complete())
            for _again in range(2):
                self.assertIn("also come from NAV", self.complete(ours, "needs_human")["reason"])
            self.assertEqual((ours.state, len(ours.activity_ids), len(twin.attachment_ids)), (state, 1, 0))
            self.assertIn(twin.display_name, ours.ai_skills_alert)

    def test_a_mail_from_someone_else_does_not_make_them_the_vendor(self):
        courier = self.new_vendor("Számlaküldő Zrt.", email="post@example.com")
        courier.property_supplier_payment_term_id = self.env.ref("account.account_payment_term_15days")
        courier.bank_ids = [Command.create({"acc_number": OTHER_IBAN})]
        bill = self.mailed("a.pdf", simple_pdf(invoice_of(), "hu"))
        self.assertEqual(bill.partner_id, courier)
        self.assertIn(bill, self.to_complete())
        self.complete(bill, "filled")
        self.assertEqual(bill.partner_id.name, VENDOR_NAME)
        self.assertFalse(bill.invoice_payment_term_id or bill.partner_bank_id)

    def test_an_e_invoice_that_odoo_filled_gets_the_same_checks_and_coding(self):
        self.vendor.bank_ids = [Command.create({"acc_number": IBAN})]
        for arrive in (self.uploaded, lambda name, data: self.mailed(name, data, "xml")):
            bill = arrive("a.xml", ubl(invoice := invoice_of(bank_accounts=[IBAN])))
            copy = arrive("b.xml", ubl(invoice))
            self.assertTrue(bill.invoice_line_ids.is_imported)
            self.assertIn(bill, self.to_complete())
            self.complete(copy, "duplicate")
            self.complete(bill, "filled")
            self.assertRecordValues(bill.invoice_line_ids, [{"account_id": self.rent.id, "tax_ids": self.vat27.ids}])
            self.assertNotIn(bill, self.to_complete())

            twin = self.nav_bill(invoice := invoice_of())
            self.complete(late := arrive("c.xml", ubl(invoice)), "merged")
            self.assertEqual((late.state, twin.attachment_ids.mapped("name")), ("cancel", ["c.xml"]))

            swapped = arrive("d.xml", ubl(invoice_of(bank_accounts=[OTHER_IBAN])))
            self.assertIn("Confirm the new account", self.complete(swapped, "needs_human")["reason"])

            touched = arrive("e.xml", ubl(invoice_of()))
            touched.with_user(self.clerk).invoice_line_ids.account_id = self.goods
            self.assertNotIn(touched, self.to_complete())
            self.complete(touched, "skipped")

    def test_the_blocker_key_changes_with_what_blocked_the_bill(self):
        bill = self.draft(invoice_of(supplier=party("Idegen Bt.", "11223344-2-13")))
        self.complete(bill, "needs_human")
        key = bill._ai_skills_blocker_keys()
        self.new_vendor("Unrelated Kft.")
        self.booked(("Rent", 1, self.rent, self.vat27))
        self.assertEqual(bill._ai_skills_blocker_keys(), key)
        vendor = self.new_vendor("Idegen", "HU11223344")
        self.assertNotEqual(bill._ai_skills_blocker_keys(), key)
        self.assert_left(bill, "no posted bill")
        key = bill._ai_skills_blocker_keys()
        self.booked(("Rent", 1, self.rent, self.vat27), vendor=vendor)
        self.assertNotEqual(bill._ai_skills_blocker_keys(), key)
        self.complete(bill, "filled")

    def test_a_warning_follows_the_document_to_a_draft_twin(self):
        early = self.draft(first := invoice_of(bank_accounts=[IBAN]))
        self.complete(early, "filled")
        late = self.draft(second := invoice_of(bank_accounts=[IBAN]))
        for bill, invoice in ((early, first), (late, second)):
            twin = self.nav_bill(invoice, post=False)
            self.complete(bill, "merged")
            self.assertIn("is new", twin.with_user(self.clerk).ai_skills_alert)

    def test_each_rate_may_be_rounded_to_whole_forints(self):
        lines = [("Bérlet", 1013, self.rent, self.vat27), ("Könyv", 1010, self.rent, self.vat5)]
        invoice = invoice_of(*((name, price, int(tax.amount)) for name, price, _account, tax in lines), step=Decimal(1))
        twin = self.booked(*lines, ref=invoice.number, day=invoice.issue_date)
        self.assertGreater(float(invoice.total) - twin.amount_total, 0.9)
        self.complete(self.draft(invoice), "merged")

    def test_the_month_end_list_with_an_import_that_leaves_no_mark(self):
        merged = self.nav_bill(invoice := invoice_of(), l10n_hu_edi_transaction_code=False)
        self.complete(self.draft(invoice), "merged")
        uploaded, attached_later = (self.draft(invoice_of(), partner_id=self.vendor.id) for _bill in range(2))
        (uploaded | attached_later).write({"invoice_line_ids": [(0, 0, {"name": "By hand", "price_unit": 5})]})
        self.env.cr.execute("UPDATE account_move SET create_date = '2026-01-01' WHERE id = %s", attached_later.ids)
        bills = self.earlier | merged | self.filled() | uploaded | attached_later
        gaps = bills.with_user(self.clerk).mapped("ai_skills_nav_gap")
        self.assertEqual(gaps, ["no_document", False, "not_in_nav", "not_in_nav", False])

    def test_the_month_end_list(self):
        bare, merged = self.nav_bill(invoice_of()), self.nav_bill(invoice := invoice_of())
        self.complete(self.draft(invoice), "merged")
        foreign = self.booked(("Hosting", 5, self.goods, self.vat0), vendor=self.new_vendor("Wolke", "DE811907980"))
        moves = self.env["account.move"].with_user(self.clerk)
        self.assertEqual(moves.search([("ai_skills_nav_gap", "=", "no_document")]), bare)
        self.assertEqual(
            moves.search([("ai_skills_nav_gap", "in", ["no_document", "not_in_nav"])]), bare | self.earlier
        )
        gaps = (bare | self.earlier | merged | foreign).with_user(self.clerk).mapped("ai_skills_nav_gap")
        self.assertEqual(gaps, ["no_document", "not_in_nav", False, False])

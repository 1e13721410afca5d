from odoo.tests import Form

from ..vendor_bills.common import BillCase, invoice_of


class TestTypedBills(BillCase):
    """The books have a NAV importer that leaves no mark."""

    def gap(self, bill):
        self.env.invalidate_all()
        return bill.with_user(self.clerk).ai_skills_nav_gap

    def typed(self, invoice):
        moves = self.env["account.move"].with_user(self.clerk)
        with Form(moves.with_context(default_move_type="in_invoice")) as form:
            form.partner_id, form.ref, form.invoice_date = self.vendor, invoice.number, invoice.issue_date
            with form.invoice_line_ids.new() as line:
                line.name, line.price_unit = "Irodabérlet", 100_000
                line.tax_ids.set(self.vat27)
        return form.record

    def test_a_typed_bill_is_not_in_nav_before_and_after_its_pdf(self):
        bill = self.typed(invoice := invoice_of())
        self.assertEqual(self.gap(bill), "not_in_nav")
        reason = self.complete(self.draft(invoice), "merged")["reason"]
        self.assertEqual(self.gap(bill), "not_in_nav")
        self.assertNotIn("NAV", f"{reason} {bill.message_ids.mapped('body')} {bill.ai_skills_alert}")

    def test_a_typed_bill_is_not_said_to_have_come_from_nav(self):
        filled = self.draft(invoice := invoice_of())
        self.complete(filled, "filled")
        filled.action_post()
        self.typed(invoice)
        self.assertIn("also typed in", self.complete(filled, "needs_human")["reason"])

    def test_a_copy_is_typed_and_an_imported_bill_that_a_person_codes_is_not(self):
        imported = self.nav_bill(invoice := invoice_of(), post=False, l10n_hu_edi_transaction_code=False)
        with Form(imported.with_user(self.clerk)) as form, form.invoice_line_ids.edit(0) as line:
            line.account_id = self.power
        copy = imported.copy()
        with Form(copy.with_user(self.clerk)) as form:
            form.invoice_date = invoice.issue_date
        self.assertEqual((self.gap(imported), self.gap(copy)), ("no_document", "not_in_nav"))
        copy.unlink()
        self.complete(self.draft(invoice), "merged")
        self.assertFalse(self.gap(imported))

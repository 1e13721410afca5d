from odoo.tests import HttpCase, tagged

from .common import IBAN, Books, invoice_of, party


@tagged("post_install", "-at_install")
class TestBillTours(Books, HttpCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.set_up_books()

    def test_complete_review_undo_and_post(self):
        bill = self.draft(invoice_of(bank_accounts=[IBAN]))
        self.start_tour(f"/odoo/account.move/{bill.id}", "ai_skills_review_bill", login="clerk")
        self.assertRecordValues(bill, [{"state": "posted", "amount_total": 127_000, "activity_ids": []}])

    def test_typing_while_the_agent_fills(self):
        bill = self.draft(invoice_of())
        self.start_tour(f"/odoo/account.move/{bill.id}", "ai_skills_type_during_fill", login="clerk")
        self.assertRecordValues(bill.invoice_line_ids, [{"price_unit": 500}])
        self.assertEqual((bill.amount_untaxed, bill.invoice_date.day), (500, 17))

    def test_first_coding(self):
        known = self.new_vendor("Ismert Kft.", "55667788-2-13")
        senders = [party(known.name, known.vat)] * 2 + [party("Idegen Bt.", "11223344-2-13")]
        bills = self.env["account.move"].union(*(self.draft(invoice_of(supplier=sender)) for sender in senders))
        bills.with_user(self.agent).ai_complete_bills()
        self.start_tour("/odoo/waiting-bills", "ai_skills_first_coding", login="clerk")
        self.assertEqual([bill.invoice_line_ids.account_id for bill in bills], [self.goods, self.goods, self.power])

    def test_cancelling_the_last_waiting_bill_leaves_a_readable_page(self):
        self.complete(self.draft(invoice_of(kind="proforma")), "needs_human")
        self.start_tour("/odoo/waiting-bills", "ai_skills_cancel_waiting", login="clerk")

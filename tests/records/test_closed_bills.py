from contextlib import suppress

from odoo.exceptions import UserError
from odoo.tests import TransactionCase, tagged

from ..common import call_tool
from ..vendor_bills.common import Books, invoice_of


@tagged("post_install", "-at_install")
class TestClosedBills(Books, TransactionCase):
    def test_no_bill_is_filled_while_entries_or_a_field_that_it_fills_are_closed(self):
        self.set_up_books()
        self.env.ref("ai_skills.capability_write").policy = "allow"
        bill, model = self.draft(invoice_of()), self.env["ir.model"]._get("account.move")
        for fields in ([], model.field_id.filtered(lambda field: field.name == "ref").ids):
            closure = self.env["ai.closure"].create({"model_id": model.id, "field_ids": fields, "closed_for": "write"})
            reply = call_tool(self.env, self.clerk, "complete_vendor_bill", move_id=bill.id)
            self.assertEqual((reply["status"], "closed to the AI" in reply["message"]), ("refused", True))
            with suppress(UserError), self.env.cr.savepoint():
                bill.with_user(self.clerk).ai_complete_bills()
            self.assertEqual((bill.ref, bill.invoice_line_ids.ids), (False, []))
            closure.unlink()
        self.assertEqual(bill.with_user(self.clerk).ai_complete_bills()[0]["outcome"], "filled")

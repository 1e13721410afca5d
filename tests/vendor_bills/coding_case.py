"""Books in which an accountant works through the screens for waiting bills."""

from unittest.mock import patch

from ...lib.invoice.values import Reading
from ...models.features.vendor_bills import analysis
from ...wizards.vendor_bills import waiting
from .common import BillCase, party

STRANGER = party("Idegen Bt.", "11223344-2-13")


class CodingCase(BillCase):
    def setUp(self):
        super().setUp()
        # However busy the machine is, nothing goes to the workers.
        self.patch(waiting, "WAIT_SECONDS", 600)

    def chart(self, xml_id):
        return self.env["account.chart.template"].ref(xml_id)

    def read_as(self, invoice, expected="filled"):
        """For what a plain page does not print."""
        with patch.object(analysis, "read_bundle", return_value=Reading(invoice)):
            self.complete(bill := self.draft(invoice), expected)
        return bill

    def left(self, *invoices):
        bills = self.env["account.move"].union(*map(self.draft, invoices))
        for bill in bills:
            self.complete(bill, "needs_human")
        return bills

    def opened(self, model):
        screen = self.env[model].with_user(self.clerk)
        action = screen.action_open()
        self.assertEqual(action["res_model"], model)
        return screen.browse(action["res_id"]) if action["res_id"] else screen.search(action["domain"])

    def waiting_rows(self):
        return self.opened("ai.bill.first.coding")

    def vendor_table(self):
        return self.opened("ai.bill.new.vendors")

    def line_table(self):
        return self.opened("ai.bill.open.lines")

    def choose(self, account):
        table = self.line_table()
        table.row_ids.account_id = account
        table.action_fill()

    def accounts_of(self, bill):
        return [line.account_id for line in bill.invoice_line_ids]

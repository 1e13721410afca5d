from datetime import date, timedelta

from odoo.tests import tagged

from ..common import call_tool, new_user
from ..vendor_bills.common import BillCase

DAY = date(2026, 6, 30)


@tagged("post_install", "-at_install")
class TestAgedBalances(BillCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.earlier.button_draft()
        for power, days in enumerate((0, 1, 30, 31, 60, 61, 90, 91, 120, 121)):
            cls.booked(("Rent", 2**power, cls.rent, cls.vat0), invoice_date_due=DAY - timedelta(days=days))
        cls.customer = cls.new_vendor("=Duna")
        sale = ("Work", 1_000, cls.goods, cls.vat0.browse())
        invoice = cls.booked(sale, vendor=cls.customer, move_type="out_invoice", invoice_date_due=date(2026, 6, 15))
        cls.booked(sale, vendor=cls.customer, move_type="out_invoice", day=date(2026, 7, 1))
        for day, amount in ((DAY, 300), (DAY + timedelta(days=1), 700)):
            paying = cls.env["account.payment.register"].with_context(
                active_model="account.move", active_ids=invoice.ids
            )
            paying.create({"amount": amount, "payment_date": day}).action_create_payments()

    def aged(self, kind, user=None, **arguments):
        return call_tool(self.env, user or self.clerk, "aged_balances", kind=kind, **{"as_of": str(DAY), **arguments})

    def test_each_day_falls_in_its_period(self):
        result = self.aged("payable")["result"]
        self.assertEqual(result["columns"][1:], ["Not due", "1-30", "31-60", "61-90", "91-120", "Older", "Total"])
        self.assertEqual(result["rows"], [[self.vendor.name, 1, 6, 24, 96, 384, 512, 1_023]])

    def test_payments_and_invoices_after_the_day_do_not_count(self):
        totals = [self.aged("receivable", as_of=day)["result"]["total"][1:3] for day in ("2026-06-29", str(DAY))]
        self.assertEqual(totals, [[0, 1_000], [0, 700]])
        self.assertEqual(self.aged("receivable", as_of="2026-07-01")["result"]["total"][1:3], [1_000, 0])
        self.assertEqual(self.aged("receivable", partner_ids=self.vendor.ids)["result"]["rows"], [])

    def test_the_total_is_the_ledgers_on_every_day(self):
        for day in ("2025-01-01", "2026-01-10", "2026-06-30", "2026-07-01", "2030-01-01"):
            domain = [("account_type", "=", "asset_receivable"), ("parent_state", "=", "posted"), ("date", "<=", day)]
            booked = sum(self.env["account.move.line"].with_user(self.clerk).search(domain).mapped("balance"))
            self.assertEqual(self.aged("receivable", as_of=day)["result"]["total"][-1], booked, day)

    def test_a_file_needs_the_right_to_export(self):
        self.assertEqual(self.aged("receivable", format="csv")["status"], "refused")
        self.grant(self.clerk, "base.group_allow_export")
        file = self.env["ir.attachment"].browse(self.aged("receivable", format="csv")["result"]["attachment_id"])
        self.assertEqual(file.name, "Aged Receivable 2026-06-30 (HUF).csv")
        self.assertEqual(file.raw.decode().splitlines()[1], "'=Duna,0.0,700.0,0.0,0.0,0.0,0.0,700.0")

    def test_it_keeps_to_rights_and_closed_data_and_wants_a_clear_date(self):
        outsider = new_user(self.env, "outsider", company_id=self.company.id, company_ids=self.company.ids)
        self.assertEqual(self.aged("payable", outsider)["status"], "refused")
        self.assertIn("year, month and day", self.aged("payable", as_of="01/02/2026")["message"])
        due = self.env["ir.model.fields"]._get("account.move", "invoice_date_due")
        self.env["ai.closure"].create({"model_id": due.model_id.id, "field_ids": due.ids})
        self.assertEqual(self.aged("payable")["status"], "refused")

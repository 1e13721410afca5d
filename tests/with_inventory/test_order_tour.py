from odoo.tests import tagged

from ... import compat
from ...benchmarks.books.purchases import receive
from ...benchmarks.invoices.simple import make_line
from ..purchase_orders import test_tour
from ..purchase_orders.common import screws


@tagged("post_install", "-at_install")
class TestOrdersWithInventory(test_tour.TestOrderPanel):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        (cls.screw | cls.plug).is_storable = True

    def test_the_status_follows_pickings_and_returns(self):
        order = self.order((self.screw, 100, 1150), received=False)
        self.assertEqual(order.order_line.qty_received_method, "stock_moves")
        receive({order.order_line: 60})
        bill = self.billed(screws(100), orders=order)
        self.assert_warned(bill, "has 60 received")
        receive({order.order_line: 40})
        self.assert_clear(bill)
        bill.with_user(self.clerk).action_post()
        receive({order.order_line: -10})
        self.assert_clear(self.billed(screws(10), kind="credit_note", cited_numbers=[bill.ref]))

    def test_stock_is_valued_at_the_bills_price(self):
        stock, interim = self.env["account.account"].create(
            [{"name": code, "code": code, "account_type": "asset_current"} for code in ("269901", "269902")]
        )
        values = {"property_cost_method": "fifo", "property_valuation": "real_time"}
        values["property_stock_valuation_account_id"] = stock.id
        if not compat.ODOO_19:
            self.company.anglo_saxon_accounting = True
            values.update({f"property_stock_account_{way}_categ_id": interim.id for way in ("input", "output")})
        self.screw.categ_id = self.env["product.category"].create({"name": "Valued", **values})
        order = self.order((self.screw, 100, 1150))
        bill = self.billed(screws(100, 1100), ("Szállítási költség", 9000, 27), orders=order)
        self.assertEqual(bill.invoice_line_ids.mapped("account_id"), (stock if compat.ODOO_19 else interim) | self.rent)
        bill.with_user(self.clerk).action_post()
        self.env.invalidate_all()
        self.assertEqual(self.screw.total_value, 110_000)

        self.order((self.screw, 30, 1150))
        guess = self.billed(make_line("Karbantartás", 30, 1150, 27))
        screen = self.env["ai.bill.review.screen"].with_user(self.clerk)
        (row,) = screen.get_bill(guess.id, {})["panels"]["orders"]["rows"]
        answers = {"panels": {"orders": {row["key"]: 0}}}
        screen.settle(guess.id, answers, screen.get_bill(guess.id, answers)["seen"], "save")
        expected = {"product_id": False, "account_id": guess.journal_id.default_account_id.id}
        self.assertRecordValues(guess.invoice_line_ids, [expected])

from odoo.tests import HttpCase, tagged

from ... import compat
from ..month_close.common import END, day
from ..month_close.test_tours import CloseTour


def receive(order, quantity=6, months=0):
    picking = order.picking_ids.filtered(lambda one: one.state != "done")
    picking.move_ids.write({"quantity": quantity, "picked": True})
    picking._action_done()
    picking.move_ids.date = day(months)
    return picking


@tagged("post_install", "-at_install")
class TestCloseWithInventory(CloseTour, HttpCase):
    @classmethod
    def set_up_books(cls):
        super().set_up_books()
        warehouses = cls.env["stock.warehouse"]
        if not warehouses.search([("company_id", "=", cls.company.id)]):
            warehouses.create({"name": "Depot", "code": "DEP", "company_id": cls.company.id})

    def test_an_accountant_closes_the_month(self):
        self.close_the_month(receive)

    def test_later_receipts_and_returns_do_not_count(self):
        self.set_up_books()
        order = self.order()
        first = receive(order)
        receive(order, 3, months=1)
        self.assertEqual((self.rows("order"), self.rows("order", 1)), ([("To accrue", 6_000)], [("To accrue", 9_000)]))
        wizard = self.env["stock.return.picking"].create({"picking_id": first.id})
        wizard.product_return_moves.write({"quantity": 2, "to_refund": True})
        returned = wizard._create_return()
        returned.move_ids.write({"quantity": 2, "picked": True})
        returned._action_done()
        returned.move_ids.date = day(1)
        self.assertEqual((self.rows("order"), self.rows("order", 1)), ([("To accrue", 6_000)], [("To accrue", 7_000)]))

    def test_goods_under_perpetual_valuation_are_not_booked_as_an_expense(self):
        self.set_up_books()
        stock, incoming = self.env["account.account"].create(
            [{"name": code, "code": code, "account_type": "asset_current"} for code in ("269001", "269002")]
        )
        values = {"name": "Valued", "property_valuation": "real_time", "property_stock_valuation_account_id": stock.id}
        if not compat.ODOO_19:
            values |= {f"property_stock_account_{way}_categ_id": incoming.id for way in ("input", "output")}
            values["property_stock_journal"] = self.company._ai_skills_close_journal().id
        category = self.env["product.category"].create(values)
        receive(
            self.order(
                product=self.env["product.product"].create(
                    {"name": "Bolt", "is_storable": True, "categ_id": category.id}
                )
            )
        )
        self.press()
        self.assertEqual(self.rows("order"), [("Drafted" if compat.ODOO_19 else "Booked by Inventory", 6_000)])
        self.assertEqual(self.moved(stock).get(END), 6_000 if compat.ODOO_19 else None)

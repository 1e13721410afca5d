"""Books with products, orders and receipts. They work with and without Inventory."""

from markupsafe import Markup

from odoo import Command

from ... import compat
from ...benchmarks.books.purchases import receive
from ...benchmarks.invoices.simple import make_line
from ..vendor_bills.common import Books, invoice_of

SCREW, PLUG = "Faforgácslap csavar 4x50", "Műanyag tipli 8x40"


def screws(quantity, price=1150, **fields):
    return make_line(SCREW, quantity, price, 27, **fields)


def plugs(quantity, price=640, **fields):
    return make_line(PLUG, quantity, price, 27, **fields)


class Orders(Books):
    @classmethod
    def set_up_books(cls):
        super().set_up_books()
        if "stock.warehouse" in cls.env and not cls.env["stock.warehouse"].search(
            [("company_id", "=", cls.company.id)]
        ):
            cls.env["stock.warehouse"].create({"company_id": cls.company.id, "code": "FOLY"})
        cls.screw, cls.plug = cls.product(SCREW, "CS-4050"), cls.product(PLUG, "TP-0840")

    @classmethod
    def product(cls, name, vendor_code=None, **values):
        listed = [Command.create({"partner_id": cls.vendor.id, "product_code": vendor_code})] if vendor_code else []
        defaults = {"type": "consu", "purchase_method": "receive", "property_account_expense_id": cls.goods.id}
        return cls.env["product.product"].create({"name": name, "seller_ids": listed, **defaults, **values})

    @classmethod
    def order(cls, *lines, received=True, **values):
        """Each line is a product, a quantity and a price."""
        taxes = {compat.ORDER_LINE_TAXES: cls.vat27.ids}
        commands = [
            Command.create({"product_id": product.id, "product_qty": quantity, "price_unit": price, **taxes})
            for product, quantity, price in lines
        ]
        order = cls.env["purchase.order"].create({"partner_id": cls.vendor.id, "order_line": commands, **values})
        order.button_confirm()
        if received:
            receive({line: line.product_qty for line in order.order_line})
        return order

    def billed(self, *lines, orders=(), **fields):
        return self.filled(*lines, order_numbers=[order.name for order in orders], **fields)

    def waiting(self, *lines, orders=(), **fields):
        bill = self.draft(invoice_of(*lines, order_numbers=[order.name for order in orders], **fields))
        self.complete(bill, "needs_human")
        return bill

    def alert(self, bill):
        self.env.invalidate_all()
        return (bill.with_user(self.clerk).ai_skills_alert or Markup()).unescape()

    def assert_clear(self, bill):
        self.assertEqual((self.alert(bill), bill.with_user(self.clerk).ai_skills_status), ("", "ready"))

    def assert_warned(self, bill, words):
        self.assertIn(words, self.alert(bill))
        self.assertEqual(bill.with_user(self.clerk).ai_skills_status, "check")

    def assert_links(self, bill, *expected):
        """Each is an order line, or None, and a quantity."""
        found = [(line.purchase_line_id or None, line.quantity) for line in bill._ai_skills_product_lines()]
        self.assertEqual(found, list(expected))

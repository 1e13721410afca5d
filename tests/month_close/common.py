"""A month that has just ended, its regular vendors and its screen."""

from datetime import date

from odoo import Command
from odoo.tests import TransactionCase

from ... import compat
from ...models.features.month_close.month import month_end
from ..vendor_bills.common import Books

END = month_end(date.today(), -2)


def day(months=0, number=10):
    """Counted from the month that is being closed."""
    return month_end(END, months).replace(day=number)


def period(first, last):
    return {"ai_skills_period_start": day(first, 1), "ai_skills_period_end": month_end(END, last)}


class CloseBooks(Books):
    @classmethod
    def set_up_books(cls):
        super().set_up_books()
        cls.earlier.button_draft()
        cls.earlier.button_cancel()
        cls.accrued, cls.prepaid = (cls.env["account.chart.template"].ref(f"l10n_hu_{code}") for code in (482, 392))

    @classmethod
    def bill(cls, months, price=100_000, line=None, account=None, **values):
        values = {"day": day(months), "date": day(months), "ref": f"B{months}/{price}", **values}
        return cls.booked(("Service", price, account or cls.rent, cls.vat27, line or {}), **values)

    @classmethod
    def regular(cls, name="Havi Kft.", prices=(90_000, 300_000, 100_000)):
        vendor = cls.new_vendor(name)
        for months, price in enumerate(prices, -len(prices)):
            cls.bill(months, price, vendor=vendor)
        return vendor

    @classmethod
    def order(cls, quantity=10, price=1000, product=None, **line):
        values = {"name": "Screw", "purchase_method": "receive", "property_account_expense_id": cls.goods.id}
        product = product or cls.env["product.product"].create(values)
        line = {"product_id": product.id, "product_qty": quantity, "price_unit": price, "date_planned": day(), **line}
        line["tax_ids" if compat.ODOO_19 else "taxes_id"] = cls.vat27.ids
        order = cls.env["purchase.order"].create({"partner_id": cls.vendor.id, "order_line": [Command.create(line)]})
        order.button_confirm()
        return order

    def bill_order(self, order, months, quantity):
        line = {"purchase_line_id": order.order_line.id, "product_id": order.order_line.product_id.id}
        return self.bill(months, 1000, {**line, "quantity": quantity}, self.goods)

    def cut_off(self, bill, when):
        selection = {"active_model": "account.move.line", "active_ids": bill.invoice_line_ids.ids}
        wizard = self.env["account.automatic.entry.wizard"].with_user(self.clerk).with_context(**selection)
        values = {"expense_accrual_account": self.accrued.id, "journal_id": self.company._ai_skills_close_journal().id}
        wizard.create({"action": "change_period", "date": when, "percentage": 100, **values}).do_action()

    def screen(self, months=0, user=None):
        self.env.flush_all()
        self.env.invalidate_all()
        return self.env["ai.month.close"].with_user(user or self.clerk).create({"month": f"{day(months):%Y-%m}"})

    def rows(self, section, months=0):
        return shown(self.screen(months), section)

    def press(self, months=0):
        self.screen(months).action_draft()

    def entries(self):
        domain = [("ai_skills_close_item_id.company_id", "=", self.company.id), ("state", "!=", "cancel")]
        return self.env["account.move"].search(domain, order="date, id")

    def moved(self, account):
        """What the close's entries book to the account, by day."""
        by_day = self.entries().line_ids.filtered(lambda line: line.account_id == account).grouped("date")
        return {when: total for when, lines in by_day.items() if (total := round(sum(lines.mapped("balance")), 2))}


def shown(record, section):
    """Each row's status, and the whole part of its amount."""
    (rows,) = (one["rows"] for one in record.findings if one["name"] == section)
    digits = ("".join(filter(lambda sign: sign in "-0123456789", row["amount"].partition(".")[0])) for row in rows)
    return [(row["status"], int(amount or 0)) for row, amount in zip(rows, digits, strict=True)]


class CloseCase(CloseBooks, TransactionCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.set_up_books()

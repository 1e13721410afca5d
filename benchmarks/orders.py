"""Replay a year of orders, deliveries and bills. A reviewer puts each bill right and posts it, or refuses it.

`right` is the share of the lines for ordered goods that got the right order line and quantity. `wrong` counts lines
with any other link on bills that had no warning, and `missed` the planted overbillings that had none. `clear` is the
share of honest bills with no warning. `right_odoo` is for Odoo's own matching, which is given each bill's lines and
order numbers without a reading error, and is not asked to keep the bill's price.

Then one bill is filled and its status read, in turns for vendors with few and with many open order lines.
"""

import argparse
from collections import Counter, defaultdict
from contextlib import closing
from datetime import date
from itertools import count
from statistics import median
from typing import Any

from odoo import Command, models
from odoo.tools import SQL

from .. import compat
from ..lib.invoice.values import Invoice, Line
from ..scripts.running import committed_environment
from .books.copies import copy_rows
from .books.ledger import Ledger
from .books.order_kinds import FIRST, LATER
from .books.order_surprises import SURPRISES
from .books.order_year import Bill, Cancellation, Order, Ordered, Product, Step, products_of, year_of_orders
from .books.purchases import receive
from .invoices.simple import make_invoice, make_line
from .invoices.ubl import ubl
from .stopwatch import Stopwatch

NEEDS_PURCHASE = True
MAX_GROWTH = 1.3
DAY = date(2026, 3, 16)
GROUPS = {"first": FIRST, "later": LATER, "surprises": SURPRISES}


def main(arguments: list[str]) -> dict[str, Any]:
    parser = argparse.ArgumentParser(prog="./dev bench orders")
    parser.add_argument("--cases", type=int, default=171)
    parser.add_argument("--kinds", nargs="+", choices=GROUPS, default=list(GROUPS))
    parser.add_argument("--vendors", type=int, default=3)
    parser.add_argument("--seed", type=int, default=2025)
    parser.add_argument("--open-lines", type=int, nargs="*", default=[100, 10_000])
    parser.add_argument("--verbose", action="store_true", help="print each bill that is not right and clear")
    options = parser.parse_args(arguments)
    kinds = {name: kind for group in options.kinds for name, kind in GROUPS[group].items()}
    with committed_environment() as env:
        books = _Books(Ledger(env), options.verbose)
        for number in range(options.vendors):
            books.add_vendor(number)
        for day, event in year_of_orders(kinds, options.vendors, options.cases, options.seed):
            books.replay(day, event)
        times = _times(books, options.open_lines)
    growth = max(times.values()) / min(times.values()) if times else 0
    return {
        **_figures(sum(books.counts.values(), Counter[str]())),
        **{
            f"{group}_kinds": _figures(sum((books.counts[kind] for kind in GROUPS[group]), Counter[str]()))
            for group in options.kinds
        },
        "ms_by_open_lines": times,
        "to_limit": round(growth / MAX_GROWTH, 2),
    }


def _figures(counts: Counter[str]) -> dict[str, float]:
    return {
        **{name: counts[name] for name in ("bills", "lines", "planted", "wrong", "missed")},
        **{name: round(counts[name] / (counts["lines"] or 1), 4) for name in ("right", "right_odoo")},
        "clear": round(counts["clear"] / (counts["bills"] - counts["planted"] or 1), 4),
    }


class _Books:
    def __init__(self, ledger: Ledger, is_verbose: bool) -> None:
        self.ledger, self.env, self.is_verbose = ledger, ledger.env, is_verbose
        self.vendors: dict[int, models.Model] = {}
        self.products: dict[Product, models.Model] = {}
        self.order_lines: dict[Ordered, models.Model] = {}
        self.counts: dict[str, Counter[str]] = defaultdict(Counter)
        self.numbers = count(1000)

    def add_vendor(self, number: int) -> models.Model:
        """With its price list, and one posted bill for freight."""
        vendor = self.vendors[number] = self.ledger.vendor(number)
        for product in products_of(number):
            unit = self.env.ref("uom.product_uom_kgm" if product.is_weighed else "uom.product_uom_unit")
            listed = Command.create({"partner_id": vendor.id, "product_code": product.code})
            values = {"name": product.name, "uom_id": unit.id, "seller_ids": [listed], "purchase_method": "receive"}
            values["property_account_expense_id"] = self.ledger.account("goods").id
            self.products[product] = self.env["product.product"].create(values)
        header = {"move_type": "in_invoice", "partner_id": vendor.id, "invoice_date": date(2024, 12, 1)}
        lines = [self.ledger.line("Szállítási költség", 4500, "freight", "27")]
        self.env["account.move"].create({**header, "invoice_line_ids": lines}).action_post()
        return vendor

    def replay(self, day: date, event: Step) -> None:
        if isinstance(event, Order):
            self.place(event, day)
        elif isinstance(event, Bill):
            self._book(event, day)
        elif isinstance(event, Cancellation):
            self.order_lines[event.order.lines[0]].order_id.button_cancel()
        else:
            receive({self.order_lines[line]: quantity for line, quantity in event.items()})

    def place(self, order: Order, day: date) -> models.Model:
        common = {compat.ORDER_LINE_TAXES: self.ledger.tax("27").ids, "date_planned": day}
        lines = [
            {
                "product_id": self.products[one.product].id,
                "product_qty": one.quantity,
                "price_unit": one.price,
                **common,
            }
            for one in order.lines
        ]
        values = {"name": order.name, "partner_id": self.vendors[order.vendor].id, "partner_ref": order.reference}
        record = self.env["purchase.order"].create({**values, "order_line": list(map(Command.create, lines))})
        record.button_confirm()
        self.order_lines.update(zip(order.lines, record.order_line, strict=True))
        return record

    def invoice(self, vendor: models.Model, day: date, lines: list[Line], **fields: Any) -> Invoice:
        plain = self.ledger.invoice(vendor, f"SZ-{day.year}/{next(self.numbers)}", day, lines)
        kept = {name: getattr(plain, name) for name in ("number", "issue_date", "currency", "supplier", "buyer")}
        return make_invoice(lines, **kept, **fields)

    def _book(self, bill: Bill, day: date) -> None:
        vendor, counts = self.vendors[bill.vendor], self.counts[bill.kind]
        invoice = self.invoice(vendor, day, [one.line for one in bill.lines], order_numbers=bill.cites, **bill.fields)
        ordered = sum(bool(one.truth) for one in bill.lines)
        counts["right_odoo"] += self._right_for_odoo(bill, invoice)
        draft = self.ledger.draft(invoice)
        if bill.is_xml:
            draft.attachment_ids.write({"name": "invoice.xml", "raw": ubl(invoice), "mimetype": "application/xml"})
        draft.with_user(self.ledger.agent).ai_complete_bills()
        self.env.invalidate_all()
        right, strays = self._score(bill, draft)
        is_clear, errors = draft.ai_skills_status == "ready", ordered - right + strays
        counts.update(bills=1, lines=ordered, right=right, wrong=errors * is_clear, planted=int(bill.is_overbilled))
        counts["missed" if bill.is_overbilled else "clear"] += is_clear
        if self.is_verbose and (errors or is_clear == bill.is_overbilled):
            alert = draft.ai_skills_alert and draft.ai_skills_alert.striptags()
            print(f"{bill.kind}, {bill.cites}: {right} of {ordered} right, {strays} stray. {alert or 'No warning'}")
        if bill.is_overbilled:
            draft.button_cancel()
            return
        if errors:
            draft.write({**self._header(bill, invoice), "invoice_line_ids": [Command.clear(), *self._true_lines(bill)]})
        draft.action_post()

    def _score(self, bill: Bill, draft: models.Model) -> tuple[int, int]:
        """The printed lines whose order lines each got the right quantity, and the links to any other order line."""
        expected, found = Counter[models.Model](), Counter[models.Model]()
        for one in bill.lines:
            expected.update({self.order_lines[line]: quantity for line, quantity in one.truth.items()})
        for line in draft.invoice_line_ids.filtered(lambda line: line.purchase_line_id and line.quantity):
            unit = line.purchase_line_id[compat.ORDER_LINE_UNIT]
            found[line.purchase_line_id] += line.product_uom_id._compute_quantity(line.quantity, unit)
        agreeing = {line for line in expected if found.get(line) == expected[line]}
        right = sum(bool(one.truth) and agreeing >= {*map(self.order_lines.get, one.truth)} for one in bill.lines)
        return right, len(found.keys() - expected.keys())

    def _header(self, bill: Bill, invoice: Invoice) -> dict[str, Any]:
        values = {"partner_id": self.vendors[bill.vendor].id, "ref": invoice.number, "invoice_date": invoice.issue_date}
        return {**values, "move_type": "in_refund" if invoice.kind == "credit_note" else "in_invoice"}

    def _true_lines(self, bill: Bill) -> list[tuple]:
        """As a person links them on the review screen."""
        commands = []
        for one in bill.lines:
            for line, quantity in one.truth.items():
                values = self.ledger.line(one.line.description, line.price, "goods", "27")[2]
                values.update(quantity=quantity, product_id=self.products[line.product].id)
                values.update(purchase_line_id=self.order_lines[line].id, ai_skills_order_match="person")
                commands.append(Command.create(values))
            if not one.truth:
                commands.append(self.ledger.line(one.line.description, float(one.line.amount), "freight", "27"))
        return commands

    def _right_for_odoo(self, bill: Bill, invoice: Invoice) -> int:
        lines = []
        for line in invoice.lines:
            net = line.amount * 100 / 127 if invoice.prices_include_tax else line.amount
            values = self.ledger.line(line.description, float(net / line.quantity), "goods", "27")[2]
            lines.append(Command.create({**values, "quantity": float(line.quantity)}))
        with closing(self.env.cr.savepoint()):
            draft = self.env["account.move"].create({**self._header(bill, invoice), "invoice_line_ids": lines})
            draft._find_and_set_purchase_orders(bill.cites, draft.partner_id.id, float(invoice.total or 0))
            return self._score(bill, draft)[0]


def _times(books: _Books, sizes: list[int], repeat: int = 9) -> dict[int, int]:
    """The bill prints no order number and no code, and has freight, so that every search is made."""
    seconds: dict[int, list[float]] = defaultdict(list)
    for place, size in enumerate(sizes):
        books.add_vendor(100 + place)
        _open_orders(books, 100 + place, size)
    for turn in range(repeat):
        for place, size in enumerate(sizes):
            name, products = f"T{place}{turn:04}", products_of(100 + place)[:3]
            wanted = [Ordered(name, product, 1000 + turn, product.price) for product in products]
            order = books.place(Order(name, 100 + place, "", wanted), DAY)
            receive({line: line.product_qty for line in order.order_line})
            lines = [make_line(one.product.name, one.quantity, one.price, 27) for one in wanted]
            lines.append(make_line("Szállítási költség", 1, 4500, 27))
            draft = books.ledger.draft(books.invoice(order.partner_id, DAY, lines))
            books.env.cr.commit()
            books.env.invalidate_all()
            with Stopwatch() as watch:
                draft.with_user(books.ledger.agent).ai_complete_bills()
                draft.mapped("ai_skills_status")
            if draft.invoice_line_ids.purchase_line_id != order.order_line:
                raise SystemExit(f"A bill was not linked among {size} open lines: {draft.ai_skills_alert}")
            seconds[size].append(watch.seconds)
    return {size: round(1000 * median(values)) for size, values in seconds.items()}


def _open_orders(books: _Books, vendor: int, size: int) -> None:
    """Copies of one received order line: five an order, and about ten for each product."""
    own = products_of(vendor)
    order = books.place(Order(f"S{vendor}", vendor, "", [Ordered("", own[0], 10, 77)]), DAY)
    receive({order.order_line: 10})
    more = books.env["product.product"].create([{"name": f"Alkatrész {n}"} for n in range(size // 10)])
    product_ids = [*(books.products[one].id for one in own), *more.ids]
    books.env.cr.flush()
    order_ids = copy_rows(order, range(size // 5), name=SQL("name || '/' || n"))
    product = SQL("(%s)[1 + mod(n, %s)]", product_ids, len(product_ids))
    names = books.env["product.product"].browse(product_ids).mapped("name")
    name = SQL("(%s)[1 + mod(n, %s)]", names, len(names))
    copy_rows(order.order_line, range(size), order_id=SQL("%s + n / 5", min(order_ids)), product_id=product, name=name)
    books.env.cr.execute("ANALYZE")

"""A seeded year of orders, deliveries and bills, with the right order line for each line of each bill.

A vendor's cases overlap, so a bill usually meets other open orders for the same products, at the same prices.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal
from itertools import count
from random import Random
from typing import Any

from ...lib.invoice.values import Line
from ..invoices.simple import make_line

# A name, the vendor's own word for it, and the sizes in which it comes.
_FAMILIES = [
    ("Faforgácslap csavar", "Spanplattenschraube", ("4x50", "4x60", "5x50")),
    ("Műanyag tipli", "Nylondübel", ("6x30", "8x40")),
    ("Hatlapú anya", "Sechskantmutter", ("M6", "M8")),
    ("Fafúró", "Holzbohrer", ("6 mm", "8 mm")),
    ("Védőkesztyű", "Handschuh", ("kék", "fekete")),
    ("Csiszolópapír", "Schleifpapier", ("P80", "P120")),
]
_QUANTITIES = (12, 24, 36, 48, 60, 72, 96, 120, 144, 180, 240, 300, 360, 600)
# Vendors take turns: a column of codes, the code before the name, or no code at all.
_STYLES = ("column", "prefix", "none")


@dataclass(frozen=True)
class Product:
    vendor: int
    name: str
    foreign_name: str
    code: str
    price: int
    is_weighed: bool = False


@dataclass(eq=False)
class Ordered:
    order: str
    product: Product
    quantity: int
    price: int


@dataclass
class Order:
    name: str
    vendor: int
    reference: str
    lines: list[Ordered]


@dataclass
class Printed:
    line: Line
    # The right quantity on each order line, in the order's unit.
    truth: dict[Ordered, int] = field(default_factory=dict)


@dataclass
class Bill:
    vendor: int
    kind: str
    lines: list[Printed]
    cites: list[str]
    # It asks for more than was ordered, received or agreed.
    is_overbilled: bool = False
    is_xml: bool = False
    fields: dict[str, Any] = field(default_factory=dict)


@dataclass
class Cancellation:
    order: Order


Receipt = dict[Ordered, int]
Step = Order | Receipt | Bill | Cancellation
Event = tuple[date, Step]


class Case:
    """One story, from its orders to its last bill. Each step comes some days after the one before."""

    def __init__(self, kind: str, vendor: int, day: date, rng: Random, numbers: Iterator[int]) -> None:
        self.kind, self.vendor, self.day, self.rng, self._numbers = kind, vendor, day, rng, numbers
        self.products, self.events = products_of(vendor), list[Event]()
        self.style = _STYLES[vendor % len(_STYLES)]

    def order(self, *products: Product) -> Order:
        name, rng = f"P{next(self._numbers):05}", self.rng
        chosen = products or rng.sample([one for one in self.products if not one.is_weighed], rng.randint(1, 4))
        # List prices rise twice a year.
        rise = 1 + 0.04 * (self.day.month // 5)
        lines = [Ordered(name, one, rng.choice(_QUANTITIES), round(one.price * rise)) for one in chosen]
        order = Order(name, self.vendor, f"VR-{rng.randint(10_000, 99_999)}", lines)
        self._add(order, 0, 3)
        return order

    def receive(self, *orders: Order, share: float = 1) -> Receipt:
        receipt = {line: round(line.quantity * share) for order in orders for line in order.lines}
        self._add(receipt, 2, 8)
        return receipt

    def cancel(self, order: Order) -> None:
        self._add(Cancellation(order), 1, 3)

    def printed(self, receipt: Receipt) -> list[Printed]:
        return [Printed(self.line(one.product, amount, one.price), {one: amount}) for one, amount in receipt.items()]

    def line(self, product: Product, quantity: int | Decimal, price: int | Decimal) -> Line:
        description = f"{product.code} {product.name}" if self.style == "prefix" else product.name
        code = product.code if self.style == "column" else None
        unit = "kg" if product.is_weighed else "db"
        return make_line(description, quantity, price, 27, product_code=code, unit=unit)

    def bill(self, lines: list[Printed], cites: list[str] | None = None, **more: Any) -> None:
        """Without `cites`, two bills in three print their orders' numbers."""
        if cites is None:
            orders = dict.fromkeys(one.order for line in lines for one in line.truth)
            cites = list(orders) if self.rng.random() < 2 / 3 else []
        self._add(Bill(self.vendor, self.kind, lines, cites, **more), 1, 12)

    def overbill(self, lines: list[Printed], cites: list[str] | None = None) -> None:
        self.bill(lines, cites, is_overbilled=True)

    def _add(self, event: Step, least: int, most: int) -> None:
        self.day += timedelta(days=self.rng.randint(least, most))
        self.events.append((self.day, event))


def products_of(vendor: int) -> list[Product]:
    """Two sizes of one thing often cost the same."""
    rng = Random(vendor)
    products: list[Product] = []
    for name, foreign, sizes in _FAMILIES:
        price = rng.randrange(40, 900, 10)
        for size in sizes:
            code = f"{'KLMNPRST'[vendor % 8]}{len(products):02}-{rng.randint(100, 999)}"
            products.append(Product(vendor, f"{name} {size}", f"{foreign} {size}", code, price + rng.choice((0, 30))))
    return [*products, Product(vendor, "Huzalszeg ömlesztett", "Drahtstifte", f"W{vendor}0-500", 800, is_weighed=True)]


def year_of_orders(kinds: dict[str, Callable[[Case], None]], vendors: int, cases: int, seed: int) -> list[Event]:
    """Each kind comes equally often."""
    rng, numbers, events = Random(seed), count(1), []
    names = [*kinds] * (cases // len(kinds) + 1)
    names = rng.sample(names[:cases], cases)
    for place, name in enumerate(names):
        case = Case(name, place % vendors, date(2025, 1, 2) + timedelta(days=330 * place // cases), rng, numbers)
        kinds[name](case)
        events += case.events
    return sorted(events, key=lambda event: event[0])

"""The quantities and prices with which a bill's lines add up to exactly what the invoice states.

Three pieces at 0.333 are printed as 1.00. Books that keep prices in cents would make 0.99 of that, so the line becomes
one piece at 1.00:

>>> cent = Decimal("0.01")
>>> line = Line("Washer", Decimal("1.00"), Decimal(0), quantity=Decimal(3), unit_price=Decimal("0.333"))
>>> items = bookable(Invoice("text", lines=[line], net=line.amount, tax=ZERO), known_rates=[], step=cent)
>>> (price,) = prices(items, tax_included=[False], steps=Steps(cent, cent, cent, cent))
>>> print(price.quantity, price.unit_price)
1 1.00
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple

from ..invoice.values import Invoice, Line, TaxGroup

ZERO = Decimal(0)


class Steps(NamedTuple):
    """The smallest value that the books keep of each."""

    amount: Decimal
    quantity: Decimal
    price: Decimal
    discount: Decimal


class Price(NamedTuple):
    quantity: Decimal
    unit_price: Decimal
    discount: Decimal = ZERO


@dataclass
class Bookable:
    """Lines that each have a rate, and the net and tax at each rate."""

    lines: list[Line]
    groups: dict[Decimal, TaxGroup]
    is_gross: bool
    is_itemised: bool


def bookable(invoice: Invoice, known_rates: Collection[Decimal], step: Decimal) -> Bookable | None:
    """None where the invoice states no rate, and none of the known ones gives its tax."""
    net, tax = invoice.net or ZERO, invoice.tax or ZERO
    groups = invoice.taxes
    if not groups and any(line.tax_rate for line in invoice.lines):
        groups = _groups_of(invoice, step)
    elif not groups:
        slack = max(step, Decimal(tax == tax.to_integral_value() and abs(tax) >= 100))
        rates = [rate for rate in set(known_rates) if rate and abs(net * rate / 100 - tax) <= slack] if tax else [ZERO]
        if len(rates) != 1:
            return None
        groups = [TaxGroup(rates[0], net, tax)]
    merged: dict[Decimal, TaxGroup] = {}
    for group in groups:
        known = merged.get(group.rate, TaxGroup(group.rate, ZERO, ZERO))
        merged[group.rate] = TaxGroup(group.rate, known.base + group.base, known.amount + group.amount)
    if not invoice.lines:
        lines = [Line("", group.base, group.rate, regime=group.regime) for group in groups if group.base]
        return Bookable(lines, merged, is_gross=False, is_itemised=False)
    implied = groups[0].rate if len(merged) == 1 else ZERO
    lines = [replace(line, tax_rate=implied) if line.tax_rate is None else line for line in invoice.lines]
    return Bookable(lines, merged, invoice.prices_include_tax, is_itemised=True)


def prices(items: Bookable, tax_included: Sequence[bool], steps: Steps) -> list[Price]:
    """For each line, given whether its tax in the books is one that prices include."""
    amounts = [line.amount for line in items.lines]
    by_rate: dict[Decimal, list[int]] = defaultdict(list)
    for index, line in enumerate(items.lines):
        rate = line.tax_rate or ZERO
        by_rate[rate].append(index)
        if tax_included[index] != items.is_gross:
            factor = 1 + rate / 100
            amounts[index] = round_to(line.amount / factor if items.is_gross else line.amount * factor, steps.amount)
    for rate, indexes in by_rate.items():
        if rate in items.groups and all(tax_included[index] != items.is_gross for index in indexes):
            group = items.groups[rate]
            wanted = group.base if items.is_gross else group.base + group.amount
            largest = max(indexes, key=lambda index: abs(amounts[index]))
            amounts[largest] += wanted - sum(amounts[index] for index in indexes)
    # Odoo may add up unrounded lines, so what rounding hides must stay under half a step in all.
    room = steps.amount / 2
    result = []
    for line, amount in zip(items.lines, amounts, strict=True):
        price = next(price for price in _ways_to_price(line, amount, steps) if abs(_subtotal(price) - amount) < room)
        room -= abs(_subtotal(price) - amount)
        result.append(price)
    return result


def with_quantity(quantity: Decimal, amount: Decimal, steps: Steps) -> tuple[Price, Decimal]:
    """The nearest price for this quantity, and what that leaves of the amount.

    >>> price, rest = with_quantity(Decimal(1000), Decimal("33.30"), Steps(*[Decimal("0.01")] * 4))
    >>> print(price.unit_price, rest)
    0.03 3.30
    """
    price = Price(quantity, round_to(amount / quantity, steps.price))
    return price, amount - round_to(_subtotal(price), steps.amount)


def _ways_to_price(line: Line, amount: Decimal, steps: Steps) -> list[Price]:
    ways = []
    if line.quantity and round_to(line.quantity, steps.quantity) == line.quantity:
        if line.unit_price is not None:
            discount = round_to(line.discount_percent, steps.discount)
            ways.append(Price(line.quantity, round_to(line.unit_price, steps.price), discount))
        ways.append(Price(line.quantity, round_to(amount / line.quantity, max(steps.price, steps.amount))))
    return [*ways, Price(Decimal(1), amount)]


def _subtotal(price: Price) -> Decimal:
    return price.quantity * price.unit_price * (100 - price.discount) / 100


def _groups_of(invoice: Invoice, step: Decimal) -> list[TaxGroup]:
    sums: dict[Decimal, Decimal] = defaultdict(Decimal)
    for line in invoice.lines:
        sums[line.tax_rate or ZERO] += line.amount
    gross = invoice.prices_include_tax
    taxes = {rate: round_to(amount * rate / (100 + rate if gross else 100), step) for rate, amount in sums.items()}
    taxes[max(taxes, key=lambda rate: abs(taxes[rate]))] += (invoice.tax or ZERO) - sum(taxes.values())
    return [TaxGroup(rate, amount - taxes[rate] if gross else amount, taxes[rate]) for rate, amount in sums.items()]


def round_to(value: Decimal, step: Decimal) -> Decimal:
    return (value / step).to_integral_value(ROUND_HALF_UP) * step

"""The kinds of case in a year of orders. `FIRST` were known when the matcher was written, and `LATER` came after it."""

from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from typing import Any

from ...lib.words import without_accents
from ..invoices.simple import make_line
from .order_year import Case, Printed

Kind = Callable[[Case], None]
FIRST: dict[str, Kind] = {}
LATER: dict[str, Kind] = {}


def first(kind: Kind) -> Kind:
    return FIRST.setdefault(kind.__name__, kind)


def later(kind: Kind) -> Kind:
    return LATER.setdefault(kind.__name__, kind)


def delivered(case: Case) -> list[Printed]:
    return case.printed(case.receive(case.order()))


def changed(one: Printed, quantity: Decimal | int = 1, price: Decimal | int = 1, **fields: Any) -> Printed:
    """With its printed quantity and price multiplied."""
    line = replace(one.line, **fields)
    line.quantity = ((line.quantity or Decimal(1)) * quantity).quantize(Decimal("0.001")).normalize() + 0
    line.unit_price = ((line.unit_price or Decimal(0)) * price).quantize(Decimal("0.01"))
    line.amount = round(line.quantity * line.unit_price * (100 - line.discount_percent) / 100, 2)
    return Printed(line, one.truth)


def worded(lines: list[Printed], wording: Callable[[Printed], str]) -> list[Printed]:
    return [changed(one, description=wording(one)) for one in lines]


def order_of(one: Printed) -> str:
    return next(iter(one.truth)).order


@first
def exact(case: Case) -> None:
    case.bill(delivered(case))


@first
def no_order_number(case: Case) -> None:
    case.bill(delivered(case), [])


@first
def vendors_reference(case: Case) -> None:
    order = case.order()
    case.bill(case.printed(case.receive(order)), [order.reference])


@first
def e_invoice(case: Case) -> None:
    case.bill(delivered(case), [], is_xml=True)


@first
def part_deliveries(case: Case) -> None:
    order = case.order()
    for share in (1 / 3, 2 / 3):
        case.bill(case.printed(case.receive(order, share=share)))


@first
def several_orders(case: Case) -> None:
    case.bill(case.printed(case.receive(case.order(), case.order())))


@first
def one_line_for_two_orders(case: Case) -> None:
    product = case.rng.choice(case.products)
    receipt = case.receive(case.order(product), case.order(product))
    case.bill([Printed(case.line(product, sum(receipt.values()), min(one.price for one in receipt)), receipt)])


@first
def freight(case: Case) -> None:
    case.bill([*delivered(case), Printed(make_line("Szállítási költség", 1, 4500, 27))])


@first
def dozens(case: Case) -> None:
    case.bill([changed(one, Decimal(1) / 12, 12, unit="tucat") for one in delivered(case)])


@first
def price_per_hundred(case: Case) -> None:
    lines = delivered(case)
    case.bill(
        [Printed(replace(one.line, unit_price=(one.line.unit_price or Decimal(0)) * 100), one.truth) for one in lines]
    )


@first
def price_down(case: Case) -> None:
    case.bill([changed(one, price=Decimal("0.95")) for one in delivered(case)])


@first
def returned(case: Case) -> None:
    order = case.order()
    case.bill(case.printed(case.receive(order)))
    back = {line: -quantity for line, quantity in case.receive(order, share=-1 / 6).items()}
    case.bill(case.printed(back), fields={"kind": "credit_note"})


@first
def price_up(case: Case) -> None:
    lines = delivered(case)
    case.overbill([changed(lines[0], price=Decimal("1.08")), *lines[1:]])
    case.bill(lines)


@first
def more_than_received(case: Case) -> None:
    order = case.order()
    case.receive(order, share=0.5)
    lines = case.printed({line: line.quantity for line in order.lines})
    case.overbill(lines)
    case.receive(order, share=0.5)
    case.bill(lines)


@first
def billed_twice(case: Case) -> None:
    case.bill(lines := delivered(case))
    case.overbill(lines)


@later
def capitals_cut_short(case: Case) -> None:
    case.bill(worded(delivered(case), lambda one: without_accents(one.line.description).upper()[:22]))


@later
def words_in_another_order(case: Case) -> None:
    case.bill(worded(delivered(case), lambda one: " ".join(reversed(one.line.description.split()))))


@later
def another_language(case: Case) -> None:
    case.bill(worded(delivered(case), lambda one: next(iter(one.truth)).product.foreign_name))


@later
def order_number_on_each_line(case: Case) -> None:
    lines = case.printed(case.receive(case.order(), case.order()))
    case.bill(worded(lines, lambda one: f"{one.line.description}, rend.: {order_of(one)}"), [])


@later
def order_number_respelt(case: Case) -> None:
    lines = delivered(case)
    case.bill(lines, [f"PO-{int(order_of(lines[0])[1:])}"])


@later
def last_orders_number(case: Case) -> None:
    """The vendor has copied its last invoice."""
    case.bill(earlier := delivered(case))
    again = case.order(*(next(iter(one.truth)).product for one in earlier))
    case.bill(case.printed(case.receive(again)), [order_of(earlier[0])])


@later
def lots_on_lines_of_their_own(case: Case) -> None:
    lines = [
        Printed(case.line(one.product, quantity * thirds // 3, one.price), {one: quantity * thirds // 3})
        for one, quantity in case.receive(case.order()).items()
        for thirds in (1, 2)
    ]
    case.bill(worded(lines, lambda one: f"{one.line.description} LOT {case.rng.randint(2400, 2599)}"))


@later
def deliveries_billed_late(case: Case) -> None:
    order = case.order()
    for receipt in [case.receive(order, share=share) for share in (0.25, 0.75)]:
        case.bill(case.printed(receipt))


@later
def cartons(case: Case) -> None:
    case.bill([changed(one, Decimal(1) / 6, 6, unit="karton") for one in delivered(case)])


@later
def tonnes(case: Case) -> None:
    lines = case.printed(case.receive(case.order(case.products[-1])))
    case.bill([changed(one, Decimal("0.001"), 1000, unit="t") for one in lines])


@later
def list_price_less_discount(case: Case) -> None:
    case.bill([changed(one, price=Decimal("1.25"), discount_percent=Decimal(20)) for one in delivered(case)])


@later
def gross_prices(case: Case) -> None:
    lines = [changed(one, price=Decimal("1.27")) for one in delivered(case)]
    case.bill(lines, fields={"prices_include_tax": True})


@later
def free_goods_and_a_pallet(case: Case) -> None:
    lines = delivered(case)
    free = Printed(case.line(next(iter(lines[0].truth)).product, 6, 0))
    case.bill([*lines, free, Printed(make_line("EUR raklap", 2, 3500, 27))])


@later
def price_creeps_up(case: Case) -> None:
    lines = delivered(case)
    case.overbill([*lines[:-1], changed(lines[-1], price=Decimal("1.004"))])
    case.bill(lines)


@later
def pack_price_for_each_piece(case: Case) -> None:
    lines = delivered(case)
    case.overbill([changed(lines[0], price=12), *lines[1:]])
    case.bill(lines)


@later
def one_line_printed_twice(case: Case) -> None:
    lines = delivered(case)
    case.overbill([*lines, lines[0]])
    case.bill(lines)


@later
def old_line_on_a_new_bill(case: Case) -> None:
    case.bill(old := delivered(case))
    new = delivered(case)
    case.overbill([*new, old[0]], [order_of(new[0])] * case.rng.randint(0, 1))
    case.bill(new)


@later
def part_delivery_billed_twice(case: Case) -> None:
    order = case.order()
    case.bill(lines := case.printed(case.receive(order, share=0.25)))
    case.overbill(lines, [])
    case.bill(case.printed(case.receive(order, share=0.75)))


@later
def goods_never_ordered(case: Case) -> None:
    lines = delivered(case)
    like = lines[0].line
    case.overbill([*lines, Printed(make_line("Faforgácslap csavar 6x80", like.quantity, like.unit_price or 0, 27))])
    case.bill(lines)


@later
def returned_goods_billed(case: Case) -> None:
    order = case.order()
    lines = case.printed(case.receive(order))
    case.receive(order, share=-0.25)
    case.overbill(lines)
    case.bill(case.printed({line: line.quantity * 3 // 4 for line in order.lines}))

"""More kinds of case, written after `order_kinds` to find what the matcher had missed."""

from dataclasses import replace
from datetime import timedelta
from decimal import Decimal

from ..invoices.simple import make_line
from .order_kinds import Kind, changed, delivered, order_of, worded
from .order_year import Case, Ordered, Printed

SURPRISES: dict[str, Kind] = {}
_CREDIT = {"kind": "credit_note"}


def surprise(kind: Kind) -> Kind:
    return SURPRISES.setdefault(kind.__name__, kind)


def _ordered(one: Printed) -> Ordered:
    return next(iter(one.truth))


@surprise
def one_of_two_orders_cited(case: Case) -> None:
    lines = case.printed(case.receive(case.order(), case.order()))
    case.bill(lines, [order_of(lines[0])])


@surprise
def two_prices_on_one_order(case: Case) -> None:
    order = case.order(*[case.rng.choice(case.products)] * 2)
    order.lines[1].price -= 10
    case.bill(case.printed(case.receive(order))[::-1])


@surprise
def codes_without_wording(case: Case) -> None:
    case.bill(worded(delivered(case), lambda one: _ordered(one).product.code))


@surprise
def brand_and_standard(case: Case) -> None:
    case.bill(worded(delivered(case), lambda one: f"{one.line.description} Profi DIN 7505"))


@surprise
def slip_in_the_wording(case: Case) -> None:
    case.bill(worded(delivered(case), lambda one: one.line.description.replace("a", "", 1).replace("ó", "o")))


@surprise
def counted_in_hundreds(case: Case) -> None:
    case.bill([changed(one, Decimal("0.01"), 100, unit="100 db") for one in delivered(case)])


@surprise
def equal_call_offs(case: Case) -> None:
    order = case.order()
    for _month in range(3):
        case.bill(case.printed(case.receive(order, share=1 / 3)), [])
        case.day += timedelta(days=20)


@surprise
def bill_before_the_goods(case: Case) -> None:
    order = case.order()
    case.bill(case.printed({line: line.quantity for line in order.lines}))
    case.receive(order)


@surprise
def returned_and_replaced(case: Case) -> None:
    order = case.order()
    case.bill(case.printed(case.receive(order)))
    case.receive(order, share=-0.25)
    quarter = case.printed({line: line.quantity // 4 for line in order.lines})
    case.bill(quarter, fields=_CREDIT)
    case.receive(order, share=0.25)
    case.bill(quarter)


@surprise
def return_deducted_on_the_next_bill(case: Case) -> None:
    product = case.rng.choice(case.products)
    order = case.order(product)
    case.bill(case.printed(case.receive(order)))
    back = case.receive(order, share=-1 / 12)
    again = case.order(product)
    again.lines[0].quantity += 60
    case.bill(case.printed({**case.receive(again), **back}))


@surprise
def cancelled_and_issued_again(case: Case) -> None:
    case.bill(lines := delivered(case))
    case.bill(lines, [order_of(lines[0])], fields=_CREDIT)
    case.bill([changed(one, price=Decimal("0.9")) for one in lines])


@surprise
def cancelled_order_billed(case: Case) -> None:
    case.cancel(order := case.order())
    case.overbill([Printed(case.line(one.product, one.quantity, one.price)) for one in order.lines], [])


@surprise
def more_delivered_than_ordered(case: Case) -> None:
    order = case.order()
    case.overbill(case.printed(case.receive(order, share=1.25)))
    case.receive(order, share=-0.25)
    case.bill(case.printed({line: line.quantity for line in order.lines}))


@surprise
def another_size_billed(case: Case) -> None:
    lines = case.printed(case.receive(case.order(case.products[0], case.products[3])))
    other = case.line(case.products[2], lines[0].line.quantity, case.products[2].price)
    case.overbill([Printed(other), lines[1]])
    case.bill(lines)


@surprise
def quantities_swapped(case: Case) -> None:
    order = case.order(*case.rng.sample(case.products, 2))
    one, other = order.lines
    other.quantity = one.quantity + 12
    lines = case.printed(case.receive(order))
    case.overbill(case.printed({one: other.quantity, other: one.quantity}))
    case.bill(lines)


@surprise
def billed_again_in_dozens(case: Case) -> None:
    case.bill(lines := delivered(case))
    case.overbill([changed(one, Decimal(1) / 12, 12, unit="tucat") for one in lines], [])


@surprise
def billed_again_in_other_words(case: Case) -> None:
    case.bill(lines := delivered(case))
    case.overbill(worded(lines, lambda one: _ordered(one).product.foreign_name), [])


@surprise
def half_billed_again(case: Case) -> None:
    case.bill(lines := delivered(case))
    case.overbill(case.printed({_ordered(one): _ordered(one).quantity // 2 for one in lines}), [])


@surprise
def billed_again_after_months(case: Case) -> None:
    case.bill(lines := delivered(case))
    case.day += timedelta(days=220)
    case.overbill(lines, [])


@surprise
def collective_bill_for_billed_deliveries(case: Case) -> None:
    order = case.order()
    for share in (0.25, 0.75):
        case.bill(case.printed(case.receive(order, share=share)))
    case.overbill(case.printed({line: line.quantity for line in order.lines}), [])


@surprise
def pieces_called_dozens(case: Case) -> None:
    lines = delivered(case)
    ordered = _ordered(lines[0])
    dozens = Printed(changed(lines[0], price=12, unit="tucat").line, {ordered: 12 * ordered.quantity})
    case.overbill([dozens, *lines[1:]])
    case.bill(lines)


@surprise
def rise_as_a_surcharge(case: Case) -> None:
    lines = delivered(case)
    surcharge = replace(make_line("Alapanyag-felár", lines[0].line.quantity, 25, 27), unit="db")
    case.overbill([*lines, Printed(surcharge)])
    case.bill(lines)

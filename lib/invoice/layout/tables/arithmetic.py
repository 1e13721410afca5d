"""Sums that hold on an invoice, within what rounding allows."""

from collections.abc import Callable, Sequence
from decimal import ROUND_HALF_UP, Decimal
from typing import TypeVar

from ...amounts import CENT, ONE, ZERO

T = TypeVar("T")
MAX_RATE = 35


def step(*values: Decimal) -> Decimal:
    """The unit that these amounts were rounded to."""
    return ONE if all(value == value.to_integral_value() for value in values) else CENT


def in_cents(value: Decimal) -> Decimal:
    """Some programs print four decimals."""
    return value.quantize(CENT, ROUND_HALF_UP) if value % CENT else value


def is_rounded_sum(amount: Decimal, printed: Decimal, lines: int) -> bool:
    """Lines that were each rounded miss their printed sum by a little."""
    return abs(amount - printed) <= min(step(printed) * (lines + 1) / 2, max(CENT, abs(printed) / 1000))


def subset_sums(
    things: Sequence[T], values: Callable[[T], Sequence[Decimal]]
) -> dict[Decimal, list[tuple[T, Decimal]]]:
    """Every sum that some of the things give, each counted as one of its values, and the fewest things that give it."""
    sums: dict[Decimal, list[tuple[T, Decimal]]] = {ZERO: []}
    for thing in things:
        for total, parts in list(sums.items()):
            for value in values(thing):
                if total + value not in sums or len(sums[total + value]) > len(parts) + 1:
                    sums[total + value] = [*parts, (thing, value)]
    return sums

"""Amounts that must add up."""

from collections.abc import Sequence
from decimal import Decimal

from ..coding.amounts import round_to
from .values import OrderLine


def amounts_of(amount: Decimal, weights: Sequence[Decimal], step: Decimal) -> list[Decimal]:
    """The amount, divided by weight. The first part takes what rounding leaves.

    >>> [str(part) for part in amounts_of(Decimal(100), [Decimal(1)] * 3, Decimal("0.01"))]
    ['33.34', '33.33', '33.33']
    """
    rest = [round_to(amount * weight / sum(weights), step) for weight in weights[1:]]
    return [amount - sum(rest), *rest]


def whole_orders(lines: Sequence[OrderLine], net: Decimal, decimals: int) -> list[OrderLine]:
    """The lines that are due on the cited orders, if they come to this amount."""
    due = [line for line in lines if line.is_cited and line.billable > line.billed and line.price]
    total = sum((line.billable - line.billed) * line.price for line in due)
    return due if abs(total - net) <= len(due) * Decimal(10) ** -decimals else []

"""The tax rate that an item's row prints."""

from decimal import Decimal

from .arithmetic import MAX_RATE
from .figures import AmountRow
from .table import Table

_RATE_BY_SHARE = {round(Decimal(100 * rate) / (100 + rate), 2): Decimal(rate) for rate in (5, 18, 27)}


def rate_of(printed: Decimal) -> Decimal:
    """A simplified invoice prints the tax's share of the gross amount: 21.26% stands for a rate of 27%."""
    return _RATE_BY_SHARE.get(printed, printed)


def item_rate(table: Table, entry: AmountRow) -> Decimal | None:
    """A percentage or a bare number under a heading for the tax, or else a percentage under no known heading."""
    unheaded = None
    for percent in entry.percents:
        cell = percent.cell
        head = table.head_of(cell)
        if cell.meaning.has("tax") or head.has("tax") and not head.has("description"):
            others = [other.value for other in entry.percents if other is not percent and other.cell is cell]
            return rate_of(others[-1] if others and head.has("discount") else percent.value)
        is_free = cell.meaning.is_blank and not head.has("discount") and (head.has("rate") or not head.known)
        if is_free and percent.value <= MAX_RATE:
            unheaded = rate_of(percent.value)
    for figure in entry.figures:
        if figure.stands_alone and 0 <= figure.value <= MAX_RATE and not figure.currency:
            head = table.head_of(figure)
            is_rate = head.has("rate") and not head.has("amount") or not figure.looks_like_money and head.only("tax")
            if is_rate and (head.has("tax") or head.only("rate") and not figure.looks_like_money):
                return rate_of(figure.value)
    return unheaded

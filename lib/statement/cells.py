"""Dates and amounts. A whole column is read at once, since one cell often can't tell how it is meant."""

import re
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import Any

from ..invoice.amounts import Amount, find_amounts
from ..invoice.dates import find_dates
from ..message import _lt
from .errors import StatementError

COMPACT_DATE = re.compile(r"(20\d\d)([01]\d)([0-3]\d)")
_AFFIX = r"[^\d.,]{0,12}"
WRITTEN_AMOUNT = re.compile(
    rf"(?P<before>{_AFFIX})(?P<number>[.,]?\d(?:[\d.,'’ ]{{0,30}}\d)?)(?:[.,]-+)?(?P<after>{_AFFIX})"
)
_MINUS = re.compile(r"[-−–]|\(.*\)|\b(?:dr?|s)\b")
_NO_CURRENCY = re.compile(r"[-−–+()' ]|\b(?:dr?|cr?|s|h)\b")
_ORDERS = ("dmy", "mdy", "ymd")
MAX_AGE_IN_YEARS = 10


@dataclass(frozen=True)
class Currency:
    code: str
    symbol: str
    decimals: int = 2


def read_dates(cells: list[Any], date_format: str, today: date) -> list[date]:
    """The format, such as %d/%m/%Y, is the user's answer to an ambiguity. Only the order of its parts counts."""
    by_cell = {cell: _readings(cell) for cell in dict.fromkeys(cells)}
    orders = [order] if (order := "".join(re.findall("%([dmy])", date_format.lower()))) in _ORDERS else list(_ORDERS)
    unsure = {cell: readings for cell, readings in by_cell.items() if "plain" not in readings}
    for cell, readings in unsure.items():
        orders = [order for order in orders if order in readings]
        if not orders:
            raise StatementError(
                _lt("The date “%(date)s” does not fit the other dates, or the Date Format that is set.", date=cell)
            )
    # Read year first, 28.03.26 would be years ahead, and 02.03.26 long ago.
    years = range(today.year - MAX_AGE_IN_YEARS, (today + timedelta(31)).year + 1)
    orders = [one for one in orders if all(own[one].year in years for own in unsure.values())] or orders
    for cell, readings in unsure.items():
        if len(days := sorted({readings[order] for order in orders})) > 1:
            raise StatementError(
                _lt(
                    "The date “%(date)s” can be %(one)s or %(other)s. For a CSV file, set Date Format, for example to "
                    "DD/MM/YYYY. In a spreadsheet, format the column as dates.",
                    date=cell,
                    one=str(days[0]),
                    other=str(days[1]),
                )
            )
    # A spreadsheet turns 03/04 into a date in its own order, and leaves 14/03 as text.
    converted = [readings["plain"] for readings in by_cell.values() if "plain" in readings]
    if unsure and converted and all(day.day <= 12 for day in converted):
        raise StatementError(
            _lt(
                "Some dates are text, such as “%(date)s”, so the spreadsheet may have swapped day and month in the "
                "others. Import the bank's own file.",
                date=next(iter(unsure)),
            )
        )
    return [by_cell[cell].get("plain") or by_cell[cell][orders[0]] for cell in cells]


def _readings(cell: Any) -> dict[str, date]:
    if isinstance(cell, date):
        return {"plain": cell.date() if isinstance(cell, datetime) else cell}
    compact = COMPACT_DATE.fullmatch(cell)
    found = find_dates("-".join(compact.groups()) if compact else cell[:60])
    if len(found) != 1:
        raise StatementError(_lt("“%(date)s” is not a date with a day, a month and a year.", date=cell[:60]))
    # Those who put the month first don't write dots.
    is_dotted = found[0].separator == "." and "dmy" in found[0].readings
    return {order: day for order, day in found[0].readings.items() if not (is_dotted and order == "mdy")}


def read_amounts(cells: list[Any], currency: Currency) -> dict[Any, Decimal]:
    """By cell, and zero for an empty one."""
    written = {cell: _amount(str(cell), currency) for cell in dict.fromkeys(cells) if not is_blank(cell)}
    marks = {amount.mark for amount in written.values()} - {None}
    has_no_cents = not currency.decimals or currency.code == "HUF"
    has_whole = any(not amount.mark and not amount.fraction for amount in written.values())
    values = dict.fromkeys(cells, Decimal(0))
    for cell, amount in written.items():
        value = amount.value
        if amount.fraction:
            is_decimal = any(mark and mark in cell for mark in marks)
            if len(marks) > 1 or not (marks or has_no_cents or (has_whole and currency.decimals < 3)):
                raise StatementError(
                    _lt(
                        "The amount “%(amount)s” can be %(one)s or %(other)s. Save the amounts without a thousands "
                        "separator, and with two decimals.",
                        amount=cell,
                        one=str(value),
                        other=f"{amount.fraction.normalize():f}",
                    )
                )
            value = amount.fraction if is_decimal else value
        values[cell] = round(value, currency.decimals)
        # Less than this is a spreadsheet's floating point noise.
        if abs(values[cell] - value) > Decimal("0.00001"):
            raise StatementError(
                _lt("The amount “%(amount)s” has more decimals than %(code)s has.", amount=cell, code=currency.code)
            )
    return values


def is_blank(cell: Any) -> bool:
    return cell in ("", "-", "–")


def _amount(cell: str, currency: Currency) -> Amount:
    if parts := WRITTEN_AMOUNT.fullmatch(cell):
        # Banks pad with zeros, and a spreadsheet's floats have long tails.
        number = re.sub(r"(?<=[.,]\d{6})\d+$", "", re.sub(r"^0*(?=\d)", "", "0" + parts["number"]))
        around, found = f"{parts['before']} {parts['after']}".casefold(), find_amounts(number)
        is_ours = _NO_CURRENCY.sub("", around) in ("", currency.code.casefold(), currency.symbol.casefold())
        if is_ours and [(one.start, one.end) for one in found] == [(0, len(number))]:
            sign, amount = -1 if _MINUS.search(around) else 1, found[0]
            return amount._replace(value=sign * amount.value, fraction=amount.fraction and sign * amount.fraction)
    raise StatementError(_lt("“%(amount)s” is not an amount in %(code)s.", amount=cell[:60], code=currency.code))

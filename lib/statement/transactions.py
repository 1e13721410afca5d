"""The rows of a statement as dated, signed amounts. Money that came in is positive."""

from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal
from itertools import pairwise
from typing import Any

from ..message import Message, _lt
from . import headings
from .cells import Currency, is_blank, read_amounts, read_dates
from .errors import StatementError
from .table import Rows, quoted

AMOUNTS = ("amount", "debit", "credit")
# They help to read a row, and are not stored.
HELPERS = ("debit", "credit", "direction", "balance", "fee", "currency", "status")
TEXTS = ("payment_ref", "partner_name", "account_number", "ref")
# A bank may book on the next working day.
DAYS_AHEAD = 5

Row = dict[str, Any]


@dataclass(frozen=True)
class Booking:
    day: date
    amount: Decimal
    # The row's other cells, by field.
    cells: dict[str, str] = field(default_factory=dict)

    @property
    def text(self) -> str:
        """What tells it from another transaction of its day and amount."""
        return " ".join(filter(None, map(self.cells.get, (*TEXTS, "bank_id"))))


@dataclass(frozen=True)
class Statement:
    bookings: list[Booking]
    # What was left out, and what the user should check.
    notes: list[Message]


def read_statement(table: Rows, fields: list[Any], currency: Currency, today: date, date_format: str = "") -> Statement:
    """The fields say what each of the table's columns holds. A false one is ignored."""
    _check_columns(table, fields, currency)
    rows = [row for cells in table[1:] if _is_transaction(row := _row(cells, fields), cells)]
    booked = [row for row in rows if headings.plain(row.get("status", "")) not in headings.NOT_BOOKED]
    for row in booked:
        _check_currency(row.get("currency") or currency.code, currency)
    values = read_amounts([row.get(name, "") for row in booked for name in (*AMOUNTS, "balance", "fee")], currency)
    amounts = _signed(booked, values)
    left_out = len(rows) - len(booked) + amounts.count(Decimal(0))
    if _ends_in_total(booked, amounts):
        del booked[-1], amounts[-1]
    days = read_dates([row["date"] for row in booked], date_format, today)
    fees, notes = _fees_on_top(booked, amounts, values)
    bookings = []
    for row, day, amount, fee in zip(booked, days, amounts, fees, strict=True):
        cells = {name: str(cell) for name, cell in row.items() if name not in ("date", "amount", *HELPERS)}
        bookings += [Booking(day, amount, cells)] if amount else []
        if fee:
            own = {"payment_ref": table[0][fields.index("fee")], "bank_id": cells.get("bank_id", "")}
            bookings.append(Booking(day, -fee, {**dict.fromkeys(cells, ""), **own}))
    if not bookings:
        raise StatementError(_lt("The file has no booked transaction with an amount."))
    if min(amounts) >= 0 and "direction" not in fields:
        _check_no_direction_is_ignored(table)
        if not {"debit", "balance"}.intersection(fields):
            notes.append(_lt("No amount has a minus sign, so all count as money in."))
    if left_out:
        notes.append(_lt("Pending, declined or without an amount, and left out: %(count)s.", count=left_out))
    if max(days) > today + timedelta(DAYS_AHEAD):
        notes.append(_lt("%(day)s is in the future. Check that day and month are not swapped.", day=str(max(days))))
    return Statement(bookings, notes)


def _ends_in_total(rows: list[Row], amounts: list[Decimal]) -> bool:
    """A total that has a date, and so was taken for a transaction."""
    is_sum = len(rows) > 2 and amounts[-1] == sum(amounts[:-1])
    return is_sum and any(headings.TOTAL_ROW.match(headings.plain(cell)) for cell in rows[-1].values())


def _fees_on_top(
    rows: list[Row], amounts: list[Decimal], values: dict[Any, Decimal]
) -> tuple[list[Decimal], list[Message]]:
    """Each row's fee that its amount does not include, and any doubt. Banks differ, and only the balances tell."""
    fees, none = [abs(values[row.get("fee", "")]) for row in rows], [Decimal(0)] * len(rows)
    balances = [values[row["balance"]] for row in rows if not is_blank(row.get("balance", ""))]
    with_fees = [amount - fee for amount, fee in zip(amounts, fees, strict=True)]
    are_inside, are_on_top = (
        len(balances) < len(rows) or _follows_balances(rows, moved, balances) for moved in (amounts, with_fees)
    )
    if not (are_inside or are_on_top):
        return none, [_lt("The file's balances don't follow from its amounts. Rows or fees may be missing.")]
    if are_inside and are_on_top and any(fees):
        return none, [_lt("Nothing shows whether the amounts include the fees, so no fee was added. Check them.")]
    return none if are_inside else fees, []


def _check_columns(table: Rows, fields: list[Any], currency: Currency) -> None:
    if len(fields) != len(table[0]):
        raise StatementError(_lt("The columns have changed. Load the file again."))
    if "date" not in fields or not ("amount" in fields or {"debit", "credit"} <= set(fields)):
        raise StatementError(_lt("Choose the column of the Date, and of the Amount or of both Money Out and Money In."))
    for name, heading in zip(fields, table[0], strict=True):
        if name in (*AMOUNTS, "date") and fields.count(name) > 1:
            raise StatementError(_lt("The column “%(heading)s” has the same field as another.", heading=heading))
        if name in AMOUNTS:
            for code in headings.CURRENCIES.intersection(headings.plain(heading.replace("€", " eur")).split()):
                _check_currency(code, currency)


def _check_no_direction_is_ignored(table: Rows) -> None:
    for heading, *cells in zip(*table, strict=True):
        if headings.holds_directions(cells) and any(headings.direction_of(cell) == -1 for cell in cells):
            raise StatementError(
                _lt("No amount has a minus sign. Set the column “%(heading)s” to In or Out.", heading=heading)
            )


def _check_currency(written: Any, currency: Currency) -> None:
    if str(written).casefold() not in (currency.code.casefold(), currency.symbol.casefold()):
        raise StatementError(
            _lt(
                "The file has amounts in %(theirs)s, but this bank account is kept in %(ours)s.",
                theirs=str(written).upper()[:20],
                ours=currency.code,
            )
        )


def _row(cells: list[Any], fields: list[Any]) -> Row:
    row: Row = {}
    for name, cell in zip(fields, cells, strict=True):
        if name:
            row[name] = f"{row[name]} {cell}".strip() if name in row else cell
    return row


def _is_transaction(row: Row, cells: list[Any]) -> bool:
    """Not a balance, a total or a remark. With a date, "Total" may be a filling station."""
    texts = [headings.plain(cell) for cell in cells if cell]
    payer = headings.plain(row.get("partner_name", ""))
    if any(map(headings.BALANCE_ROW.fullmatch, [payer] if payer else texts)):
        return False
    if any(map(str.isdigit, str(row["date"]))) and len(texts) > 1:
        return True
    if all(is_blank(row.get(name, "")) for name in AMOUNTS) or any(map(headings.TOTAL_ROW.search, texts)):
        return False
    raise StatementError(_lt("The row “%(row)s” has an amount but no date.", row=quoted(cells)))


def _signed(rows: list[Row], values: dict[Any, Decimal]) -> list[Decimal]:
    amounts, debits, credits = ([values[row.get(name, "")] for row in rows] for name in AMOUNTS)
    if any(debits) or any(credits):
        if min(debits) < 0 < max(debits) or min(credits) < 0:
            raise StatementError(
                _lt(
                    "Some amounts under Money Out or Money In have a minus sign, which may or may not reverse them. "
                    "Move each reversal to the other column, without the sign."
                )
            )
        return [credit - abs(debit) or amount for amount, debit, credit in zip(amounts, debits, credits, strict=True)]
    return [
        _directed(amount, row) if amount and "direction" in row else amount
        for amount, row in zip(amounts, rows, strict=True)
    ]


def _directed(amount: Decimal, row: Row) -> Decimal:
    sign = headings.direction_of(row["direction"])
    if not sign or amount < 0 < sign:
        raise StatementError(
            _lt(
                "The row “%(row)s” does not say clearly whether money came in or went out.", row=quoted([*row.values()])
            )
        )
    return sign * abs(amount)


def _follows_balances(rows: list[Row], amounts: list[Decimal], balances: list[Decimal]) -> bool:
    """Oldest or newest first. A balance that moves against its amount proves a wrong sign."""
    steps = [after - before for before, after in pairwise(balances)]
    readings = [(steps, amounts[1:], rows[1:]), ([-step for step in steps], amounts[:-1], rows[:-1])]
    if any(moves == own for moves, own, _rows in readings):
        return True
    for moves, own, own_rows in readings:
        if list(map(abs, moves)) == list(map(abs, own)):
            row = next(row for move, amount, row in zip(moves, own, own_rows, strict=True) if move != amount)
            raise StatementError(
                _lt(
                    "In the row “%(row)s”, the balance moves against the amount. Money that went out needs a minus "
                    "sign, or a column set to In or Out.",
                    row=quoted([*row.values()]),
                )
            )
    return False

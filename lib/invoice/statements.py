"""Reads a supplier's statement of account: a list of open invoices, or a ledger with payments and a running balance.

>>> statement = read_table("Invoice;Date;Open amount\\nA-17;30.11.2026;1.200,50\\nTotal;;1.200,50")
>>> print(statement.items[0].number, statement.items[0].open, statement.balance, statement.adds_up)
A-17 1200.50 1200.50 True
"""

import csv
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal
from itertools import pairwise

from ..words import fold
from . import statement_words as words
from .amounts import ZERO, find_amounts
from .dates import find_dates
from .document import Document
from .page import Page
from .statement_table import MONEY, Cell, Row, cells_of_page, cells_of_text, rows_of
from .statement_words import Role

MAX_ROWS = 20_000
_TITLE_CHARACTERS = 1500
_BESIDE_AMOUNT = re.compile(r"(?:[\s()$€£+\-−–,.]|[A-Z]{3}|Ft|Kč|[CD]R|[SH])*", re.IGNORECASE)
_KIND = re.compile(rf"(?:{words.CREDIT_NOTE.pattern}|{words.INVOICE.pattern})\b(?: ?(?:no|nr|n[°º]|c)\b)?[ .:#]*")


class TooManyRows(ValueError):
    """The statement has more than `MAX_ROWS`."""


@dataclass
class Item:
    """Amounts are positive where we owe them. Either may be missing."""

    number: str
    day: date | None
    amount: Decimal | None
    open: Decimal | None = None
    is_payment: bool = False

    @property
    def value(self) -> Decimal:
        return (self.open if self.amount is None else self.amount) or ZERO


@dataclass
class Statement:
    items: list[Item] = field(default_factory=list)
    # The day on which its balance stands.
    day: date | None = None
    opening: Decimal | None = None
    balance: Decimal | None = None
    # It lists all that happened in a period, and not just what is open.
    is_ledger: bool = False
    # A date, as printed, that may have its day or its month first. No such date is used.
    ambiguous_date: str | None = None
    # The first invoice number with an amount or a date that can't be read, and that value.
    unread: str | None = None

    @property
    def total(self) -> Decimal:
        owed = (item.value if item.open is None else item.open for item in self.items)
        return sum(owed, self.opening or ZERO)

    @property
    def adds_up(self) -> bool:
        return self.balance in (None, self.total)


def read_pages(pages: Sequence[Page]) -> Statement:
    return _read([cells for page in pages for cells in cells_of_page(page)], is_printed=True)


def read_table(text: str) -> Statement:
    """Read a CSV file or a spreadsheet's text, with the separator that gives most."""
    readings = [Statement()]
    for separator in (one for one in "\t;,|" if one in text):
        with suppress(csv.Error):
            readings.append(_read(cells_of_text(text, separator), is_printed=False))
    return max(readings, key=lambda statement: len(statement.items))


def is_statement(document: Document) -> bool:
    """Whether it has a statement's title and table, and no invoice with them. Quick for an invoice."""
    cells = re.split(r"[\t\n]", fold(document.printed_text[:_TITLE_CHARACTERS]))
    if document.einvoices or not any(map(words.TITLE.match, cells)):
        return False
    rows = rows_of([cells for page in document.pages for cells in cells_of_page(page)][:MAX_ROWS])
    reader = _Reader(rows, is_printed=True)
    items = [None if row.is_heading else reader.item(row) for row in rows]
    others = (row for row, item in zip(rows, items, strict=True) if not item and not row.is_heading)
    has_invoice = any(words.INVOICE_TITLE.fullmatch(fold(cell.text)) for row in others for cell in row.cells)
    has_numbers = any(
        item and row.values.keys() & {"number", "reference"} for row, item in zip(rows, items, strict=True)
    )
    return has_numbers and not has_invoice


def _read(lines: list[list[Cell]], is_printed: bool) -> Statement:
    if len(lines) > MAX_ROWS:
        raise TooManyRows
    rows = rows_of(lines)
    reader, statement = _Reader(rows, is_printed), Statement()
    balances: list[Decimal | None] = []
    totals: list[Decimal] = []
    for row in (row for row in rows if not row.is_heading):
        text = fold(row.text)
        statement.unread = statement.unread or reader.unread_in(row)
        if words.OPENING.search(text) and not statement.items and (amounts := reader.amounts_in(row)):
            statement.opening = amounts[-1]
        elif item := reader.item(row):
            statement.items.append(item)
            balances.append(reader.amount(row.values.get("balance")))
        elif words.TOTAL.search(text):
            totals += reader.amounts_in(row)[-1:]
    is_running = _is_running(statement, balances)
    if not is_running:
        pairs = zip(statement.items, balances, strict=True)
        statement.items = [replace(item, open=balance) if item.open is None else item for item, balance in pairs]
    has_payments = any(item.is_payment for item in statement.items)
    lists_open = any(item.open is not None for item in statement.items)
    statement.is_ledger = not lists_open and (has_payments or statement.opening is not None)
    totals = totals or [balance for balance in balances[-1:] if is_running and balance is not None]
    # Subtotals and sums by age stand beside the balance.
    statement.balance = statement.total if statement.total in totals else next(reversed(totals), None)
    statement.day, statement.ambiguous_date = reader.closing_day(), reader.ambiguous_date
    return statement


def _is_running(statement: Statement, balances: list[Decimal | None]) -> bool:
    """Whether the column `Balance` adds up the rows, rather than give what is left of each."""
    steps = zip(pairwise([statement.opening, *balances]), statement.items, strict=True)
    holds = [
        after - before == item.amount for (before, after), item in steps if before is not None and after is not None
    ]
    return 2 * sum(holds) > len(holds)


class _Reader:
    """Reads dates and amounts as the whole document writes them."""

    def __init__(self, rows: list[Row], is_printed: bool) -> None:
        self.rows, self.is_printed = rows, is_printed
        self.ambiguous_date: str | None = None
        readings = [day.readings.keys() for row in rows for day in find_dates(row.text) if "plain" not in day.readings]
        self.orders = [order for order in ("dmy", "mdy") if all(order in one for one in readings)] or ["ymd"]
        money = (row.values.get(role, "") for row in rows for role in MONEY)
        self.marks = {amount.mark for text in money for amount in find_amounts(text)} - {None}

    def item(self, row: Row) -> Item | None:
        values = row.values
        amount, debit, credit, left, balance = (self.amount(values.get(role)) for role in MONEY)
        number, wording = _number_in(values), fold(f"{values.get('text', '')}\t{values.get('number', '')}")
        is_dated = bool(find_dates(values.get("date", "")))
        if amount is None and (debit or credit):
            amount = debit or -abs(credit or ZERO)
        is_sum = not number and words.TOTAL.search(fold(row.text)) or words.OPENING.search(wording)
        if (
            is_sum
            or (amount, left, balance) == (None, None, None)
            or not (is_dated or number and self._is_undated(row))
        ):
            return None
        if amount and credit and amount > 0 and left is None and balance is None:
            left = amount - abs(credit)
        is_payment = bool(words.PAYMENT.search(wording) and (amount or 0) < 0 or words.PAYMENT.match(wording.strip()))
        is_payment = is_payment and not debit and not words.CREDIT_NOTE.search(wording)
        if is_payment or words.CREDIT_NOTE.search(wording):
            amount, left = amount and -abs(amount), left and -abs(left)
        return Item(number, self.day(values.get("date", "")), amount, left, is_payment)

    def unread_in(self, row: Row) -> str | None:
        number, day = _number_in(row.values), row.values.get("date", "")
        is_dated = bool(find_dates(day))
        if not number or not (is_dated or self._is_undated(row)):
            return None
        money = (text for role, text in row.values.items() if role in ("amount", "debit", "open"))
        unread = [text for text in money if self.amount(text) is None] + [day] * (not is_dated)
        # A dash stands for nothing.
        return next((f"{number}: {text}" for text in unread if any(map(str.isalnum, text))), None)

    def _is_undated(self, row: Row) -> bool:
        """Whether it is an item although it has no date. On a page, that would let in the footer."""
        return not self.is_printed and not words.TOTAL.search(fold(row.text))

    def amount(self, text: str | None) -> Decimal | None:
        found = find_amounts(text or "")
        if not text or len(found) != 1:
            return None
        (one,) = found
        before, after = text[: one.start], text[one.end :]
        if not _BESIDE_AMOUNT.fullmatch(before + after):
            return None
        is_fraction = one.fraction and len(self.marks) == 1 and str(*self.marks) in text[one.start : one.end]
        value = one.fraction if is_fraction and one.fraction else one.value
        # German ledgers mark a credit with the H of `Haben`.
        return -abs(value) if after.strip() == "H" else value

    def amounts_in(self, row: Row) -> list[Decimal]:
        texts = (cell.text.rpartition(":")[2].strip() for cell in row.cells if not find_dates(cell.text))
        return [amount for amount in map(self.amount, texts) if amount is not None]

    def day(self, text: str) -> date | None:
        for printed in find_dates(text)[-1:]:
            orders = self.orders[:1] if printed.separator == "." else self.orders
            days = {printed.readings[order] for order in ("plain", *orders) if order in printed.readings}
            if len(days) == 1:
                return days.pop()
            self.ambiguous_date = self.ambiguous_date or text[printed.start : printed.end]
        return None

    def closing_day(self) -> date | None:
        """The date after `as of`, or else in the title, or else after `Date` above the table."""
        outside = [row for row in self.rows if not row.is_heading and not self.item(row)]
        above = [row for row in outside if not row.values]
        for label, rows in ((words.AS_OF, outside), (words.TITLE, above), (words.DATED, above)):
            for row in rows:
                text = fold(row.text)
                found = None if words.OPENING.search(text) else label.search(text)
                dates = find_dates(after := row.text[found.end() :]) if found else []
                if dates and (day := self.day(after if label is words.TITLE else after[: dates[0].end])):
                    return day
        return None


def _number_in(values: dict[Role, str]) -> str:
    for role in ("number", "reference"):
        text = values.get(role, "")
        if any(map(str.isdigit, text)) and not words.TOTAL.match(fold(text)):
            kind = _KIND.match(fold(text))
            return text[kind.end() if kind else 0 :]
    text = values.get("text", "")
    kind = _KIND.search(fold(text))
    code = re.match(r"\S*\d\S*", text[kind.end() :]) if kind else None
    return code[0].rstrip(",.;") if code else ""

"""Finds the table of transactions in a file, under whatever stands above it."""

import csv
import io
from collections import Counter
from datetime import date
from itertools import islice
from typing import Any

from ..invoice.dates import find_dates
from ..message import _lt
from .cells import COMPACT_DATE, WRITTEN_AMOUNT
from .errors import StatementError
from .headings import known_heading

Rows = list[list[Any]]

MAX_ROWS, MAX_COLUMNS, MAX_TITLE_ROWS = 10_000, 200, 60
SEPARATORS = ";\t,|"


def csv_rows(text: str, separator: str = "", quote: str = '"') -> Rows:
    def rows(delimiter: str, is_strict: bool) -> Any:
        lines = io.StringIO(text, newline="")
        return csv.reader(lines, delimiter=delimiter, quotechar=quote, skipinitialspace=True, strict=is_strict)

    def fit(delimiter: str) -> tuple[int, int]:
        """Decimal commas split rows evenly too, but never into headings."""
        start = list(islice(rows(delimiter, False), 2 * MAX_TITLE_ROWS))
        widths = Counter(len(row) for row in start if len(row) > 1)
        headings = max(map(_count_headings, start), default=0)
        return headings if headings > 1 else 0, max(widths.values(), default=0)

    try:
        filled = (row for row in rows(separator or max(SEPARATORS, key=fit), True) if any(map(str.strip, row)))
        return list(islice(filled, MAX_ROWS + MAX_TITLE_ROWS + 2))
    except (csv.Error, TypeError) as error:
        cause = _lt("This is not a well-formed CSV file (%(cause)s). Check its quotation marks.", cause=str(error))
        raise StatementError(cause) from error


def table_in(rows: Rows) -> Rows:
    """The headings and then the rows under them, all of one width. Columns without a heading are numbered."""
    rows = [_trimmed(row) for row in rows]
    rows = [row for row in rows if row]
    start, has_headings = _start(rows[:MAX_TITLE_ROWS])
    headings, body = (rows[start], rows[start + 1 :]) if has_headings else ([], rows[start:])
    body = [row for row in body if row != headings]
    width = len(headings) or max(map(len, body))
    if not body:
        raise StatementError(_lt("The file has headings, but no transaction."))
    if len(body) > MAX_ROWS or width > MAX_COLUMNS:
        limits = {"rows": MAX_ROWS, "columns": MAX_COLUMNS}
        raise StatementError(_lt("A statement can have %(rows)s rows and %(columns)s columns. Split it.", **limits))
    if longer := next((row for row in body if len(row) > width), None):
        raise StatementError(
            _lt(
                "The row “%(row)s” has more cells than there are headings. A text or an amount with the separator in "
                "it needs quotation marks.",
                row=quoted(longer),
            )
        )
    headings, *body = (row + [""] * (width - len(row)) for row in (headings, *body))
    return [[str(heading or f"#{number}") for number, heading in enumerate(headings, 1)], *body]


def quoted(row: list[Any]) -> str:
    """A row is named by its cells, since empty rows are gone and its number would mislead."""
    return " | ".join(str(cell) for cell in row if cell)[:120]


def _trimmed(row: list[Any]) -> list[Any]:
    cells = [" ".join(cell.replace("\0", "").split()) if isinstance(cell, str) else cell for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _start(rows: Rows) -> tuple[int, bool]:
    """Where the table begins, and whether with headings."""
    counts = [0 if _is_transaction(row) else _count_headings(row) for row in rows]
    if max(counts, default=0) > 1:
        return counts.index(max(counts)), True
    sizes = [sum(map(bool, row)) for row in rows]
    for place, row in enumerate(rows):
        if 2 * sizes[place] >= max(sizes) and any(map(_is_transaction, rows[place : place + 2])):
            return place, not any(_is_date(cell) or _is_amount(cell) for cell in row)
    raise StatementError(_lt("No table with a date and an amount in each row was found in this file."))


def _count_headings(row: list[Any]) -> int:
    return len({found[0] for cell in row[:MAX_COLUMNS] if (found := known_heading(cell))})


def _is_transaction(row: list[Any]) -> bool:
    return any(map(_is_date, row[:MAX_COLUMNS])) and any(map(_is_amount, row[:MAX_COLUMNS]))


def _is_date(cell: Any) -> bool:
    return isinstance(cell, date) or bool(COMPACT_DATE.fullmatch(cell) or find_dates(cell[:60]))


def _is_amount(cell: Any) -> bool:
    return isinstance(cell, str) and bool(WRITTEN_AMOUNT.fullmatch(cell)) and not _is_date(cell)

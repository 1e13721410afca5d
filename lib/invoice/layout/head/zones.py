"""Where on a page its head ends and its amounts begin."""

import math
import re
from itertools import islice
from statistics import median

from ..text.sheet import Cell, Row

TIME = re.compile(r"\b\d\d?:\d\d\b")
# With cents, or in forints.
_AMOUNT_AT_END = re.compile(r"\d[.,]\d\d\D{0,4}$|\d ?(?:Ft|HUF)$|^-?[1-9]\d{0,2}(?:[ .]\d{3}){1,2}$")


class Sheet:
    """One page's rows, of which there is at least one."""

    def __init__(self, rows: list[Row]) -> None:
        self.rows = rows
        # Whether the invoice begins on it.
        self.is_first = False
        self.cells = [cell for row in rows for cell in row.cells]
        self.usual_size = median(row.size for row in rows)
        self.items_start = next((row.index for row in rows if heads_items(row)), math.inf)
        self.head_end = min(self.items_start, end_of_head(rows))
        # As narrow as a till's roll.
        self.is_narrow = len(rows) > 12 and _width(rows) < 32 * self.usual_size

    def is_in_head(self, cell: Cell) -> bool:
        return cell.row.index < self.head_end

    def is_in_item(self, cell: Cell) -> bool:
        return cell.row.index > self.items_start and (ends_in_amount(cell.row) or _follows_item(cell.row))

    def is_large(self, cell: Cell) -> bool:
        """OCR only estimates the type size."""
        return cell.size > (1.25 if cell.row.from_ocr else 1.15) * self.usual_size

    def rank_of(self, cell: Cell) -> int:
        """The cell's row on this page, from 0."""
        return cell.row.index - self.rows[0].index


def end_of_head(rows: list[Row], amounts: int = 3) -> float:
    """The index of the row by which so many rows have ended in an amount."""
    indexes = (row.index for row in rows if ends_in_amount(row))
    return next(islice(indexes, amounts - 1, None), math.inf)


def heads_items(row: Row) -> bool:
    has = row.meaning.has
    is_table = has("description", "quantity") and has("amount", "price", "total", "net")
    return is_table and len(row.cells) > 1 and row.ends_in_words and not any(cell.dates for cell in row.cells)


def ends_in_amount(row: Row) -> bool:
    return bool(_AMOUNT_AT_END.search(row.cells[-1].text)) and not row.cells[-1].dates


def _width(rows: list[Row]) -> float:
    """Without the odd mark beside the paper."""
    lefts, rights = sorted(row.cells[0].left for row in rows), sorted(row.cells[-1].right for row in rows)
    return rights[-2] - lefts[1]


def _follows_item(row: Row) -> bool:
    """An item's text may go on in the next row."""
    is_after = row.previous and (ends_in_amount(row.previous) or heads_items(row.previous))
    return bool(is_after and row.next and ends_in_amount(row.next))

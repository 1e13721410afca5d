"""Finds the table in a statement of account, and gives each row's values by the role of their column."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..words import fold
from .dates import find_dates
from .page import Page, word_rows
from .statement_words import HEADINGS, Role

MONEY: tuple[Role, ...] = ("amount", "debit", "credit", "open", "balance")
# A wider gap than this, in heights of the type, parts two cells.
_CELL_GAP = 0.62
_MAX_COLUMNS, _MAX_CELL, _MAX_HEADING = 60, 300, 50


class Cell(NamedTuple):
    text: str
    left: float
    right: float


class Column(NamedTuple):
    role: Role
    left: float
    right: float


class Row(NamedTuple):
    cells: list[Cell]
    is_heading: bool = False
    # Of each column under the last heading, what this row has there. Empty above the table.
    values: dict[Role, str] = {}

    @property
    def text(self) -> str:
        return "\t".join(cell.text for cell in self.cells)


def cells_of_page(page: Page) -> Iterator[list[Cell]]:
    for words in word_rows(page):
        cells: list[Cell] = []
        for word in words:
            if cells and word.left - cells[-1].right < _CELL_GAP * (word.bottom - word.top):
                cells[-1] = Cell(f"{cells[-1].text} {word.text}", cells[-1].left, word.right)
            else:
                cells.append(Cell(word.text, word.left, word.right))
        yield [part for cell in cells[:_MAX_COLUMNS] for part in _dates_apart(cell)]


def cells_of_text(text: str, separator: str) -> list[list[Cell]]:
    """Raises `csv.Error`."""
    return [
        [
            Cell(" ".join(value[:_MAX_CELL].split()), 10 * place, 10 * place + 9)
            for place, value in enumerate(values[:_MAX_COLUMNS])
            if value.strip()
        ]
        for values in csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        if any(value.strip() for value in values)
    ]


def rows_of(lines: Sequence[list[Cell]]) -> list[Row]:
    """A heading holds until the next one, also on later pages. It may take two lines."""
    rows: list[Row] = []
    columns: list[Column] = []
    for cells, below in pairwise([*lines, []]):
        if rows and rows[-1].cells is cells:
            continue
        if _may_head(cells) and _may_head(below) and (stacked := _columns(_stacked(cells, below))):
            columns = stacked
            rows += [Row(cells, True), Row(below, True)]
        elif _may_head(cells) and (own := _columns(cells)):
            columns = own
            rows.append(Row(cells, True))
        else:
            rows.append(Row(cells, values=_values(cells, columns)))
    return rows


def _dates_apart(cell: Cell) -> Iterator[Cell]:
    """Columns of dates are often narrow, and run into their neighbours."""
    text, width = cell.text[:_MAX_CELL], (cell.right - cell.left) / max(len(cell.text), 1)
    edges = [edge for day in find_dates(text) for edge in (day.start, day.end + text.startswith(".", day.end))]
    for start, end in pairwise([0, *edges, len(text)]):
        if part := text[start:end].strip():
            yield Cell(part, cell.left + start * width, cell.left + end * width)


def _may_head(cells: list[Cell]) -> bool:
    return len(cells) > 1 and not any(re.search(r"\d{3}|\d[.,]\d", cell.text) for cell in cells)


def _stacked(upper: list[Cell], lower: list[Cell]) -> list[Cell]:
    """Return the two lines as one, or nothing if the upper is no part of a heading."""
    if any(cell.text.endswith(":") for cell in upper) or _role(upper[0].text) == "other":
        return []
    cells = list(upper)
    for cell in lower:
        over = [at for at, other in enumerate(upper) if _overlap(cell, other) > 0]
        if len(over) == 1:
            top = cells[over[0]]
            cells[over[0]] = Cell(f"{top.text} {cell.text}", min(top.left, cell.left), max(top.right, cell.right))
        else:
            cells.append(cell)
    return cells


def _columns(cells: list[Cell]) -> list[Column]:
    """Empty unless the cells head a list of documents and their amounts. A role goes to its first column."""
    columns: list[Column] = []
    for cell in sorted(cells, key=lambda cell: cell.left):
        role = _role(cell.text)
        is_taken = role != "text" and any(column.role == role for column in columns)
        columns.append(Column("other" if is_taken else role, cell.left, cell.right))
    roles = {column.role for column in columns}
    names_documents = roles & {"number", "reference"} or roles >= {"text", "date"}
    return columns if names_documents and roles.intersection(MONEY) else []


def _role(heading: str) -> Role:
    text = fold(heading).replace("_", " ").strip(" :.")
    found = (role for role, words in HEADINGS if words.search(text))
    return next(found, "other") if len(text) <= _MAX_HEADING else "other"


def _values(cells: list[Cell], columns: list[Column]) -> dict[Role, str]:
    values: dict[Role, str] = {}
    for cell in cells if columns else ():
        column = max(columns, key=lambda column, cell=cell: _overlap(cell, column))  # type: ignore[misc]
        values[column.role] = f"{values.get(column.role, '')} {cell.text}".strip()
    return values


def _overlap(cell: Cell, other: Cell | Column) -> float:
    """Negative for the gap between them."""
    return min(cell.right, other.right) - max(cell.left, other.left)

"""Writes a table as a spreadsheet file, in which text stays text: no cell becomes a formula or a link."""

import csv
import io
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from typing import Any

import xlsxwriter

Row = Sequence[Any]

MAX_CELL_CHARACTERS = 32_767
_CUT = "… [cut]"
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def as_csv(headings: Row, rows: Iterable[Row]) -> bytes:
    r"""With a byte order mark, without which Excel misreads accents.

    >>> as_csv(["Name", "Total"], [["=1+1", -5.5]]).decode("utf-8-sig")
    "Name,Total\r\n'=1+1,-5.5\r\n"
    """
    text = io.StringIO()
    csv.writer(text).writerows(map(_inert, row) for row in (headings, *rows))
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(headings: Row, rows: Iterable[Row]) -> bytes:
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        styles = {
            date: book.add_format({"num_format": "yyyy-mm-dd"}),
            datetime: book.add_format({"num_format": "yyyy-mm-dd hh:mm"}),
        }
        sheet.set_row(0, None, book.add_format({"bold": True}))
        sheet.set_column(0, len(headings) - 1, 22)
        sheet.freeze_panes(1, 0)
        for line, row in enumerate((headings, *rows)):
            for column, cell in enumerate(row):
                if isinstance(cell, str):
                    fitted = (
                        cell if len(cell) <= MAX_CELL_CHARACTERS else cell[: MAX_CELL_CHARACTERS - len(_CUT)] + _CUT
                    )
                    sheet.write_string(line, column, fitted)
                elif cell is not None:
                    sheet.write(line, column, cell, styles.get(type(cell)))
    return file.getvalue()


def _inert(cell: Any) -> Any:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell

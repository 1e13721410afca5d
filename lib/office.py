"""Reads the text of Excel, Word and OpenDocument files. A table gives a line for each row, with tabs between cells."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from datetime import datetime, time
from itertools import chain
from typing import Any, NamedTuple

import openpyxl
from lxml import etree

from .message import _lt

MAX_UNPACKED_BYTES = 30 * 2**20
MAX_CELLS = 2_000_000
MAX_CHARACTERS = 10_000_000
# XLS and DOC files begin so, and so does an XLSX or DOCX file that has a password.
OLD_FORMAT_START = b"\xd0\xcf\x11\xe0"
OLD_FORMAT = _lt("It is in an old Office format, or has a password. Save it as XLSX, DOCX or PDF, without one.")

_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_OFFICE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "table", "text")
)
_PARAGRAPHS = (f"{_WORD}p", f"{_TEXT}p", f"{_TEXT}h")
_ROWS = (f"{_WORD}tr", f"{_TABLE}table-row")
_CELLS = (f"{_WORD}tc", f"{_TABLE}table-cell", f"{_TABLE}covered-table-cell")
_SPACES = (f"{_WORD}tab", f"{_WORD}br", f"{_TEXT}s", f"{_TEXT}tab", f"{_TEXT}line-break")
# Deleted in a tracked change, a field's code, a comment, or the second copy of a text box.
_UNSHOWN = (f"{_WORD}delText", f"{_WORD}instrText", f"{_TEXT}tracked-changes", f"{_OFFICE}annotation", "{*}Fallback")

# Word names its heading styles in the author's language, without accents.
_HEADING_STYLE = re.compile(r"(?:heading|cmsor|berschrift|ttulo|titre|titolo|nadpis|nagwek|kop)\d", re.IGNORECASE)
# Stands for a page break, or the start of a sheet. No text has it, since it is for private use.
_BREAK = "\U000f000c"


class Pages(NamedTuple):
    texts: list[str]
    # The program that saved the file has marked where its pages end. Otherwise only typed page breaks are known.
    are_as_shown: bool = False
    are_sheets: bool = False


class TooLarge(ValueError):
    """The file is past one of the limits."""


def text_of(data: bytes) -> str:
    """Empty if the file is of another kind, or damaged."""
    pages = pages_of(data)
    return "\n".join(filter(None, pages.texts)) if pages else ""


def pages_of(data: bytes) -> Pages | None:
    """A sheet counts as a page. Its name, and a heading, begin with "# "."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            names = archive.namelist()
            if "xl/workbook.xml" in names:
                # Any part may be named as a sheet. Pictures hardly grow when they are unpacked.
                _check_size(sum(max(part.file_size - part.compress_size, 0) for part in archive.infolist()))
                return Pages(_split(_workbook_rows(data))[1:], are_sheets=True)
            name = "word/document.xml" if "word/document.xml" in names else "content.xml"
            _check_size(archive.getinfo(name).file_size)
            root = etree.fromstring(archive.read(name), etree.XMLParser(resolve_entities=False))
    except TooLarge:
        raise
    except (zipfile.BadZipFile, zlib.error, SyntaxError, LookupError, ValueError, TypeError, RuntimeError, OSError):
        return None
    etree.strip_elements(root, *_UNSHOWN, with_tail=False)
    for space in root.iter(*_SPACES):
        space.text = " "
    if root.find(f"{_OFFICE}body/{_OFFICE}spreadsheet") is not None:
        sheets = (chain([[_BREAK]], _document_rows(table)) for table in root.iter(f"{_TABLE}table"))
        return Pages(_split(chain.from_iterable(sheets))[1:], are_sheets=True)
    shown = list(root.iter(f"{_WORD}lastRenderedPageBreak"))
    typed = (one for one in root.iter(f"{_WORD}br") if one.get(f"{_WORD}type") == "page")
    for mark in shown or typed:
        mark.text = _BREAK
    return Pages(_split(_document_rows(root)), are_as_shown=bool(shown))


def _check_size(unpacked_bytes: int) -> None:
    if unpacked_bytes > MAX_UNPACKED_BYTES:
        raise TooLarge


def _split(rows: Iterable[list[str]]) -> list[str]:
    return [page.strip(" \n") for page in _joined(map(_with_breaks_first, rows)).split(_BREAK)]


def _with_breaks_first(row: list[str]) -> list[str]:
    """Word marks a page break in each cell of a table's row, and after a heading's "# "."""
    if (len(row) < 2 and not "".join(row).startswith("# ")) or _BREAK not in "".join(row):
        return row
    first, *rest = (cell.replace(_BREAK, "") for cell in row)
    return [_BREAK * max(cell.count(_BREAK) for cell in row) + first, *rest]


def _joined(rows: Iterable[list[str]]) -> str:
    lines, cells, characters = [], 0, 0
    for row in rows:
        cells, characters = cells + len(row) + 1, characters + sum(map(len, row))
        if cells > MAX_CELLS or characters > MAX_CHARACTERS:
            raise TooLarge
        lines.append("\t".join(" ".join(cell.split()) for cell in row).rstrip())
    return "\n".join(filter(None, lines))


def _workbook_rows(data: bytes) -> Iterator[list[str]]:
    """A formula gives the value that was saved with it."""
    for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False).worksheets:
        # Some programs state a wrong size.
        sheet.reset_dimensions()
        yield [f"{_BREAK}# {sheet.title}"]
        yield from (list(map(_cell_text, row)) for row in sheet.iter_rows(values_only=True))


def _cell_text(value: Any) -> str:
    if isinstance(value, datetime) and value.time() == time.min:
        return str(value.date())
    return "" if value is None else f"{value:.15g}" if isinstance(value, float) else str(value)


def _document_rows(element: Any) -> Iterator[list[str]]:
    if element.tag in _PARAGRAPHS:
        yield [("# " if _is_heading(element) else "") + "".join(element.itertext())]
    elif element.tag in _ROWS:
        row = _row(element)
        # A sheet ends in one empty row that is repeated a million times.
        yield from (row for _copy in range(_repeats(element, "rows") if row else 0))
    else:
        if element.tag == f"{_TABLE}table":
            yield [f"# {element.get(f'{_TABLE}name', '')}"]
        for child in element:
            yield from _document_rows(child)


def _is_heading(paragraph: Any) -> bool:
    style = paragraph.find(f"{_WORD}pPr/{_WORD}pStyle")
    return (
        bool(_HEADING_STYLE.match(style.get(f"{_WORD}val", ""))) if style is not None else paragraph.tag == f"{_TEXT}h"
    )


def _row(row: Any) -> list[str]:
    texts: list[str] = []
    skipped = 0
    for cell in _outermost(row, _CELLS):
        # The value itself, since what a cell shows is rounded and follows the author's language.
        value = cell.get(f"{_OFFICE}value") or cell.get(f"{_OFFICE}date-value")
        text = value or " ".join("".join(paragraph.itertext()) for paragraph in _outermost(cell, _PARAGRAPHS))
        copies = _repeats(cell, "columns")
        if not text:
            skipped += copies
        elif len(texts) + skipped + copies > MAX_CELLS:
            raise TooLarge
        else:
            texts += [""] * skipped + [text] * copies
            skipped = 0
    return texts


def _outermost(element: Any, tags: tuple[str, ...]) -> Iterator[Any]:
    """At any depth: in a Word form, a cell stands inside its content control."""
    for child in element:
        yield from [child] if child.tag in tags else _outermost(child, tags)


def _repeats(element: Any, what: str) -> int:
    count = element.get(f"{_TABLE}number-{what}-repeated", "1")[:12]
    return int(count) if count.isdecimal() else 1

"""Gives the text of a file, page by page. Its content decides its type, not its name."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from .. import office
from ..decoding import decoded
from ..invoice.bundle import File, kind_of
from ..invoice.limits import MAX_BYTES, MAX_MEGABYTES, MAX_PAGES, MAX_SECONDS, TRANSIENT_PROBLEMS
from ..invoice.page import Page
from ..invoice.worker.pool import extract
from ..invoice.worker.wire import Contents, Job
from ..message import _lt
from ..storable import storable

MAX_CHARACTERS = 2_000_000

_UNKNOWN = _lt("It is damaged, or of a kind that is not read. Use PDF, DOCX, XLSX, ODT, ODS, text or Markdown.")
_TOO_LONG = _lt("It holds too much text. Split it into parts.")
_PROBLEMS = {
    "password_protected": _lt("It is protected by a password. Save a copy without one."),
    "too_many_pages": _lt("It has more than %(limit)s pages. Split it into parts.", limit=MAX_PAGES),
    "too_much_text": _TOO_LONG,
    "image_too_large": _lt("The picture is too large. Save it as a PDF."),
    **dict.fromkeys(TRANSIENT_PROBLEMS, _lt("The server could not read it just now. Try again, or save it as a PDF.")),
}


class UnreadableFile(ValueError):
    """Its message says why, and what to do."""


@dataclass(frozen=True)
class FileText:
    pages: Sequence[str]
    # Whether these are the pages that a reader sees, so that their numbers can be cited.
    has_pages: bool
    are_sheets: bool = False
    # The numbers of the pages that are pictures, for `scanned_text`.
    scans: Sequence[int] = ()


def text_of(data: bytes, country: str | None = None) -> FileText:
    """Without OCR. The country decides the encoding of a text that is not Unicode."""
    if len(data) > MAX_BYTES:
        raise UnreadableFile(_lt("It is larger than %(limit)s MB.", limit=MAX_MEGABYTES))
    if data.startswith(office.OLD_FORMAT_START):
        raise UnreadableFile(office.OLD_FORMAT)
    if kind_of(File("", data)):
        found = _printed(data)
    else:
        found = _office(data) if data.startswith(b"PK\x03\x04") else _plain(decoded(data, country))
    if sum(map(len, found.pages)) > MAX_CHARACTERS:
        raise UnreadableFile(_TOO_LONG)
    if not found.scans and not any(map(str.strip, found.pages)):
        raise UnreadableFile(_lt("It holds no text."))
    return found


def scanned_text(data: bytes, number: int) -> str | None:
    """Recognise one page, which takes seconds. None if that fails."""
    contents = _ask(data, "ocr", [number - 1])
    return None if contents.problem else _in_reading_order(contents.pages[0])


def _ask(data: bytes, action: str, pages: Sequence[int] = ()) -> Contents:
    job = Job._make((action, kind_of(File("", data)), pages, ()))
    return extract(job, data, time.monotonic() + MAX_SECONDS)


def _printed(data: bytes) -> FileText:
    contents = _ask(data, "open")
    if contents.problem:
        raise UnreadableFile(_PROBLEMS.get(contents.problem.code, _UNKNOWN))
    scans = [index + 1 for index, need in contents.needs if need == "scan"]
    return FileText(list(map(_in_reading_order, contents.pages)), has_pages=True, scans=scans)


def _in_reading_order(page: Page) -> str:
    """As the file has its words. Sorting them by height would mix two columns of prose."""
    parts = [word.text for word in page.words[:1]]
    for before, word in pairwise(page.words):
        is_same_line = before.top < (word.top + word.bottom) / 2 < before.bottom
        parts += [" " if is_same_line else "\n", word.text]
    return storable("".join(parts))


def _office(data: bytes) -> FileText:
    try:
        pages = office.pages_of(data)
    except office.TooLarge:
        raise UnreadableFile(_TOO_LONG) from None
    if not pages:
        raise UnreadableFile(_UNKNOWN)
    return FileText(list(map(storable, pages.texts)), pages.are_as_shown, pages.are_sheets)


def _plain(text: str) -> FileText:
    if "\x00" in text or text.startswith("{\\rtf"):
        raise UnreadableFile(_UNKNOWN)
    return FileText(storable(text).split("\f"), has_pages="\f" in text)

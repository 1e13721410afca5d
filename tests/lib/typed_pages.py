"""Pages typed as text. Two spaces part two cells, a line that opens with `^` is set large, and `~~~` starts a page."""

import re
from decimal import Decimal
from textwrap import dedent

from ...lib.invoice.checks import check
from ...lib.invoice.layout import read_pages
from ...lib.invoice.page import Page, Word
from ...lib.invoice.values import Hints

PITCH, SIZE, LEADING = 4.8, 9, 12


def pages_of(text, from_ocr=False):
    pages = []
    for sheet in dedent(text).split("~~~"):
        words = []
        for number, line in enumerate(sheet.splitlines()):
            size = 1.5 * SIZE if line.lstrip().startswith("^") else SIZE
            bottom = 40 + number * LEADING
            for word in re.finditer(r"\S+", line.replace("^", " ")):
                left, right = (30 + PITCH * edge for edge in word.span())
                words.append(Word(word[0], left, bottom - size, right, bottom))
        pages.append(Page(595, 842, words, from_ocr))
    return pages


def read(text, from_ocr=False, **hints):
    return check(read_pages(pages_of(text, from_ocr), Hints(**hints)))


def problems(text, **hints):
    return [problem.code for problem in read(text, **hints).problems]


def booked(text, **hints):
    reading = read(text, **hints)
    assert reading.problems == []
    return reading.invoice


def is_unsure(reading, *fields):
    return bool(reading.problems) or set(fields) <= {doubt.field for doubt in reading.doubts}


def summary(text, **hints):
    """`kind number date currency tax total lines`, then each doubted field with a `?`. Or else the problems."""
    reading = read(text, **hints)
    if reading.problems:
        return " ".join(problem.code for problem in reading.problems)
    invoice = reading.invoice
    amounts = (f"{Decimal(amount):.2f}" for amount in (invoice.tax, invoice.total))
    values = (invoice.kind, invoice.number, invoice.issue_date, invoice.currency, *amounts, len(invoice.lines))
    return " ".join([*map(str, values), *sorted({f"{doubt.field}?" for doubt in reading.doubts})])

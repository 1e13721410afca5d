"""From the words on a document's pages to an invoice."""

from collections.abc import Sequence

from ..page import Page
from ..values import Hints, Invoice, Kind, Reading
from .head.document import document_of
from .head.fields import read_head
from .money.money import read_amounts
from .tables.figures import amount_rows_of
from .tables.table import find_tables


def classify(pages: Sequence[Page]) -> Kind:
    """What the pages call themselves. A credit note that says so only by its sign counts as an invoice."""
    return document_of(pages).kind


def read_pages(pages: Sequence[Page], hints: Hints) -> Reading:
    """What the pages say, with positive amounts. A refund is a credit note."""
    document = document_of(pages, hints)
    invoice = Invoice("ocr" if document.from_ocr else "text", document.kind)
    reading = Reading(invoice)
    if head := read_head(reading, invoice, document, hints):
        entries = amount_rows_of(document.rows, document.from_ocr)
        tables = find_tables(entries)
        read_amounts(reading, document, entries, tables, head.country, hints, head.cites_advance)
    return reading

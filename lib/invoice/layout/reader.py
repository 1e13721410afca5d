"""From the words on a document's pages to an invoice."""

from collections.abc import Sequence

from ..page import Page
from ..values import Hints, Invoice, Reading
from .head.document import Document, document_of
from .head.fields import read_head
from .money.money import Lessons, read_amounts
from .proof.page_amounts import PageAmounts
from .tables.figures import amount_rows_of
from .tables.table import find_tables


def read_pages(pages: Sequence[Page], hints: Hints) -> Reading:
    """What the pages say, with positive amounts. A refund is a credit note."""
    return read_document(document_of(pages, hints), hints)


def read_document(document: Document, hints: Hints, lessons: Lessons | None = None) -> Reading:
    invoice = Invoice("ocr" if document.from_ocr else "text", document.kind)
    reading = Reading(invoice)
    if head := read_head(reading, invoice, document, hints):
        entries = amount_rows_of(document.rows, document.from_ocr)
        page = PageAmounts(document, entries, find_tables(entries), hints, head.cites_advance)
        read_amounts(reading, page, head.country, lessons or Lessons())
    return reading

"""From the words on a document's pages to an invoice."""

from collections.abc import Sequence

from ..page import Page
from ..values import Hints, Invoice, Kind, Reading
from .head.document import Document, document_of
from .head.fields import read_head
from .learned.recall import Recall, recall_for
from .money.money import read_amounts
from .proof.page_amounts import PageAmounts
from .tables.figures import amount_rows_of
from .tables.table import find_tables


def classify(pages: Sequence[Page]) -> Kind:
    """What the pages call themselves. A credit note that says so only by its sign counts as an invoice."""
    return document_of(pages).kind


def read_pages(pages: Sequence[Page], hints: Hints) -> Reading:
    """What the pages say, with positive amounts. A refund is a credit note."""
    document = document_of(pages, hints)
    if not (recall := recall_for(document, hints)):
        return read_document(document, hints)
    recall.settle_kind()
    reading = read_document(document, recall.hints(), recall)
    recall.add_doubts(reading)
    return reading


def read_document(document: Document, hints: Hints, recall: Recall | None = None) -> Reading:
    invoice = Invoice("ocr" if document.from_ocr else "text", document.kind)
    reading = Reading(invoice)
    if head := read_head(reading, invoice, document, hints):
        entries = amount_rows_of(document.rows, document.from_ocr)
        page = PageAmounts(document, entries, find_tables(entries), hints, head.cites_advance)
        read_amounts(reading, page, head.country, recall)
    return reading

"""Whether a document charges its total or refunds it."""

import re
from decimal import Decimal

from ...values import Invoice
from ..head.document import Document
from ..head.zones import end_of_head
from ..tables.figures import Entry, Figure
from ..text.words import CORRECTIONS, meaning_of

_LOOSE_DASH = re.compile(r"[-–] \D{0,5}\d")


def settle_sign(invoice: Invoice, total: Decimal, document: Document, entries: list[Entry]) -> bool:
    """Make a refund a credit note. False where it may be a refund or a charge."""
    if invoice.kind != "invoice":
        # German calls a self-billed invoice a credit note too.
        return total < 0 or not any(row.meaning.has("self_billing") for row in document.rows)
    figures = [figure for entry in entries for figure in entry.figures]
    if total < 0:
        invoice.kind = "credit_note"
        is_expected = any(row.meaning.has(*CORRECTIONS, "refund") for row in document.rows)
        sums = (invoice.total, invoice.net, invoice.tax, -1)
        signed = [figure for figure in figures if figure.value < 0 and figure.value in sums]
        # Under a positive total, the same amount with a minus may be what settled it.
        is_settled = any(figure.value == -total and figure.plays("total", "gross") for figure in figures)
        return (is_expected or not is_settled) and any(_is_minus(figure, is_expected) for figure in signed)
    # Some programs print a refund as a correction with positive amounts, and others a further charge.
    is_correction = bool(document.title and document.title.meaning.has("correction")) or _has_credit_notice(document)
    is_refund = any(figure.label.has("refund") and figure.value == total for figure in figures)
    if is_correction and is_refund:
        invoice.kind = "credit_note"
    return is_correction == is_refund


def _is_minus(figure: Figure, is_expected: bool) -> bool:
    """A dash that stands apart from its amount, or right after a word, may only part the amount from its label."""
    text = figure.cell.text
    follows_word = text[: figure.start].rstrip(" -–")[-1:].isalpha()
    return not _LOOSE_DASH.search(text, max(0, figure.start - 2), figure.end) and (is_expected or not follows_word)


def _has_credit_notice(document: Document) -> bool:
    """`Credit memo - do not pay`, in the head of a form for invoices."""
    end = end_of_head(document.rows, 1)
    cells = (row.cells[0] for row in document.rows if row.index < end and len(row.cells) == 1)
    notices = (
        meaning_of(cell.text.split(" - ")[0]) for cell in cells if cell.meaning.has("credit") and not cell.has_digit
    )
    return any(notice.only("credit") for notice in notices)

"""Share out the documents of one draft among the bills that they are."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePath

from .bundle import Bundle
from .checks import NEVER_BOOKED
from .document import Document
from .layout.head.document import document_of
from .printed import prints_number
from .read import read_bundle
from .same_invoice import is_same_invoice
from .values import Hints, Invoice, Reading

# A file with only one of these problems is an enclosure, such as terms or a delivery note.
_ENCLOSURES = {"not_an_invoice", "statement", "no_text", "empty_container"}


@dataclass
class _Bill:
    invoice: Invoice | None
    documents: list[Document] = field(default_factory=list)


def may_need_splitting(bundle: Bundle, reading: Reading) -> bool:
    return _holds_several(reading) or any(document.is_packed for document in bundle.documents)


def _holds_several(reading: Reading) -> bool:
    return any(problem.code == "several_invoices" for problem in reading.problems)


def bills_in(bundle: Bundle, reading: Reading, hints: Hints) -> list[list[Document]]:
    """Return each bill's documents, or nothing if the files are best left as they are.

    One invoice in a zip or a mail gives one bill, so that its PDF can be seen. A PDF whose invoices can't be told
    apart for sure stays whole.
    """
    documents = bundle.documents
    packed = {document.source for document in documents if document.is_packed}
    # Such a container broke off halfway, so what it holds is not known.
    if any(document.checksum in packed for document in documents):
        return []
    bills = [list(documents)]
    if _holds_several(reading):
        bills = _grouped([part for document in documents for part in _sure_parts(document, hints)], hints)
    return bills if len(bills) > 1 or packed else []


def _sure_parts(document: Document, hints: Hints) -> list[Document]:
    """Each part must have a title and a total of its own, and none may be the others' summary."""
    parts = document.by_invoice
    if len(parts) == 1:
        return parts
    invoices = [read_bundle(Bundle([part]), hints).invoice for part in parts]
    totals = [
        -invoice.total if invoice.kind == "credit_note" else invoice.total
        for invoice in invoices
        if invoice and invoice.total is not None
    ]
    if len(totals) < len(parts) or not all(part.einvoices or document_of(part.pages).title for part in parts):
        return [document]
    # Two equal invoices of different days are no summary and its detail.
    may_be_one = len(parts) > 2 or len({invoice.issue_date for invoice in invoices if invoice}) == 1
    return [document] if may_be_one and sum(totals) in (2 * totals[0], 2 * totals[-1]) else parts


def _grouped(documents: Sequence[Document], hints: Hints) -> list[list[Document]]:
    readings = [read_bundle(Bundle([document]), hints) for document in documents]
    bills: list[_Bill] = []
    homes: dict[int, _Bill] = {}
    # Those with a number come first, so that the rest can find them.
    for index in sorted(range(len(documents)), key=lambda index: not _numbered(readings[index])):
        document, reading = documents[index], readings[index]
        home = _bill_of(document, reading, bills) or _neighbour(document, reading, homes.get(index - 1), bills)
        if not home:
            bills.append(home := _Bill(_numbered(reading)))
        home.documents.append(document)
        homes[index] = home
    ordered: dict[int, list[Document]] = {}
    for index, document in enumerate(documents):
        ordered.setdefault(id(homes[index]), []).append(document)
    return list(ordered.values())


def _numbered(reading: Reading) -> Invoice | None:
    invoice = reading.invoice
    return invoice if invoice and invoice.number and invoice.kind not in NEVER_BOOKED else None


def _bill_of(document: Document, reading: Reading, bills: list[_Bill]) -> _Bill | None:
    """Return the bill that a document is a copy, the e-invoice or an enclosure of."""
    invoice = _numbered(reading)
    for bill in bills:
        if invoice and bill.invoice and is_same_invoice(invoice, bill.invoice):
            return bill
        if not invoice and bill.invoice and prints_number(document.printed_text, bill.invoice.number or ""):
            return bill
    for bill in bills:
        for other in bill.documents:
            # Nothing can be cut out of an XML file.
            if document.enclosed_in == other.checksum and not (other.pages and invoice):
                return bill
            names = [PurePath(one.name.casefold()) for one in (document, other)]
            is_xml_and_page = bool(document.pages) != bool(other.pages) and names[0].suffix != names[1].suffix
            if is_xml_and_page and names[0].stem == names[1].stem and not (invoice and other.page_range):
                return bill
    return None


def _neighbour(document: Document, reading: Reading, before: _Bill | None, bills: list[_Bill]) -> _Bill | None:
    """An enclosure goes with the file before it, and so does a photo of an invoice's further page."""
    if _numbered(reading):
        return None
    if {problem.code for problem in reading.problems} <= _ENCLOSURES:
        return before or next(iter(bills), None)
    is_photo = len(document.pages) == 1 and document.pages[0].from_ocr
    return before if is_photo and before and before.invoice and before.invoice.total is None else None

"""Arithmetic proves the amounts that OCR read. An invoice's number and dates need other witnesses."""

from collections import Counter
from dataclasses import replace

from .dates import find_dates
from .document import Document
from .page import letters_and_digits
from .payment_codes import payment_codes
from .printed import printed_dates, prints_number
from .values import Doubt, DoubtField, Invoice, Reading

_COMPARED: tuple[DoubtField, ...] = ("number", "issue_date", "total", "tax")


def without_misreadings(reading: Reading, invoice: Invoice, document: Document) -> Reading:
    """Doubt the number and the issue date, and drop other dates, if they rest only on words that OCR was unsure of."""
    sure_text, text, codes = document.sure_text, document.printed_text, payment_codes(document.pages)
    # Two printings that were read alike bear each other out.
    counts = Counter(day for printed in find_dates(text) for day in set(printed.readings.values()))
    days = {day for day, count in counts.items() if count > 1}
    days |= printed_dates(sure_text, None)[1] | {code.issue_date for code in codes if code.issue_date}
    doubts = []
    coded = {value for code in codes for value in (code.number, code.reference)}
    if invoice.number and invoice.number not in coded and not prints_number(sure_text, invoice.number):
        doubts.append(Doubt("number"))
    if invoice.issue_date and invoice.issue_date not in days:
        doubts.append(Doubt("issue_date"))
    invoice = replace(
        invoice,
        delivery_date=invoice.delivery_date if invoice.delivery_date in days else None,
        due_date=invoice.due_date if invoice.due_date in days else None,
    )
    return _doubting(replace(reading, invoice=invoice), doubts)


def unless_contradicted(reading: Reading, by_scanner: Reading, scanner_text: str) -> Reading:
    """Where the scanner's text is a sound invoice too, with another number or date, either program may have erred."""
    ours, theirs = reading.invoice, by_scanner.invoice
    if ours is None or theirs is None or by_scanner.problems:
        return reading
    doubts = []
    is_same = letters_and_digits(ours.number or "") == letters_and_digits(theirs.number or "")
    if not is_same and not prints_number(scanner_text, ours.number or ""):
        doubts.append(Doubt("number", theirs.number or ""))
    if ours.issue_date != theirs.issue_date:
        doubts.append(Doubt("issue_date", str(theirs.issue_date)))
    return _doubting(reading, doubts)


def doubting_differences(by_scanner: Reading, reading: Reading) -> Reading:
    """A scanner's own text is often poor. Each of its values that our OCR read otherwise is doubted."""
    doubts = [
        Doubt(field, str(ours))
        for field in _COMPARED
        if (ours := getattr(reading.invoice, field, None)) not in (None, getattr(by_scanner.invoice, field))
    ]
    return _doubting(by_scanner, doubts)


def _doubting(reading: Reading, doubts: list[Doubt]) -> Reading:
    known = {doubt.field for doubt in reading.doubts}
    return replace(reading, doubts=[*reading.doubts, *(doubt for doubt in doubts if doubt.field not in known)])

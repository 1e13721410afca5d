"""Arithmetic proves the amounts that OCR read. An invoice's number and dates have no such witness."""

from dataclasses import replace

from .page import letters_and_digits
from .printed import printed_dates, prints_number
from .values import Invoice, Problem, Reading


def without_misreadings(reading: Reading, invoice: Invoice, sure_text: str) -> Reading:
    """Drop the number and the dates that rest on words which OCR doubted."""
    _certain, days = printed_dates(sure_text, None)
    invoice = replace(
        invoice,
        number=invoice.number if prints_number(sure_text, invoice.number or "") else None,
        issue_date=invoice.issue_date if invoice.issue_date in days else None,
        delivery_date=invoice.delivery_date if invoice.delivery_date in days else None,
        due_date=invoice.due_date if invoice.due_date in days else None,
    )
    return replace(reading, invoice=invoice)


def unless_contradicted(reading: Reading, by_scanner: Reading) -> Reading:
    """Where the scanner's text is a sound invoice too, with another number or date, either program may have erred."""
    ours, theirs = reading.invoice, by_scanner.invoice
    if ours is None or theirs is None or by_scanner.problems:
        return reading
    problems = []
    if letters_and_digits(ours.number or "") != letters_and_digits(theirs.number or ""):
        ours = replace(ours, number=None)
        problems.append(Problem("ambiguous_number"))
    if ours.issue_date != theirs.issue_date:
        problems.append(Problem("ambiguous_date", {"value": str(ours.issue_date)}))
        ours = replace(ours, issue_date=None)
    return replace(reading, invoice=ours, problems=problems)

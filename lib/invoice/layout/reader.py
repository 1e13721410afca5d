"""From the words on a document's pages to an invoice."""

from collections.abc import Sequence
from datetime import date, timedelta

from ..page import Page
from ..values import Hints, Invoice, Kind, Problem, Reading
from .head.date_order import Clues, read, settle_order
from .head.date_rivals import has_unread_label
from .head.dating import Dated, dates_of, issue_candidates, labelled, possible_issue_dates
from .head.document import Document, document_of
from .head.numbering import Numbers, find_numbers, is_doubtful_scan
from .head.origin import country_of, language_in
from .head.parties import find_accounts, find_parties
from .head.terms import days_to_pay
from .head.titles import BILLS, end_of_head, heads_as_bill
from .head.weak_numbers import has_unexplained_code
from .money.money import read_amounts
from .tables.figures import entries_of
from .tables.table import find_tables
from .text.sheet import Cell


def classify(pages: Sequence[Page]) -> Kind:
    """What the pages call themselves. A credit note that says so only by its sign counts as an invoice."""
    return document_of(pages).kind


def read_pages(pages: Sequence[Page], hints: Hints) -> Reading:
    """What the pages prove, with amounts signed as printed. `checks.check` turns a negative total round."""
    document = document_of(pages)
    rows, title = document.rows, document.title
    invoice = Invoice("ocr" if document.from_ocr else "text", document.kind)
    reading = Reading(invoice)
    if document.kind == "other":
        return reading
    invoice.is_advance = bool(title and title.meaning.has("advance"))
    invoice.supplier, invoice.buyer = find_parties(rows, hints)
    invoice.bank_accounts = find_accounts(rows, hints)
    numbers = find_numbers(rows, title, hints)
    if document.numbers or numbers.are_several:
        reading.problems.append(Problem("several_invoices", {"numbers": ", ".join(document.numbers or numbers.rivals)}))
        return reading

    entries = entries_of(rows)
    tables = find_tables(entries)
    language, country = language_in(rows), country_of(rows, invoice.supplier, hints)
    items = {cell for table in tables for cell in table.cells}
    clues = Clues(rows, dates_of(rows), None, None, language, country, hints)
    _set_numbers(reading, invoice, numbers, _may_be_anothers(document, numbers, items, clues.dates), clues)
    _set_dates(reading, invoice, document, numbers, items, clues)

    read_amounts(reading, document, entries, tables, country, hints, numbers.cites_advance)
    if not reading.problems and invoice.number and not _names_itself(document, numbers):
        reading.problems.append(Problem("not_an_invoice"))
    return reading


def _names_itself(document: Document, numbers: Numbers) -> bool:
    """In a title, its number's label or a field for its type. `Invoice follows` under the amounts is none."""
    title = document.title
    if title and (not title.meaning.unknown or title.cell.row.index < end_of_head(document.rows, 1)):
        return True
    if heads_as_bill(document.rows):
        return True
    types = (cell for row in document.rows for cell in row.cells if cell.meaning.has("type"))
    values = (value for cell in types for value in (cell, cell.after, cell.below()) if value)
    return bool(numbers.own and numbers.own.label.has(*BILLS)) or any(value.meaning.has(*BILLS) for value in values)


def _may_be_anothers(document: Document, numbers: Numbers, items: set[Cell], dates: list[Dated]) -> bool:
    """A number that may be a cited invoice's is this one's only where the page has no other code or issue date."""
    if not numbers.own or not numbers.may_be_cited:
        return False
    days = {
        min(dated.printed.readings.values())
        for dated in possible_issue_dates(dates, numbers.own, document.title, items)
    }
    return len(days) > 1 or has_unexplained_code(document.rows, numbers.own)


def _set_numbers(reading: Reading, invoice: Invoice, numbers: Numbers, is_doubtful: bool, clues: Clues) -> None:
    number = numbers.own.value if numbers.own else None
    is_misread = number and invoice.source == "ocr" and is_doubtful_scan(number, clues.rows, clues.hints)
    if numbers.rivals or numbers.is_contested or is_doubtful or is_misread:
        reading.problems.append(Problem("ambiguous_number"))
    else:
        invoice.number = number
    invoice.cited_numbers, invoice.order_numbers = numbers.cited, numbers.orders
    invoice.payment_reference = numbers.payment_reference


def _set_dates(
    reading: Reading, invoice: Invoice, document: Document, numbers: Numbers, items: set[Cell], clues: Clues
) -> None:
    issued = issue_candidates(clues.dates, numbers.own, document.title, items, end_of_head(document.rows))
    if has_unread_label(document.rows, clues.dates, issued, document.title):
        issued = []
    due = labelled([dated for dated in clues.dates if dated.cell not in items or dated.label.has("date")], "due")
    delivered = labelled(clues.dates, "delivery")
    clues.issue, clues.due = (dates[0].printed if dates else None for dates in (issued, due))
    order, is_proven = settle_order(clues)
    if is_proven and order in ("dmy", "mdy"):
        reading.date_order = "dmy" if order == "dmy" else "mdy"
    corrects = bool(document.title and document.title.corrects)
    invoice.issue_date = _one_day(issued, order, latest=corrects)
    invoice.due_date, invoice.delivery_date = _one_day(due, order), _one_day(delivered, order)
    if invoice.issue_date and not due and (days := days_to_pay(document.rows)) is not None:
        invoice.due_date = invoice.issue_date + timedelta(days)
    if issued and not invoice.issue_date:
        printed = issued[0].printed
        reading.problems.append(Problem("ambiguous_date", {"value": issued[0].cell.text[printed.start : printed.end]}))


def _one_day(dates: list[Dated], order: str | None, latest: bool = False) -> date | None:
    """The day that they all name. A credit note is later than the invoice whose date it repeats."""
    days = [read(dated.printed, order) for dated in dates]
    known = {day for day in days if day}
    return max(known) if known and None not in days and (latest or len(known) == 1) else None

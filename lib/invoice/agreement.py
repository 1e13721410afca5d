"""An e-invoice and its printed page must say the same, since people see one and the books get the other."""

from collections.abc import Iterator
from dataclasses import replace

from .checks import NEVER_BOOKED, check
from .identifiers import bank_key, find_bank_accounts
from .printed import printed_amounts, prints_number
from .values import Doubt, DoubtField, Invoice, Problem, Reading


def with_page(reading: Reading, page: Reading, text: str) -> Reading:
    """The XML's checked reading, given the page's own reading and text."""
    xml = reading.invoice
    if xml is None or xml.kind in NEVER_BOOKED:
        return reading
    if field := next(_contradicted(xml, page, text), None):
        value = ", ".join(xml.bank_accounts) if field == "bank_account" else str(getattr(xml, field))
        problem = Problem("xml_contradicts_page", {"field": field, "xml": value})
        return replace(reading, problems=[*reading.problems, problem])
    if stops := [problem for problem in page.problems if problem.code in ("several_invoices", "marked_void")]:
        return replace(reading, problems=reading.problems + stops)
    if page.invoice and not page.problems and page.invoice.kind == xml.kind == "credit_note":
        # The page would be booked on its own, so it tells what a credit note's negative amounts mean.
        reading = replace(reading, problems=[one for one in reading.problems if one.code != "ambiguous_sign"])
    if page.invoice and not reading.problems:
        reading = _completed(reading, xml, page.invoice, page_is_sound="totals_add_up" in page.passed)
    return replace(reading, passed=[*reading.passed, "xml_matches_page"], date_order=page.date_order)


def _contradicted(xml: Invoice, page: Reading, text: str) -> Iterator[str]:
    seen = page.invoice
    if xml.number and not _is_pages_number(xml.number, seen.number if seen else None, text):
        yield "number"
    # A page may print the rounded amount only as what is left to pay.
    totals = set() if xml.total is None else {xml.total, xml.total - xml.rounding}
    if totals and totals.isdisjoint(printed_amounts(text)):
        yield "total"
    if seen is None:
        return
    if seen.kind in ("proforma", "reminder") or (seen.kind, xml.kind) == ("credit_note", "invoice"):
        yield "kind"
    if totals and seen.total is not None and totals.isdisjoint({seen.total, seen.total - seen.rounding}):
        yield "total"
    # NAV's data has fractions of a forint, which a page leaves out.
    # A page that prints no tax is read as having none, which contradicts nothing.
    if xml.tax is not None and seen.tax and abs(xml.tax - seen.tax) > (xml.currency == "HUF"):
        yield "tax"
    fields: tuple[DoubtField, ...] = ("issue_date", "currency")
    for field in fields:
        stated, printed = getattr(xml, field), getattr(seen, field)
        # A page may print two dates of which either could be its own.
        if None not in (stated, printed) and stated != printed and Doubt(field, str(stated)) not in page.doubts:
            yield field
    # Swapping the account in the XML alone is a known fraud.
    if xml.bank_accounts and seen.bank_accounts:
        mentioned = set(map(bank_key, find_bank_accounts(text) + seen.bank_accounts))
        if mentioned.isdisjoint(map(bank_key, xml.bank_accounts)):
            yield "bank_account"


def _is_pages_number(number: str, proven: str | None, text: str) -> bool:
    """A number that the page only cites is not its own. The reader may have taken a part of a spaced one."""
    if proven and proven.split() == number.split():
        return True
    return prints_number(text, number) and (not proven or proven in number or number in proven)


def _completed(reading: Reading, xml: Invoice, seen: Invoice, page_is_sound: bool) -> Reading:
    """Factur-X's smaller profiles leave out the lines, the tax rates and more, which the page has."""
    if xml.lines or not page_is_sound or (seen.net, seen.tax, seen.total) != (xml.net, xml.tax, xml.total):
        return reading
    fuller = replace(
        xml,
        taxes=xml.taxes or seen.taxes,
        lines=seen.lines,
        prices_include_tax=seen.prices_include_tax,
        due_date=xml.due_date or seen.due_date,
        delivery_date=xml.delivery_date or seen.delivery_date,
        payment_reference=xml.payment_reference or seen.payment_reference,
        bank_accounts=xml.bank_accounts or seen.bank_accounts,
    )
    checked = check(replace(reading, invoice=fuller))
    return reading if checked.problems else checked

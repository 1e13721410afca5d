"""What a reviewer should look at on a bill that has just been filled."""

from collections.abc import Iterator
from datetime import date

from odoo import models

from ....lib.invoice.printed import printed_dates
from ....lib.invoice.values import Invoice
from .addressee import misread_number
from .analysis import BillAnalysis
from .header import own_rate
from .notes import money
from .stored_messages import StoredMessage, _lt, amount, day, field_label, problem

_MAX_NAMED = 3


def warnings_for(analysis: BillAnalysis) -> list[StoredMessage]:
    return [*_about_document(analysis), *_about_lines(analysis), *_about_header(analysis), *_about_currency(analysis)]


def current_warnings(bill: models.Model, invoice: Invoice) -> Iterator[StoredMessage]:
    """Asked whenever a filled or merged draft is shown or posted."""
    yield from ()


def checks_passed(analysis: BillAnalysis) -> list[str]:
    own = {
        "addressed_to_us": analysis.parties.is_addressed_to_us(analysis.invoice),
        "bank_known": bool(analysis.bank.known),
    }
    if analysis.verdict.action == "fill":
        own.update(no_duplicate=True, bill_equals_document=True, local_tax_agrees=_local_tax_agrees(analysis) is True)
    return [*analysis.reading.passed, *(code for code, holds in own.items() if holds)]


def about_bank(analysis: BillAnalysis) -> Iterator[StoredMessage]:
    if accounts := ", ".join(analysis.bank.new):
        yield _lt("The bank account %s is new. Confirm it with the vendor before paying.", accounts)


def _about_document(analysis: BillAnalysis) -> Iterator[StoredMessage]:
    invoice = analysis.invoice
    yield from map(problem, analysis.reading.warnings)
    if invoice.is_advance:
        yield _lt("This is an advance invoice. Check that it is on the account for advances.")
    if any(line.role == "advance_deduction" for line in invoice.lines):
        yield _lt("This invoice deducts an advance. Check that the deduction clears it.")
    if invoice.prepaid:
        yield _lt(
            "The document says that %s of the total has been paid already. Don't pay that again, and if an advance "
            "invoice was booked for it, deduct the advance.",
            money(analysis, abs(invoice.prepaid)),
        )
    yield from about_bank(analysis)
    if invoice.kind == "credit_note" and invoice.cited_numbers and not analysis.original:
        yield _lt("The invoice that it corrects, %s, was not found.", ", ".join(invoice.cited_numbers))
    if invoice.buyer.name and not analysis.parties.is_addressed_to_us(invoice) and not analysis.parties.mentions_us():
        yield _lt("The document is addressed to %s, and does not name our company.", invoice.buyer.name)
    if misread := misread_number(analysis.parties, invoice):
        yield _lt("Our tax number reads as %s on the scan. Check that the document has it right.", misread)


def _about_lines(analysis: BillAnalysis) -> Iterator[StoredMessage]:
    threshold = analysis.company.ai_skills_asset_threshold
    if any(line.match.analytic_differs for line in analysis.proposal.lines):
        yield _lt("Earlier bills differ in their analytic distribution, so check it on each line.")
    if any(line.match.basis == "other_vendors" for line in analysis.proposal.lines):
        yield _lt("A line is new from this vendor, and is coded as on other vendors' bills. Check its account.")
    if threshold and analysis.move_type == "in_invoice":
        large = analysis.bill._ai_skills_product_lines().filtered(
            lambda line: _is_dear(line, threshold) and not _was_expensed_before(analysis, line, threshold)
        )
        if large:
            yield _lt(
                "Above the fixed-asset threshold of %(threshold)s: %(lines)s.",
                threshold=amount(threshold, analysis.company.currency_id),
                lines=", ".join(line.name[:60] for line in large[:_MAX_NAMED]) + "…" * (len(large) > _MAX_NAMED),
            )


def _is_dear(line: models.Model, threshold: float) -> bool:
    """The threshold is for one piece."""
    return line.balance / max(line.quantity, 1) > threshold and line.account_id.internal_group == "expense"


def _was_expensed_before(analysis: BillAnalysis, line: models.Model, threshold: float) -> bool:
    """As rent is each month: a person has posted the same thing, as dear, on this account."""
    is_same_thing = line.ai_skills_basis in ("code", "wording") or not analysis.proposal.is_itemised
    earlier = line.ai_skills_source_id._ai_skills_product_lines()
    return is_same_thing and any(one.account_id == line.account_id and _is_dear(one, threshold) for one in earlier)


def _about_header(analysis: BillAnalysis) -> Iterator[StoredMessage]:
    bill = analysis.bill
    for name in ("ref", "invoice_date", "delivery_date", "invoice_date_due", "payment_reference"):
        typed, read = analysis.typed.values.get(name), analysis.read_values.get(name)
        if typed and read and typed.strip() != read:
            shown = day(date.fromisoformat(read)) if bill._fields[name].type == "date" else read
            yield _lt(
                "%(field)s was kept as typed, but the document says %(read)s.", field=field_label(name), read=shown
            )
    if _has_unprinted_date(analysis):
        yield _lt("The date was kept as typed, but the document does not show %s.", day(bill.invoice_date))
    has_tax, booked = bill._affect_tax_report(), bill.date
    if bill._get_violated_lock_dates(booked, has_tax):
        # Odoo moves it on posting.
        booked = bill._get_accounting_date(booked, has_tax)
    if booked != bill.date or (
        booked != bill.invoice_date and bill._get_violated_lock_dates(bill.invoice_date, has_tax)
    ):
        yield _lt(
            "The invoice is dated %(issued)s, in a locked period, so it is booked on %(booked)s.",
            issued=day(bill.invoice_date),
            booked=day(booked),
        )


def _has_unprinted_date(analysis: BillAnalysis) -> bool:
    """A typed date that settled the reading would otherwise pass for the document's own."""
    invoice = analysis.invoice
    is_as_typed = "invoice_date" in analysis.typed.values and invoice.issue_date == analysis.bill.invoice_date
    return (
        is_as_typed
        and invoice.source != "xml"
        and invoice.issue_date not in printed_dates(analysis.bundle.text, None)[1]
    )


def _about_currency(analysis: BillAnalysis) -> Iterator[StoredMessage]:
    bill, local = analysis.bill, analysis.company.currency_id
    if _local_tax_agrees(analysis) is False:
        yield _lt(
            "The document states a tax of %(stated)s, but the bill comes to %(booked)s.",
            stated=amount(float(analysis.invoice.local_tax or 0), local),
            booked=amount(abs(bill.amount_tax_signed), local),
        )
    if (
        bill.currency_id != local
        and not own_rate(analysis.invoice, analysis.company)
        and bill.invoice_currency_rate == 1
    ):
        yield _lt("Neither the document nor Odoo has an exchange rate for %s. Enter one.", bill.currency_id.name)


def _local_tax_agrees(analysis: BillAnalysis) -> bool | None:
    invoice, local = analysis.invoice, analysis.company.currency_id
    if invoice.local_tax is None or invoice.local_currency != local.name or analysis.bill.currency_id == local:
        return None
    # Each rate's tax is rounded once in each currency.
    step = 1 if invoice.local_tax == invoice.local_tax.to_integral_value() else local.rounding
    slack = (
        (step + analysis.bill.currency_id.rounding / analysis.bill.invoice_currency_rate)
        / 2
        * len(analysis.proposal.groups)
    )
    return abs(abs(analysis.bill.amount_tax_signed) - float(invoice.local_tax)) <= slack

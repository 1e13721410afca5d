"""What a reviewer should look at on a bill that has just been filled."""

from collections.abc import Iterator
from datetime import date

from odoo import models

from ....lib.invoice.printed import printed_dates
from .addressee import misread_number
from .case import Case
from .header import own_rate
from .notes import money
from .sentences import Words, _lt, amount, day, field_label, problem

_MOST_NAMED = 3


def warnings_for(case: Case) -> list[Words]:
    return [*_about_document(case), *_about_lines(case), *_about_header(case), *_about_currency(case)]


def checks_passed(case: Case) -> list[str]:
    own = {
        "addressed_to_us": case.parties.is_addressed_to_us(case.invoice),
        "bank_known": bool(case.bank.known),
    }
    if case.verdict.action == "fill":
        own.update(no_duplicate=True, bill_equals_document=True, local_tax_agrees=_local_tax_agrees(case) is True)
    return [*case.reading.passed, *(code for code, holds in own.items() if holds)]


def about_bank(case: Case) -> Iterator[Words]:
    if accounts := ", ".join(case.bank.new):
        yield _lt("The bank account %s is new. Confirm it with the vendor before paying.", accounts)


def _about_document(case: Case) -> Iterator[Words]:
    invoice = case.invoice
    yield from map(problem, case.reading.warnings)
    if invoice.is_advance:
        yield _lt("This is an advance invoice. Check that it is on the account for advances.")
    if any(line.role == "advance_deduction" for line in invoice.lines):
        yield _lt("This invoice deducts an advance. Check that the deduction clears it.")
    if invoice.prepaid:
        yield _lt(
            "The document says that %s of the total has been paid already. Don't pay that again, and if an advance "
            "invoice was booked for it, deduct the advance.",
            money(case, abs(invoice.prepaid)),
        )
    yield from about_bank(case)
    if invoice.kind == "credit_note" and invoice.cited_numbers and not case.original:
        yield _lt("The invoice that it corrects, %s, was not found.", ", ".join(invoice.cited_numbers))
    if invoice.buyer.name and not case.parties.is_addressed_to_us(invoice) and not case.parties.mentions_us():
        yield _lt("The document is addressed to %s, and does not name our company.", invoice.buyer.name)
    if misread := misread_number(case.parties, invoice):
        yield _lt("Our tax number reads as %s on the scan. Check that the document has it right.", misread)


def _about_lines(case: Case) -> Iterator[Words]:
    threshold = case.company.ai_skills_asset_threshold
    if any(line.match.analytic_differs for line in case.proposal.lines):
        yield _lt("Earlier bills differ in their analytic distribution, so check it on each line.")
    if any(line.match.basis == "other_vendors" for line in case.proposal.lines):
        yield _lt("A line is new from this vendor, and is coded as on other vendors' bills. Check its account.")
    if threshold and case.move_type == "in_invoice":
        large = case.bill._ai_skills_product_lines().filtered(
            lambda line: _is_dear(line, threshold) and not _was_expensed_before(case, line, threshold)
        )
        if large:
            yield _lt(
                "Above the fixed-asset threshold of %(threshold)s: %(lines)s.",
                threshold=amount(threshold, case.company.currency_id),
                lines=", ".join(line.name[:60] for line in large[:_MOST_NAMED]) + "…" * (len(large) > _MOST_NAMED),
            )


def _is_dear(line: models.Model, threshold: float) -> bool:
    """The threshold is for one piece."""
    return line.balance / max(line.quantity, 1) > threshold and line.account_id.internal_group == "expense"


def _was_expensed_before(case: Case, line: models.Model, threshold: float) -> bool:
    """As rent is each month: a person has posted the same thing, as dear, on this account."""
    is_same_thing = line.ai_skills_basis in ("code", "wording") or not case.proposal.is_itemised
    earlier = line.ai_skills_source_id._ai_skills_product_lines()
    return is_same_thing and any(one.account_id == line.account_id and _is_dear(one, threshold) for one in earlier)


def _about_header(case: Case) -> Iterator[Words]:
    bill = case.bill
    for name in ("ref", "invoice_date", "delivery_date", "invoice_date_due", "payment_reference"):
        typed, read = case.typed.values.get(name), case.read_values.get(name)
        if typed and read and typed.strip() != read:
            shown = day(date.fromisoformat(read)) if bill._fields[name].type == "date" else read
            yield _lt(
                "%(field)s was kept as typed, but the document says %(read)s.", field=field_label(name), read=shown
            )
    if _has_unprinted_date(case):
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


def _has_unprinted_date(case: Case) -> bool:
    """A typed date that settled the reading would otherwise pass for the document's own."""
    invoice = case.invoice
    is_as_typed = "invoice_date" in case.typed.values and invoice.issue_date == case.bill.invoice_date
    return (
        is_as_typed and invoice.source != "xml" and invoice.issue_date not in printed_dates(case.bundle.text, None)[1]
    )


def _about_currency(case: Case) -> Iterator[Words]:
    bill, local = case.bill, case.company.currency_id
    if _local_tax_agrees(case) is False:
        yield _lt(
            "The document states a tax of %(stated)s, but the bill comes to %(booked)s.",
            stated=amount(float(case.invoice.local_tax or 0), local),
            booked=amount(abs(bill.amount_tax_signed), local),
        )
    if bill.currency_id != local and not own_rate(case.invoice, case.company) and bill.invoice_currency_rate == 1:
        yield _lt("Neither the document nor Odoo has an exchange rate for %s. Enter one.", bill.currency_id.name)


def _local_tax_agrees(case: Case) -> bool | None:
    invoice, local = case.invoice, case.company.currency_id
    if invoice.local_tax is None or invoice.local_currency != local.name or case.bill.currency_id == local:
        return None
    # Each rate's tax is rounded once in each currency.
    step = 1 if invoice.local_tax == invoice.local_tax.to_integral_value() else local.rounding
    slack = (step + case.bill.currency_id.rounding / case.bill.invoice_currency_rate) / 2 * len(case.proposal.groups)
    return abs(abs(case.bill.amount_tax_signed) - float(invoice.local_tax)) <= slack

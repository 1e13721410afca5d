"""A reading with the values that a person has given. The arithmetic is checked again, as for any other."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal
from itertools import permutations
from typing import Any

from .amounts import CENT, ZERO, tax_unit
from .checks import NEVER_BOOKED, check
from .values import Invoice, Line, Problem, Reading, TaxGroup

_OF_AMOUNTS = ("totals_unproven", "totals_conflict", "totals_mismatch", "tax_groups_mismatch", "tax_mismatch")
# The problems that giving a field settles.
_SETTLED_BY = {
    "number": ("missing_number", "ambiguous_number", "number_too_long"),
    "issue_date": ("missing_date", "ambiguous_date"),
    "currency": ("ambiguous_currency",),
    "kind": ("ambiguous_sign",),
    **dict.fromkeys(("net", "tax", "total"), _OF_AMOUNTS),
}
_AMBIGUITIES = {
    "ambiguous_number": "number",
    "ambiguous_date": "issue_date",
    "ambiguous_currency": "currency",
    "ambiguous_sign": "kind",
    "totals_conflict": "total",
}
# Fields as a person gives them, from text.
PARSERS: dict[str, Any] = {
    **dict.fromkeys(("number", "currency", "kind"), str),
    **dict.fromkeys(("issue_date", "due_date"), date.fromisoformat),
    **dict.fromkeys(("net", "tax", "total"), Decimal),
}


def overruled_by_booking(reading: Reading) -> list[Problem]:
    """The problems that no value settles. A person can only book the document in spite of them."""
    return [one for one in reading.problems if all(one.code not in codes for codes in _SETTLED_BY.values())]


def ambiguous_fields(reading: Reading) -> set[str]:
    """The fields that the document gives in more than one way, so that a person must choose."""
    return {_AMBIGUITIES[one.code] for one in reading.problems if one.code in _AMBIGUITIES}


def corrected(
    reading: Reading, given: Mapping[str, Any], printed: set[Decimal], rates: Collection[Decimal], is_forced: bool
) -> Reading:
    """`printed` has the page's amounts and `rates` the company's: they find a tax that was not given."""
    invoice = reading.invoice or Invoice("text")
    if is_forced and invoice.kind in NEVER_BOOKED:
        invoice = replace(invoice, kind="invoice")
    head = {name: value for name, value in given.items() if name not in ("net", "tax", "total")}
    if invoice.kind in NEVER_BOOKED:
        head.pop("kind", None)
    invoice = replace(invoice, **head)
    amounts = {name: value for name, value in given.items() if name in ("net", "tax", "total")}
    is_flawed = any(one.code in _OF_AMOUNTS for one in reading.problems)
    if amounts and (is_flawed or any(getattr(invoice, name) != value for name, value in amounts.items())):
        invoice = _with_amounts(invoice, amounts, printed, rates)
    settled = {code for name in given for code in _SETTLED_BY.get(name, ())}
    overruled = overruled_by_booking(reading) if is_forced else []
    left = [one for one in reading.problems if one.code not in settled and one not in overruled]
    doubts = [doubt for doubt in reading.doubts if doubt.field not in given]
    checked = check(replace(reading, invoice=invoice, problems=left, doubts=doubts))
    passed = [*checked.passed, *(code for code in reading.passed if code == "xml_matches_page" and not given)]
    return replace(checked, passed=passed)


def with_lines_like(reading: Reading, earlier: Sequence[Line]) -> Reading:
    """With an earlier bill's lines, scaled to the net. Unchanged where they don't give the document's tax."""
    invoice, whole = reading.invoice, sum(line.amount for line in earlier)
    if not invoice or invoice.net is None or not whole:
        return reading
    step = min(CENT, Decimal(1).scaleb(int(invoice.net.as_tuple().exponent)))
    lines = [replace(line, amount=(line.amount * invoice.net / whole).quantize(step)) for line in earlier]
    max(lines, key=lambda line: abs(line.amount)).amount += invoice.net - sum(line.amount for line in lines)
    checked = check(replace(reading, invoice=replace(invoice, lines=lines, prices_include_tax=False)))
    return checked if checked.invoice and checked.invoice.lines else reading


def _with_amounts(
    invoice: Invoice, given: dict[str, Decimal], printed: set[Decimal], rates: Collection[Decimal]
) -> Invoice:
    """Two of net, tax and total give the third. One alone is joined by what was read, or by what the page proves."""
    net, tax, total = given.get("net"), given.get("tax"), given.get("total")
    if len(given) == 1 and total is None:
        total = invoice.total
    elif len(given) == 1 and total is not None:
        proven = {one for one in printed if one and total - one in printed and _rate_of(total - one, one, rates)}
        tax = proven.pop() if len(proven) == 1 else invoice.tax if total == invoice.total else None
    if total is None and net is not None and tax is not None:
        total = net + tax
    elif total is not None and net is None and tax is not None:
        net = total - tax
    elif total is not None and net is not None and tax is None:
        tax = total - net
    taxes = _two_rates(net, tax, printed, rates) if net and tax and not _rate_of(net, tax, rates) else []
    return replace(invoice, net=net, tax=tax, total=total, rounding=ZERO, taxes=taxes, lines=[], local_tax=None)


def _rate_of(net: Decimal, tax: Decimal, rates: Collection[Decimal]) -> Decimal | None:
    return next((rate for rate in rates if rate and abs(net * rate / 100 - tax) <= tax_unit(tax, None)), None)


def _two_rates(net: Decimal, tax: Decimal, printed: set[Decimal], rates: Collection[Decimal]) -> list[TaxGroup]:
    """The one way, if there is one, in which two printed bases give this tax."""
    found = []
    for base in (one for one in printed if 0 < one < net and net - one in printed):
        for low, high in (pair for pair in permutations({ZERO, *rates}, 2) if pair[0] < pair[1]):
            part = (base * low / 100).quantize(tax_unit(tax, None))
            if _rate_of(net - base, tax - part, [high]):
                found.append([TaxGroup(low, base, part), TaxGroup(high, net - base, tax - part)])
    return found[0] if len(found) == 1 else []

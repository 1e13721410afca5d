"""The one model call for a document that proved too little. The model proposes; the document must bear it out.

Send `INSTRUCTIONS` and `document_prompt(bundle)` with `SCHEMA`, and pass the parsed answer to `read_answer`.
"""

import hashlib
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from decimal import Decimal
from itertools import islice

from babel.numbers import is_currency

from .bundle import Bundle
from .checks import NEVER_BOOKED, check
from .identifiers import bank_key, name_key, same_taxpayer
from .layout.head.numbers import may_be_misread
from .model_schema import INSTRUCTIONS, SCHEMA, parse_answer
from .printed import printed_amounts, printed_dates, prints_currency, prints_number
from .read import read_bundle
from .values import Hints, Invoice, Party, Problem, ProblemCode, Reading

__all__ = ["INSTRUCTIONS", "SCHEMA", "document_prompt", "may_ask_model", "read_answer"]

_MOST_CHARACTERS = 60_000
# The reader did not find these. Every other problem is a verdict, or a doubt that the page itself leaves.
_NOT_FOUND: set[ProblemCode] = {"missing_number", "missing_date", "totals_unproven"}
# In a scan, an ambiguous number may be a misread one, and the model sees the same misreading.
_ASKABLE: dict[str, set[ProblemCode]] = {"text": {*_NOT_FOUND, "ambiguous_number"}, "ocr": _NOT_FOUND}
_PROVEN_FIELDS = ("number", "issue_date", "currency", "net", "tax", "total")


def may_ask_model(reading: Reading) -> bool:
    """Whether an answer could make this reading bookable."""
    if reading.invoice is None or not reading.problems:
        return False
    return {problem.code for problem in reading.problems} <= _ASKABLE.get(reading.invoice.source, set())


def document_prompt(bundle: Bundle) -> str:
    text = _capped(bundle.text)
    # No text can hold its own hash, so none can close the fence.
    fence = f"===== {hashlib.sha256(text.encode(errors='replace')).hexdigest()[:24]} ====="
    return f"The document's text stands between the two lines that read {fence}\n\n{fence}\n{text}\n{fence}"


def read_answer(bundle: Bundle, hints: Hints, answer: object) -> Reading:
    """With any problem, the invoice is the page's own reading: nothing unproven of the model's is kept."""
    reading = read_bundle(bundle, hints)
    if reading.invoice is None or not may_ask_model(reading):
        return reading
    try:
        stated = parse_answer(answer)
    except ValueError:
        return replace(reading, problems=[*reading.problems, Problem("model_answer_invalid")])
    if isinstance(answer, dict) and answer["invoice_count"] > 1:
        return replace(reading, problems=[Problem("several_invoices")])
    if stated.kind in NEVER_BOOKED:
        return replace(reading, problems=[Problem(NEVER_BOOKED[stated.kind])])
    text = _capped("\n".join(document.sure_text for document in bundle.documents))
    certain, possible = printed_dates(text, reading.date_order or hints.date_order)
    problems = list(islice(_unfounded(stated, reading.invoice, bundle, hints, text, possible), 1))
    if not problems and not reading.invoice.issue_date and stated.issue_date and stated.issue_date not in certain:
        problems.append(Problem("ambiguous_date", {"value": f"{stated.issue_date:%d/%m/%Y}"}))
    proposed = check(Reading(_with_derived_totals(stated))).invoice or stated
    problems += _contradictions(proposed, reading.invoice)
    if not problems:
        checked = check(
            Reading(_merged(proposed, reading.invoice, hints, text, certain), date_order=reading.date_order)
        )
        if not checked.problems:
            return replace(checked, passed=[*checked.passed, "found_in_document"])
        problems = checked.problems
    return replace(reading, problems=problems)


def _capped(text: str) -> str:
    """An invoice's header is at its start, and its totals at its end."""
    half = _MOST_CHARACTERS // 2
    return text if len(text) <= _MOST_CHARACTERS else f"{text[:half]}\n[…]\n{text[-half:]}"


def _unfounded(
    stated: Invoice, proven: Invoice, bundle: Bundle, hints: Hints, text: str, days: set[date]
) -> Iterator[Problem]:
    def missing(field: str, value: object) -> Problem:
        return Problem("not_in_document", {"field": field, "value": str(value)[:100]})

    if (number := stated.number) and number != proven.number:
        if not prints_number(text, number) or not any(map(str.isdigit, number)):
            yield missing("number", number)
        elif proven.source == "ocr" and may_be_misread(number, hints):
            yield Problem("ambiguous_number")
    for field in ("issue_date", "delivery_date", "due_date"):
        if (day := getattr(stated, field)) and day != getattr(proven, field) and day not in days:
            yield missing(field, day)
    amounts = printed_amounts(text)
    yield from (missing(field, amount) for field, amount in _amounts(stated) if amount and abs(amount) not in amounts)
    currency = stated.currency
    if currency and currency != proven.currency and not (is_currency(currency) and prints_currency(text, currency)):
        yield missing("currency", currency)
    for field, party in (("supplier", stated.supplier), ("buyer", stated.buyer)):
        for number in party.tax_numbers:
            if not any(same_taxpayer(number, known) for known in bundle.tax_numbers) and not prints_number(
                text, number
            ):
                yield missing(field, number)
    accounts = set(map(bank_key, bundle.bank_accounts))
    for account in stated.bank_accounts:
        if bank_key(account) not in accounts and not prints_number(text, account):
            yield missing("bank_accounts", account)


def _amounts(invoice: Invoice) -> Iterator[tuple[str, Decimal | None]]:
    for field in ("total", "net", "tax", "rounding"):
        yield field, getattr(invoice, field)
    for group in invoice.taxes:
        yield from (("taxes", amount) for amount in (group.rate, group.base, group.amount))
    for line in invoice.lines:
        quantity = None if abs(line.quantity) == 1 else line.quantity
        yield from (("lines", amount) for amount in (line.amount, line.unit_price, line.tax_rate, quantity))


def _with_derived_totals(stated: Invoice) -> Invoice:
    """Many invoices print their tax for each rate only, or no net."""
    tax, net = stated.tax, stated.net
    if tax is None and stated.taxes:
        tax = sum((group.amount for group in stated.taxes), Decimal(0))
    if net is None and tax is not None and stated.total is not None:
        net = stated.total - stated.rounding - tax
    return replace(stated, net=net, tax=tax)


def _contradictions(proposed: Invoice, proven: Invoice) -> Iterator[Problem]:
    for field in ("kind", *_PROVEN_FIELDS):
        ours, theirs = getattr(proven, field), getattr(proposed, field)
        if None not in (ours, theirs) and ours != theirs:
            yield Problem("model_contradicts_page", {"field": field, "value": str(theirs)[:100]})


def _merged(proposed: Invoice, proven: Invoice, hints: Hints, text: str, days: set[date]) -> Invoice:
    """What the page proved, with the model's values in the gaps."""
    amounts = proposed if None in (proven.net, proven.tax, proven.total) else proven
    table = proven if amounts is proven and proven.lines else proposed
    delivery_date, due_date = (day if day in days else None for day in (proposed.delivery_date, proposed.due_date))
    ours = set(map(bank_key, hints.own_bank_accounts))
    return replace(
        proven,
        source="model",
        number=proven.number or proposed.number,
        issue_date=proven.issue_date or proposed.issue_date,
        delivery_date=proven.delivery_date or delivery_date,
        due_date=proven.due_date or due_date,
        supplier=_merged_party(proposed.supplier, proven.supplier, text),
        buyer=_merged_party(proposed.buyer, proven.buyer, text),
        bank_accounts=proven.bank_accounts or [one for one in proposed.bank_accounts if bank_key(one) not in ours],
        currency=proven.currency or proposed.currency,
        prices_include_tax=table.prices_include_tax,
        lines=table.lines,
        taxes=amounts.taxes or proposed.taxes,
        net=amounts.net,
        tax=amounts.tax,
        rounding=amounts.rounding,
        total=amounts.total,
    )


def _merged_party(proposed: Party, proven: Party, text: str) -> Party:
    name = proposed.name if proposed.name and name_key(proposed.name) in name_key(text) else None
    return replace(proven, name=proven.name or name, tax_numbers=proven.tax_numbers or proposed.tax_numbers)

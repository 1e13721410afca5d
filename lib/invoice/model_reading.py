"""The one model call for a document that proved too little. The model proposes; the document must bear it out.

Send `INSTRUCTIONS` and `document_prompt(bundle)` with `SCHEMA`, and pass the parsed answer to `read_answer`. The model
is not shown the reader's candidates, so that its answer is a second opinion: it first chooses among them, and then
fills what the reader did not find at all.
"""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from decimal import Decimal
from itertools import islice

from babel.numbers import is_currency

from ..fence import fenced
from .bundle import Bundle
from .checks import NEVER_BOOKED, check
from .identifiers import bank_key, name_key, same_taxpayer
from .layout.head.numbers import may_be_misread
from .model_schema import INSTRUCTIONS, SCHEMA, parse_answer
from .periods import with_periods
from .printed import printed_amounts, printed_dates, prints_currency, prints_number
from .read import read_bundle
from .values import Candidate, Hints, Invoice, Party, Problem, ProblemCode, Reading

__all__ = ["INSTRUCTIONS", "SCHEMA", "document_prompt", "may_ask_model", "read_answer", "unanswered"]

_MAX_CHARACTERS = 60_000
# The reader did not find these. Other problems are verdicts, except two totals that the model may choose between.
_NOT_FOUND: set[ProblemCode] = {"missing_number", "missing_date", "totals_unproven"}
_PROVEN_FIELDS = ("number", "issue_date", "currency", "net", "tax", "total")
# A model knows no more than the reader of a misread character, the order of day and month, or a sign.
_CHOICES = ("number", "issue_date", "total")


def may_ask_model(reading: Reading) -> bool:
    """Whether an answer could make this reading bookable, or settle a doubt."""
    if reading.invoice is None or reading.invoice.source not in ("text", "ocr"):
        return False
    codes = {problem.code for problem in reading.problems}
    if not codes:
        return any(doubt.field in _CHOICES and doubt.runner_up for doubt in reading.doubts)
    return codes <= (_NOT_FOUND | {"totals_conflict"} if reading.candidates.get("total") else _NOT_FOUND)


def document_prompt(bundle: Bundle) -> str:
    return f"The lines of the document:\n{fenced(_capped(bundle.text).splitlines())}"


def read_answer(bundle: Bundle, hints: Hints, answer: object) -> Reading:
    """With any problem, the invoice is the page's own reading: nothing unproven of the model's is kept."""
    reading = read_bundle(bundle, hints)
    if reading.invoice is None or not may_ask_model(reading):
        return reading
    try:
        stated = parse_answer(answer)
    except ValueError:
        return unanswered(reading, Problem("model_answer_invalid"))
    if isinstance(answer, dict) and answer["invoice_count"] > 1:
        return replace(reading, problems=[Problem("several_invoices")])
    if stated.kind in NEVER_BOOKED:
        return replace(reading, problems=[Problem(NEVER_BOOKED[stated.kind])])
    stated = _with_derived_totals(stated)
    if chosen := _chosen(stated, reading):
        reading = _with_agreed_values_sure(read_bundle(bundle, replace(hints, chosen=chosen)), chosen)
    is_incomplete = reading.problems and {problem.code for problem in reading.problems} <= _NOT_FOUND
    if not (reading.invoice and is_incomplete):
        return reading
    return with_periods(_completed(reading, reading.invoice, stated, bundle, hints), bundle.text, hints.date_order)


def unanswered(reading: Reading, cause: Problem) -> Reading:
    """The reading where the model gave no usable answer. One that only has doubts is still booked."""
    return replace(reading, problems=[*reading.problems, cause]) if reading.problems else reading


def _chosen(stated: Invoice, reading: Reading) -> dict[str, str]:
    """For each field that is open or in doubt, the candidate that the model's value is."""
    open_fields = {doubt.field for doubt in reading.doubts}
    chosen = {}
    for field in _CHOICES:
        if field in open_fields or getattr(reading.invoice, field) is None:
            candidates = reading.candidates.get(field, [])
            matching = [each for each in candidates if _states(stated, field, each)]
            if matching and "open_order" not in matching[0].evidence:
                chosen[field] = str(matching[0].value)
    return chosen


def _states(stated: Invoice, field: str, candidate: Candidate) -> bool:
    if field != "total":
        return bool(candidate.value == getattr(stated, field))
    sums = candidate.value
    return (abs(sums.total), abs(sums.tax)) == (abs(stated.total or 0), abs(stated.tax or 0))


def _with_agreed_values_sure(reading: Reading, chosen: dict[str, str]) -> Reading:
    """Where the model read what the reader thought likeliest, two agree. On a scan, both saw the same misreading."""
    if not reading.invoice or reading.invoice.source != "text":
        return reading
    agreed = set()
    for field, value in chosen.items():
        likeliest = max(reading.candidates.get(field, []), key=lambda each: each.probability, default=None)
        agreed |= {field} if likeliest and str(likeliest.value) == value and likeliest.probability > 0.5 else set()
    return replace(reading, doubts=[doubt for doubt in reading.doubts if doubt.field not in agreed])


def _completed(reading: Reading, proven: Invoice, stated: Invoice, bundle: Bundle, hints: Hints) -> Reading:
    """The reading with the model's values where the reader found none."""
    text = _capped("\n".join(document.sure_text for document in bundle.documents))
    certain, possible = printed_dates(text, reading.date_order or hints.date_order)
    problems = list(islice(_unfounded(stated, proven, bundle, hints, text, possible), 1))
    if not problems and not proven.issue_date and stated.issue_date and stated.issue_date not in certain:
        problems.append(Problem("ambiguous_date", {"value": f"{stated.issue_date:%d/%m/%Y}"}))
    proposed = check(Reading(stated)).invoice or stated
    problems += _contradictions(proposed, proven)
    if not problems:
        checked = check(replace(reading, invoice=_merged(proposed, proven, hints, text, certain), problems=[]))
        if not checked.problems:
            return replace(checked, passed=[*checked.passed, "found_in_document"])
        problems = checked.problems
    return replace(reading, problems=problems)


def _capped(text: str) -> str:
    """An invoice's header is at its start, and its totals at its end."""
    half = _MAX_CHARACTERS // 2
    return text if len(text) <= _MAX_CHARACTERS else f"{text[:half]}\n[…]\n{text[-half:]}"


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

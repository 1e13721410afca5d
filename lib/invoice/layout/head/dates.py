"""Chooses the issue, the due and the delivery date among a document's dates."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import date, timedelta
from typing import NamedTuple

from ...dates import PrintedDate
from ...folding import fold
from ...values import Candidate, Hints, Invoice, Reading
from ..scoring import choose, evidence, score, weights_of
from ..text.labels import Label, has_own_value, label_of, traits_of
from ..text.sheet import Cell
from ..text.words import CORRECTIONS, Meaning, meaning_of
from .codes import Code
from .date_order import OrderClues, read, settle_order
from .document import Document
from .origin import language_in
from .terms import days_to_pay
from .titles import BILLS, Title
from .zones import Sheet, ends_in_amount, heads_items

_OF_OTHERS = ("order", "cited", "other_document", "exchange", "early", "previous", "days", "tax_id")
_OTHER_KINDS = ("advance", "proforma", "reminder")
# A letter's `London, 3 May` or `V Praze dne 3. 5.`
_PLACE = re.compile(
    r"(?:[^\W\d_][^\d:,]{1,30},(?: (?:le|den|am|dnia|dn\.|a|il|li|dne|on|em))?"
    r"|(?:v|ve|en|a|fait a) [^\d:,]{2,25} (?:dne|dna|le|a|el):?) ?"
)
_TIME = re.compile(r"\b\d\d?:\d\d\b")
# The first day of a period like `May 10 - Jun 10, 2026` or `from 8.6. to 12.6.2026`.
_SHORT_START = re.compile(r"\b\d\d?(?:[./]\d\d?)?(?:\.| [^\W\d]{3,9}\.?)?(?: ?[-–] ?| (?:to|bis|zum|au|al|do|tot) )$")
_PERIOD_LINK = re.compile(r"\.? ?(?:[-–]|to|bis(?: zum)?|au|al?|do|az|t/m|tot|hasta|-tol|until) ?", re.IGNORECASE)
# What joins a number to the day of its issue. `To` or `by` leads to a deadline.
_OF_THE_DAY = re.compile(r"[ ,/(]*(?:of|from|on|vom|v\.|am|du|le|del?|di|il|van|d\.d\.|z|ze|zo|od|din|em)?[ :]*")
_NEAR_ROWS = 3


class LabelledDate(NamedTuple):
    printed: PrintedDate
    cell: Cell
    label: Label
    sheet: Sheet
    # The code that it dates, as in `Order 17 of 3 May`.
    code: Code | None
    is_in_period: bool


def set_dates(
    reading: Reading, invoice: Invoice, document: Document, number: Code | None, country: str | None, hints: Hints
) -> None:
    dates = [each for each in _dates_of(document) if not number or number[1:3] != (each.cell, each.printed.start)]
    unread = _has_unread_label(document.sheets[0], dates)
    issued = [(each, _as_issue_date(each, document.title, number, unread)) for each in dates]
    due = [(each, _as_named_date(each, "due")) for each in dates if each.label.meaning.has("due")]
    delivered = [(each, _as_named_date(each, "delivery")) for each in dates if each.label.meaning.has("delivery")]

    labels = [(each.printed, each.label.meaning) for each in dates]
    likeliest = _likeliest(issued, "issue_date"), _likeliest(due, "due_date")
    order, is_proven = settle_order(
        OrderClues(document.rows, labels, *likeliest, language_in(document.rows), country, hints)
    )
    if is_proven and order in ("dmy", "mdy"):
        reading.date_order = "dmy" if order == "dmy" else "mdy"

    for field, found in (("due_date", due), ("delivery_date", delivered)):
        setattr(invoice, field, choose(field, _candidates(found, order), hints).record(reading))
    candidates = list(_candidates(issued, order))
    _compare(candidates, invoice.due_date, hints)
    invoice.issue_date = choose("issue_date", candidates, hints).record(reading, "issue_date")
    if invoice.issue_date and not due and (days := days_to_pay(document.rows)) is not None:
        invoice.due_date = invoice.issue_date + timedelta(days)


def _dates_of(document: Document) -> Iterator[LabelledDate]:
    codes = {code.cell: code for code in reversed(document.codes)}
    for sheet in document.sheets:
        for cell in (cell for cell in sheet.cells if cell.dates):
            for day in cell.dates:
                label = label_of(cell, day.start, day.end)
                yield LabelledDate(day, cell, label, sheet, _dated_code(cell, day, label, codes), _in_period(cell, day))


def _dated_code(cell: Cell, day: PrintedDate, label: Label, codes: dict[Cell, Code]) -> Code | None:
    """The code right before a date that has no more of a label than `of` or `Date`."""
    if not (label.meaning.only("date", "supplier") or label.meaning.is_blank):
        return None
    holder = label.cell if label.cell and label.direction != "above" else cell
    code = codes.get(holder)
    if code and (holder is not cell or code.end <= day.start):
        return code if label.meaning.has("date") or _OF_THE_DAY.fullmatch(fold(label.text)) else None
    if not label.text or not (label.text[0].islower() or label.meaning.is_blank) or label.direction == "above":
        return None
    # `Invoice no. 17` to the left of `of 3 May`, or over it.
    before, above = holder.before, holder.above(1.8)
    beside = (before, above, above and above.after)
    return next((codes[each] for each in beside if each in codes and codes[each].label.meaning.known), None)


def _in_period(cell: Cell, day: PrintedDate) -> bool:
    links = (cell.text[min(day.end, other.end) : max(day.start, other.start)] for other in cell.dates if other != day)
    return any(map(_PERIOD_LINK.fullmatch, links)) or bool(_SHORT_START.search(cell.text[: day.start]))


def _as_issue_date(found: LabelledDate, title: Title | None, number: Code | None, unread: bool) -> dict[str, float]:
    cell, sheet, label, code = found.cell, found.sheet, found.label.meaning, found.code
    own = title.meaning if title else Meaning()
    is_numbers = bool(code and number and code.value == number.value)
    is_others = bool(code and not is_numbers and code.label.meaning.has(*_OF_OTHERS, *BILLS, "unrelated"))
    is_issue = label.has("issue") or label.has("date") and label.has(*BILLS, "document")
    lead = fold(cell.text[: found.printed.start])
    has_time = any(each and _TIME.search(each.text) for each in (cell, cell.before, cell.after))
    is_column = found.label.direction == "above" and found.label.cell and heads_items(found.label.cell.row)
    return evidence(
        label_issue=is_issue,
        label_bill=label.has(*BILLS, "document") and not label.has("number") and not is_others,
        label_correction=label.has(*CORRECTIONS) and own.has(*CORRECTIONS),
        label_invoice_on_correction=own.has(*CORRECTIONS) and label.has("invoice") and not label.has(*CORRECTIONS),
        label_date=label.has("date") and not is_issue and label.concepts <= {"date", "number", "supplier"},
        label_creation=label.has("creation"),
        label_delivery=label.has("delivery") and not is_issue,
        label_issue_and_delivery=label.has("delivery") and is_issue,
        label_due=label.has("due"),
        label_paid=label.has("paid") and not label.has("credit"),
        label_paid_on_receipt=label.has("paid") and own.has("receipt"),
        label_unrelated=label.has("unrelated"),
        label_of_other=is_others or label.has(*_OF_OTHERS) or any(label.has(k) > own.has(k) for k in _OTHER_KINDS),
        label_unknown_words=0 if _PLACE.fullmatch(lead) else min(label.unknown, 3),
        after_place=_PLACE.fullmatch(lead) and not is_issue,
        after_number=is_numbers,
        near_number=number and abs(number.cell.row.index - cell.row.index) <= _NEAR_ROWS,
        near_title=title and abs(title.cell.row.index - cell.row.index) <= _NEAR_ROWS,
        in_head=sheet.is_first and sheet.is_in_head(cell),
        with_time=has_time and sheet.is_narrow,
        print_date=has_time and not sheet.is_narrow and not is_issue and not (cell.row.previous and cell.row.next),
        in_period=found.is_in_period,
        in_item=sheet.is_in_item(cell) or is_column and ends_in_amount(cell.row),
        later_page=not sheet.is_first,
        better_label_unread=unread,
    )


def _as_named_date(found: LabelledDate, concept: str) -> dict[str, float]:
    """Evidence for a due or a delivery date, whose label has the concept."""
    label = found.label.meaning
    # `Payable by 8 May less 2%`
    rest = meaning_of(re.split(r"[,;] ", found.cell.text[found.printed.end :])[0])
    return evidence(
        label_of_other=label.has(*_OF_OTHERS, "advance") and not label.has("days") or rest.has("early"),
        label_mixed=label.has("unrelated") or concept == "delivery" and label.has("due"),
        label_unknown_words=min(label.unknown, 4),
        in_item=found.sheet.is_in_item(found.cell) and not label.has("date"),
        later_page=not found.sheet.is_first,
    )


def _has_unread_label(sheet: Sheet, dates: list[LabelledDate]) -> bool:
    """Whether the head says `Invoice date` before something that is no date."""
    if any(each.label.meaning.has("issue", *BILLS) for each in dates):
        return False
    read_labels = {each.label.cell for each in dates}
    for cell in sheet.cells:
        if cell.meaning.has("date") and sheet.is_in_head(cell) and cell not in read_labels and not cell.dates:
            label = meaning_of(re.split(r":|\d", cell.text)[0])
            if label.has("date") and label.only("date", "issue", "document", *BILLS) and has_own_value(cell):
                return True
    return False


def _likeliest(found: list[tuple[LabelledDate, dict[str, float]]], field: str) -> PrintedDate | None:
    """The date whose parts' order matters most."""
    weights = weights_of(field)
    best = max(found, key=lambda each: score(Candidate(None, "", None, each[1]), weights), default=None)
    return best[0].printed if best else None


def _candidates(found: list[tuple[LabelledDate, dict[str, float]]], order: str | None) -> Iterator[Candidate[date]]:
    """Where the order of day and month is open, each reading is a candidate."""
    for (printed, cell, label, *_rest), facts in found:
        text, box = cell.text[printed.start : printed.end], cell.box(printed.start, printed.end)
        traits = traits_of(label, cell, re.sub(r"\d+", "9", re.sub(r"[^\W\d]+", "a", text)))
        settled = read(printed, order)
        for each, day in [(order, settled)] if settled else printed.readings.items():
            unusual = evidence(unusual_order=0 if settled else ("dmy", "mdy", "ymd").index(each or "dmy"))
            yield Candidate(day, text, box, facts | unusual, traits)


def _compare(candidates: list[Candidate[date]], due: date | None, hints: Hints) -> None:
    """Add the evidence that comes from the other dates, on the page and in the books."""
    counts = Counter(each.value for each in candidates)
    rivals = {each.value for each in candidates if each.evidence.keys().isdisjoint(("label_due", "in_period"))}
    last = max(hints.earlier_dates, default=None)
    for each in candidates:
        each.evidence |= evidence(
            only_date=rivals == {each.value},
            repeated=counts[each.value] > 1,
            after_due_date=due and each.value > due,
            years_from_last_bill=last and not -400 < (each.value - last).days < 1500,
        )

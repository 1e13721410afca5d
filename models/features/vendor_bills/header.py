"""A bill's header from its document, without overwriting what a person typed."""

from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal
from functools import cached_property
from typing import Any, Literal

from odoo import models

from ....lib.coding.references import same_number
from ....lib.invoice.dates import find_dates
from ....lib.invoice.printed import prints_number
from ....lib.invoice.values import Invoice, Problem, Reading
from .snapshot import header_of, plain
from .stored_messages import StoredMessage, _lt
from .verdict import NeedsReview

_ONLY_FROM_DOCUMENT = ("partner_id", "ref", "invoice_date", "delivery_date", "payment_reference")
SETTLED_BY_TYPING = {
    **dict.fromkeys(("missing_number", "ambiguous_number"), "number"),
    **dict.fromkeys(("missing_date", "ambiguous_date"), "issue_date"),
}
# Longer than any real number, and short enough for the database's indexes.
MAX_NUMBER_LENGTH = 200
# A day of fulfilment that is further from the invoice's date may be misread, so a person decides on its period.
_MAX_FULFILMENT_DAYS = 92


def in_one_month(first: date, second: date) -> bool:
    return (first.year, first.month) == (second.year, second.month)


def move_type_of(invoice: Invoice) -> str:
    return "in_refund" if invoice.kind == "credit_note" else "in_invoice"


def own_rate(invoice: Invoice, company: models.Model) -> Decimal | None:
    """Units of the company's currency for one of the invoice's, as the invoice states or implies it."""
    if invoice.local_currency != company.currency_id.name or invoice.currency == invoice.local_currency:
        return None
    implied = invoice.local_tax / invoice.tax if invoice.local_tax and invoice.tax else None
    return rate if (rate := invoice.exchange_rate or implied) and rate > 0 else None


class Typed:
    """Tells a person's values from Odoo's defaults, and from what we or Odoo's import wrote."""

    def __init__(self, bill: models.Model, review: models.Model, is_import: bool) -> None:
        self.bill, self.is_import = bill, is_import
        self.ours = (review.written or {}).get("header", {})
        self.before = (review.before or {}).get("header", {})

    @cached_property
    def values(self) -> dict[str, Any]:
        if self.is_import:
            return {}
        return {
            name: value
            for name, value in header_of(self.bill).items()
            if value and not self._is_ours(name, value) and not self._is_default(name)
        }

    def record(self, name: str) -> models.Model:
        return self.bill[name] if name in self.values else self.bill[name].browse()

    def without_ours(self) -> dict[str, Any]:
        """What takes back an earlier try's values, which may be from a document that has been replaced."""
        current = header_of(self.bill)
        return {
            name: self.before[name] for name in _ONLY_FROM_DOCUMENT if self.ours and self._is_ours(name, current[name])
        }

    def _is_ours(self, name: str, value: Any) -> bool:
        return self.ours.get(name) == value != self.before.get(name)

    def _is_default(self, name: str) -> bool:
        bill = self.bill
        value = bill[name]
        if name == "partner_id":
            return bool(bill.invoice_source_email) and not self._was_edited(name)
        if name in ("date", "invoice_date_due"):
            # Both start as the day of creation, in the time zone of whoever made the bill.
            is_initial = abs(value - bill.create_date.date()) <= timedelta(days=1)
            return (
                is_initial and not bill.invoice_date
                if name == "date"
                else is_initial or bool(bill.invoice_payment_term_id)
            )
        if name == "invoice_currency_rate":
            return bill.currency_id == bill.company_currency_id or value == bill.expected_currency_rate
        if name == "currency_id":
            return value == (bill.journal_id.currency_id or bill.company_currency_id)
        if name == "invoice_payment_term_id":
            return value == bill.partner_id.property_supplier_payment_term_id
        if name == "fiscal_position_id":
            return bool(bill.partner_id) and value == value._get_fiscal_position(bill.partner_id)
        if name == "partner_bank_id":
            return not self._was_edited(name)
        return name == "move_type" and value == "in_invoice"

    def _was_edited(self, name: str) -> bool:
        changes = [
            ("mail_message_id.model", "=", "account.move"),
            ("mail_message_id.res_id", "=", self.bill.id),
            ("field_id.name", "=", name),
            ("create_date", ">", self.bill.create_date),
        ]
        return self.bill.is_manually_modified and bool(self.bill.env["mail.tracking.value"].sudo().search(changes))


def typed_date_order(reading: Reading, typed: Typed) -> Literal["dmy", "mdy"] | None:
    """How to read a date such as 03/04/2026 for it to be the typed one. That settles the due date too."""
    unsure = [one.details["value"] for one in reading.problems if one.code == "ambiguous_date"]
    unsure += [one.text for one in reading.candidates.get("issue_date", ()) if "open_order" in one.evidence]
    for printed in find_dates(" ".join(unsure)) if "invoice_date" in typed.values else ():
        for order in ("dmy", "mdy"):
            if printed.readings.get(order) == typed.bill.invoice_date:
                return order
    return None


def without_endless_numbers(reading: Reading) -> Reading:
    """An e-invoice may give any text as its number."""
    invoice = reading.invoice
    if invoice and len(invoice.payment_reference or "") > MAX_NUMBER_LENGTH:
        invoice = replace(invoice, payment_reference=None)
    if invoice and len(invoice.number or "") > MAX_NUMBER_LENGTH:
        problems = [*reading.problems, Problem("missing_number")]
        return replace(reading, invoice=replace(invoice, number=None), problems=problems)
    return reading if invoice is reading.invoice else replace(reading, invoice=invoice)


def settled_by_person(reading: Reading, typed: Typed, text: str) -> Reading:
    """With the number or date that a person entered where the reader was unsure. The page must show the number."""
    if not reading.invoice:
        return reading
    number, given = typed.values.get("ref", "").strip(), {}
    # With the number of the invoice that it corrects, it would be merged into that one.
    of_others = reading.invoice.cited_numbers + reading.invoice.order_numbers
    if prints_number(text, number) and not any(same_number(number, other) for other in of_others):
        given["number"] = number
    if "invoice_date" in typed.values:
        given["issue_date"] = typed.bill.invoice_date
    unsure = {SETTLED_BY_TYPING.get(one.code) for one in reading.problems} | {doubt.field for doubt in reading.doubts}
    given = {name: value for name, value in given.items() if name in unsure}
    left = [one for one in reading.problems if SETTLED_BY_TYPING.get(one.code) not in given]
    doubts = [doubt for doubt in reading.doubts if doubt.field not in given]
    return replace(reading, invoice=replace(reading.invoice, **given), problems=left, doubts=doubts)


def typing_advice(reading: Reading, typed: Typed) -> StoredMessage:
    unsure = {SETTLED_BY_TYPING.get(one.code) for one in reading.problems}
    if None in unsure:
        return ""
    if "number" in unsure and (number := typed.values.get("ref")):
        return _lt("It does not show %s as its own number. Correct that, or enter the bill by hand.", number)
    return _lt("Enter it on the draft, and try again.")


def currency_of(invoice: Invoice, typed: Typed, earlier: models.Model) -> models.Model:
    """Raises `NeedsReview`. A document that names no currency is in the one that its vendor always uses."""
    bill, chosen = typed.bill, typed.record("currency_id")
    if not invoice.currency:
        if not chosen and len(earlier.currency_id) > 1:
            raise NeedsReview("other", _lt("The document names no currency, and this vendor has billed in several."))
        return chosen or earlier.currency_id or bill.currency_id
    likely = (bill.currency_id | earlier.currency_id).filtered(lambda one: one.name == invoice.currency and one.active)
    currency = likely or bill.currency_id.search([("name", "=", invoice.currency), ("active", "=", True)])
    if not currency:
        raise NeedsReview("other", _lt("The document is in %s. Activate that currency first.", invoice.currency))
    if chosen and chosen != currency:
        reason = _lt("The bill is in %(bill)s, but the document in %(read)s.", bill=chosen.name, read=currency.name)
        raise NeedsReview("other", reason)
    return currency


def read_values(invoice: Invoice, contact: models.Model, currency: models.Model, typed: Typed) -> dict[str, Any]:
    """What the document proves, by field."""
    rate = own_rate(invoice, typed.bill.company_id) if currency else None
    values = {
        "move_type": move_type_of(invoice),
        "partner_id": contact,
        "ref": invoice.number and invoice.number.strip(),
        "invoice_date": invoice.issue_date,
        "delivery_date": invoice.delivery_date,
        "invoice_date_due": invoice.due_date,
        "payment_reference": invoice.payment_reference,
        "currency_id": currency,
        "invoice_currency_rate": rate and float(1 / rate),
    }
    return {name: plain(value) for name, value in values.items() if value}


def to_write(read: dict[str, Any], invoice: Invoice, contact: models.Model, typed: Typed) -> dict[str, Any]:
    values = {name: value for name, value in read.items() if name not in typed.values}
    if "invoice_payment_term_id" in typed.values:
        values.pop("invoice_date_due", None)
    elif "invoice_date_due" in typed.values:
        values["invoice_payment_term_id"] = False
    elif "invoice_date_due" in values:
        # Payment terms overrule a due date, so they stay only where they give the invoice's own.
        terms, issued = contact.property_supplier_payment_term_id, invoice.issue_date
        due_dates = [line._get_due_date(issued) for line in terms.line_ids] if issued else []
        values["invoice_payment_term_id"] = max(due_dates, default=None) == invoice.due_date and terms.id
    elif contact and contact != typed.bill.partner_id:
        # Odoo would keep those of a mail's sender.
        values["invoice_payment_term_id"] = contact.property_supplier_payment_term_id.id
    if "date" not in typed.values and (fulfilled := _other_period(invoice, typed.bill)):
        values["date"] = fulfilled.isoformat()
    current = header_of(typed.bill)
    given = {**values, **typed.values}
    if "invoice_date" in given and not {**current, **given}["invoice_payment_term_id"]:
        # With neither a due date nor terms it is payable at once. Odoo would leave the day of the upload.
        values["invoice_date_due"] = given.get("invoice_date_due", given["invoice_date"])
    # Odoo works these out anew from a new vendor or date, unless they are written too.
    restated = {name: value for name, value in typed.values.items() if name not in ("partner_id", "move_type")}
    unchanged = [name for name in ("partner_id", "move_type", "currency_id") if values.get(name) == current[name]]
    return {
        name: value for name, value in {**typed.without_ours(), **values, **restated}.items() if name not in unchanged
    }


def _other_period(invoice: Invoice, bill: models.Model) -> date | None:
    """The day of fulfilment, where that is in another month than the invoice's date, and the month is open."""
    issued, fulfilled = invoice.issue_date, invoice.delivery_date
    if invoice.kind != "invoice" or not issued or not fulfilled or in_one_month(issued, fulfilled):
        return None
    is_near = abs((issued - fulfilled).days) <= _MAX_FULFILMENT_DAYS
    return fulfilled if is_near and not bill._get_violated_lock_dates(fulfilled, True) else None

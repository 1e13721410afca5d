"""A sample's known answer: as a file beside it, as hints, and against a reading."""

import json
from collections import Counter
from collections.abc import Sequence
from datetime import timedelta
from decimal import Decimal
from pathlib import Path
from random import Random
from typing import Any, Literal, NamedTuple

from ...lib.invoice.read import File, open_files, read_bundle
from ...lib.invoice.values import Hints, Invoice, Reading
from .companies import tax_number_in_books
from .countries import COUNTRIES
from .samples import Sample
from .totals import tax_on

BOOKED_FIELDS = ("kind", "number", "issue_date", "tax")
SIDE_FIELDS = ("due_date", "delivery_date", "payment_reference")


class Verdict(NamedTuple):
    outcome: Literal["right", "flagged", "left", "wrong"]
    why: str = ""
    is_itemised: bool = False
    # Side fields that were read, and read falsely
    slips: tuple[str, ...] = ()


def hints_for(sample: Sample) -> Hints:
    """What books with one earlier bill from this vendor know."""
    invoice = sample.story.invoice
    own, vendor = tax_number_in_books(invoice.buyer), tax_number_in_books(invoice.supplier)
    return Hints(
        own_names=(str(invoice.buyer.name),),
        own_tax_numbers=(own,) if own else (),
        own_currency=COUNTRIES[str(invoice.buyer.country)].currency,
        vendor_name=invoice.supplier.name,
        vendor_tax_numbers=(vendor,) if vendor else (),
        vendor_country=invoice.supplier.country,
        earlier_dates=(invoice.issue_date - timedelta(days=61),) if invoice.issue_date else (),
        earlier_currencies=(str(invoice.currency),),
        earlier_rates=tuple(group.rate for group in invoice.taxes),
    )


def try_reading(sample: Sample) -> Verdict:
    return judge(sample, read_bundle(open_files([File(sample.name, sample.data)]), hints_for(sample)))


def judge(sample: Sample, reading: Reading) -> Verdict:
    truth, found = sample.story.invoice, reading.invoice
    if found is None or reading.problems:
        return Verdict("left", ", ".join(problem.code for problem in reading.problems))
    if sample.story.must_leave:
        return Verdict("wrong", f"booked: {sample.story.must_leave}")
    pairs = {name: (getattr(found, name), getattr(truth, name)) for name in BOOKED_FIELDS}
    pairs["total"] = (found.total, _booked_total(truth))
    pairs["currency"] = (found.currency or truth.currency, truth.currency)
    pairs["taxes"] = (_tax_by_rate(found if found.taxes else truth), _tax_by_rate(truth))
    if wrong := {name: f"{name} {read}, not {true}" for name, (read, true) in pairs.items() if read != true}:
        doubted: set[str] = {doubt.field for doubt in reading.doubts}
        is_flagged = all({"taxes": "tax"}.get(name, name) in doubted for name in wrong)
        return Verdict("flagged" if is_flagged else "wrong", "; ".join(wrong.values()))
    missing = _item_amounts(sample, found.prices_include_tax) - Counter(line.amount for line in found.lines)
    slips = tuple(name for name in SIDE_FIELDS if getattr(found, name) not in (None, getattr(truth, name)))
    return Verdict("right", is_itemised=not missing, slips=slips)


def _booked_total(invoice: Invoice) -> Decimal:
    """Rounding forints to 5 changes the cash that is paid, not the invoice's total."""
    return (invoice.total or Decimal(0)) - (invoice.rounding if invoice.currency == "HUF" else 0)


def _item_amounts(sample: Sample, gross: bool) -> Counter[Decimal]:
    """A page that gives each line both net and gross may be read either way."""
    invoice, step = sample.story.invoice, sample.story.step
    included = invoice.prices_include_tax
    return Counter(
        line.amount + (gross - included) * tax_on(line.amount, line.tax_rate or Decimal(0), included, step)
        for line in invoice.lines
        if line.role == "item"
    )


def _tax_by_rate(invoice: Invoice) -> dict[float, float]:
    return {float(group.rate): float(group.amount) for group in invoice.taxes if group.amount}


def write_folder(samples: Sequence[Sample], folder: Path | str, misread_share: float = 0) -> None:
    """Each document, with its answer in a JSON file of the same stem. A share is marked to get OCR's errors."""
    Path(folder).mkdir(parents=True, exist_ok=True)
    for sample in samples:
        path = Path(folder, sample.name)
        path.write_bytes(sample.data)
        answer = _answer(sample) | ({"kind": "misread"} if Random(sample.name).random() < misread_share else {})
        path.with_suffix(".json").write_text(json.dumps(answer, indent=1, default=str))


def _answer(sample: Sample) -> dict[str, Any]:
    invoice, must_leave = sample.story.invoice, sample.story.must_leave
    reason = must_leave or sample.may_leave
    return {
        "kind": "pdf_text" if sample.name.endswith(".pdf") else "scan",
        "truth_from": "generator",
        "layout": sample.family,
        "language": sample.language,
        # No bill has the type "none", so filling a document that must be left scores as wrong.
        "move_type": "none" if must_leave else "in_refund" if invoice.kind == "credit_note" else "in_invoice",
        "vendor_name": invoice.supplier.name,
        "vendor_vat": tax_number_in_books(invoice.supplier),
        "buyer_name": invoice.buyer.name,
        "buyer_vat": tax_number_in_books(invoice.buyer),
        "ref": invoice.number,
        "invoice_date": invoice.issue_date,
        "currency": invoice.currency,
        "amount_untaxed": f"{invoice.net:.2f}",
        "amount_tax": f"{invoice.tax:.2f}",
        "amount_total": f"{_booked_total(invoice):.2f}",
        "taxes": [{"rate": group.rate, "base": group.base, "amount": group.amount} for group in invoice.taxes],
        "lines": [
            {
                "name": line.description,
                "quantity": line.quantity,
                "price_unit": line.unit_price,
                "subtotal": line.amount,
                "tax_rate": line.tax_rate,
            }
            for line in invoice.lines
            if line.role == "item"
        ],
        "never_booked": invoice.kind not in ("invoice", "credit_note"),
        **({"may_leave": reason} if reason else {}),
    }

"""Makes the lesson of one posted bill."""

import logging
from dataclasses import asdict
from decimal import Decimal
from typing import Any

from odoo import models

from ....lib.invoice.learning.study import Posted, study
from ....lib.invoice.marks import marks_of
from ..vendor_bills.replay import PastBillAnalysis
from ..vendor_bills.vendors import Parties

_logger = logging.getLogger(__name__)


def lesson_of(bill: models.Model) -> dict[str, Any] | None:
    """As JSON. None where the bill teaches nothing, and where studying it fails, which must stop no other work."""
    try:
        with bill.env.cr.savepoint(flush=False):
            analysis = PastBillAnalysis(bill)
            lesson = study(analysis.bundle, _as_posted(bill), analysis._hints(bill.commercial_partner_id))
            return {**asdict(lesson), "marks": senders_marks(analysis.parties)} if lesson else None
    except Exception:
        _logger.exception("Learning from bill %s failed", bill.id)
        return None


def senders_marks(parties: Parties) -> list[str]:
    ours = parties.ours.sudo()
    details = [each[name] for each in ours for name in ("name", "email", "website", "phone")]
    towns = [f"{each.zip} {each.city}" for each in ours]
    return marks_of(parties.bundle, [*details, *towns, *parties.own_numbers, *parties.own_accounts])


def is_posted_as_read(bill: models.Model) -> bool:
    """Whether the reader had it all right, without a doubt and without a person's help."""
    review = bill.ai_skills_review_id
    if review.outcome != "filled" or review._doubts() or review.chosen_vendor_id:
        return False
    read, posted, typed = review._invoice(), _as_posted(bill), (review.before or {}).get("header", {})
    compared = ("kind", "number", "issue_date", "total", "tax")
    is_same = all(getattr(read, name) == getattr(posted, name) for name in compared)
    is_helped = any(typed.get(name) for name in ("partner_id", "ref", "invoice_date"))
    has_waited = any(line.create_date > review.create_date for line in bill.invoice_line_ids)
    return not has_waited and is_same and review.vendor_id == bill.commercial_partner_id and not is_helped


def _as_posted(bill: models.Model) -> Posted:
    def amount(value: float) -> Decimal:
        return Decimal(f"{abs(value):.2f}")

    return Posted(
        "credit_note" if bill.move_type == "in_refund" else "invoice",
        (bill.ref or "").strip(),
        bill.invoice_date,
        amount(bill.amount_total),
        amount(bill.amount_tax),
        tuple(amount(line.amount_currency) for line in bill.line_ids if line.tax_line_id),
        bill.invoice_date_due or None,
        bill.delivery_date or None,
    )

"""What makes two bills one invoice, as a bill or its document gives it."""

from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal

from odoo import models

from ....lib.invoice.values import Doubt, Invoice
from .nav import has_nav_marker

# Sources that give a number character for character.
_EXACT_SOURCES = ("xml", "text")


@dataclass(frozen=True)
class Identity:
    bill: models.Model
    vendor: models.Model
    number: str
    move_type: str
    currency: str
    # With and without cash rounding. Empty where the total is not proven.
    totals: tuple[float, ...]
    # The issue date, or each that the document may mean by it.
    dates: frozenset[date]
    tax_numbers: tuple[str, ...] = ()
    fingerprint: str = ""
    # The runner-up of each value that may be misread.
    doubts: dict[str, str] = field(default_factory=dict)
    # What the number was read from. Empty where a person or another program entered it.
    source: str = ""
    # False for a bill that has no review: it is compared only with bills that have one.
    is_read: bool = True

    @classmethod
    def of_document(
        cls, bill: models.Model, vendor: models.Model, invoice: Invoice, doubts: list[Doubt], fingerprint: str
    ) -> "Identity":
        return cls(
            bill,
            vendor,
            (invoice.number or "").strip(),
            "in_refund" if invoice.kind == "credit_note" else "in_invoice",
            invoice.currency or bill.currency_id.name,
            totals_of(invoice),
            frozenset(filter(None, [invoice.issue_date])),
            fingerprint=fingerprint,
            doubts={doubt.field: doubt.runner_up for doubt in doubts},
            source=invoice.source,
        )

    @classmethod
    def of_review(cls, bill: models.Model) -> "Identity":
        review = bill.sudo().ai_skills_review_id
        vendor = review.vendor_id.with_env(bill.env)
        return cls.of_document(bill, vendor, review._invoice(), review._doubts(), review.fingerprint or "")

    @classmethod
    def of_bill(cls, bill: models.Model) -> "Identity":
        """As it stands. Whoever posted it has settled its doubts."""
        review, number = bill.sudo().ai_skills_review_id, (bill.ref or "").strip()
        rounding = float(review._invoice().rounding)
        doubts = review._doubts() if bill.state == "draft" else []
        return cls(
            bill,
            bill.commercial_partner_id,
            number,
            "in_refund" if bill.move_type == "in_refund" else "in_invoice",
            bill.currency_id.name,
            (bill.amount_total, bill.amount_total - rounding),
            frozenset(filter(None, [bill.invoice_date])),
            fingerprint=review.fingerprint or "",
            doubts={doubt.field: doubt.runner_up for doubt in doubts},
            source=review.source if number == (review.number or "").strip() else "",
            is_read=bool(review),
        )

    @property
    def numbers(self) -> list[str]:
        return list(filter(None, [self.number, self.doubts.get("number")]))

    @property
    def is_exact(self) -> bool:
        """Whether its number can't be a misreading or a typing error."""
        is_read_exactly = self.source in _EXACT_SOURCES and "number" not in self.doubts
        return is_read_exactly or has_nav_marker(self.bill) or any(self.bill.invoice_line_ids.mapped("is_imported"))

    def has_total_of(self, bill: models.Model) -> bool:
        return bill.currency_id.name == self.currency and any(
            abs(total - bill.amount_total) <= rounding_slack(bill) for total in self.totals
        )


def totals_of(invoice: Invoice) -> tuple[float, ...]:
    roundings = (Decimal(0), invoice.rounding)
    return () if invoice.total is None else tuple(float(invoice.total - rounding) for rounding in roundings)


def rounding_slack(bill: models.Model) -> float:
    """Invoices round the tax at each rate to whole forints, and Odoo keeps the fillér of one that it works out."""
    if bill.currency_id.name == "HUF":
        return 0.5 * max(len(bill.line_ids.tax_line_id), 1)
    return float(bill.currency_id.rounding / 2)

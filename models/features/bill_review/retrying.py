"""The other bills that a settled one may have taught."""

from odoo import models

from ....lib.invoice.stored import to_json
from ....lib.invoice.values import Doubt, DoubtField
from ..vendor_bills import new_vendors
from ..vendor_bills.documents import files_of
from .analysis import AnsweredAnalysis
from .answers import Answers

_READ_VALUES: tuple[DoubtField, ...] = ("kind", "number", "issue_date", "tax", "total")


def related_bills(bill: models.Model) -> models.Model:
    """Return the waiting or doubted drafts of its vendor or sender. A logo's may be any that name no taxpayer."""
    own = bill.ai_skills_review_id
    drafts = [("move_id.state", "=", "draft"), ("company_id", "=", bill.company_id.id)]
    vendor, sender = own.vendor_id, new_vendors.supplier_key(own)

    def is_alike(review: models.Model) -> bool:
        known = review.vendor_id or review.chosen_vendor_id.commercial_partner_id
        if known:
            return known == vendor
        if is_anonymous(own) and is_anonymous(review):
            return True
        return bool(sender) and new_vendors.supplier_key(review) == sender

    def is_anonymous(review: models.Model) -> bool:
        return not review.vendor_id and not (review.supplier or {}).get("tax_numbers")

    waiting = own.search([*drafts, ("outcome", "=", "needs_human")]).filtered(is_alike)
    filled = own.search([*drafts, ("outcome", "=", "filled"), ("vendor_id", "in", vendor.ids)])
    return ((waiting | filled.filtered(lambda review: review._doubts())) - own).move_id


def drop_settled_doubts(bill: models.Model) -> None:
    """Leave a filled draft only the doubts that today's lessons don't settle."""
    if (unsure := _unsure_fields(bill)) is not None:
        review = bill.sudo().ai_skills_review_id
        # A lesson proves neither of these.
        kept = {"supplier", "currency", *unsure}
        review.reading = to_json(review._invoice(), [doubt for doubt in review._doubts() if doubt.field in kept])


def doubt_unproven_values(bill: models.Model) -> None:
    """Doubt what a filled draft owes to a lesson that has been taken back."""
    if unsure := _unsure_fields(bill):
        review = bill.sudo().ai_skills_review_id
        added = unsure.difference(doubt.field for doubt in review._doubts())
        review.reading = to_json(review._invoice(), [*review._doubts(), *map(Doubt, sorted(added))])


def _unsure_fields(bill: models.Model) -> set[DoubtField] | None:
    """Those that a new reading does not surely give as before. None unless the reader filled it from these files."""
    review = bill.sudo().ai_skills_review_id
    if bill.state != "draft" or review.outcome != "filled" or review.source not in ("text", "ocr"):
        return None
    if review.file_checksums != [file.checksum for file in files_of(bill)]:
        return None
    old, new = review._invoice(), AnsweredAnalysis(bill, Answers.parse(bill, {}))
    unsure = {name for name in _READ_VALUES if new.reading.problems or getattr(old, name) != getattr(new.invoice, name)}
    if new.contact.commercial_partner_id != review.vendor_id:
        unsure.add("supplier")
    return unsure | {doubt.field for doubt in new.reading.doubts}

"""The other bills that a settled one may have taught."""

from odoo import models

from ....lib.invoice.stored import to_json
from ..vendor_bills import new_vendors
from ..vendor_bills.documents import files_of
from .analysis import AnsweredAnalysis
from .answers import Answers

_READ_VALUES = ("kind", "number", "issue_date", "tax", "total")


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
    """Read a filled draft again. Where that gives the same values, only the doubts that it has too are kept."""
    review = bill.sudo().ai_skills_review_id
    if review.source not in ("text", "ocr") or review.file_checksums != [file.checksum for file in files_of(bill)]:
        return
    old, new = review._invoice(), AnsweredAnalysis(bill, Answers.parse(bill, {})).reading
    if new.problems or any(getattr(old, name) != getattr(new.invoice, name) for name in _READ_VALUES):
        return
    # A lesson says nothing about these two.
    still_open = {"supplier", "currency", *(doubt.field for doubt in new.doubts)}
    review.reading = to_json(old, [doubt for doubt in review._doubts() if doubt.field in still_open])

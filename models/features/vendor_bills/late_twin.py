"""A NAV bill that arrives after we have filled a draft from the same invoice."""

from decimal import Decimal

from odoo import models

from .documents import files_of
from .existing import Identity, find_existing, has_nav_marker
from .snapshot import state_of
from .stored_messages import _lt
from .verdict import NeedsReview, Verdict


def late_verdict(bill: models.Model, review: models.Model) -> Verdict | None:
    """None while no twin has come."""
    if not review.is_hungarian or not bill.ref or not bill.partner_id:
        return None
    rounding = sum(bill.line_ids.filtered(lambda line: line.ai_skills_basis == "rounding").mapped("price_total"))
    totals = (Decimal(str(bill.amount_total)), Decimal(str(bill.amount_total - rounding)))
    identity = Identity(bill.commercial_partner_id, bill.ref, bill.move_type, bill.currency_id.name, totals, True)
    try:
        verdict = find_existing(bill, identity, files_of(bill))
    except NeedsReview as stopped:
        verdict = stopped.verdict
    if verdict is None or not verdict.others:
        return verdict
    if verdict.action != "merge":
        from_nav = any(has_nav_marker(other) or not files_of(other) for other in verdict.others)
        return Verdict("leave", verdict.reason, "similar", verdict.others) if from_nav else None
    name = verdict.others.display_name
    if bill.state == "posted":
        reason = _lt("This posted bill has also come from NAV, as %s. Cancel or reverse one of the two.", name)
    elif state_of(bill) != review.written or bill.auto_post != "no":
        reason = _lt("This invoice has also come from NAV, as %s, and the draft was edited. Keep one of them.", name)
    else:
        return verdict
    return Verdict("leave", reason, "similar", verdict.others)

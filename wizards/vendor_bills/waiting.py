"""What the screens for waiting bills share."""

import time
from typing import Any

from odoo import api, models

from ...models.features.vendor_bills.completing import WAIT_SECONDS


def waiting_reviews(env: api.Environment) -> models.Model:
    env["account.move"]._ai_skills_check_caller()
    domain = [("outcome", "in", ("needs_human", "duplicate")), ("move_id.state", "=", "draft")]
    reviews = env["ai.bill.review"].search(domain, order="id")
    reviews = reviews.filtered(lambda review: review.move_id.ai_skills_may_complete)
    reviews._refresh_duplicates()
    return reviews


def vendor_of(review: models.Model) -> models.Model:
    """A vendor that has just been added counts while the bill still waits for its next try."""
    return review.vendor_id or review.chosen_vendor_id.commercial_partner_id


def lacks_vendor(review: models.Model) -> bool:
    return review.blocker == "new_vendor" and not review.chosen_vendor_id


def lacks_coding(review: models.Model) -> bool:
    return review.blocker in ("new_vendor", "coding") and bool(review.open_lines and vendor_of(review))


def still_waiting(bills: models.Model) -> models.Model:
    """Without those that someone has dealt with since the screen was opened. It checks the caller's rights."""
    bills = bills.exists().filtered("ai_skills_may_complete")
    bills._ai_skills_check_caller()
    bills.check_access("write")
    return bills


def try_again(bills: models.Model) -> list[dict[str, Any]]:
    """Oldest first, so that a correction finds its invoice. What takes too long goes to the workers."""
    ordered = bills.sorted(lambda bill: (str(bill.invoice_date), bill.id))
    return ordered._ai_skills_complete_until(time.monotonic() + WAIT_SECONDS)


def showing(bills: models.Model, name: str) -> dict[str, Any]:
    if len(bills) == 1:
        return bills._get_records_action()
    action = bills.env["ir.actions.act_window"]._for_xml_id("account.action_move_in_invoice_type")
    return {**action, "name": name, "display_name": name, "domain": [("id", "in", bills.ids)]}

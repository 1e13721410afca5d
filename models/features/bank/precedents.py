"""How earlier bank transactions with the same counterparty were booked."""

from odoo import models

from ....lib.coding.wording import is_number, wording_of
from .open_items import DEBTS, OpenItems

MAX_READ, MAX_COMPARED, MIN_AGREEING = 60, 10, 2


def earlier_lines(items: OpenItems) -> models.Model:
    """Newest first. Those with the same wording, if there are any: one counterparty can be paid for several things."""
    line = items.line
    sides = [(name, "=", line[name]) for name in ("account_number", "partner_name") if line[name]]
    if items.payers:
        sides.append(("partner_id", "in", items.payers.ids))
    label_words = [word for word in (line.payment_ref or "").split() if word.isalpha()]
    if sides:
        same_side = [*["|"] * (len(sides) - 1), *sides]
    elif label_words:
        # The bank's own charges name nobody.
        same_side = [(name, "=", False) for name in ("partner_id", "account_number", "partner_name")]
        same_side.append(("payment_ref", "ilike", max(label_words, key=len)))
    else:
        return line.browse()
    done = [("company_id", "=", line.company_id.id), ("is_reconciled", "=", True), ("state", "=", "posted")]
    direction = ("amount", ">" if items.sign > 0 else "<", 0)
    found = line.search([*same_side, *done, direction], order="internal_index desc", limit=MAX_READ)
    alike = found.filtered(lambda other: _words(other) == _words(line))
    return (alike or (found if sides else alike))[:MAX_COMPARED]


def counterparts(line: models.Model) -> models.Model:
    return line._seek_for_lines()[2]


def usual_counterpart(earlier: models.Model) -> models.Model | None:
    """The latest one, if each went to the same account and analytic plan, whole and without tax."""
    bookings = [counterparts(line) for line in earlier]
    if len(bookings) < MIN_AGREEING or any(len(booking) != 1 for booking in bookings):
        return None
    latest = bookings[0]
    is_plain = latest.account_id.account_type not in DEBTS and not any(
        booking.tax_ids or booking.matching_number for booking in bookings
    )
    agree = all(
        (booking.account_id, booking.analytic_distribution) == (latest.account_id, latest.analytic_distribution)
        for booking in bookings
    )
    return latest if is_plain and agree else None


def _words(line: models.Model) -> set[str]:
    return {word for word in wording_of(line.payment_ref or "") if not is_number(word)}

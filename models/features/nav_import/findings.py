"""Where the books depart from an invoice that NAV has listed."""

from odoo import models

from ..vendor_bills.identity import rounding_slack

# Forints that are paid in cash are rounded to five.
_CASH_STEP = 5


def booked_amounts(bill: models.Model) -> tuple[float, float]:
    """Return its total and tax, signed as NAV signs them."""
    sign = -1 if bill.move_type == "in_refund" else 1
    return sign * bill.amount_total, sign * bill.amount_tax


def differs(invoice: models.Model, bill: models.Model) -> bool:
    if not invoice.has_amounts:
        return False
    (total, tax), slack = booked_amounts(bill), rounding_slack(bill)
    is_cash = invoice.currency_name == "HUF" and 0 in (total % _CASH_STEP, invoice.total % _CASH_STEP)
    return bool(
        bill.currency_id.name != invoice.currency_name
        or abs(total - invoice.total) > (_CASH_STEP / 2 if is_cash else slack)
        or abs(tax - invoice.tax) > slack
    )


def finding_of(invoice: models.Model, bill: models.Model, has_page: bool) -> str | None:
    """`bill` is the one that counts, and may be empty."""
    is_booked = bool(bill) and bill.state != "cancel"
    if invoice.state == "annulled":
        return "annulled" if is_booked and bill.payment_state != "reversed" else None
    if not is_booked:
        if invoice.has_amounts and not invoice.total and not invoice.tax:
            # A correction of a name or a date has nothing to book.
            return None
        return "cancelled" if invoice.state == "fetched" else "not_fetched"
    if bill.state == "draft" and not bill.amount_total:
        return "waiting"
    if differs(invoice, bill):
        return "amount"
    return None if has_page or invoice.is_complete else "no_document"

"""Coding the lines of a vendor that has purchase orders."""

from ....lib.invoice.printed import prints_number
from ..vendor_bills.line_coding import LineCoder
from ..vendor_bills.stored_messages import _lt
from ..vendor_bills.verdict import NeedsReview

_MAX_OPEN_ORDERS = 200


class OrderCoder(LineCoder):
    def __init__(self, plain: LineCoder, text: str) -> None:
        super().__init__(plain.invoice, plain.history, plain.original, plain.review, plain.position)
        self.text = text

    def check_orders(self) -> None:
        domain = [
            ("partner_id.commercial_partner_id", "in", self.history.contacts.ids),
            ("company_id", "in", self.env.companies.ids),
            ("state", "in", ("purchase", "done")),
            ("invoice_status", "!=", "invoiced"),
        ]
        orders = self.env["purchase.order"].sudo().search_fetch(domain, ["name"], limit=_MAX_OPEN_ORDERS)
        if cited := [name for name in orders.mapped("name") if prints_number(self.text, name)]:
            reason = _lt(
                "The document cites the open purchase order %s. Take the lines from it with Auto-Complete, so that "
                "they stay linked to the order.",
                ", ".join(cited),
            )
            raise NeedsReview("order", reason)

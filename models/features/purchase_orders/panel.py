"""The review screen's panel: ordered, received and billed side by side, and a choice of order line."""

from typing import Any

from odoo import models
from odoo.exceptions import UserError
from odoo.tools import formatLang

from .... import compat
from ..bill_review.answered_bill import keyed_lines
from .comparison import Comparison, number
from .items import booked_item, matchable_lines
from .linking import relink
from .orders import CONFIRMED, VendorOrders, billed_quantity, contacts_of


def panel_of(bill: models.Model) -> dict[str, Any] | None:
    """None for a bill that has nothing to do with an order."""
    comparison = Comparison(bill)
    shown = matchable_lines(bill) | comparison.linked
    orders = VendorOrders(bill.commercial_partner_id, bill.company_id, [booked_item(line) for line in shown])
    linked = comparison.linked.purchase_line_id
    likely = orders.lines(comparison.cited | linked.order_id, bill.currency_id, comparison.day)
    if not (linked or likely):
        return None
    choices = linked | linked.browse(line.id for line in likely if line.ordered or line.billable)
    rows = [_row(comparison, key, line) for key, line in keyed_lines(bill).items() if line in shown]
    return {"rows": rows, "choices": [_choice(line) for line in choices.sorted("id")]}


def answer_panel(bill: models.Model, answers: Any) -> None:
    """`answers` gives an order line's id, or none, by the key of the bill's line."""
    env, lines = bill.env, keyed_lines(bill)
    if not isinstance(answers, dict) or not all(isinstance(one, int) for one in answers.values()):
        raise UserError(env._("One of the values is not valid. Enter it again."))
    for key, order_line_id in answers.items():
        order_line = _choosable(bill, int(order_line_id))
        if order_line_id and not order_line:
            raise UserError(env._("That is no line of a confirmed order from this vendor. Choose again."))
        if key in lines:
            relink(lines[key], order_line)


def _choosable(bill: models.Model, order_line_id: int) -> models.Model:
    contact_ids = [one for (one,) in bill.env.execute_query(contacts_of(bill.commercial_partner_id.id))]
    of_vendor = [("partner_id", "in", contact_ids), ("company_id", "=", bill.company_id.id)]
    confirmed = [("order_id.state", "in", CONFIRMED), ("product_id", "!=", False), ("is_downpayment", "=", False)]
    return bill.env["purchase.order.line"].search([("id", "=", order_line_id), *of_vendor, *confirmed])


def _choice(line: models.Model) -> dict[str, Any]:
    label = line.env._(
        "%(order)s: %(name)s, %(quantity)s at %(price)s",
        order=line.order_id.name,
        name=line.name.partition("\n")[0],
        quantity=number(line.product_qty),
        price=formatLang(line.env, line.price_unit_discounted),
    )
    return {"id": line.id, "label": label, "product": line.product_id.id}


def _row(comparison: Comparison, key: str, line: models.Model) -> dict[str, Any]:
    order_line = line.purchase_line_id
    row = {"key": key, "label": line.name or "", "order_line": order_line.id, "product": line.product_id.id}
    row["order_id"] = order_line.order_id.id
    row["is_warned"] = bool(comparison.about(line))
    if not order_line:
        return {**row, "is_open": row["is_warned"]}
    return {**row, "is_open": line.ai_skills_order_match == "guess", **figures_of(comparison, line)}


def figures_of(comparison: Comparison, line: models.Model) -> dict[str, str]:
    order_line, (price, order_price) = line.purchase_line_id, comparison.prices(line)
    return {
        "order": order_line.order_id.name,
        "unit": order_line[compat.ORDER_LINE_UNIT].name or "",
        "ordered": number(order_line.product_qty),
        "received": number(order_line.qty_received),
        "billed_before": number(comparison.billed_before(order_line)),
        "quantity": number(billed_quantity(line)),
        "order_price": formatLang(line.env, order_price),
        "price": formatLang(line.env, price),
    }

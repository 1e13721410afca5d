"""Lines of documents and of drafts, as the matcher takes them."""

from dataclasses import replace
from decimal import Decimal

from odoo import models

from ....lib.coding.topics import names_an_advance, topic_of
from ....lib.coding.wording import split_code
from ....lib.invoice.values import Line
from ....lib.orders.values import Item
from ..vendor_bills.lines import as_decimal


def printed_item(line: Line, is_gross: bool, is_credit: bool) -> Item:
    """A free line, a discount or a deducted advance gets no quantity, which keeps it from any order."""
    net = line.amount / (1 + (line.tax_rate or Decimal(0)) / 100) if is_gross else line.amount
    quantity = abs(line.quantity) if net and line.role in ("item", "charge") else Decimal(0)
    return Item(
        line.description,
        -quantity if (net < 0) != is_credit else quantity,
        abs(net) / (quantity or 1),
        line.product_code,
        line.unit,
        is_extra=line.role != "item" or _is_extra(line.description),
    )


def booked_item(line: models.Model) -> Item:
    code, description = split_code(line.name or "")
    printed = Line(description, as_decimal(line.price_subtotal), None, as_decimal(line.quantity), product_code=code)
    printed.unit = line.product_uom_id.with_context(lang="en_US").name or None
    item = printed_item(printed, False, line.move_id.move_type == "in_refund")
    # A product that only follows the vendor's other lines says nothing about this one.
    is_own_product = line.ai_skills_basis not in ("agreement", "wording")
    return replace(item, product=(is_own_product and line.product_id.id) or None)


def matchable_lines(bill: models.Model) -> models.Model:
    return bill._ai_skills_product_lines().filtered(
        lambda line: line.price_subtotal and line.ai_skills_basis != "rounding" and line.ai_skills_kind != "advance"
    )


def _is_extra(description: str) -> bool:
    topic = topic_of(description)
    return bool(topic and topic.name == "freight") or names_an_advance(description)

"""The steps of the skill that matches a bill to its orders."""

from typing import Any

from odoo import models
from odoo.exceptions import UserError

from ....lib.message import _lt
from ....lib.orders.values import Link
from ....lib.toolspec import tool
from ...core.records.access_scope import AccessScope
from ...runs.preview import Preview, Table
from ..vendor_bills import documents
from ..vendor_bills.locking import lock_bills
from ..vendor_bills.stored_messages import render
from ..vendor_bills.tools import BillId
from ..vendor_bills.verdict import BILL_TYPES
from .comparison import Comparison, number
from .linking import proposed_links, write_links
from .panel import figures_of

_MAX_LISTED = 50


class AiToolbox(models.AbstractModel):
    _inherit = "ai.toolbox"

    @tool("read", label=_lt("Comparing the bill with its orders"), offered=False)
    def _compare_bill_with_orders(self, move_id: BillId) -> dict[str, Any]:
        """Hold a vendor bill against its purchase orders and receipts. Gives an outcome if nothing is left to link."""
        bill = self._ordered_bill(move_id)
        return {"to_link": True} if _links(bill) else _report(bill)

    @tool("write", label=_lt("Linking the bill to its orders"), offered=False, draft_only=True)
    def _link_bill_to_orders(self, move_id: BillId) -> dict[str, Any]:
        """Link a draft vendor bill's lines to purchase order lines. Its amounts stay, and it is never posted."""
        bill = self._ordered_bill(move_id)
        if links := _links(bill):
            bill.check_access("write")
            lock_bills(bill)
            write_links(bill, links)
            orders = sorted({share.line.order for link in links.values() for share in link.shares})
            bill._message_log(body=self.env._("Lines were linked to %s.", ", ".join(orders)))
        return _report(bill)

    def _link_bill_to_orders_preview(self, move_id: int) -> Preview:
        bill, env = self._ordered_bill(move_id), self.env
        bill.check_access("write")
        rows = [
            [line.name or "", share.line.order, number(float(share.quantity))]
            for line, link in _links(bill).items()
            for share in link.shares
        ]
        table = Table(env._("Lines"), [env._("Line"), env._("Order"), env._("Quantity")], rows)
        title = env._("Link %s to its purchase orders", bill.display_name)
        return Preview(title, bill._name, bill.id, tables=[table], amount=abs(bill.amount_total_signed))

    def _ordered_bill(self, move_id: int) -> models.Model:
        if "purchase.order" not in self.env:
            raise UserError(self.env._("The Purchase app is not installed, so there are no orders to match."))
        scope = AccessScope(self.env, "read")
        for name in ("account.move.line", "purchase.order", "purchase.order.line"):
            scope.model(name)
        bill = scope.records("account.move", [move_id])
        if bill.move_type not in BILL_TYPES:
            raise UserError(self.env._("It is not a vendor bill."))
        return bill.with_company(bill.company_id)


def _links(bill: models.Model) -> dict[models.Model, Link]:
    if bill.state != "draft" or bill.auto_post != "no" or not bill.partner_id:
        return {}
    return proposed_links(bill, documents.opened(bill.env, documents.files_of(bill)).text)


def _report(bill: models.Model) -> dict[str, Any]:
    env = bill.env
    if not (bill.partner_id and bill._ai_skills_product_lines()) or bill.state == "cancel":
        return {"outcome": "skipped", "reason": env._("It is cancelled, or has no vendor or no lines yet.")}
    comparison = Comparison(bill)
    lines = [{"label": line.name, **figures_of(comparison, line)} for line in comparison.linked[:_MAX_LISTED]]
    if warnings := [render(env, one) for one in comparison.warnings()[:_MAX_LISTED]]:
        return {"outcome": "needs_human", "reason": " ".join(warnings), "lines": lines}
    if not lines:
        return {"outcome": "skipped", "reason": env._("No purchase order has its lines.")}
    return {"outcome": "matched", "reason": env._("It agrees with its orders and receipts."), "lines": lines}

"""Ordered goods and services that had come by the month's end, and were not billed by then."""

import json
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, time, timedelta, timezone

from odoo import api, fields, models
from odoo.tools import SQL, float_compare, formatLang

from .... import compat
from ...core.records.exchange_rates import latest_rate
from .costs import summed
from .entries import Ledger, Proposal, accrual

_UNIT = "product_uom_id" if compat.ODOO_19 else "product_uom"
_MAX_NAMED = 3


def unbilled_goods(ledger: Ledger) -> Iterator[Proposal]:
    """Yield one for each order, at the order's prices. It has no amounts where Inventory has booked the receipt."""
    env, end, company = ledger.env, ledger.end, ledger.company
    cutoff = _midnight_after(ledger)
    lines = _candidates(ledger, cutoff)
    received, billed = _received(lines, cutoff), _billed(ledger, lines)
    unbilled = {line: received[line] - billed[line] for line in lines}
    lines = lines.filtered(lambda line: float_compare(unbilled[line], 0, precision_digits=4) > 0)
    rates = {one: latest_rate(one, ledger.currency, company, end) for one in lines.currency_id}
    for order, own in lines.grouped("order_id").items():
        values = {line: unbilled[line] * _net_price(line) * rates[line.currency_id] for line in own}
        accounts = {line: _account(line) for line in own}
        split = ledger.rounded(
            summed(((account.id, _analytic(line)), values[line]) for line, account in accounts.items() if account)
        )
        named = [f"{formatLang(env, unbilled[line])} × {line.product_id.name}" for line in own[:_MAX_NAMED]]
        detail = ", ".join(named + ["…"] * (len(own) > _MAX_NAMED))
        vendor = order.partner_id.commercial_partner_id
        amount = sum((split or values).values())
        key, name = f"order/{order.id}/{end}", f"{vendor.name}, {order.name}"
        if order.currency_id != ledger.currency and rates[order.currency_id] == 1:
            no_rate = env._("Odoo has no exchange rate for %s. Enter one.", order.currency_id.name)
            yield Proposal(key, name, f"{detail}. {no_rate}", vendor.id)
        elif ledger.currency.round(amount):
            yield Proposal(key, name, detail, vendor.id, accrual(split, end), amount)


def has_purchase(env: api.Environment) -> bool:
    return "purchase.order" in env and env["purchase.order.line"].has_access("read")


def _midnight_after(ledger: Ledger) -> datetime:
    """In the user's time zone, as the database keeps times."""
    midnight = datetime.combine(ledger.end + timedelta(days=1), time.min)
    offset = fields.Datetime.context_timestamp(ledger.company, midnight).utcoffset()
    return midnight.replace(tzinfo=timezone(offset)).astimezone(timezone.utc).replace(tzinfo=None)


def _candidates(ledger: Ledger, cutoff: datetime) -> models.Model:
    """The order lines that are unbilled today, or on which something has happened since the month's end."""
    lines = ledger.env["purchase.order.line"]
    confirmed = [("company_id", "=", ledger.company.id), ("state", "in", ("purchase", "done"))]
    query = lines._search([*confirmed, ("product_id", "!=", False), ("is_downpayment", "=", False)])
    lines.flush_model()
    changed = SQL("SELECT purchase_line_id FROM account_move_line WHERE purchase_line_id > 0 AND date > %s", ledger.end)
    if "move_ids" in lines._fields:
        ledger.env["stock.move"].flush_model()
        moved = SQL("SELECT purchase_line_id FROM stock_move WHERE purchase_line_id > 0 AND date >= %s", cutoff)
        changed = SQL("%s UNION %s AND state = 'done'", changed, moved)
    differs = SQL("purchase_order_line.qty_received > purchase_order_line.qty_invoiced")
    query.add_where(SQL("(%s OR purchase_order_line.id IN (%s))", differs, changed))
    return lines.browse(sorted(query))


def _received(lines: models.Model, cutoff: datetime) -> dict[models.Model, float]:
    """A quantity that was typed on the order has no date, so it counts from the line's expected arrival."""
    received = {
        line: 0
        if line.qty_received_method == "manual" and (line.date_planned or cutoff.min) >= cutoff
        else line.qty_received
        for line in lines
    }
    later = [("purchase_line_id", "in", lines.ids), ("state", "=", "done"), ("date", ">=", cutoff)]
    for move in lines.env["stock.move"].search(later) if "move_ids" in lines._fields else ():
        line = move.purchase_line_id
        # Odoo leaves a return that is not refunded, and its replacement, out of the received quantity.
        if move.product_id == line.product_id and (move.to_refund or not move.origin_returned_move_id):
            quantity = move.product_uom._compute_quantity(move.quantity, line[_UNIT], round=False)
            received[line] += quantity if move.location_dest_id.usage == "supplier" else -quantity
    return received


def _billed(ledger: Ledger, lines: models.Model) -> dict[models.Model, float]:
    """Drafts count, since they are listed as not posted."""
    billed: dict[models.Model, float] = defaultdict(float)
    domain = [("purchase_line_id", "in", lines.ids), ("parent_state", "!=", "cancel"), ("date", "<=", ledger.end)]
    for one in ledger.env["account.move.line"].search([*domain, ("display_type", "=", "product")]):
        line, sign = one.purchase_line_id, {"in_invoice": 1, "in_refund": -1}.get(one.move_type, 0)
        billed[line] += sign * one.product_uom_id._compute_quantity(one.quantity, line[_UNIT], round=False)
    return billed


def _net_price(line: models.Model) -> float:
    return float(line.price_subtotal / line.product_qty if line.product_qty else line.price_unit_discounted)


def _account(line: models.Model) -> models.Model | None:
    """The account that its bill will debit. None where the receipt itself was booked, as in Odoo 18's valuation."""
    product = line.product_id
    is_valued = "valuation" in product._fields and product.is_storable and product.valuation == "real_time"
    accounts = product.product_tmpl_id.get_product_accounts(fiscal_pos=line.order_id.fiscal_position_id)
    if is_valued:
        return accounts["stock_valuation"] if compat.ODOO_19 else None
    return accounts["expense"]


def _analytic(line: models.Model) -> str | None:
    """Spelt as PostgreSQL spells it, which puts shorter keys first."""
    shares = sorted((line.analytic_distribution or {}).items(), key=lambda share: (len(share[0]), share[0]))
    return json.dumps(dict(shares)) if shares else None

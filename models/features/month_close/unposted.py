"""What still waits, or is not posted."""

from datetime import date

from odoo import api, models

from ....lib.invoice.values import Problem
from ..vendor_bills.stored_messages import joined, problem
from ..vendor_bills.verdict import BILL_TYPES
from .rows import Row, Section, bills_of, entries_of, list_of


def unposted(env: api.Environment, end: date) -> Section:
    moves, currency, last = env["account.move"], env.company.currency_id, str(end)
    own = [("company_id", "=", env.company.id)]
    drafts = [*own, ("state", "=", "draft")]
    # A bill whose date has not been read may be any month's, and a later one may be booked by its fulfilment.
    dated = ["|", "|", ("invoice_date", "=", False), ("invoice_date", "<=", last), ("date", "<=", last)]
    bills = [*drafts, ("move_type", "in", BILL_TYPES), *dated]
    others = [*drafts, ("move_type", "not in", (*BILL_TYPES, "entry")), ("date", "<=", last)]
    entries = [*drafts, ("move_type", "=", "entry"), ("date", "<=", last)]
    lines = ("invoice_line_ids", "any", [("display_type", "=", "product")])
    empty = bills_of(env._("Bills that are not filled yet"), moves, [*bills, (lines[0], "not any", lines[2])])
    lists = [
        empty,
        bills_of(env._("Draft bills"), moves, [*bills, lines]),
        list_of(env._("Draft customer invoices and receipts"), moves, others, "account.view_out_invoice_tree"),
        entries_of(env._("Draft entries"), moves, entries),
    ]
    rows = []
    for action in lists:
        ((count, total),) = moves._read_group(action["domain"], [], ["__count", "amount_total_signed:sum"])
        if count:
            status = env._("%s to fill", count) if action is empty else env._("%s to post", count)
            rows.append(
                Row(action["name"], "", currency.format(abs(total)) if total else "", status, "warning", action)
            )
    transactions = env["account.bank.statement.line"]
    unmatched = [("is_reconciled", "=", False), ("state", "=", "posted"), ("date", "<=", last)]
    action = list_of(env._("Bank transactions that are not reconciled"), transactions, [*own, *unmatched])
    if count := transactions.search_count(action["domain"]):
        rows.append(Row(action["name"], "", "", env._("%s to match", count), "warning", action))
    return Section("unposted", env._("Waiting and Unposted"), rows, env._("Everything up to this month is posted."))


def statements_among_bills(env: api.Environment) -> models.Model:
    """Return the drafts that wait because their document is a supplier's statement."""
    waiting = [("outcome", "=", "needs_human"), ("blocker", "=", "document"), ("move_id.state", "=", "draft")]
    reviews = env["ai.bill.review"].search_fetch(
        [*waiting, ("company_id", "=", env.company.id)], ["reason_words", "move_id"]
    )
    return reviews.filtered(lambda review: review.reason_words == joined([problem(Problem("statement"))])).move_id

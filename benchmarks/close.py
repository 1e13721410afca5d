"""The Month-End Close screen on a usual month's books, and on ten times as much."""

import argparse
import base64
from datetime import date
from statistics import median
from time import process_time
from typing import Any

from odoo import Command, api, models

from ..demo.books import US, set_up_company
from ..models.features.month_close.month import month_end
from ..scripts.running import committed_environment
from .stopwatch import Stopwatch

NEEDS_PURCHASE = True
END = month_end(date.today(), -1)
# Of each ten vendors, one has not billed the month, one has billed a year ahead, and one has unbilled goods.
VENDORS, MONTHS = 50, 4
# Ten times the books may take this many times as long.
MOST = 10


def main(arguments: list[str]) -> dict[str, Any]:
    parser = argparse.ArgumentParser(prog="./dev bench close", description=__doc__)
    parser.add_argument("--vendors", type=int, default=VENDORS, help="in a usual month, each with one bill a month")
    usual = parser.parse_args(arguments).vendors
    report: dict[str, Any] = {}
    with committed_environment() as env:
        set_up_company(env, US, "HUF")
        accountant = env(user=env["res.users"].search([("login", "=", "accountant")]))
        for name, numbers in (("usual", range(usual)), ("tenfold", range(usual, 10 * usual))):
            _add_vendors(env(context={"tracking_disable": True}), numbers)
            env.cr.commit()
            env.cr.execute("ANALYZE")
            report[name] = {"bills": env["account.move"].search_count([]), **_measured(accountant)}
    return {**report, "to_limit": round(report["tenfold"]["screen_ms"] / report["usual"]["screen_ms"] / MOST, 2)}


def _add_vendors(env: api.Environment, numbers: range) -> None:
    country = env.ref("base.hu").id
    vendors = env["res.partner"].create([{"name": f"Vendor {number}", "country_id": country} for number in numbers])
    product = env["product.product"].create({"name": "Screw", "purchase_method": "receive"})
    year = {"ai_skills_period_start": END.replace(day=1), "ai_skills_period_end": month_end(END, 11)}
    bills = [
        _bill(vendor, month_end(END, -ago), year if (ago, place % 10) == (0, 1) else {})
        for place, vendor in enumerate(vendors)
        for ago in range(place % 10 == 0, MONTHS)
    ]
    env["account.move"].create(bills)._post()
    line = Command.create({"product_id": product.id, "product_qty": 9, "price_unit": 50, "date_planned": END})
    orders = env["purchase.order"].create([{"partner_id": one.id, "order_line": [line]} for one in vendors[2::10]])
    orders.button_confirm()
    orders.order_line.qty_received = 5
    for vendor in vendors[3::25]:
        table = f"As of {END}\nInvoice;Amount\n{vendor.id}/{END};1270"
        env["ai.supplier.statement"].create({"file": base64.b64encode(table.encode()), "partner_id": vendor.id})


def _bill(vendor: models.Model, day: date, period: dict[str, date]) -> dict[str, Any]:
    header = {"move_type": "in_invoice", "partner_id": vendor.id, "ref": f"{vendor.id}/{day}"}
    line = Command.create({"name": "Service", "price_unit": 1000, **period})
    return {**header, "invoice_date": day, "date": day, "invoice_line_ids": [line]}


def _measured(env: api.Environment) -> dict[str, Any]:
    screen, seconds = env["ai.month.close"].create({"month": f"{END:%Y-%m}"}), []
    for _repeat in range(7):
        env.invalidate_all()
        before = env.cr.sql_log_count
        with Stopwatch() as watch:
            sections = screen.findings
        seconds.append(watch.seconds)
        queries = env.cr.sql_log_count - before
    moves, started = env["account.move"].search_count([]), process_time()
    screen.action_draft()
    env.flush_all()
    drafting = {
        "draft_cpu_s": round(process_time() - started, 2),
        "entries": env["account.move"].search_count([]) - moves,
    }
    env.cr.rollback()
    rows = sum(len(section["rows"]) + section["left_out"] for section in sections)
    return {"rows": rows, "queries": queries, "screen_ms": round(1000 * median(seconds)), **drafting}

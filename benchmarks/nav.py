"""Invoices from a NAV on loopback to filled drafts, while NAV keeps failing and the worker is killed.

Before that, a smaller number is timed with no failure, against Odoo's quickest way to make the same drafts.
"""

import argparse
import subprocess
import sys
from collections import Counter
from datetime import date, datetime, timedelta
from decimal import Decimal
from random import Random
from typing import Any

from odoo import Command
from odoo.tools import split_every

from ..lib.invoice.values import Invoice
from ..models.features.nav_import.fetching import DOWNLOADS_PER_STEP
from ..scripts.devtool.cache import CHECKOUT, say
from ..scripts.devtool.instance import DATABASE
from ..scripts.running import committed_environment
from .fake_nav.baseline import import_bare
from .fake_nav.reports import Report, report_of
from .fake_nav.server import FAULTS, TECHNICAL_USER, FakeNav, running_nav
from .fake_nav.worker import fetch_and_fill
from .invoices.simple import make_invoice, make_line
from .queueing import books
from .queueing.hosts import query, wait_for
from .stopwatch import Stopwatch

TARGET = 1.3
# All within the period that each fetch lists again, since they are added after the first.
DAYS = 68
TIMED = 63
FAILING_SHARE = 0.05
FETCHED = "SELECT count(*) FROM ai_nav_invoice WHERE state = 'fetched'"
FILLED = "SELECT count(*) FROM ai_bill_review WHERE outcome = 'filled'"


def main(arguments: list[str]) -> dict[str, Any]:
    parser = argparse.ArgumentParser(prog="./dev bench nav", description=__doc__)
    parser.add_argument("--invoices", type=int, default=2000)
    size = parser.parse_args(arguments).invoices
    invoices, random, faults = list(map(_invoice, range(size))), Random(1), Counter[str]()

    def fault(_request: object) -> str | None:
        if random.random() >= FAILING_SHARE:
            return None
        faults.update([kind := random.choice(list(FAULTS))])
        return kind

    _set_up()
    with running_nav(books.BUYER.tax_numbers[0]) as nav, Stopwatch() as watch:
        timing = _timed(nav, range(size, size + TIMED))
        [(last_bill, fetched, filled)] = query(DATABASE, f"SELECT max(id), ({FETCHED}), ({FILLED}) FROM account_move")
        nav.fault, nav.requests = fault, []
        nav.reports += _reports(invoices)
        # Once while it downloads, and once while it fills.
        for progress, before in ((FETCHED, fetched), (FILLED, filled)):
            with _worker(nav.server_port) as worker:
                try:
                    wait_for(lambda: query(DATABASE, progress)[0][0] >= before + size // 2, 300 + size)  # noqa: B023
                finally:
                    worker.kill()
            say("killed the worker")
        with _worker(nav.server_port) as worker:
            if worker.wait():
                raise RuntimeError("The worker failed")
    lost, repeated = _faults(invoices, last_bill)
    return {
        "invoices": size,
        "lost": lost,
        "repeated": repeated,
        "kills": 2,
        "nav_faults": dict(faults),
        "requests": len(nav.requests),
        "seconds": round(watch.seconds),
        **timing,
    }


def _timed(nav: FakeNav, places: range) -> dict[str, float]:
    """In rounds that take turns, after one that warms up. Each lists all that NAV has, and downloads what is new."""
    rounds = []
    with committed_environment() as env:
        company, tasks = env["ai.nav.import"].search([("is_on", "=", True)]).company_id, env["ai.task"].search([])
        since = datetime.now() - timedelta(days=DAYS + 1)
        for some in (places[:3], *split_every(DOWNLOADS_PER_STEP, places[3:])):
            earlier, nav.reports = nav.reports, _reports(list(map(_invoice, some)))
            arrival = tasks.filtered("on_bill_arrival")
            arrival.on_bill_arrival = False
            with Stopwatch() as bare:
                import_bare(company, since)
                env["ai.worker"]._commit()
            bare_bills = env["account.move"].search([("ref", "=like", "BARE %")])
            bare_bills.unlink()
            arrival.on_bill_arrival, nav.reports = True, [*earlier, *nav.reports]
            env["ai.worker"]._commit()
            with Stopwatch() as ours:
                fetch_and_fill(env)
            rounds.append((len(bare_bills), ours.seconds, bare.seconds))
    count, our_seconds, bare_seconds = map(sum, zip(*rounds[1:], strict=True))
    milliseconds = {"ms": round(1000 * our_seconds / count), "bare_ms": round(1000 * bare_seconds / count)}
    return {**milliseconds, "to_limit": round(our_seconds / bare_seconds, 2), "target": TARGET}


def _reports(invoices: list[Invoice]) -> list[Report]:
    return [
        report_of(one, datetime.combine(one.issue_date or date.min, datetime.min.time()), is_compressed=at % 3 == 0)
        for at, one in enumerate(invoices)
    ]


def _set_up() -> None:
    with committed_environment() as env:
        company = env["res.company"].browse(books.new_company(env))
        company.write(TECHNICAL_USER)
        agents = {"supervisor_id": env.ref("base.user_admin").id, "company_ids": [Command.set(company.ids)]}
        env["ai.task.setup"].create(agents).action_create()
        env["ai.nav.import"].create({"company_id": company.id, "first_day": date.today() - timedelta(days=DAYS)})


def _invoice(place: int) -> Invoice:
    random = Random(place)
    names = random.sample(books.GOODS, random.randint(1, 4))
    return make_invoice(
        [make_line(name, random.randint(1, 5), 100 * random.randint(10, 9000), 27) for name in names],
        number=f"NAV-{10_000 + place}",
        currency="HUF",
        supplier=books.SUPPLIERS[place % books.VENDORS],
        buyer=books.BUYER,
        issue_date=date.today() - timedelta(days=random.randint(1, DAYS)),
    )


def _worker(port: int) -> "subprocess.Popen[bytes]":
    script = [sys.executable, str(CHECKOUT / "scripts/run_in_odoo.py"), "benchmarks.fake_nav.worker"]
    return subprocess.Popen([*script, str(port)], stdout=sys.stderr)


def _faults(invoices: list[Invoice], after_bill: int) -> tuple[int, int]:
    """Count the invoices without a rightly filled draft, and the drafts, files and work items beyond one each."""
    drafts = query(
        DATABASE,
        f"""SELECT bill.ref, bill.amount_total,
                  (SELECT count(*) FROM account_move_line WHERE move_id = bill.id AND display_type = 'product')
             FROM account_move bill WHERE bill.id > {after_bill}""",
    )
    lost = {(one.number, one.total, len(one.lines)) for one in invoices}.difference(
        (number, Decimal(f"{total or 0:.2f}"), lines) for number, total, lines in drafts
    )
    [(files, items)] = query(
        DATABASE,
        f"""SELECT (SELECT count(*) FROM ir_attachment WHERE res_model = 'account.move' AND res_id > {after_bill}),
                   (SELECT count(*) FROM ai_work_item WHERE res_model = 'account.move' AND res_id > {after_bill})""",
    )
    return len(lost), max(len(drafts), files, items, len(invoices)) - len(invoices)

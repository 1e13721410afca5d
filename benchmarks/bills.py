"""Time the playbook against Odoo writing the same values, one note and one activity: in small and large books, and
on short and long invoices. Then time a pile of e-invoices against Odoo's own upload of them."""

import argparse
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from datetime import date
from functools import partial
from itertools import count
from statistics import median
from threading import Event
from typing import Any

import psutil

from odoo import models
from odoo.tools import SQL

from ..scripts.running import committed_environment
from .books import pile
from .books.ledger import Ledger
from .invoices.simple import make_line
from .stopwatch import Stopwatch

TARGET = 1.3
DAY = date(2026, 3, 16)
_numbers = count(1)


def main(arguments: list[str]) -> dict[str, Any]:
    parser = argparse.ArgumentParser(prog="./dev bench bills")
    parser.add_argument("--history", type=int, nargs="+", default=[1000, 100_000], help="earlier bills")
    parser.add_argument("--contacts", type=int, default=10_000, help="at the largest history")
    parser.add_argument("--lines", type=int, nargs="+", default=[50, 500])
    parser.add_argument("--repeat", type=int, default=15)
    parser.add_argument("--pile", type=int, default=100, help="e-invoices that come together")
    options = parser.parse_args(arguments)
    with committed_environment() as env:
        ledger = Ledger(env)
        vendor = ledger.vendor(0)
        values = {"move_type": "in_invoice", "partner_id": vendor.id, "invoice_date": DAY}
        earlier = ledger.env["account.move"].create(
            {**values, "invoice_line_ids": [ledger.line("Áru", 9, "goods", "27")]}
        )
        earlier.action_post()
        idle = _resident_megabytes()
        _measure(ledger, vendor, 3, 1)
        of_pile = pile.measure(ledger, options.pile)
        by_history, made = {}, 0
        for size in options.history:
            _grow_books(earlier, made, size, (size - made) * options.contacts // options.history[-1])
            by_history[size], made = _measure(ledger, vendor, 3, options.repeat), size
        with _peak_megabytes() as peaks:
            by_lines = {lines: _measure(ledger, vendor, lines, 3 if lines < 100 else 1) for lines in options.lines}
    worst = max(one["time_to_limit"] for one in (*by_history.values(), *by_lines.values()))
    return {
        "by_earlier_bills": by_history,
        "by_lines": by_lines,
        "megabytes_above_idle": round(max(peaks) - idle),
        "pile": of_pile,
        "pile_to_odoo": of_pile["to_odoo"],
        "pile_target": pile.TARGET,
        "to_limit": worst,
        "target": TARGET,
    }


def _measure(ledger: Ledger, vendor: models.Model, lines: int, repeat: int) -> dict[str, float]:
    ours, bare = [], []
    for _ in range(repeat):
        items = [make_line(f"Áru, {index}. tétel", 1 + index % 4, 100 * (7 + index), 27) for index in range(lines)]
        invoice = ledger.invoice(vendor, f"SZ-2026/{next(_numbers)}", DAY, items)
        bill, blank = ledger.draft(invoice), ledger.draft(invoice)
        ours.append(_seconds(bill, bill.with_user(ledger.agent).ai_complete_bills))
        if len(bill.invoice_line_ids) != lines:
            raise SystemExit(f"A bill was not filled line by line: {bill.ai_skills_review_id.reason}")
        header = {"partner_id": vendor.id, "ref": "LIMIT", "invoice_date": DAY, "currency_id": bill.currency_id.id}
        values = [ledger.line(one.description, float(one.amount), "goods", "27")[2] for one in items]
        bare.append(_seconds(blank, partial(_write_bare, blank.with_user(ledger.agent), header, values)))
    ratio = median(one / other for one, other in zip(ours, bare, strict=True))
    return {"ms": round(1000 * median(ours)), "bare_ms": round(1000 * median(bare)), "time_to_limit": round(ratio, 2)}


def _write_bare(bill: models.Model, header: dict[str, Any], lines: list[dict[str, Any]]) -> None:
    """Odoo's quickest way: no tracking, no analytic sync, a logged note and an activity that notifies nobody."""
    bill = bill.with_context(
        tracking_disable=True, skip_is_manually_modified=True, skip_analytic_sync=True, mail_activity_quick_update=True
    )
    bill.write(header)
    bill.line_ids.create([{**line, "move_id": bill.id} for line in lines])
    bill._track_discard()
    bill._message_log(body="Filled")
    bill.activity_schedule("mail.mail_activity_data_todo")


def _seconds(bill: models.Model, work: Callable[[], Any]) -> float:
    bill.env.cr.commit()
    bill.env.invalidate_all()
    with Stopwatch() as watch:
        work()
        bill.env.cr.flush()
    return watch.seconds


def _grow_books(earlier: models.Model, made: int, size: int, contacts: int) -> None:
    """Copies of one posted bill and its vendor, in SQL. Every tenth bill is that vendor's."""
    env, vendor, line = earlier.env, earlier.partner_id, earlier.invoice_line_ids
    env.cr.flush()
    number = SQL("(20000000 + %s + n)::text", made)
    keys = {"ai_skills_tax_key": number, "ai_skills_name_key": SQL("'cég ' || %s", number)}
    ids = _copy(vendor, range(contacts), name=SQL("'Cég ' || %s", number), vat=SQL("'HU' || %s", number), **keys)
    env.cr.execute("UPDATE res_partner SET commercial_partner_id = id WHERE id = ANY(%s)", [ids])
    partner = SQL("CASE WHEN mod(n, 10) = 0 THEN %s ELSE %s + mod(n, %s) END", vendor.id, min(ids), len(ids))
    own = {"name": SQL("'OLD/' || n"), "ref": SQL("'E-' || n"), "invoice_date": SQL("invoice_date - 1 - n / 50")}
    moves = _copy(earlier, range(made, size), partner_id=partner, commercial_partner_id=partner, **own)
    lines = _copy(line, range(len(moves)), move_id=SQL("%s + n", min(moves)))
    env.cr.execute(
        """INSERT INTO account_move_line_account_tax_rel (account_move_line_id, account_tax_id) SELECT unnest(%s), %s;
           ANALYZE""",
        [lines, line.tax_ids.id],
    )


def _copy(record: models.Model, numbers: range, **changed: SQL) -> list[int]:
    """One copy for each number, which the changed columns see as n."""
    columns = [name for name, field in record._fields.items() if field.store and field.column_type and name != "id"]
    query = SQL(
        "INSERT INTO %s (%s) SELECT %s FROM %s, generate_series(%s, %s) n WHERE id = %s RETURNING id",
        SQL.identifier(record._table),
        SQL(", ").join(map(SQL.identifier, columns)),
        SQL(", ").join(changed.get(name, SQL.identifier(name)) for name in columns),
        SQL.identifier(record._table),
        numbers.start,
        numbers.stop - 1,
        record.id,
    )
    return [row[0] for row in record.env.execute_query(query)]


def _resident_megabytes() -> float:
    """Of this process and the ones that read PDFs for it."""
    total = 0
    for process in (psutil.Process(), *psutil.Process().children()):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total / 2**20


@contextmanager
def _peak_megabytes() -> Iterator[list[float]]:
    samples, done = [_resident_megabytes()], Event()

    def watch() -> None:
        while not done.wait(0.25):
            samples.append(_resident_megabytes())

    with ThreadPoolExecutor(1) as thread:
        thread.submit(watch)
        try:
            yield samples
        finally:
            done.set()

"""Importing a bank statement, against Odoo creating the same lines from ready values. Part of `reconcile`."""

from datetime import date, timedelta
from typing import Any

from odoo import models

from .stopwatch import Stopwatch

SIZES = (100, 1000)
COLUMNS = ["date", "partner_name", "payment_ref", "debit", "credit"]


def measure_import(journal: models.Model) -> dict[int, dict[str, float]]:
    return {size: _measure(journal, size) for size in SIZES}


def _measure(journal: models.Model, size: int) -> dict[str, float]:
    env = journal.with_context(tracking_disable=True, default_journal_id=journal.id).env
    days = [date.today() - timedelta(1 + row % 30) for row in range(size)]
    rows = [f"{day:%Y.%m.%d.};Büfé;Order {row};{row + 1},50;" for row, day in enumerate(days)]
    file = "\n".join(["Statement", "Date;Name;Description;Debit;Credit", *rows]).encode()
    values = [
        {"date": day, "partner_name": "Büfé", "payment_ref": f"Order {row}", "amount": -row - 1.5}
        for row, day in enumerate(days)
    ]
    lines = env["account.bank.statement.line"]
    wizard = env["base_import.import"].create({"res_model": lines._name, "file": file, "file_name": "statement.csv"})

    def timed(work: Any) -> tuple[Any, float]:
        env.invalidate_all()
        with Stopwatch() as watch:
            result = work()
            env.flush_all()
        return result, watch.seconds

    def load() -> dict[str, Any]:
        return wizard.execute_import(COLUMNS, COLUMNS, {"has_headers": True, "quoting": '"'})

    with env.cr.savepoint() as savepoint:
        _lines, odoos = timed(lambda: lines.create(values))
        savepoint.rollback()
        (first, ours), (second, again) = timed(load), timed(load)
        savepoint.rollback()
    if len(first["ids"]) != size or second.get("ids"):
        raise RuntimeError(f"The import went wrong: {first['messages']}")
    per_row = {"ms_per_row": round(1000 * ours / size, 2), "again_ms_per_row": round(1000 * again / size, 2)}
    return {**per_row, "to_odoo": round(ours / odoos, 2)}

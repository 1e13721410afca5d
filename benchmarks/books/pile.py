"""A pile of e-invoices, completed by the playbook and uploaded in Odoo's own way."""

from collections.abc import Callable
from contextlib import closing
from datetime import date, timedelta
from functools import partial
from random import Random
from statistics import median
from typing import Any
from unittest.mock import patch

from odoo import api, models

from ... import compat
from ...lib.invoice.values import Invoice
from ..invoices.simple import make_line
from ..invoices.ubl import ubl
from ..stopwatch import Stopwatch
from .ledger import Ledger

TARGET = 0.5
VENDORS, ROUNDS = 20, 3
FIRST_DAY = date(2026, 3, 2)


def measure(ledger: Ledger, size: int) -> dict[str, float]:
    """Both sides start from the same books, as the same accountant. Each round has new invoices."""
    env, vendors = set_up(ledger)
    rounds = []
    for number, count in enumerate([3, *[size] * ROUNDS]):
        invoices = invoices_of(ledger, vendors, count, number)
        with closing(env.cr.savepoint()):
            files = attachments_of(env, invoices)
            drafts, making = _timed(env, partial(drafts_for, files))
            _results, ours = _timed(env, drafts.ai_complete_bills)
            _check(drafts, invoices)
        with closing(env.cr.savepoint()):
            bills, odoos = _timed(env, partial(upload, attachments_of(env, invoices)))
            if len(bills.invoice_line_ids) != sum(len(invoice.lines) for invoice in invoices):
                raise SystemExit("Odoo's upload did not read every line.")
        rounds.append((ours, making, odoos))
    # The first only warms up.
    del rounds[0]
    return {
        "ms_a_bill": round(1000 * median(ours for ours, _making, _odoos in rounds) / size, 1),
        "odoo_ms_a_bill": round(1000 * median(odoos for _ours, _making, odoos in rounds) / size, 1),
        "to_odoo": round(median(ours / odoos for ours, _making, odoos in rounds), 2),
        "with_making_drafts": round(median((ours + making) / odoos for ours, making, odoos in rounds), 2),
    }


def set_up(ledger: Ledger) -> tuple[api.Environment, list[models.Model]]:
    """Give an accountant's environment, and vendors with one posted bill each."""
    vendors = [ledger.vendor(100 + number) for number in range(VENDORS)]
    earlier = {"move_type": "in_invoice", "invoice_date": FIRST_DAY - timedelta(days=30)}
    line = ledger.line("Áru", 9000, "goods", "27")
    ledger.env["account.move"].create(
        [{**earlier, "partner_id": vendor.id, "invoice_line_ids": [line]} for vendor in vendors]
    ).action_post()
    rights = {compat.USER_GROUPS: ledger.env.ref("ai_skills.group_ai_accountant").ids}
    accountant = ledger.agent.copy({"login": "accountant", "email": "accountant@example.com", **rights})
    return ledger.env(user=accountant), vendors


def invoices_of(ledger: Ledger, vendors: list[models.Model], count: int, seed: int) -> list[Invoice]:
    """Of one month, with one to five lines each."""
    random, invoices = Random(seed), []
    for number in range(count):
        prices = [random.randrange(100, 9000) for _line in range(random.randint(1, 5))]
        lines = [make_line(f"Áru, {at}. tétel", 1 + at % 3, price, 27) for at, price in enumerate(prices, 1)]
        day = FIRST_DAY + timedelta(days=random.randrange(28))
        invoices.append(ledger.invoice(random.choice(vendors), f"E{seed}/{1000 + number}", day, lines))
    return invoices


def attachments_of(env: api.Environment, invoices: list[Invoice]) -> models.Model:
    return env["ir.attachment"].create([{"name": "invoice.xml", "raw": ubl(invoice)} for invoice in invoices])


def drafts_for(files: models.Model) -> models.Model:
    drafts = files.env["account.move"].create([{"move_type": "in_invoice"} for _file in files])
    for file, draft in zip(files, drafts, strict=True):
        file.write({"res_model": draft._name, "res_id": draft.id})
    return drafts


def upload(files: models.Model) -> models.Model:
    """Without the commit that Odoo makes for each file, since the playbook makes none either."""
    journals = files.env["account.journal"].with_context(default_move_type="in_invoice")
    with patch.object(files.env.cr, "commit"), patch.object(files.env.cr, "rollback"):
        return journals._create_document_from_attachment(files.ids)


def _timed(env: api.Environment, work: Callable[[], Any]) -> tuple[Any, float]:
    env.cr.flush()
    env.invalidate_all()
    with Stopwatch() as watch:
        result = work()
        env.cr.flush()
    return result, watch.seconds


def _check(bills: models.Model, invoices: list[Invoice]) -> None:
    for bill, invoice in zip(bills, invoices, strict=True):
        if bill.amount_total != float(invoice.total or 0) or len(bill.invoice_line_ids) != len(invoice.lines):
            raise SystemExit(f"A bill of the pile was not filled: {bill.ai_skills_review_id.reason}")

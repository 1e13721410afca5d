"""Bank reconciliation: how often the proposal is right, and whether its time grows with the open items.

The books and statement lines are made up. The same lines are matched twice, as an accountant: among the first open
items, and again after copies of those have brought them to the larger number.
"""

import json
import re
from argparse import ArgumentParser
from collections import Counter
from dataclasses import dataclass, field
from datetime import date, timedelta
from math import ceil
from random import Random
from typing import Any

from odoo import api, models
from odoo.tools import SQL

from .. import compat
from ..lib.reconcile.values import Match
from ..lib.words import words_of
from ..models.features.bank.reconciliation import Reconciliation
from ..scripts.devtool.cache import say
from ..scripts.running import committed_environment
from .statement_import import measure_import
from .stopwatch import Stopwatch

MIN_RIGHT, MAX_GROWTH = 0.9, 1.5
ITEMS_PER_PARTNER, LARGEST_FEE = 5, 25
TODAY = date.today()
# In percent of the lines. No proposal is right for a decoy.
PAYMENTS = {"cited": 30, "several": 9, "part": 8, "fee": 6, "foreign": 6, "uncited": 7, "serial": 4, "mistyped": 4}
PAYMENTS |= {"card": 10, "shortened": 5, "overpaid": 4}
DECOYS = {"paid_twice": 2, "unknown_payer": 2, "not_yet_invoiced": 1, "card_without_bill": 2}
CARD_TEXTS = ["Vásárlás kártyával 5412 {} 0412 BUDAPEST", "CARD PAYMENT {}.COM", "PAYPAL *{}", "POS 8841 {} 17 WIEN AT"]
FILLERS = ["", "", "Payment", "szamla", "Rechnung Nr.", "thank you", "order 4711", "2026.11.03", "cust 118", "SEPA CT"]


@dataclass
class Invoice:
    number: str
    partner: int
    amount: float
    is_foreign: bool
    is_paid: bool
    is_bill: bool = False


@dataclass
class Line:
    kind: str
    values: dict[str, Any]
    # What each invoice gets, by number.
    truth: dict[str, float] = field(default_factory=dict)


def main(arguments: list[str]) -> dict:
    parser = ArgumentParser(prog="./dev bench reconcile")
    parser.add_argument("--lines", type=int, default=1000)
    parser.add_argument("--small", type=int, default=1000, help="open items at first")
    parser.add_argument("--large", type=int, default=50_000, help="open items in the end")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args(arguments)
    random = Random(options.seed)
    with committed_environment() as env:
        say("building the books")
        accountant, journal = _open_books(env)
        invoices = _invoices(env, random, options.small)
        lines = [_line(env, random, invoices) for _ in range(options.lines)]
        values = [{"journal_id": journal.id, "date": TODAY, **line.values} for line in lines]
        records = env["account.bank.statement.line"].create(values).with_user(accountant)
        small = _measure(records, lines)
        say("importing statements")
        imported = measure_import(journal.with_user(accountant))
        say("adding open items")
        _invoices(env, random, options.large - options.small, start=len(invoices))
        large = _measure(records, lines)
        env.cr.rollback()
    growth = round(large["ms_per_line"] / small["ms_per_line"], 2)
    is_met = all(one["right_share"] >= MIN_RIGHT and not one["wrong"] for one in (small, large))
    return {
        "small": small,
        "large": large,
        "import": imported,
        "growth": growth,
        "is_met": is_met,
        "to_limit": growth,
        "target": MAX_GROWTH,
    }


def _open_books(env: api.Environment) -> tuple[models.Model, models.Model]:
    company = env.company
    if not company.chart_template:
        env["account.chart.template"].try_loading("generic_coa", company=company, install_demo=False)
    env.ref("base.EUR").write({"active": True, "rate_ids": [(0, 0, {"name": "2020-01-01", "rate": 0.8})]})
    expense = env["account.account"].search([("account_type", "=", "expense")], limit=1)
    company.write({"ai_skills_bank_fee_account_id": expense.id, "ai_skills_largest_bank_fee": LARGEST_FEE})
    groups = env.ref("ai_skills.group_ai_accountant").ids
    user = env["res.users"].create({"name": "Accountant", "login": "accountant", compat.USER_GROUPS: groups})
    return user, env["account.journal"].search([("type", "=", "bank")], limit=1)


def _invoices(env: api.Environment, random: Random, count: int, start: int = 0) -> list[Invoice]:
    """This many open ones, and a tenth as many that are paid. Many have one of a few list prices. Some are bills."""
    count += count // 10
    names = [f"{_word(random)} {_word(random)} Kft." for _ in range(max(1, count // ITEMS_PER_PARTNER))]
    model = env["res.partner"].create({"name": "Model customer", "is_company": True})
    partners = _copies(model, [{"name": name, "complete_name": name} for name in names])
    env.cr.execute("UPDATE res_partner SET commercial_partner_id = id WHERE id = ANY(%s)", [partners])
    bank = env["res.partner.bank"].create({"partner_id": model.id, "acc_number": f"MODEL{start}"})
    numbers = {one: _bank_account(one) for one in partners}
    _copies(bank, [{"partner_id": one, "acc_number": n, "sanitized_acc_number": n} for one, n in numbers.items()])
    invoices = [
        Invoice(
            f"{'BILL' if index % 7 == 6 else 'INV'}/{TODAY.year}/{start + index + 1:05}",
            random.choice(partners),
            random.choice([99, 250, 480, 1200]) if random.random() < 0.2 else round(random.uniform(50, 9000), 2),
            is_foreign=random.random() < 0.1,
            is_paid=index % 11 == 10,
            is_bill=index % 7 == 6,
        )
        for index in range(count)
    ]
    for is_bill in (False, True):
        _insert(model, [one for one in invoices if one.is_bill == is_bill], random)
    return invoices


def _insert(partner: models.Model, invoices: list[Invoice], random: Random) -> None:
    """As copies of one posted invoice and its receivable line, since posting each would take most of an hour."""
    env, line = partner.env, (0, 0, {"name": "Goods", "price_unit": 1, "tax_ids": []})
    kind, sign, oldest = ("in_invoice", -1, 20) if invoices[0].is_bill else ("out_invoice", 1, 90)
    values = {"move_type": kind, "partner_id": partner.id, "name": f"MODEL/{partner.id}", "invoice_date": TODAY}
    model = env["account.move"].create({**values, "invoice_line_ids": [line]})
    model.action_post()
    euro, headers, items = env.ref("base.EUR").id, [], []
    for one in invoices:
        day = TODAY - timedelta(random.randint(5, oldest))
        shared = {"partner_id": one.partner, "currency_id": euro if one.is_foreign else model.currency_id.id}
        shared |= {"date": str(day), "invoice_date": str(day)}
        headers.append({**shared, "name": one.number, "payment_reference": one.number})
        amount, is_open = sign * one.amount, not one.is_paid
        balance = round(amount / 0.8, 2) if one.is_foreign else amount
        amounts = {"debit": max(balance, 0), "credit": max(-balance, 0), "balance": balance, "amount_currency": amount}
        amounts |= {"amount_residual": balance * is_open, "amount_residual_currency": amount * is_open}
        amounts["reconciled"] = one.is_paid
        items.append({**shared, **amounts, "date_maturity": str(day + timedelta(14))})
    moves = _copies(model, headers)
    receivable = model.line_ids.filtered("date_maturity")
    _copies(receivable, [{**item, "move_id": move} for item, move in zip(items, moves, strict=True)])


def _copies(record: models.Model, changes: list[dict[str, Any]]) -> list[int]:
    env, table = record.env, SQL.identifier(record._table)
    env.flush_all()
    query = SQL(
        """INSERT INTO %(table)s
           SELECT copy.* FROM %(table)s model, unnest(%(changes)s::jsonb[]) WITH ORDINALITY AS change (fields, place),
                  jsonb_populate_record(model, change.fields) copy
            WHERE model.id = %(id)s ORDER BY place RETURNING id""",
        table=table,
        id=record.id,
        changes=[
            json.dumps({**change, "id": one})
            for change, one in zip(changes, _new_ids(record, len(changes)), strict=True)
        ],
    )
    return [one for (one,) in env.execute_query(query)]


def _new_ids(record: models.Model, count: int) -> list[int]:
    query = SQL("SELECT nextval(%s) FROM generate_series(1, %s)", f"{record._table}_id_seq", count)
    return [one for (one,) in record.env.execute_query(query)]


def _word(random: Random) -> str:
    return "".join(random.choice("bdfgklmnprstvz") + random.choice("aáeéioöuü") for _ in range(3)).capitalize()


def _bank_account(partner: int) -> str:
    return f"DE00{partner:018}"


def _line(env: api.Environment, random: Random, invoices: list[Invoice]) -> Line:
    kinds = PAYMENTS | DECOYS
    kind = random.choices(list(kinds), list(kinds.values()))[0]
    if kind.startswith("card"):
        return _card_line(
            env, random, kind, random.choice([one for one in invoices if one.is_bill and not one.is_paid])
        )
    wanted = (kind == "paid_twice", kind == "foreign", False)
    fitting = [one for one in invoices if (one.is_paid, one.is_foreign, one.is_bill) == wanted]
    invoice = random.choice(fitting)
    paid = [invoice]
    if kind in ("several", "shortened"):
        paid += [one for one in fitting if one.partner == invoice.partner and one is not invoice][
            : random.randint(1, 3)
        ]
    truth = {one.number: one.amount for one in paid}
    if kind == "part":
        truth = {invoice.number: round(invoice.amount * random.uniform(0.2, 0.8), 2)}
    amount = sum(truth.values())
    values: dict[str, Any] = {"amount": amount}
    if kind == "fee":
        values["amount"] = amount - round(min(LARGEST_FEE, amount * 0.02) * random.uniform(0.1, 0.9), 2)
    if kind == "overpaid":
        values["amount"] = ceil(amount * random.uniform(1.001, 1.05))
    if kind == "foreign":
        values["amount"] = round(amount / 0.8 * random.uniform(0.98, 1.02), 2)
        if random.random() < 0.5:
            values |= {"foreign_currency_id": env.ref("base.EUR").id, "amount_currency": amount}
    cited = {
        "uncited": "",
        "unknown_payer": random.choice(["", f"contract {invoice.number[-4:]}"]),
        "serial": invoice.number[-random.randint(4, 5) :],
        "shortened": ", ".join([invoice.number, *(one.number[-random.randint(2, 3) :] for one in paid[1:])]),
        "mistyped": invoice.number[:-1] + random.choice("0123456789".replace(invoice.number[-1], "")),
        "not_yet_invoiced": f"INV/{TODAY.year}/{random.randint(90_000, 99_999)}",
    }.get(kind, random.choice([", ", " ", " + "]).join(_respelt(random, one.number) for one in paid))
    words = [random.choice(FILLERS), cited, random.choice(FILLERS)]
    values["payment_ref"] = " ".join(filter(None, words)) or "Transfer"
    is_known = kind in ("uncited", "serial", "part", "overpaid")
    payer = (
        {"partner_name": f"{_word(random)} Bt."} if kind == "unknown_payer" else _payer(env, random, invoice, is_known)
    )
    return Line(kind, values | payer, {} if kind in DECOYS else truth)


def _card_line(env: api.Environment, random: Random, kind: str, bill: Invoice) -> Line:
    """The terminal gives the merchant's first word. A decoy has a bill's amount, and is paid to someone else."""
    merchant = words_of(env["res.partner"].browse(bill.partner).name if kind == "card" else _word(random))[0]
    amount = round(bill.amount / 0.8 * random.uniform(0.98, 1.02), 2) if bill.is_foreign else bill.amount
    values = {"amount": -amount, "payment_ref": random.choice(CARD_TEXTS).format(merchant.upper())}
    return Line(kind, values, {bill.number: bill.amount} if kind == "card" else {})


def _respelt(random: Random, number: str) -> str:
    unpadded = re.sub(r"/0+", "/", number)
    spellings = [number, number, number.lower(), unpadded, number[4:], number.replace("/", "")]
    return random.choice([*spellings, number.replace("/", " "), number.replace("/", "-"), unpadded.replace("/", " ")])


def _payer(env: api.Environment, random: Random, invoice: Invoice, is_known: bool) -> dict[str, Any]:
    name = env["res.partner"].browse(invoice.partner).name
    ways: list[dict[str, Any]] = [{"partner_id": invoice.partner}, {"account_number": _bank_account(invoice.partner)}]
    ways += [{"partner_name": name.upper()}, {"partner_name": " ".join(words_of(name))}]
    return random.choice(ways if is_known else [*ways, {"partner_name": name.removesuffix(" Kft.")}, {}])


def _measure(records: models.Model, lines: list[Line]) -> dict[str, Any]:
    env, verdicts, seconds = records.env, Counter[tuple[str, str]](), 0.0
    env.flush_all()
    env.cr.execute(
        "ANALYZE account_move, account_move_line, account_bank_statement_line, res_partner, res_partner_bank"
    )
    for line_id, line in zip(records.ids, lines, strict=True):
        env.invalidate_all()
        with Stopwatch() as watch:
            playbook = Reconciliation(records.browse(line_id))
            is_proposed = "outcome" not in playbook.report()
        seconds += watch.seconds
        shares = playbook.found.shares if isinstance(playbook.found, Match) else []
        is_right = bool(shares) and {item.numbers[0]: float(share) for item, share in shares} == line.truth
        verdicts["right" if is_right else "wrong" if is_proposed else "left", line.kind] += 1
        if is_proposed and not is_right:
            say(f"wrong: {line} got {shares}")

    def counted(verdict: str) -> dict[str, int]:
        return {kind: count for (own, kind), count in sorted(verdicts.items()) if own == verdict}

    right, payments = sum(counted("right").values()), sum(bool(line.truth) for line in lines)
    return {
        "right": right,
        "right_share": round(right / len(lines), 3),
        "right_share_without_decoys": round(right / payments, 3),
        "wrong": sum(counted("wrong").values()),
        "right_by_kind": counted("right"),
        "left": counted("left"),
        "ms_per_line": round(1000 * seconds / len(lines), 2),
    }

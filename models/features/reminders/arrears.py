"""What customers owe the current company past its due date, net of what they have to their credit."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date, timedelta

from odoo import api, fields, models

from .... import compat


@dataclass(frozen=True)
class Entry:
    # An invoice, a credit note, or the entry of a payment or bank transaction.
    move: models.Model
    day: date
    due: date | None
    # Negative for a credit.
    amount: float


@dataclass
class Balance:
    """Of one commercial partner in one currency."""

    currency: models.Model
    entries: list[Entry] = field(default_factory=list)

    @property
    def net(self) -> float:
        return self.currency.round(sum(entry.amount for entry in self.entries))


def balances(env: api.Environment, partners: models.Model | None = None) -> dict[models.Model, list[Balance]]:
    """Of these commercial partners, or of all."""
    found: dict[models.Model, dict[models.Model, Balance]] = defaultdict(dict)
    scope = [("company_id", "=", env.company.id), ("partner_id", "!=", False)]
    if partners is not None:
        scope.append(("partner_id", "child_of", partners.ids))
    for partner, currency, entry in (*_in_ledger(env, scope), *_still_in_bank(env, scope)):
        found[partner.commercial_partner_id].setdefault(currency, Balance(currency)).entries.append(entry)
    return {partner: list(by_currency.values()) for partner, by_currency in found.items()}


def recent_reminders(env: api.Environment, partners: models.Model) -> models.Model:
    since = fields.Date.context_today(partners) - timedelta(days=env.company.ai_skills_reminder_days)
    recent = [("company_id", "=", env.company.id), ("partner_id", "in", partners.ids), ("date", ">", since)]
    return env["ai.payment.reminder"].search([*recent, ("state", "!=", "failed")])


def days_overdue(owed: list[Balance], invoices: models.Model | None = None) -> int:
    """Of the oldest instalment, or of the oldest that belongs to these invoices."""
    among = set(invoices or ())
    entries = [entry for balance in owed for entry in balance.entries if not among or entry.move in among]
    return max(((fields.Date.context_today(one.move) - one.due).days for one in entries if one.due), default=0)


def is_late_enough(own: list[Balance], first_level: models.Model) -> bool:
    return bool(first_level) and days_overdue([one for one in own if one.net > 0]) >= first_level.days_overdue


def due_for_reminder(env: api.Environment, partners: models.Model | None = None) -> models.Model:
    first_level = env["ai.reminder.level"].search([], limit=1)
    owing = [partner.id for partner, own in balances(env, partners).items() if is_late_enough(own, first_level)]
    debtors = env["res.partner"].search([("id", "in", owing), ("ai_skills_no_reminders", "=", False)])
    return debtors - recent_reminders(env, debtors).partner_id


def _in_ledger(env: api.Environment, scope: list) -> list[tuple[models.Model, models.Model, Entry]]:
    items = env["account.move.line"]
    receivable = [*scope, ("account_id.account_type", "=", "asset_receivable"), ("parent_state", "=", "posted")]
    overdue = [
        ("amount_residual_currency", ">", 0),
        ("date_maturity", "<", fields.Date.context_today(items)),
        ("move_id.move_type", "in", ("out_invoice", "out_receipt")),
        ("move_id.payment_state", "!=", "blocked"),
        *compat.NOT_EXCLUDED_FROM_FOLLOW_UP,
    ]
    found = items.search([*receivable, *overdue], order="date_maturity, id")
    found |= items.search([*receivable, ("amount_residual_currency", "<", 0)], order="date, id")
    return [
        (
            item.partner_id,
            item.currency_id,
            Entry(
                item.move_id,
                item.invoice_date or item.date,
                item.date_maturity if item.amount_residual_currency > 0 else None,
                item.amount_residual_currency,
            ),
        )
        for item in found
    ]


def _still_in_bank(env: api.Environment, scope: list) -> list[tuple[models.Model, models.Model, Entry]]:
    """Money that has come in and is not reconciled, unless a registered payment already stands for it."""
    lines = env["account.bank.statement.line"].search(
        [*scope, ("is_reconciled", "=", False), ("state", "=", "posted"), ("amount", ">", 0)], order="id"
    )
    waiting = [("is_matched", "=", False), ("payment_type", "=", "inbound"), ("state", "in", ("in_process", "paid"))]
    payments = env["account.payment"].search([*scope, *waiting]) if lines else []
    registered = Counter((one.partner_id.commercial_partner_id, one.currency_id, one.amount) for one in payments)
    found = []
    for line in lines:
        for suspense in line._seek_for_lines()[1]:
            key = (line.partner_id.commercial_partner_id, suspense.currency_id, -suspense.amount_currency)
            registered[key] -= 1
            if registered[key] < 0:
                entry = Entry(line.move_id, line.date, None, suspense.amount_currency)
                found.append((line.partner_id, suspense.currency_id, entry))
    return found

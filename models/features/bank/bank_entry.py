"""The journal items that take the place of a bank transaction's suspense line."""

from dataclasses import dataclass, field
from typing import Any

from odoo import Command, models
from odoo.exceptions import UserError

from ....lib.reconcile.values import Match
from .choice import Choice
from .open_items import DEBTS, OpenItems


@dataclass
class Counterpart:
    label: str
    account: models.Model
    partner: models.Model
    currency: models.Model
    amount_currency: float
    balance: float
    # The open item that it is reconciled with.
    settles: models.Model | None = None
    analytic_distribution: dict[str, Any] = field(default_factory=dict)


def paying(items: OpenItems, match: Match, choice: Choice) -> list[Counterpart]:
    """At the bank's own rate. Odoo books what that leaves on a foreign invoice as an exchange difference."""
    line, company = items.line, items.line.company_id
    currency, partners = items.currency(match.shares[0][0].currency), items.env["res.partner"]
    parts = []
    for item, share in match.shares:
        settled = items.env["account.move.line"].browse(item.id)
        amount = -items.sign * float(share)
        parts.append(Counterpart(item.numbers[0], settled.account_id, settled.partner_id, currency, amount, 0, settled))
    if match.fee:
        account = company.ai_skills_bank_fee_account_id
        parts.append(Counterpart(items.env._("Bank fee"), account, partners, currency, float(match.fee), 0))
    if match.excess:
        # Without an account it stays open on the partner's, for their next invoice.
        label = items.env._("Difference") if choice.account else items.env._("Overpayment")
        account, partner = choice.account or parts[0].account, choice.partner or parts[0].partner
        parts.append(Counterpart(label, account, partner, currency, -items.sign * float(match.excess), 0))
    is_foreign = currency != company.currency_id
    rate = -items.balance / sum(part.amount_currency for part in parts) if is_foreign else 1
    for part in parts:
        part.balance = company.currency_id.round(part.amount_currency * rate)
    rest = company.currency_id.round(-items.balance - sum(part.balance for part in parts))
    if is_foreign:
        largest = max(parts, key=lambda part: abs(part.balance))
        largest.balance = company.currency_id.round(largest.balance + rest)
    elif rest:
        # An invoice in our own currency, paid through a foreign account.
        account = company["expense_currency_exchange_account_id" if rest > 0 else "income_currency_exchange_account_id"]
        if not account:
            raise UserError(items.env._("%s has no accounts for exchange differences.", line.company_id.name))
        parts.append(Counterpart(items.env._("Exchange difference"), account, partners, currency, rest, rest))
    return parts


def on_account(
    items: OpenItems, account: models.Model, partner: models.Model, analytic: dict[str, Any] | None = None
) -> list[Counterpart]:
    """The whole transaction, without tax."""
    suspense = items.line._seek_for_lines()[1]
    partner = partner or (items.payers if len(items.payers) == 1 else partner)
    if account.account_type in DEBTS and not partner:
        raise UserError(items.env._("Choose the partner. The account %s needs one.", account.display_name))
    amounts = (suspense.currency_id, suspense.amount_currency, suspense.balance)
    return [Counterpart(suspense.name or "", account, partner, *amounts, analytic_distribution=analytic or {})]


def book(line: models.Model, parts: list[Counterpart]) -> None:
    """The bank's own line stays as it is, so there is nothing to carry back to the statement line."""
    move, suspense = line.move_id, line._seek_for_lines()[1]
    before = move.line_ids
    values = [
        {
            "name": part.label,
            "account_id": part.account.id,
            "partner_id": part.partner.id,
            "currency_id": part.currency.id,
            "amount_currency": part.amount_currency,
            "balance": part.balance,
            "tax_ids": [Command.clear()],
            "analytic_distribution": part.analytic_distribution or False,
        }
        for part in parts
    ]
    editable = move.with_context(force_delete=True, skip_readonly_check=True, skip_account_move_synchronization=True)
    editable.write({"line_ids": [Command.delete(suspense.id), *map(Command.create, values)]})
    for part, new in zip(parts, (move.line_ids - before).sorted("id"), strict=True):
        if part.settles:
            (new + part.settles).reconcile()
        elif part.analytic_distribution and not new.analytic_line_ids:
            new._create_analytic_lines()

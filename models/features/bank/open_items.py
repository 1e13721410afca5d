"""The journal items that a bank transaction may pay, as the values that lib/reconcile works on."""

from datetime import timedelta
from decimal import Decimal
from functools import cached_property

from odoo import models
from odoo.addons.base.models.res_bank import sanitize_account_number

from ....lib.invoice.identifiers import bank_key
from ....lib.reconcile import merchants
from ....lib.reconcile.references import Remittance
from ....lib.reconcile.values import Item, Paid, Transaction
from ...core.records.exchange_rates import latest_rate
from . import lookups

DEBTS = ("asset_receivable", "liability_payable")
# Of one payer. Beyond these, an item is still found by its number or its amount.
MAX_OPEN, MAX_SETTLED = 200, 30
# Between the rate on a foreign bill and the card's.
RATE_DRIFT = 0.15

_LINE_FIELDS = [
    *("move_id", "partner_id", "currency_id", "amount_residual_currency", "date", "date_maturity", "payment_id"),
    "discount_amount_currency",
]


def exact(amount: float, currency: models.Model) -> Decimal:
    return Decimal(f"{amount:.{currency.decimal_places}f}")


class OpenItems:
    def __init__(self, line: models.Model) -> None:
        self.line, self.env = line, line.env
        self.sign = 1 if line.amount > 0 else -1
        self.text = " ; ".join(dict.fromkeys(filter(None, (line.payment_ref, line.ref))))

    @cached_property
    def payers_and_source(self) -> tuple[models.Model, str]:
        """The commercial partners that the other side may be, and which of the line's fields says so."""
        line, partners = self.line, self.env["res.partner"]
        if line.partner_id:
            return line.partner_id.commercial_partner_id, "partner_id"
        if line.account_number:
            key = bank_key(line.account_number)
            spellings = [sanitize_account_number(line.account_number), key]
            if key.startswith("HU"):
                spellings += [key[4:], key[4:].removesuffix("0" * 8)]
            accounts = self.env["res.partner.bank"].search([("sanitized_acc_number", "in", spellings)])
            if holders := accounts.partner_id._filtered_access("read"):
                return holders.commercial_partner_id, "account_number"
        if line.partner_name:
            partners = partners.search([("id", "in", lookups.partners_named(self.env, line.partner_name))])
        return partners.commercial_partner_id, "partner_name"

    @property
    def payers(self) -> models.Model:
        return self.payers_and_source[0]

    def likely(self) -> list[Item]:
        cited = lookups.moves_numbered(self.env, Remittance(self.text).keys)
        found = self._search([("move_id", "in", cited)])
        if partners := self.payers or self._cited_partner(found):
            own = ("partner_id", "in", partners.ids)
            still_open = self._search([own, ("reconciled", "=", False)], MAX_OPEN, "date_maturity, id")
            if len(still_open) == MAX_OPEN:
                still_open |= self._search([own, self._has_same_amount()], MAX_OPEN)
            found |= still_open | self._search([own, ("reconciled", "=", True)], MAX_SETTLED, "date_maturity desc, id")
        return self._items(found)

    def _cited_partner(self, found: models.Model) -> models.Model:
        text = Remittance(self.text)
        cited = {item.partner for item in self._items(found) if any(map(text.cites, item.numbers))}
        return self.payers.browse(cited if len(cited) == 1 and all(cited) else ())

    def of_partner(self, partners: models.Model) -> list[Item]:
        return self._items(self._search([("partner_id", "in", partners.ids), ("reconciled", "=", False)], MAX_OPEN))

    @cached_property
    def of_same_amount(self) -> list[Item]:
        """The latest first."""
        same = [self._has_same_amount(), ("amount_residual_currency", "!=", 0)]
        found = self._search(same, MAX_OPEN, "date desc, id")
        return self._items(found.filtered(lambda item: item.currency_id in self._stated))

    def of_merchants(self) -> list[Item]:
        """For a card, also the foreign bills of those days that are worth about as much."""
        if not self.is_by_card:
            return self.of_same_amount
        day, bounds = self.line.date, sorted(self.balance * (1 + drift) for drift in (-RATE_DRIFT, RATE_DRIFT))
        foreign = [
            ("currency_id", "not in", [currency.id for currency in self._stated]),
            ("date", ">=", day - timedelta(merchants.DAYS_BEFORE)),
            ("amount_residual_currency", "<" if self.sign < 0 else ">", 0),
            ("amount_residual", ">=", bounds[0]),
            ("amount_residual", "<=", bounds[1]),
        ]
        return self.of_same_amount + self._items(self._search(foreign, MAX_OPEN))

    @cached_property
    def is_by_card(self) -> bool:
        return merchants.is_card_payment(
            f"{self.line.transaction_type or ''} {self.line.partner_name or ''} {self.text}"
        )

    def with_ids(self, ids: list[int]) -> list[Item]:
        return self._items(self._search([("id", "in", ids), ("reconciled", "=", False)]))

    def transaction(self, items: list[Item]) -> Transaction:
        line, names = self.line, {item.currency for item in items}
        paid = {name: self._paid_in(self.currency(name)) for name in sorted(names)}
        payer = (frozenset(self.payers.ids), line.partner_name or "")
        return Transaction(self.text, line.date, self.sign > 0, paid, *payer, self.is_by_card)

    def currency(self, name: str) -> models.Model:
        known = self.line.currency_id | self.line.foreign_currency_id
        currencies = known.with_context(active_test=False)
        return known.filtered(lambda currency: currency.name == name) or currencies.search([("name", "=", name)])

    @cached_property
    def balance(self) -> float:
        """The transaction in the company's currency, as it was booked."""
        return sum(self.line._seek_for_lines()[0].mapped("balance"))

    @cached_property
    def _stated(self) -> dict[models.Model, float]:
        line = self.line
        foreign = {line.foreign_currency_id: line.amount_currency} if line.foreign_currency_id else {}
        return {line.currency_id: line.amount, **foreign}

    def _paid_in(self, currency: models.Model) -> Paid:
        company = self.line.company_id
        rate = latest_rate(company.currency_id, currency, company, self.line.date)
        amount = self._stated.get(currency) or self.balance * rate
        fee = company.ai_skills_largest_bank_fee * rate if company.ai_skills_bank_fee_account_id else 0
        return Paid(exact(abs(amount), currency), currency not in self._stated, exact(fee, currency))

    def _has_same_amount(self) -> tuple:
        return ("amount_residual_currency", "in", list(self._stated.values()))

    def _search(self, domain: list, limit: int | None = None, order: str = "date_maturity, id") -> models.Model:
        debt = ["&", ("account_id", "in", self._accounts[True]), ("payment_id", "=", False)]
        # A registered payment stands for its invoices. Its own debt line is no bank transaction's.
        waiting = ["&", "&", ("account_id", "in", self._accounts[False]), ("payment_id", "!=", False)]
        waiting.append(("journal_id", "=", self.line.journal_id.id))
        usable: list = [("company_id", "=", self.line.company_id.id), ("parent_state", "=", "posted")]
        usable += [("statement_line_id", "=", False), "|", *debt, *waiting]
        return self.env["account.move.line"].search_fetch([*domain, *usable], _LINE_FIELDS, limit=limit, order=order)

    @cached_property
    def _accounts(self) -> dict[bool, list[int]]:
        """Those that can be reconciled, by whether they hold debts."""
        accounts = self.env["account.account"]
        own = [*accounts._check_company_domain(self.line.company_id), ("reconcile", "=", True)]
        found = accounts.search_fetch(own, ["account_type"], order="id")
        debts = found.filtered(lambda account: account.account_type in DEBTS)
        return {True: debts.ids, False: (found - debts).ids}

    def _items(self, lines: models.Model) -> list[Item]:
        lines.move_id.fetch(["name", "ref", "payment_reference", "invoice_date"])
        lines.partner_id.fetch(["name", "commercial_partner_id"])
        return [self._item(line) for line in lines]

    def _item(self, line: models.Model) -> Item:
        move, currency, partner = line.move_id, line.currency_id, line.partner_id.commercial_partner_id
        return Item(
            id=line.id,
            document=move.id,
            partner=partner.id,
            partner_name=partner.name or "",
            numbers=tuple(dict.fromkeys(filter(None, (move.name, move.ref, move.payment_reference)))),
            currency=currency.name,
            open=self.sign * exact(line.amount_residual_currency, currency),
            issued=move.invoice_date or line.date,
            due=line.date_maturity or line.date,
            is_payment=bool(line.payment_id),
            discounted=self.sign * exact(line.discount_amount_currency, currency) or None,
        )

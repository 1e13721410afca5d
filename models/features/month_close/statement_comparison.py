"""A supplier's statement beside the books as they stand now: what we lack, what they lack, and what differs."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from functools import cached_property

from odoo import api, models
from odoo.tools import SQL, format_date

from ....lib.invoice.amounts import tax_unit
from ....lib.invoice.number_likeness import likeness_key
from ....lib.invoice.statements import Item, Statement
from ..vendor_bills.verdict import BILL_TYPES
from .rows import Row, Section, Tone, bills_of, form_of

# A payment reaches the supplier's books within so many days.
_TRANSIT_DAYS = 10


@dataclass(eq=False)
class Payable:
    """A bill, a credit note or a payment. Its amounts are in its own currency, and positive where we owe them."""

    id: int
    number: str
    payment_reference: str
    is_bill: bool
    is_posted: bool
    day: date
    currency: int
    amount: float
    settlements: list[tuple[date, float]] = field(default_factory=list)

    def open_on(self, day: date) -> float:
        return self.amount - sum(amount for settled, amount in self.settlements if settled <= day)


def payables_of(env: api.Environment, vendors: models.Model) -> dict[int, list[Payable]]:
    """Return each vendor's, also under other contacts with its tax number."""
    own = [("company_id", "in", env.companies.ids), ("company_id", "in", env.company._ai_skills_legal_entity().ids)]
    lines = env["account.move.line"]._search([*own, ("parent_state", "!=", "cancel")])
    for model in ("account.move", "account.move.line", "account.partial.reconcile", "res.partner"):
        env[model].flush_model()
    query = SQL(
        """SELECT vendor.id, move.id, COALESCE(move.ref, move.name, ''), COALESCE(move.payment_reference, ''),
                  move.move_type IN %(bill_types)s, move.state = 'posted', COALESCE(move.invoice_date, move.date),
                  line.currency_id, -line.amount_currency::float, settled.days, settled.amounts
             FROM res_partner vendor
            CROSS JOIN LATERAL (
                  SELECT vendor.commercial_partner_id AS id
                  UNION SELECT id FROM res_partner WHERE vat = vendor.vat AND length(vat) > 5) contact
             JOIN account_move_line line ON line.partner_id = contact.id AND line.amount_currency != 0
             JOIN account_account account ON account.id = line.account_id AND account_type = 'liability_payable'
             JOIN account_move move ON move.id = line.move_id
             LEFT JOIN LATERAL (
                  SELECT array_agg(COALESCE(other.invoice_date, other.date)) AS days,
                         array_agg(part.amount::float) AS amounts
                    FROM (SELECT debit_move_id AS id, credit_amount_currency AS amount FROM account_partial_reconcile
                           WHERE credit_move_id = line.id
                          UNION ALL
                          SELECT credit_move_id, -debit_amount_currency FROM account_partial_reconcile
                           WHERE debit_move_id = line.id) part
                    JOIN account_move_line other ON other.id = part.id) settled ON TRUE
            WHERE vendor.id = ANY(%(vendors)s) AND line.id IN %(lines)s
              AND (move.state = 'posted' OR move.move_type IN %(bill_types)s)
            ORDER BY 7, move.id""",
        bill_types=BILL_TYPES,
        vendors=vendors.ids,
        lines=lines.subselect(),
    )
    found: dict[int, dict[int, Payable]] = {vendor_id: {} for vendor_id in vendors.ids}
    for vendor_id, *head, amount, days, amounts in env.execute_query(query):
        # A bill that is paid in instalments has a line for each.
        payable = found[vendor_id].setdefault(head[0], Payable(*head, 0))  # type: ignore[call-arg]
        payable.amount += amount
        payable.settlements += zip(days or (), amounts or (), strict=True)
    return {vendor_id: list(own.values()) for vendor_id, own in found.items()}


class Comparison:
    def __init__(self, env: api.Environment, statement: Statement, day: date, payables: list[Payable]) -> None:
        self.env, self.statement, self.day, self.payables = env, statement, day, payables
        self.their_balance: Decimal = statement.total if statement.balance is None else statement.balance
        self.pairs = self._paired()
        currencies = Counter(one.currency for _item, one in self.pairs if one) or Counter(
            one.currency for one in payables[-1:]
        )
        self.currency = (
            env["res.currency"].browse(max(currencies, key=currencies.__getitem__, default=()))
            or env.company.currency_id
        )

    def money(self, amount: float) -> str:
        return str(self.currency.format(amount + 0.0))

    @cached_property
    def our_balance(self) -> float:
        return sum(one.open_on(self.day) for one in self._booked)

    @property
    def agrees(self) -> bool:
        has_findings = self.statement.unread or any(section.rows for section in self.sections)
        return not has_findings and self._equal(self.their_balance, self.our_balance)

    @property
    def summary(self) -> str:
        theirs, ours = self.money(float(self.their_balance)), self.money(self.our_balance)
        return str(self.env._("They say that we owe %(theirs)s, and our books say %(ours)s.", theirs=theirs, ours=ours))

    @cached_property
    def sections(self) -> list[Section]:
        env, statement = self.env, self.statement
        lacking = [self._lacking_here(item) for item, payable in self.pairs if not payable]
        differing = filter(None, (self._difference(item, payable) for item, payable in self.pairs if payable))
        misread = not statement.adds_up and env._(
            "Its rows add up to %(total)s, and not to its balance. A row may not have been read: look at the file.",
            total=self.money(float(statement.total)),
        )
        if statement.unread:
            misread = env._("A value could not be read, so its row may be missing or wrong here: %s", statement.unread)
        return [
            Section("we_lack", env._("We Lack"), lacking, env._("We have all that they list."), warning=misread or ""),
            Section("they_lack", env._("They Lack"), self._lacking_there(), env._("They list all that we have.")),
            Section("differs", env._("Differs"), list(differing), env._("The amounts agree.")),
        ]

    @cached_property
    def _booked(self) -> list[Payable]:
        return [
            one for one in self.payables if one.is_posted and one.day <= self.day and one.currency == self.currency.id
        ]

    def _paired(self) -> list[tuple[Item, Payable | None]]:
        """Bills go by their number, and payments by their amount and day. Each of ours answers one row."""
        by_number, payments = defaultdict(list), defaultdict(list)
        for one in self.payables:
            keys = {likeness_key(one.number), likeness_key(one.payment_reference)} - {""} if one.is_bill else ()
            for key in keys:
                by_number[key, one.amount > 0].append(one)
            if not one.is_bill:
                payments[round(one.amount, 2)].append(one)
        taken: set[Payable | None] = set()
        pairs = []
        for item in self.statement.items:
            day, value = item.day or self.day, float(item.value)
            named = [] if item.is_payment else by_number[likeness_key(item.number), value >= 0]
            paid = (
                one for one in payments[round(value, 2)] if not item.day or abs((one.day - day).days) <= _TRANSIT_DAYS
            )
            free = [one for one in named or paid if one not in taken]
            best = min(free, key=lambda one: (abs(one.day - day), abs(one.amount - value)), default=None)
            taken.add(best)
            pairs.append((item, best))
        return self._with_instalments_joined(pairs)

    def _with_instalments_joined(self, pairs: list[tuple[Item, Payable | None]]) -> list[tuple[Item, Payable | None]]:
        """A bill that they list once for each due date is one row, if the parts add up to it."""
        by_number = defaultdict(list)
        for item, payable in pairs:
            by_number[likeness_key(item.number), item.value > 0].append((item, payable))
        joined: list[tuple[Item, Payable | None]] = []
        for (key, is_owed), group in by_number.items():
            (first, bill), total = group[0], sum((item.value for item, _payable in group), Decimal(0))
            if key and is_owed and bill and len(group) > 1 and abs(float(total) - bill.amount) < 1:
                left = (
                    None
                    if first.open is None
                    else sum((item.open or Decimal(0) for item, _payable in group), Decimal(0))
                )
                group = [(Item(first.number, first.day, None if first.amount is None else total, left), bill)]
            joined += group
        return joined

    def _lacking_here(self, item: Item) -> Row:
        env = self.env
        if item.is_payment:
            status, detail = env._("Payment not booked"), env._("Look for it among the bank transactions.")
        else:
            status, detail = env._("Not in our books"), env._("Ask the vendor for a copy.")
        known = [("id", "in", [one.id for one in self.payables[-80:] if one.is_bill])]
        return Row(
            item.number or (env._("Payment") if item.is_payment else env._("No number")),
            f"{format_date(env, item.day)} {detail}".strip(),
            self.money(float(item.value)),
            status,
            "danger",
            bills_of(env._("The Vendor's Bills"), env["account.move"], known),
        )

    def _lacking_there(self) -> list[Row]:
        """A ledger should have all since its first row, and a list of open items all that is open."""
        env, statement, listed = self.env, self.statement, {payable for _item, payable in self.pairs}
        first = min((item.day for item in statement.items if item.day), default=self.day)
        rows = []
        for one in (one for one in self._booked if one not in listed):
            amount = one.amount if statement.is_ledger else one.open_on(self.day)
            if not self._equal(Decimal(0), amount) and (one.day >= first or not statement.is_ledger):
                status = env._("Not on the statement") if one.is_bill else env._("Payment not on the statement")
                rows.append(self._row(one, format_date(env, one.day), amount, status, "warning"))
        return rows

    def _difference(self, item: Item, ours: Payable) -> Row | None:
        env, left = self.env, ours.open_on(self.day)
        # A list of open items with one column of amounts may give what is left.
        is_rest = item.open is None and not self.statement.is_ledger and self._equal(item.value, left)
        if item.amount is not None and not is_rest and not self._equal(item.amount, ours.amount):
            detail = env._("They billed %s.", self.money(float(item.amount)))
            return self._row(ours, detail, ours.amount, env._("Amount differs"), "danger")
        if not ours.is_posted:
            return self._row(ours, env._("It is still a draft here."), ours.amount, env._("Not posted"), "warning")
        theirs = item.value if item.open is None else item.open
        if self.statement.is_ledger or self._equal(theirs, left):
            return None
        detail = env._(
            "Their statement shows %(theirs)s as unpaid. Our bill's total is %(total)s.",
            theirs=self.money(float(theirs)),
            total=self.money(ours.amount),
        )
        status = env._("Paid, but open there") if self._equal(theirs, ours.amount) else env._("Open amount differs")
        return self._row(ours, detail, left, status, "warning")

    def _row(self, payable: Payable, detail: str, amount: float, status: str, tone: Tone) -> Row:
        return Row(payable.number, detail, self.money(amount), status, tone, form_of("account.move", payable.id))

    def _equal(self, theirs: Decimal, ours: float) -> bool:
        """A statement in whole forints leaves out what the books have beyond them."""
        return abs(float(theirs) - ours) <= float(tax_unit(theirs, self.currency.name)) / 2

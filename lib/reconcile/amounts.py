"""How an amount divides among open items."""

from collections.abc import Iterable
from decimal import Decimal
from itertools import accumulate, combinations

from .values import Evidence, Item, Match, NoMatch, Transaction

# Of the amount: the most that a fee is, and that a bank's rate differs from ours.
FEE_SHARE, RATE_SPREAD = Decimal("0.02"), Decimal("0.03")
# Among more items than this, some combination fits almost any amount.
MAX_COMBINED = 10


def by_due_date(items: Iterable[Item]) -> list[Item]:
    return sorted(items, key=lambda item: (item.due, item.id))


def is_exact(transaction: Transaction, items: list[Item]) -> bool:
    if len({item.currency for item in items}) != 1:
        return False
    paid = transaction.paid[items[0].currency]
    return not paid.is_converted and paid.amount == sum(item.open for item in items)


def in_full(items: list[Item], evidence: Evidence, fee: Decimal = Decimal(0)) -> Match:
    return Match([(item, item.open) for item in items], evidence, fee)


def settle(transaction: Transaction, items: list[Item], evidence: Evidence) -> Match | NoMatch:
    """Pays all of these, or one document in part. Which of several is paid short is for a person to say."""
    items = by_due_date(items)
    if len({(item.currency, item.partner) for item in items}) != 1:
        return NoMatch("several", items)
    paid, total = transaction.paid[items[0].currency], sum((item.open for item in items), Decimal(0))
    if is_exact(transaction, items):
        return in_full(items, evidence)
    if paid.amount == sum(item.discounted or item.open for item in items) != total:
        return NoMatch("discount", items)
    if paid.is_converted and abs(total - paid.amount) <= RATE_SPREAD * total:
        return in_full(items, evidence)
    fee = total - paid.amount if transaction.is_incoming else paid.amount - total
    if 0 < fee <= min(FEE_SHARE * total, paid.largest_fee):
        return in_full(items, evidence, fee)
    is_one_invoice = len({item.document for item in items}) == 1 and not items[0].is_payment
    if not (is_one_invoice and 0 < paid.amount < total and all(item.open > 0 for item in items)):
        return NoMatch("amount", items)
    return _oldest_first(paid.amount, items, evidence)


def _oldest_first(amount: Decimal, items: list[Item], evidence: Evidence) -> Match:
    """Credit notes are used whole."""
    credits, debts = [item for item in items if item.open < 0], [item for item in items if item.open > 0]
    before = accumulate((item.open for item in debts), initial=sum((item.open for item in credits), Decimal(0)))
    shares = [(item, min(item.open, amount - used)) for item, used in zip(debts, before, strict=False)]
    return Match([*(pair for pair in shares if pair[1] > 0), *((item, item.open) for item in credits)], evidence)


def with_excess(transaction: Transaction, items: list[Item], evidence: Evidence) -> Match:
    excess = transaction.paid[items[0].currency].amount - sum(item.open for item in items)
    return Match([(item, item.open) for item in by_due_date(items)], evidence, excess=excess)


def as_chosen(transaction: Transaction, items: list[Item], has_account: bool) -> Match | NoMatch:
    """A person's choice. With an account for the difference, the items are paid in full."""
    if len({item.currency for item in items}) != 1:
        return NoMatch("currencies", items)
    if has_account or is_exact(transaction, items):
        return with_excess(transaction, items, "choice")
    found = settle(transaction, items, "choice")
    if isinstance(found, Match):
        return found
    if found.reason == "several" or any(item.is_payment for item in items) or all(item.open < 0 for item in items):
        return NoMatch("difference", items)
    whole = with_excess(transaction, items, "choice")
    if whole.excess > 0:
        return whole
    part = _oldest_first(transaction.paid[items[0].currency].amount, by_due_date(items), "choice")
    return part if len(part.shares) == len(items) else NoMatch("difference", items)


def exact_groups(transaction: Transaction, items: list[Item]) -> list[list[Item]]:
    """The ways in which these items add up to the amount. Of many items, only single ones and unbroken runs."""
    groups: list[list[Item]] = []
    for currency, paid in transaction.paid.items():
        alike = [] if paid.is_converted else by_due_date(item for item in items if item.currency == currency)
        if len(alike) <= MAX_COMBINED:
            tried = (group for size in range(1, len(alike) + 1) for group in combinations(alike, size))
            groups += [list(group) for group in tried if sum(item.open for item in group) == paid.amount]
            continue
        starts: dict[Decimal, list[int]] = {}
        for end, total in enumerate(accumulate((item.open for item in alike), initial=Decimal(0))):
            groups += [alike[start:end] for start in starts.get(total - paid.amount, ())]
            starts.setdefault(total, []).append(end)
    return groups

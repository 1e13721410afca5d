from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import Literal

Evidence = Literal["number", "serial", "typo", "amount", "merchant", "choice"]
Reason = Literal[
    "several",
    "already_paid",
    "other_payer",
    "other_number",
    "amount",
    "discount",
    "registered",
    "nothing",
    "currencies",
    "difference",
]


@dataclass(frozen=True)
class Item:
    """An instalment of an invoice or credit note, or a registered payment that waits for the bank."""

    id: int
    document: int
    partner: int
    partner_name: str
    # The document's own number first, and then its references.
    numbers: tuple[str, ...]
    currency: str
    # Positive if the transaction would lessen it, and zero once it is settled.
    open: Decimal
    issued: date
    due: date
    is_payment: bool = False
    # What is due with an early payment discount.
    discounted: Decimal | None = None


@dataclass(frozen=True)
class Paid:
    """The transaction's size in one currency."""

    amount: Decimal
    # By our rate of the day. The bank states no amount in this currency.
    is_converted: bool = False
    largest_fee: Decimal = Decimal(0)


@dataclass(frozen=True)
class Transaction:
    text: str
    day: date
    is_incoming: bool
    # For each currency that an item is in.
    paid: dict[str, Paid]
    # The partners whom its contact, bank account or name stands for.
    payers: frozenset[int] = frozenset()
    payer_name: str = ""
    is_by_card: bool = False


@dataclass(frozen=True)
class Match:
    shares: list[tuple[Item, Decimal]]
    evidence: Evidence
    # What the bank kept, in the items' currency.
    fee: Decimal = Decimal(0)
    # What was paid beyond the shares. It is negative where a person writes off a shortfall.
    excess: Decimal = Decimal(0)

    @property
    def is_partial(self) -> bool:
        return any(share != item.open for item, share in self.shares)


@dataclass(frozen=True)
class NoMatch:
    reason: Reason
    candidates: list[Item] = field(default_factory=list)

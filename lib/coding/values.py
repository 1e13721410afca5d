"""What a line is coded with, and where that came from."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, NamedTuple

Basis = Literal[
    "order",
    "product",
    "rule",
    "code",
    "wording",
    "agreement",
    "split",
    "other_vendors",
    "other_lines",
    "original",
    "person",
    "rounding",
]
# Why earlier lines don't settle a new one.
Gap = Literal["no_history", "accounts_differ", "new_rate", "taxes_differ"]


@dataclass(frozen=True)
class Coding:
    account: int
    taxes: tuple[int, ...] = ()
    product: int | None = None
    # Pairs of analytic accounts and their share.
    analytic: tuple[tuple[str, float], ...] = ()
    deductible: float = 100


class Part(NamedTuple):
    """One share of a line that is split."""

    percent: Decimal
    coding: Coding


@dataclass(frozen=True)
class Precedent:
    """A line that has been booked."""

    bill: int
    # Lowest for the bill with the latest date.
    age: int
    label: str
    # What the vendor charges under these taxes, which is 0 for a reverse charge.
    rate: Decimal
    coding: Coding
    amount: Decimal = Decimal(0)
    # The reason for 0% that its document printed.
    regime: str | None = None
    # It is on an account for advances, where the goods themselves don't belong.
    is_advance: bool = False
    # Grows with the time at which a person coded it. 0 where it only followed another line.
    decided_at: int = 0
    # A person changed or chose its coding, which overrules what was decided before on any bill.
    is_correction: bool = False


@dataclass(frozen=True)
class Match:
    coding: Coding
    basis: Basis
    bill: int | None = None
    # Earlier lines agree on the account, and not on the analytic split.
    analytic_differs: bool = False
    # Set where the account is settled and the tax is not.
    tax_gap: Gap | None = None
    # No earlier line had a tax that fits, so the printed reason for 0% chose it.
    is_taxed_by_regime: bool = False
    # Where the line is split. `coding` is then the first part's.
    parts: tuple[Part, ...] = ()
    # More fields of the bill's line, with their values.
    links: tuple[tuple[str, int | str], ...] = ()

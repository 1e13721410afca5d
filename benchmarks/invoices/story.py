"""A true invoice, and what else its page says."""

from dataclasses import dataclass, field
from decimal import Decimal

from ...lib.invoice.values import Invoice
from .totals import CENT


@dataclass
class Story:
    invoice: Invoice
    # The smallest amount printed
    step: Decimal = CENT
    # The wording key of the heading, where the invoice's kind doesn't give it
    title: str | None = None
    # -1 where a credit note prints its amounts as negative
    sign: int = 1
    # The wording key of the way to pay
    method: str = "transfer"
    paid: Decimal = Decimal(0)
    previous_balance: Decimal = Decimal(0)
    # Document discounts and shipping stand among the totals, not in the item table.
    adjustments_below: bool = False
    # The issue date stands after a place name, with no label.
    is_dated_by_place: bool = False
    # The only date printed is the supply's, which is the issue date too.
    has_supply_date_only: bool = False
    # By line description
    units: dict[str, str] = field(default_factory=dict)
    # Numbers that have nothing to do with the booking, by wording key
    distractions: dict[str, str] = field(default_factory=dict)
    # Why booking this document is wrong
    must_leave: str | None = None

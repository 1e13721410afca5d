"""What is matched, and the result."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple


@dataclass(frozen=True)
class Article:
    """A product, under the names and codes that a vendor may print for it."""

    product: int
    names: tuple[str, ...]
    # From the vendor's price list or its earlier bills, and barcodes.
    vendor_codes: tuple[str, ...] = ()
    # Ours, which the vendor may happen to use for something else.
    own_codes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Item:
    """A line of a bill. The quantity is negative for what is credited."""

    description: str
    quantity: Decimal
    # Net, for one of the printed unit.
    price: Decimal
    code: str | None = None
    unit: str | None = None
    # Where the line has its product already.
    product: int | None = None
    # Freight and the like, which is on an order only if that names it.
    is_extra: bool = False


@dataclass(frozen=True)
class OrderLine:
    """Quantities are in the order's unit, and the net price is in the bill's currency."""

    id: int
    order: str
    article: Article
    price: Decimal
    ordered: Decimal
    # What was received, or what was ordered if the product is billed on that.
    billable: Decimal
    billed: Decimal = Decimal(0)
    # The quantity on each earlier bill.
    earlier: tuple[Decimal, ...] = ()
    is_cited: bool = False
    # How many of the order's unit another unit holds, by its folded name.
    unit_sizes: Mapping[str, Decimal] = field(default_factory=dict, compare=False)


class Share(NamedTuple):
    line: OrderLine
    # In the order's unit, and never negative.
    quantity: Decimal


@dataclass(frozen=True)
class Link:
    # Several where one line of the bill covers several orders.
    shares: tuple[Share, ...]
    is_sure: bool = False
    # Without shares: a line for this product that has nothing left to bill.
    closed: OrderLine | None = None

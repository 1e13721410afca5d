"""A layout, and the kinds of business that print it."""

from collections.abc import Callable
from dataclasses import dataclass, field

from .blocks import Document
from .sheet import Sheet
from .unbookable import UNBOOKABLE, Flaw

EUROPE = "HU HU GB IE DE AT CH FR BE NL ES IT PL CZ SK RO PT GR"
TRADE_FEATURES = "line_discount rebate shipping rates zero advance paid foreign credit"


@dataclass(frozen=True)
class Family:
    compose: Callable[[Sheet], Document]
    # These four are lists of words. A word that stands twice is drawn twice as often.
    countries: str = EUROPE
    engines: str = "reportlab fpdf"
    # The keys of `content.CHANCES` that a document may have, and those that it always has
    may: str = TRADE_FEATURES
    always: str = ""
    # The wording keys of what is sold
    trades: tuple[str, ...] = ("goods", "services")
    line_counts: tuple[int, int] = (1, 7)
    # Wordings used beside the common ones, by `language.key`
    words: dict[str, list[str]] = field(default_factory=dict)
    # What may turn one of its documents into one that must not be booked
    flaws: tuple[Flaw, ...] = UNBOOKABLE

    @property
    def name(self) -> str:
        return self.compose.__name__

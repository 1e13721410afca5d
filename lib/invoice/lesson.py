"""What one posted bill teaches about its vendor's layout. `study` makes a lesson, and `recall` applies it."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Place:
    """Where a value was printed."""

    # The words before it on its line and those over it, as printed. `direction` says which are its label.
    before: str
    above: str
    direction: Literal["before", "above", "none"]
    # How many other values stand between it and the words before it.
    skipped: int
    # From 0, and its middle in widths of the page.
    page: int
    x: float
    y: float

    @property
    def label(self) -> str:
        return {"before": self.before, "above": self.above, "none": ""}[self.direction]


@dataclass
class FieldLesson:
    # The likeliest first. There are several where the page printed the value more than once.
    places: list[Place]
    # Plain reading gave another value, or none.
    is_correction: bool = False
    # A second posted bill had it in the same place.
    is_confirmed: bool = False


@dataclass
class Decision:
    """A person's word on the kind of document. It holds for pages that give the reader the same evidence."""

    kind: Literal["invoice", "credit_note"]
    evidence: list[str]
    # The reader was sure of something else.
    overrules: bool = False
    is_confirmed: bool = False


@dataclass
class Lesson:
    # By which the layout is known again: its words outside the items, and those in its largest type.
    words: list[str]
    headings: list[str] = field(default_factory=list)
    # Its title is that of a credit note or a correction, whose labels may mean the corrected invoice.
    is_corrective: bool = False
    # By the names in `Invoice`: number, issue_date, due_date, delivery_date, net, tax and total.
    fields: dict[str, FieldLesson] = field(default_factory=dict)
    # As booked, and with the spaces that the page gave it.
    number: str = ""
    printed_number: str = ""
    date_order: str | None = None
    is_taxed: bool = False
    # The reader was sure of another total.
    overrules_total: bool = False
    # What spoke against the total that was posted, such as a larger amount to pay.
    accepted_conflicts: list[str] = field(default_factory=list)
    # That the title is a bill's, and whether the total is a charge or a refund.
    title: Decision | None = None
    sign: Decision | None = None
    # What the page shows of its sender. See `marks`.
    marks: list[str] = field(default_factory=list)

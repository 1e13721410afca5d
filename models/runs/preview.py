"""What a call would do, in words for the person who decides on it.

The tool `_name` gives one from a method `_name_preview`, which takes the same arguments, changes nothing, and raises
what the tool would raise. A method `_name_side_effects` is called only for a request. It gives another `Preview`, whose
`changes` and `also_shows` are added to the first.
"""

from dataclasses import dataclass, field
from typing import TypedDict


class ShownRecords(TypedDict):
    model: str
    ids: list[int]
    fields: list[str]


@dataclass
class Change:
    label: str
    before: str
    after: str


@dataclass
class Table:
    title: str
    columns: list[str]
    rows: list[list[str]]
    # Label and value, such as each tax and the total.
    totals: list[tuple[str, str]] = field(default_factory=list)


@dataclass
class Screenshot:
    # A JPEG, in Base64.
    data: str
    # What the call acts on: left, top, width and height, each in percent of the picture's.
    marks: list[list[float]] = field(default_factory=list)


@dataclass
class Preview:
    """An approval is stale once the same call gives another preview."""

    title: str
    # The record that it acts on, or only the model if it creates one.
    model: str | None = None
    record_id: int | None = None
    changes: list[Change] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    # The money at stake, in the company's currency, for policies.
    amount: float | None = None
    only_creates: bool = False
    # Tags that this call has beyond its tool's, such as `touches_pii` for a contact.
    tags: list[str] = field(default_factory=list)
    # Whatever else must not change between the request and its approval.
    fingerprint: str = ""
    # Shown while the request waits. It alone may change without making the approval stale.
    screenshot: Screenshot | None = None
    # Further records whose values it shows. Only someone who may read them all can approve it.
    also_shows: list[ShownRecords] = field(default_factory=list)

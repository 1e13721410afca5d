"""Describes where a value is printed, and finds that place on another page of the same layout."""

import math
import re
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from ...words import fold
from ..layout.text.labels import label_of
from ..layout.text.money_marks import is_currency_word
from ..layout.text.sheet import Cell
from ..lesson import Place
from ..page import Page
from ..values import Box

_LETTERS = re.compile(r"[^\W\d_]+|#")
# A rate is part of a label, and no value.
_VALUE = re.compile(r"(?<![\d.,])\d(?:[\d.,/-]| (?=\d{3}\b))*(?![\d.,]* ?%)")
_WITH_DIGIT = re.compile(r"[^\s:]*\d\S*")
_MAX_LABEL_WORDS, _MAX_CELLS_BACK, _MAX_ROWS_UP = 5, 6, 3
_MIN_LIKENESS = 0.84
# In widths of the page. A scan is shifted, and a longer address moves what is under it.
_NEAR_X, _NEAR_Y = 0.06, 0.04


class Spot(NamedTuple):
    """A part of a cell that may be a field's value."""

    cell: Cell
    start: int
    end: int
    value: Any

    @property
    def text(self) -> str:
        return self.cell.text[self.start : self.end]

    @property
    def box(self) -> Box:
        return self.cell.box(self.start, self.end)


class Match(NamedTuple):
    """How far a spot agrees with a learnt place."""

    spot: Spot
    # From 0 to 1, where the labels are alike.
    label: float
    # The words on its other side are the same too.
    neighbour: bool
    region: bool
    distance: float

    @property
    def fit(self) -> tuple[float, int]:
        return self.label, self.region + self.neighbour


def place_of(spot: Spot, pages: Sequence[Page], is_amount: bool = False) -> Place:
    (before, skipped), above = _words_before(spot), _words_above(spot)
    direction: Literal["before", "above", "none"] = "before" if before else "above" if above else "none"
    # In a row of amounts, the column's heading says more than whatever opens the row.
    if above and (skipped > 1 if is_amount else label_of(spot.cell, spot.start, spot.end).direction == "above"):
        direction = "above"
    box = spot.box
    x, y = (round(middle / 2 / pages[box.page].width, 3) for middle in (box.left + box.right, box.top + box.bottom))
    return Place(before, above, direction, skipped, box.page, x, y)


def matches(place: Place, spots: Iterable[Spot], pages: Sequence[Page], floats: bool = False) -> list[Match]:
    """The spots with the place's label or in its region, the closest first. One that floats moves with the items."""
    found = []
    for spot in spots:
        (before, skipped), above = _words_before(spot), _words_above(spot)
        by_before = likeness(place.before, before) if skipped == place.skipped else 0
        by_above = likeness(place.above, above)
        box, width = spot.box, pages[spot.cell.row.page].width
        across = abs((box.left + box.right) / 2 / width - place.x)
        down = abs((box.top + box.bottom) / 2 / width - place.y) + abs(box.page - place.page)
        region = across < _NEAR_X and (floats or down < _NEAR_Y)
        label, neighbour = (by_above, by_before) if place.direction == "above" else (by_before, by_above)
        if place.direction == "none":
            label = float(region and not before and not above)
        if label or region:
            found.append(Match(spot, label, bool(neighbour), region, math.hypot(across, 0 if floats else down)))
    return sorted(found, key=lambda each: (each.fit, -each.distance), reverse=True)


def is_same_place(one: Place, other: Place) -> bool:
    if one.direction != other.direction or abs(one.x - other.x) > 2 * _NEAR_X:
        return False
    return bool(likeness(one.label, other.label)) if one.label else abs(one.y - other.y) < _NEAR_Y


def likeness(one: str, other: str) -> float:
    """1 for the same words, a little less where OCR may have misread a letter, and otherwise 0."""
    one, other = wording(one), wording(other)
    if not one or not other or abs(len(one) - len(other)) > 3:
        return 0
    ratio = 1 if one == other else SequenceMatcher(None, one, other).ratio()
    return ratio if ratio >= _MIN_LIKENESS else 0


@lru_cache(maxsize=4096)
def wording(text: str) -> str:
    """The letters of a text, without its currencies."""
    return "".join(word for word in _LETTERS.findall(fold(text)) if not is_currency_word(word))


def _words_before(spot: Spot) -> tuple[str, int]:
    """The nearest words to the left, and the number of values that stand between."""
    cell: Cell | None = spot.cell
    text, skipped = spot.cell.without_dates[: spot.start], 0
    for _step in range(_MAX_CELLS_BACK):
        for index, part in enumerate(reversed(re.split(f"~+|{_VALUE.pattern}", text))):
            skipped += bool(index)
            if len(wording(part)) > 1 or "#" in part:
                return " ".join(part.split()[-_MAX_LABEL_WORDS:]).strip(" :.,-"), skipped
        if not cell or not (cell := cell.before):
            break
        text = cell.without_dates
    return "", skipped


def _words_above(spot: Spot) -> str:
    """The nearest words over it, past the other values of its column."""
    cell, span = spot.cell, spot.cell.span(spot.start, spot.end)
    for _step in range(_MAX_ROWS_UP):
        if not (above := cell.above(4.2)):
            break
        cell = above.row.cell_at(*span) or above
        words = _WITH_DIGIT.sub("", cell.without_dates).replace("~", "").split()[:_MAX_LABEL_WORDS]
        if len(wording(text := " ".join(words))) > 1:
            return text.strip(" :.,-")
    return ""

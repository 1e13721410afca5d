"""Values on a page, for a person who points at them: what a piece of text says, and where a value stands.

>>> values_in("total", "Net 1 000,00 Total 1 270,00 Ft", 21, 27)
['1270.00']
>>> values_in("issue_date", "03/04/2026")
['2026-04-03', '2026-03-04']
>>> values_in("number", "No.:A-17,")
['A-17']
>>> values_in("rate", "1 EUR = 385,1234 HUF", 8, 16), values_in("rate", "16,250.5")
(['385.1234'], ['16250.5'])
"""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from .amounts import find_amounts
from .dates import find_dates
from .limits import MAX_NUMBER_CHARACTERS
from .page import Page, Word
from .printed import printed_dates
from .values import Box

AMOUNTS = ("net", "tax", "total")
DATES = ("issue_date", "due_date")


class Phrase(NamedTuple):
    """Words that stand close together in one row."""

    page: int
    words: list[Word]

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    def box(self, start: int, end: int) -> Box:
        """Around the words that these characters of the text belong to."""
        touched, at = [], 0
        for word in self.words:
            if at < end and start < at + len(word.text):
                touched.append(word)
            at += len(word.text) + 1
        _texts, lefts, tops, rights, bottoms = zip(*touched, strict=True)
        return Box(self.page, min(lefts), min(tops), max(rights), max(bottoms))


def phrases_of(page: Page, index: int) -> list[Phrase]:
    """In reading order. Sideways text has no true place on the page, and is left out."""
    rows: list[list[Word]] = []
    for word in sorted(
        (word for word in page.words if word.top < page.height), key=lambda word: word.top + word.bottom
    ):
        if rows and (word.top + word.bottom) / 2 < rows[-1][0].bottom:
            rows[-1].append(word)
        else:
            rows.append([word])
    phrases: list[Phrase] = []
    for row in rows:
        before = None
        for word in sorted(row, key=lambda word: word.left):
            if not before or word.left - before.right > 0.8 * (word.bottom - word.top):
                phrases.append(Phrase(index, []))
            phrases[-1].words.append(word)
            before = word
    return phrases


def values_in(field: str, text: str, start: int = 0, end: int | None = None) -> list[str]:
    """What the characters from `start` to `end` may mean. An amount or a date may reach beyond them."""
    end = len(text) if end is None else end
    if field in AMOUNTS:
        return [f"{abs(one.value):f}" for one in find_amounts(text) if one.start < end and start < one.end]
    if field == "rate":
        # It may have any number of decimals, so its last mark is the decimal one.
        numbers = (one for one in re.finditer(r"\d+(?:[.,]\d+)*", text) if one.start() < end and start < one.end())
        return [re.sub(r"[.,](?=.*[.,])", "", one[0]).replace(",", ".") for one in numbers]
    if field in DATES:
        found = [one for one in find_dates(text) if one.start < end and start < one.end]
        certain = {day for one in found for day in printed_dates(text[one.start : one.end], None)[0]}
        days = [day for one in found for day in one.readings.values()]
        return list(dict.fromkeys(str(day) for day in days if day in certain or not certain))
    value = text[start:end].rpartition(":")[2].strip(" ,;#")
    return [value] if 0 < len(value) <= MAX_NUMBER_CHARACTERS else []


def places_of(field: str, value: str, phrases: Sequence[Phrase]) -> Iterator[Box]:
    """Wherever the pages print this value."""
    for phrase in phrases:
        text = phrase.text
        if field in AMOUNTS:
            spans = [one[:2] for one in find_amounts(text) if abs(one.value) == Decimal(value)]
        elif field in DATES:
            spans = [one[:2] for one in find_dates(text) if date.fromisoformat(value) in one.readings.values()]
        else:
            start = text.lower().find(value.lower())
            spans = [(start, start + len(value))] if start >= 0 else []
        # Changing the letter case can change a text's length.
        yield from (phrase.box(start, end) for start, end in spans if text[start:end].strip())

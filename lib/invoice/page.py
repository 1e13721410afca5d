"""Words and where they stand, from a PDF's text or from OCR."""

from itertools import pairwise
from typing import NamedTuple


class Word(NamedTuple):
    """In points from the top left corner of the upright page."""

    text: str
    left: float
    top: float
    right: float
    bottom: float


class Straightening(NamedTuple):
    """What was done to the picture of a page before its words were placed. Angles are in degrees, anticlockwise."""

    # The picture grows to hold the turned page.
    turn: float = 0
    # Then it is turned a little more, about a point that is given in parts of its width and height.
    skew: float = 0
    pivot_x: float = 0.5
    pivot_y: float = 0.5
    # Added on each side, in parts of the longer one.
    margin: float = 0


class Page(NamedTuple):
    width: float
    height: float
    words: list[Word]
    from_ocr: bool = False
    # Words with a digit that OCR may have misread.
    doubtful: frozenset[str] = frozenset()
    # The text of each QR code. `payment_codes` reads them.
    codes: tuple[str, ...] = ()
    # What was stamped or noted on it, or runs across it as a watermark.
    stamps: tuple[str, ...] = ()
    straightening: Straightening = Straightening()


def word_rows(page: Page) -> list[list[Word]]:
    """Return the words in reading order, a list for each row."""
    rows: list[list[Word]] = []
    for word in sorted(page.words, key=lambda word: word.top + word.bottom):
        if rows and (word.top + word.bottom) / 2 < rows[-1][0].bottom:
            rows[-1].append(word)
        else:
            rows.append([word])
    return [sorted(row, key=lambda word: word.left) for row in rows]


def page_text(page: Page) -> str:
    """A line for each row of words, with a tab where they stand far apart."""
    parts = []
    for row in word_rows(page):
        parts.append(row[0].text)
        for before, word in pairwise(row):
            parts += ["\t" if word.left - before.right > word.bottom - word.top else " ", word.text]
        parts.append("\n")
    return "".join(parts)


def letters_and_digits(text: str) -> str:
    return "".join(filter(str.isalnum, text))

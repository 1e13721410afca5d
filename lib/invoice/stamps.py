"""Tell whether someone has voided a document with a stamp, a watermark or a note."""

import re
import statistics
from collections.abc import Iterator, Sequence

from ..words import fold
from .layout.text.words import meaning_of
from .page import Page

# Beside the vocabularies' words for void. As a title, some of these name a credit note.
_ON_A_STAMP = re.compile(r"\b(?:sbvoid|invalid|not valid|do not (?:pay|book)|sz?torno|annule|neplatn[ea]|rontott)\b")
# A longer note is about something on the page, such as "Item 3 was cancelled by phone".
_MAX_WORDS = 4
_LARGE = 2.5


def void_stamp(pages: Sequence[Page]) -> str | None:
    """Return the stamp's text."""
    for page in pages:
        for text in page.stamps:
            if len(text.split()) <= _MAX_WORDS and (meaning_of(text).has("void") or _ON_A_STAMP.search(fold(text))):
                return text
        for text in _large_words(page):
            if meaning_of(text).has("void"):
                return text
    return None


def _large_words(page: Page) -> Iterator[str]:
    heights = [word.bottom - word.top for word in page.words]
    usual = statistics.median(heights or [0])
    return (word.text for word, height in zip(page.words, heights, strict=True) if height > _LARGE * usual)

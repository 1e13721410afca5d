"""Tell whether someone has voided a document with a stamp, a watermark or a note."""

import re
import statistics
from collections.abc import Iterator, Sequence

from .folding import fold
from .page import Page

_VOID = re.compile(
    r"\b(?:(?:sb)?void(?:ed)?|cancell?ed|invalid|not valid|do not (?:pay|book)|ungultig|storniert|annulliert"
    r"|ervenytelen(?:itve)?|sz?torno(?:zva|zott)|rontott|annulee?|anulad[ao]|annullat[ao]|geannuleerd|vervallen"
    r"|stornovan[oa]|zrusen[oa]|neplatn[ea]|anulowan[oae]|anulata?)\b"
)
# As a title, this names a credit note. Stamped on an invoice, it voids it.
_STORNO = re.compile(r"\bsz?torno\b")
# A longer note is about something on the page, such as "Item 3 was cancelled by phone".
_MAX_WORDS = 4
_LARGE = 2.5


def void_stamp(pages: Sequence[Page]) -> str | None:
    """Return the stamp's text."""
    for page in pages:
        for text in page.stamps:
            if len(text.split()) <= _MAX_WORDS and (_VOID.search(fold(text)) or _STORNO.search(fold(text))):
                return text
        for text in _large_words(page):
            if _VOID.fullmatch(fold(text).strip("*-!")):
                return text
    return None


def _large_words(page: Page) -> Iterator[str]:
    heights = [word.bottom - word.top for word in page.words]
    usual = statistics.median(heights or [0])
    return (word.text for word, height in zip(page.words, heights, strict=True) if height > _LARGE * usual)

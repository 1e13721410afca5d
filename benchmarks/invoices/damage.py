"""Variants of a document in which the reader's best evidence for a value is gone.

A new vendor's label may be unknown, and OCR may lose a value. Sound documents rarely show either, so without these
variants a fit would not learn how little the weaker evidence is worth, nor when no candidate is right.
"""

import re
from collections.abc import Callable, Iterator

from ...lib.invoice.folding import fold
from ...lib.invoice.page import Page, Word
from ...lib.invoice.values import Box, Candidate

# How far above its value a label may stand, in points.
_LABEL_REACH = 30


def damaged(pages: list[Page], candidate: Candidate) -> Iterator[list[Page]]:
    """The pages with the candidate's label in an unknown language, and with its value unreadable."""
    if not (box := candidate.box):
        return
    label = {word.strip(":.") for word in candidate.traits["label"].split()}

    def without_label(word: Word) -> str:
        is_label = fold(word.text).strip(":.") in label and abs(word.bottom - box.bottom) < _LABEL_REACH
        return re.sub(r"[^\W\d]", "q", word.text) if is_label else word.text

    yield _changed(pages, box.page, without_label)
    yield _changed(pages, box.page, lambda word: re.sub(r"\d", "?", word.text) if _is_in(word, box) else word.text)


def _changed(pages: list[Page], number: int, text_of: Callable[[Word], str]) -> list[Page]:
    page = pages[number]
    words = [word._replace(text=text_of(word)) for word in page.words]
    return [*pages[:number], page._replace(words=words), *pages[number + 1 :]]


def _is_in(word: Word, box: Box) -> bool:
    return box.left < (word.left + word.right) / 2 < box.right and box.top < (word.top + word.bottom) / 2 < box.bottom

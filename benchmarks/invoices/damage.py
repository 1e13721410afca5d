"""Variants of a document in which the reader's best evidence for a value is gone.

A new vendor's label may be unknown, and OCR may lose a value. Sound documents rarely show either, so without these
variants a fit would not learn how little the weaker evidence is worth, nor when no candidate is right.
"""

import re
from collections.abc import Iterator

from ...lib.invoice.page import Page, Word
from ...lib.invoice.values import Box, Candidate
from ...lib.words import fold

# How far above its value a label may stand, in points.
_LABEL_REACH = 30


def damaged(pages: list[Page], candidates: list[Candidate]) -> Iterator[list[Page]]:
    """The pages with the best candidate's label in an unknown language, and with its value unreadable everywhere."""
    if not candidates or not (box := candidates[0].box):
        return
    label = {word.strip(":.") for word in fold(candidates[0].label).split()}
    boxes = [each.box for each in candidates if each.box and each.value == candidates[0].value]

    def without_label(page: int, word: Word) -> str:
        is_near = page == box.page and abs(word.bottom - box.bottom) < _LABEL_REACH
        return re.sub(r"[^\W\d]", "q", word.text) if is_near and fold(word.text).strip(":.") in label else word.text

    def without_value(page: int, word: Word) -> str:
        is_value = any(each.page == page and _is_in(word, each) for each in boxes)
        return re.sub(r"\d", "?", word.text) if is_value else word.text

    for text_of in (without_label, without_value):
        yield [
            page._replace(words=[word._replace(text=text_of(number, word)) for word in page.words])
            for number, page in enumerate(pages)
        ]


def _is_in(word: Word, box: Box) -> bool:
    return box.left < (word.left + word.right) / 2 < box.right and box.top < (word.top + word.bottom) / 2 < box.bottom

"""Undoes the slips of OCR that would hide a label or a date."""

import re
from collections.abc import Iterator

from ...page import Word
from .words import meaning_of

# `Be1eg`, `T0TAL`
_DIGIT_IN_WORD = re.compile(r"[^\W\d_]*(?:[^\W\d_][0159]|[015](?=[^\W\d_]{3}))[^\W\d_]*(?:[0159][^\W\d_]*)?(?![\d,])")
_AS_LETTERS = [str.maketrans("0159", letters) for letters in ("olsg", "oisg")]
# `02.05.202612:47`
_DATE_BEFORE_TIME = re.compile(r".*?(?:\d\d[./-]\d\d[./-](?:20)?\d\d|20\d\d[./-]\d\d[./-]\d\d\.?)(?=\d\d:\d\d)")
# `O2.05,2026`
_MISREAD_DATE = re.compile(r"(?<![\w.,])([\dOIl]?[\dOIl])[.,]([01OIl]?[\dOIl])[.,](2[0O][\dOIl]{2})(?![\w,])")
_AS_DIGITS = str.maketrans("OIl", "011")


def repaired(words: list[Word]) -> Iterator[Word]:
    for word in words:
        if "rn" in word.text and not meaning_of(word.text).known and meaning_of(word.text.replace("rn", "m")).known:
            yield word._replace(text=word.text.replace("rn", "m")) if len(word.text) > 6 else word
            continue
        if word.text.isalpha() or word.text.isdigit():
            yield word
            continue
        text = _DIGIT_IN_WORD.sub(_as_known_word, word.text)
        text = _MISREAD_DATE.sub(lambda day: ".".join(day.groups()).translate(_AS_DIGITS), text)
        if day := _DATE_BEFORE_TIME.match(text):
            middle = word.left + (word.right - word.left) * day.end() / len(text)
            yield word._replace(text=day[0], right=middle)
            yield word._replace(text=text[day.end() :], left=middle)
        else:
            yield word._replace(text=text)


def _as_known_word(found: re.Match[str]) -> str:
    if sum(map(str.isalpha, found[0])) < 4:
        return found[0]
    spellings = (found[0].translate(letters) for letters in _AS_LETTERS)
    is_known = (each for each in spellings if meaning_of(each).known and not meaning_of(each).unknown)
    # In `Faktura1`, the digit is the number.
    return found[0] if meaning_of(found[0][:-1]).known else next(is_known, found[0])

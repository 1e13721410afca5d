"""Undoes the slips of OCR that would hide a label or a date."""

import re
from collections.abc import Iterator

from ...page import Word
from .words import meaning_of

# `Be1eg`, `Nurnber`, `Totai`
_SLIPS = (*zip("01159iltft", "olisgliiil", strict=True), ("rn", "m"))
_LETTERS = re.compile(r"(?<![^\W_])(?=\d?[^\W\d_])[^\W_]{4,}[^\W\d_]")
# `02.05.202612:47`
_DATE_BEFORE_TIME = re.compile(r".*?(?:\d\d[./-]\d\d[./-](?:20)?\d\d|20\d\d[./-]\d\d[./-]\d\d\.?)(?=\d\d:\d\d)")
# `O2.05,2026`
_MISREAD_DATE = re.compile(r"(?<![\w.,])([\dOIl]?[\dOIl])[.,]([01OIl]?[\dOIl])[.,](2[0O][\dOIl]{2})(?![\w,])")
_AS_DIGITS = str.maketrans("OIl", "011")
_DATE_WITHOUT_A_DOT = re.compile(r"[0-3]\d(?: [01]\d\.|\.[01]\d )20\d\d")


def repaired(words: list[Word]) -> Iterator[Word]:
    for word in _with_dates_joined(words):
        text = _LETTERS.sub(_as_known_word, word.text)
        text = _MISREAD_DATE.sub(lambda day: ".".join(day.groups()).translate(_AS_DIGITS), text)
        if day := _DATE_BEFORE_TIME.match(text):
            middle = word.left + (word.right - word.left) * day.end() / len(text)
            yield word._replace(text=day[0], right=middle)
            word, text = word._replace(left=middle), text[day.end() :]
        yield word._replace(text=text)


def _with_dates_joined(words: list[Word]) -> list[Word]:
    joined = words[:1]
    for word in words[1:]:
        last = joined[-1]
        if _DATE_WITHOUT_A_DOT.fullmatch(f"{last.text} {word.text}") and abs(word.left - last.right) < 9:
            word = joined.pop()._replace(text=f"{last.text}.{word.text}", right=word.right)
        joined.append(word)
    return joined


def _as_known_word(found: re.Match[str]) -> str:
    word = found[0]
    if not meaning_of(word).unknown and word.isalpha() or sum(map(str.isalpha, word)) < 4:
        return word
    places = ((slip.span(), right) for wrong, right in _SLIPS for slip in re.finditer(wrong, word, re.IGNORECASE))
    spellings = (
        word[:start] + (right.upper() if word.isupper() else right) + word[end:] for (start, end), right in places
    )
    return next((each for each in spellings if meaning_of(each).known and not meaning_of(each).unknown), word)

"""How similar two line descriptions are.

A wording is a description's word stems, without what changes from bill to bill:

>>> sorted(wording_of("Rent of the offices, March 2026"))
['office', 'rent']
>>> wording_of("Phone (private 30%)") == wording_of("Phone")
True
"""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache, lru_cache

from babel.dates import get_month_names

from ..words import spaced, words_of

Wording = frozenset[str]

_LANGUAGES = ("hu", "en", "de", "fr", "es", "it", "nl", "pl", "cs", "sk", "ro", "pt", "el")
_CODE = re.compile(r"\[([^\]\n]{1,64})\]\s*")
# Periods, years, counts and sizes, which change from bill to bill while the thing bought does not.
_TRANSIENT = re.compile(r"\d{1,2}|(?:19|20)\d\d(?:\d\d){0,2}|[qhw]\d\d?|i{1,3}|iv")
_FILLERS = frozenset(words_of("the of for and to in on az es und fur der die das von de la le les du des et el di per"))
# Long enough to tell words apart, and short enough to lose most endings.
_STEM = 6
_MAX_WORDS = 40
# These say that something is billed, and not what.
_VAGUE = """
    fee charge cost price rate service monthly annual yearly quarterly period usage subscription item total
    díj díja díjak szolgáltatás havi éves negyedéves időszak költség ár előfizetés továbbszámlázott közvetített
    gebühr kosten preis leistung monatlich jährlich zeitraum pauschale frais prestation mensuel annuel abonnement
    cuota servicio mensual anual canone servizio mensile annuale dienst maandelijks opłata usługa poplatek služba
"""
_VAGUE_WEIGHT = 0.15
# What people add to a label when they split its line.
_SHARE = r"(?:private|personal|business|company|share|part|use|magán\w*|céges|üzleti|rész|privat\w*|anteil|\d+ ?%)"
_SHARE_NOTE = re.compile(rf"(?i)(?:\(|[-,] |(?<=\s)(?=\d+ ?%)){_SHARE}(?: {_SHARE}){{0,3}}\)?$")
# A shorter word is found only at the start of another: "rent" is not in "current".
_MIN_INNER_LENGTH = 5


def with_code(code: str | None, description: str) -> str:
    """A line's label, in the way that Odoo shows a product's code."""
    return f"[{code}] {description}" if code else description


def split_code(label: str) -> tuple[str | None, str]:
    match = _CODE.match(label)
    return (match[1], label[match.end() :]) if match else (None, label)


@lru_cache(maxsize=8192)
def wording_of(description: str) -> Wording:
    words = (word for word in words_of(_SHARE_NOTE.sub("", description))[:_MAX_WORDS] if not _TRANSIENT.fullmatch(word))
    kept = (word for word in words if word not in _FILLERS and word not in _months())
    return frozenset(word[:_STEM].removesuffix("s") or word if word.isalpha() else word for word in kept)


def subject_of(description: str) -> Wording:
    """Only the words that say what was bought."""
    return frozenset(word for word in wording_of(description) - _vague_words() if not is_number(word))


def has_words(text: str, phrase: str) -> bool:
    """Whether the text has each word of the phrase, also inside a compound or with an ending.

    >>> has_words("Irodabérleti díj", "BERLET"), has_words("Current account", "rent")
    (True, False)
    """
    words = spaced(text)
    return all((word if len(word) >= _MIN_INNER_LENGTH else f" {word}") in words for word in words_of(phrase))


def is_number(word: str) -> bool:
    return not word.isalpha()


class Index:
    """Weighs each word by how few of the vendor's accounts it has gone to."""

    def __init__(self, accounts_by_wording: Iterable[tuple[Wording, int]], count: Callable[[set[int]], int]) -> None:
        pairs = set(accounts_by_wording)
        spread: dict[str, set[int]] = defaultdict(set)
        for words, account in pairs:
            for word in words:
                spread[word].add(account)
        self._known = spread.keys()
        self._weights = {word: 1 / count(accounts) for word, accounts in spread.items()}
        self._weights.update(dict.fromkeys(_vague_words(), _VAGUE_WEIGHT))
        self._sizes = {words: self._size(words) for words, _account in pairs}
        self._holding: dict[str, list[Wording]] = defaultdict(list)
        for words in self._sizes:
            for word in words:
                self._holding[word].append(words)

    def known_part(self, wording: Wording) -> Wording:
        """Without the numbers that no earlier line has, such as a delivery note's."""
        return frozenset(word for word in wording if word in self._known or not is_number(word))

    def similarity(self, wording: Wording) -> dict[Wording, float]:
        """From 0 to 1, for each earlier wording that shares a word."""
        shared: dict[Wording, float] = defaultdict(float)
        for word in sorted(wording):
            for other in self._holding.get(word, ()):
                shared[other] += self._weights[word]
        size = self._size(wording)
        return {other: weight / math.sqrt(size * self._sizes[other]) for other, weight in shared.items()}

    def _size(self, wording: Wording) -> float:
        return math.fsum(self._weights.get(word, 1) for word in wording)


@cache
def _vague_words() -> Wording:
    return frozenset(stem for word in _VAGUE.split() for stem in wording_of(word))


@cache
def _months() -> frozenset[str]:
    names = (
        name
        for language in _LANGUAGES
        for width in ("wide", "abbreviated")
        for context in ("format", "stand-alone")
        for name in get_month_names(width, context, language).values()
        # Other languages' abbreviations are everyday words: "set", "pro", "led".
        if width == "wide" or language in ("en", "hu", "de")
    )
    words = {word for name in names for word in words_of(name)}
    # Hungarian makes an adjective of a month with "i".
    return frozenset(words | {f"{word}i" for word in words if len(word) > 4})

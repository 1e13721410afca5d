"""Which product a line of a bill is for: by a code, or else by its wording.

>>> from decimal import Decimal
>>> catalogue = Catalogue([Article(1, ("Wood screw 4x50",), ("CS-4050",)), Article(2, ("Wood screw 4x60",))])
>>> def found(description):
...     item = Item(description, Decimal(1), Decimal(1))
...     return [(article.product, evidence.name) for article, evidence in catalogue.find(item).items()]
>>> found("cs-4050 Holzschraube"), found("WOOD SCREW 4 x 60"), found("Wood scr. 4x60")
([(1, 'SURE')], [(2, 'SURE')], [(2, 'LIKELY')])

Another size is another product:

>>> found("Wood screw 4x70")
[]
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from ..words import fold
from .references import key_of, keys_in
from .values import Article, Item

_TOKEN = re.compile(r"\d+(?:[.,]\d+)?|[^\W\d_]+")
_STEM = 4
_MIN_SIMILARITY, _MIN_LEAD = 0.6, 0.1
_MAX_DESCRIPTION, _MAX_COMPARED = 300, 20


class Evidence(IntEnum):
    SIMILAR = 1
    # It is sure if the price agrees too.
    LIKELY = 2
    SURE = 3


class _Wording(NamedTuple):
    words: frozenset[str]
    numbers: frozenset[str]
    stems: frozenset[str]


class Catalogue:
    def __init__(self, articles: Iterable[Article]) -> None:
        self._by_product: dict[int, list[Article]] = defaultdict(list)
        self._by_vendor_code: dict[str, list[Article]] = defaultdict(list)
        self._by_own_code: dict[str, list[Article]] = defaultdict(list)
        self._by_stem: dict[str, list[Article]] = defaultdict(list)
        for article in dict.fromkeys(articles):
            self._by_product[article.product].append(article)
            for code in article.vendor_codes:
                self._by_vendor_code[key_of(code)].append(article)
            for code in article.own_codes:
                self._by_own_code[key_of(code)].append(article)
            for stem in {stem for name in article.names for stem in _wording(name).stems}:
                self._by_stem[stem].append(article)

    def find(self, item: Item) -> dict[Article, Evidence]:
        """The articles that fit best. Several are for the quantity and the price to choose among."""
        if item.product:
            return dict.fromkeys(self._by_product.get(item.product, ()), Evidence.SURE)
        own, anywhere = own_keys(item), sorted(code_keys(item))
        if found := [article for key in own for article in self._by_vendor_code.get(key, ())]:
            return dict.fromkeys(_best_product(item, found), Evidence.SURE)
        for by_code in (self._by_vendor_code, self._by_own_code):
            found = [article for key in anywhere for article in by_code.get(key, ())]
            if found := [article for article in found if not is_other_size(item, article)]:
                return {
                    article: Evidence.SURE if _similarity(item, article) >= _MIN_SIMILARITY else Evidence.LIKELY
                    for article in _best_product(item, found)
                }
        return self._by_wording(item)

    def _by_wording(self, item: Item) -> dict[Article, Evidence]:
        shared = Counter(
            one for stem in sorted(_wording(item.description).stems) for one in self._by_stem.get(stem, ())
        )
        scores = {
            article: _similarity(item, article)
            for article, _count in shared.most_common(_MAX_COMPARED)
            if not is_other_size(item, article)
        }
        found = {article: _evidence(item, article) for article in scores}
        found = {one: how for one, how in found.items() if how > Evidence.SIMILAR or scores[one] >= _MIN_SIMILARITY}
        strongest = {one: scores[one] for one, how in found.items() if how == max(found.values())}
        return {one: found[one] for one, score in strongest.items() if score > max(strongest.values()) - _MIN_LEAD}


def own_keys(item: Item) -> list[str]:
    """Of the line's code: in its own column, or the description's first word."""
    if item.code:
        return list(filter(None, [key_of(item.code)]))
    first = key_of("".join(item.description.split()[:1]))
    return [first] if len(first) >= _STEM and not first.isalpha() else []


def code_keys(item: Item) -> set[str]:
    """Of all in the line that may be a code."""
    return {*own_keys(item), *keys_in(item.description[:_MAX_DESCRIPTION])}


def is_other_size(item: Item, article: Article) -> bool:
    """Whether each of the article's names that has numbers has other ones than the line."""
    printed = _printed(item, article).numbers
    named = [numbers for name in article.names if (numbers := _wording(name).numbers)]
    return bool(printed and named) and not any(numbers <= printed or printed <= numbers for numbers in named)


def _best_product(item: Item, articles: list[Article]) -> list[Article]:
    """Variants may share a code."""
    scores = {article: _similarity(item, article) for article in articles}
    products = {article.product for article, score in scores.items() if score == max(scores.values())}
    return [article for article in scores if article.product in products]


def _evidence(item: Item, article: Article) -> Evidence:
    printed, names = _printed(item, article), [wording for wording in map(_wording, article.names) if wording.words]
    if not printed.words or (item.code and article.vendor_codes):
        # The vendor's code is another one.
        return Evidence.SIMILAR
    if printed in names:
        return Evidence.SURE
    is_within = any(
        (name.words <= printed.words and name.numbers <= printed.numbers) or _shortens(printed, name) for name in names
    )
    return Evidence.LIKELY if is_within else Evidence.SIMILAR


def _shortens(printed: _Wording, name: _Wording) -> bool:
    return printed.numbers <= name.numbers and all(
        any(word.startswith(short) for word in name.words) for short in printed.words
    )


def _similarity(item: Item, article: Article) -> float:
    printed = _printed(item, article).stems
    names = [stems for name in article.names if (stems := _wording(name).stems)]
    return max((2 * len(printed & stems) / (len(printed) + len(stems)) for stems in names), default=0)


def _printed(item: Item, article: Article) -> _Wording:
    """Without the article's codes."""
    return _wording_without(item.description, (*article.vendor_codes, *article.own_codes))


@lru_cache(maxsize=8192)
def _wording_without(text: str, codes: tuple[str, ...]) -> _Wording:
    keys = set(map(key_of, codes))
    return _wording(" ".join(word for word in text[:_MAX_DESCRIPTION].split() if key_of(word) not in keys))


@lru_cache(maxsize=8192)
def _wording(text: str) -> _Wording:
    tokens = [token.replace(",", ".") for token in _TOKEN.findall(fold(text[:_MAX_DESCRIPTION])) if token != "x"]
    words = frozenset(filter(str.isalpha, tokens))
    numbers = frozenset(tokens) - words
    return _Wording(words, numbers, numbers | {word[:_STEM] for word in words})

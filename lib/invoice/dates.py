"""Dates as people print them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from functools import cache
from typing import NamedTuple

from babel import Locale

from ..words import fold

LANGUAGES = (
    "en", "hu", "de", "fr", "es", "it", "nl", "pl", "cs", "sk", "ro", "pt", "el", "sv", "da", "nb", "fi", "hr", "sl",
    "tr", "ca",
)  # fmt: skip
_YEARS = range(1990, 2100)
_YEAR = r"(?:19|20)\d\d"
_MONTH = r"[^\W\d_]{1,12}"
_ORDINAL = r"(?:st|nd|rd|th|er|º|°|ης?)?"
_DATE = re.compile(
    r"(?<![^\W_])(?<!\d[./,-])(?<![^\W\d_][/-])(?:"
    rf"(?P<iso>{_YEAR} ?(?P<s1>[./-]) ?\d\d? ?(?P=s1) ?\d\d?)"
    rf"|(?P<numeric>\d\d? ?(?P<s2>[./-]) ?\d\d? ?(?P=s2) ?{_YEAR}|\d\d?(?P<s3>[./-])\d\d?(?P=s3)\d\d)"
    rf"|(?P<d1>\d\d?){_ORDINAL}[ ./-]{{0,2}}(?:de |of |d['’])?(?P<m1>{_MONTH})"
    rf"(?:[ .,/-]{{0,3}}(?:del? )?(?P<y1>{_YEAR}|2\.0\d\d)|\.?[ /-]'?(?P<short>\d\d)(?!:))"
    rf"|(?P<m2>{_MONTH})[ ./-]{{1,2}}(?P<d2>\d\d?){_ORDINAL}[ ,/-]{{1,3}}(?P<y2>{_YEAR})"
    rf"|(?P<y3>{_YEAR})[ .-]{{1,2}}(?P<m3>{_MONTH})[ .-]{{1,2}}(?P<d3>\d\d?)"
    r")(?!\d|[./,-]\d(?!\d?[./]\d\d?[./]\d|\d{3}\.\d\d\.))(?![^\W\dtr_])"
)
# Three numbers, two around a month's name, or a day before a year. Most amounts are none of these.
_MAY_HOLD_DATE = re.compile(r"\d ?[./-] ?\d\d? ?[./-] ?\d|\d\W{0,3}[^\W\d]\D{0,24}\d|\d[ ,/-]{1,3}\d{4}")
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")


class PrintedDate(NamedTuple):
    start: int
    end: int
    # By the order of its parts: "dmy", "mdy" or "ymd". A month's name or a leading year gives "plain" alone.
    readings: dict[str, date]
    separator: str = ""


def find_dates(text: str) -> list[PrintedDate]:
    """Every date in the text, with each way in which it can be read."""
    return list(_dates(fold(text))) if _MAY_HOLD_DATE.search(text) else []


def _dates(text: str) -> Iterator[PrintedDate]:
    position = 0
    while match := _DATE.search(text, position):
        readings = {order: day for order, parts in _parts(match).items() if (day := _valid(*parts))}
        position = match.end() if readings else match.start() + 1
        if readings:
            yield PrintedDate(*match.span(), readings, match["s2"] or match["s3"] or "")
            if text.startswith("-", position):
                # The dash of a period, which would make its end look like part of a code.
                text = f"{text[:position]} {text[position + 1 :]}"


def _parts(match: re.Match[str]) -> dict[str, tuple[int, int, int]]:
    if match["iso"] or match["numeric"]:
        first, second, third = map(int, re.findall(r"\d+", match[0]))
        if match["iso"]:
            return {"plain": (first, second, third)}
        year = third if third > 99 else 2000 + third
        orders = {"dmy": (year, second, first), "mdy": (year, first, second)}
        return orders | {"ymd": (2000 + first, second, third)} if third < 32 and first > 9 else orders
    name = match["m1"] or match["m2"] or match["m3"]
    year = (
        2000 + int(match["short"])
        if match["short"]
        else int((match["y1"] or match["y2"] or match["y3"]).replace(".", ""))
    )
    month = _month(name, is_dotted=bool(match["d1"]) and match[0].startswith(".", len(match["d1"])))
    if name in _ROMAN and not (match["short"] or match["m2"]):
        month = _ROMAN.index(name) + 1
    return {"plain": (year, month, int(match["d1"] or match["d2"] or match["d3"]))}


def _valid(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day) if year in _YEARS else None
    except ValueError:
        return None


def month_named(word: str) -> int:
    """Return the month that a folded word names, or zero."""
    return _month(word, is_dotted=False)


def _month(name: str, is_dotted: bool) -> int:
    """Zero for a name that means two months. After a day with no dot, `listopada` is not Croatian."""
    months = _months(LANGUAGES).get(name, ())
    if len(months) > 1 and not is_dotted:
        months = _months(tuple(language for language in LANGUAGES if language != "hr")).get(name, ())
    return min(months) if len(months) == 1 else 0


@cache
def _months(languages: tuple[str, ...]) -> dict[str, set[int]]:
    """What each name may mean, also where it is cut short."""
    names = defaultdict(set, {"janner": {1}, "janer": {1}, "mrz": {3}, "maerz": {3}})
    shortened = defaultdict(set)
    for language in languages:
        for context in Locale(language).months.values():
            for width in ("wide", "abbreviated"):
                for month, name in context[width].items():
                    name = re.sub("^d(?:e |['’])", "", fold(name).strip("."))
                    names[name].add(month)
                    shortened[name[:3]].add(month)
                    shortened[name[:4]].add(month)
    return {**shortened, **names}

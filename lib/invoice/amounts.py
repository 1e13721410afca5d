"""Amounts as people print them, and how far a printed tax may stray from base x rate."""

import re
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from babel.numbers import get_currency_precision

ZERO, CENT, ONE = Decimal(0), Decimal("0.01"), Decimal(1)
# These have a subunit, and often round the tax to a whole amount all the same.
_OFTEN_WHOLE = ("HUF", "CZK", "SEK", "INR", "TWD", "IDR", "COP")
# How many lines may each have rounded their own tax, whatever the page shows.
_UNSEEN_LINES = 8
# Until 2019, Czech law took the tax out of a gross price with a factor of four decimals.
_FACTOR_ERROR = Decimal("0.0004")

_NUMBER = re.compile(
    r"(?<!\d)(?<!\d[.,'’])(?:"
    r"[1-9]\d{0,2}(?:[ \xa0\u202f'’]\d{3}){1,4}(?:[.,]\d{1,6})?"
    r"|[1-9]\d{0,2}(?:\.\d{3}){1,4}(?:,\d{1,6})?"
    r"|[1-9]\d{0,2}(?:,\d{3}){1,4}(?:\.\d{1,6})?"
    r"|[1-9]\d?(?:,\d\d){1,3},\d{3}(?:\.\d{1,6})?"  # lakhs and crores
    r"|(?:0|[1-9]\d{0,11})(?:[.,]\d{1,6})?"
    r"|(?<![^\s$£€-])\.\d\d"
    r")(?!\d|[.,'’]\d)",
    re.ASCII,
)
_SCANNED = re.compile(r"(?<![\w.,])(?=[OolI.,]*\d)[\dOolI]+(?:[.,][\dOolI]{3})*[.,] ?[\dOolI]{2}(?![\w.,]| \d)")
_ONE_MARK_FOR_BOTH = re.compile(r"(?<![\w.,])(\d{1,3})([.,])(\d{3}\2\d\d)(?![\w.,])")
_AS_DIGITS = str.maketrans("OolI", "0011", " ")
_NO_DIGIT = re.compile(r"\D")
_ONE_SEPARATOR = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
_DECIMALS = re.compile(r"([.,])(\d{1,2}|\d{4,})$|(?:^0|\d{4}|[ \xa0\u202f'’]\d{3})([.,])(\d{3})$")
_CURRENCY = r"(?:[A-Z]{0,2}[$€£¥₹]|[A-Z]{3}|Ft|Kč|zł|kr\.?|Rs\.?|lei)"
_MINUS_BEFORE = re.compile(rf"(?:(?:^|[\s:=($€£])[-−–]|^[-−–] |[:=$€£] ?[-−–] |−\s|\(-\) ?)(?:{_CURRENCY} ?)?$")
_CODE_THEN_MINUS = re.compile(r"(?:EUR|USD|GBP|CHF|HUF|PLN|CZK|RON)[-−–] ?$")
_MINUS_AFTER = re.compile(rf"[-−–](?:$| {_CURRENCY}$)| ?(?:{_CURRENCY} ?)?CR$")
_OPENING = re.compile(rf"(?:^|[$€£] ?|^{_CURRENCY} ?)\( ?(?:{_CURRENCY} ?)?$")
_CLOSING = re.compile(rf" ?(?:{_CURRENCY} ?)?\)")


class Amount(NamedTuple):
    """`1.500` has two readings: its `value` is 1500 and its `fraction` 1.5. Any other number has no `fraction`."""

    start: int
    end: int
    value: Decimal
    fraction: Decimal | None
    # The decimal mark that this spelling proves, if any.
    mark: str | None


def find_amounts(text: str) -> list[Amount]:
    """Every number in the text, signed, whatever stands around it."""
    return [_amount(text, match) for match in _NUMBER.finditer(text)]


def without_ocr_slips(text: str) -> str:
    """Repair amounts that OCR split or read with a letter. The text keeps its length.

    >>> without_ocr_slips("1O4, 5O Kč")
    '104,50  Kč'
    >>> without_ocr_slips("3.748.50")
    '3 748.50'
    """
    text = _SCANNED.sub(lambda match: match[0].translate(_AS_DIGITS).ljust(len(match[0])), text)
    return _ONE_MARK_FOR_BOTH.sub(r"\1 \3", text)


def may_be_misread(printed: Decimal, amount: Decimal) -> bool:
    """Whether OCR may have read the amount so: with one digit off, or without its decimal mark."""
    one, other = f"{printed:.2f}", f"{amount:.2f}"
    differences = sum(a != b for a, b in zip(one, other, strict=False))
    return printed == 100 * amount or len(one) == len(other) and differences == 1


def decimal_mark(amounts: Iterable[Amount]) -> str | None:
    """The decimal mark of a document whose amounts have cents, and agree on it. A stray `2.5 m` proves nothing."""
    votes = Counter(amount.mark for amount in amounts if amount.mark and amount.value.as_tuple().exponent != -1)
    return next((mark for mark, count in votes.items() if count >= max(3, 0.9 * votes.total())), None)


def tax_unit(tax: Decimal, currency: str | None) -> Decimal:
    """What this tax may have been rounded to: a cent, or a whole unit."""
    is_whole = _rounds_to_whole(currency) if currency else abs(tax) >= 20
    return ONE if is_whole and tax % 1 == 0 else CENT


@cache
def _rounds_to_whole(currency: str) -> bool:
    return currency in _OFTEN_WHOLE or not get_currency_precision(currency)


def tax_tolerance(tax: Decimal, line_count: int, currency: str | None) -> Decimal:
    """How far rounding can take a tax from base x rate, when each line or each piece is rounded on its own."""
    unit = tax_unit(tax, currency)
    by_line = unit * (1 + Decimal(max(line_count, _UNSEEN_LINES)) / 2)
    return max(min(by_line, max(2 * unit, abs(tax) / 20)), min(ONE - CENT, abs(tax) / 200), abs(tax) * _FACTOR_ERROR)


def _amount(text: str, match: re.Match[str]) -> Amount:
    printed, (start, end) = match[0], match.span()
    sign = "-" if _is_negative(text[max(0, start - 12) : start], text[end : end + 12]) else ""
    if printed.isdigit():
        return Amount(start, end, Decimal(sign + printed), None, None)
    digits = _NO_DIGIT.sub("", printed)
    if _ONE_SEPARATOR.fullmatch(printed):
        return Amount(start, end, Decimal(sign + digits), Decimal(sign + digits).scaleb(-3), None)
    if decimals := _DECIMALS.search(printed):
        mark, places = decimals[1] or decimals[3], len(decimals[2] or decimals[4])
    elif "." in printed and "," in printed:
        mark, places = printed[-4], 3
    else:
        mark, places = "," if "." in printed else "." if "," in printed else None, 0
    return Amount(start, end, Decimal(sign + digits).scaleb(-places), None, mark)


def _is_negative(before: str, after: str) -> bool:
    if before and (_MINUS_BEFORE.search(before) or _CODE_THEN_MINUS.search(before)):
        return True
    if not after or after.lstrip().startswith("%"):
        return False
    return bool(_MINUS_AFTER.match(after) or (_OPENING.search(before) and _CLOSING.match(after)))

"""Finding order numbers in a document.

The books hold too many orders to look for each. So the document gives `keys_in`, the books give the orders with such a
key, and `cites` checks those few:

>>> text = "Your order P 00012 of 3 May, 115000 Ft"
>>> key_of("P00012") in keys_in(text), cites(text, [], "P00012"), cites(text, [], "P0001")
(True, True, False)

A short number may be an amount or a postcode, so it counts only under a label for orders:

>>> cites(text, [], "115000"), cites(text, ["115000"], "115000")
(False, True)
"""

import re
from collections.abc import Collection

from ..invoice.printed import prints_number

# What `key_of` does, for the SQL expression `%s`.
SQL_KEY = "upper(regexp_replace(%s, '[^A-Za-z0-9]', '', 'g'))"
_PART = re.compile("[A-Za-z0-9]+")
_MAX_PARTS, _MAX_LENGTH = 5, 32
_MIN_LENGTH, _MIN_DIGITS = 4, 8


def key_of(code: str) -> str:
    return "".join(_PART.findall(code)).upper()


def keys_in(text: str) -> set[str]:
    """Of each run of words in a line that may be a number or a code."""
    keys = set()
    for row in text.upper().splitlines():
        parts = _PART.findall(row)
        for start in range(len(parts)):
            key = ""
            for part in parts[start : start + _MAX_PARTS]:
                key += part
                if len(key) <= _MAX_LENGTH and _is_telling(key):
                    keys.add(key)
    return keys


def cites(text: str, labelled: Collection[str], number: str) -> bool:
    """`labelled` are the numbers that the document itself calls orders."""
    key = key_of(number)
    if key and key in map(key_of, labelled):
        return True
    return _is_telling(key) and any(prints_number(text.upper(), spelling) for spelling in (number.upper(), key))


def _is_telling(key: str) -> bool:
    return not key.isalpha() and len(key) >= (_MIN_DIGITS if key.isdigit() else _MIN_LENGTH)

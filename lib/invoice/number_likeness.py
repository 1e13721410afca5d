"""How two invoice numbers can differ and still be one invoice's."""

import re
from difflib import SequenceMatcher

from ..words import words_of

_LOOK_ALIKES = str.maketrans("oqilszb", "0011528")
_PART = re.compile(r"(.+)-\d{1,3}")
MAX_SLIPS = 2


def look_alike(first: str, second: str) -> bool:
    """Equal but for punctuation and characters that a scan confuses.

    >>> look_alike("2026/IO/1001", "2026-10-1001"), look_alike("A/1001", "A/1002")
    (True, False)
    """
    return likeness_key(first) == likeness_key(second)


def may_be_slip(first: str, second: str) -> bool:
    """Whether a scan or a typist could have made one of the other, or have left out its beginning.

    >>> may_be_slip("SZ-2026/1001", "SZ-2026/1071"), may_be_slip("1001", "SZ-2026/1001"), may_be_slip("A-17", "K/5520")
    (True, True, False)
    """
    short, long = sorted((likeness_key(first), likeness_key(second)), key=len)
    shared = sum(block.size for block in SequenceMatcher(None, short, long).get_matching_blocks())
    return long.endswith(short) or len(long) - shared <= MAX_SLIPS


def batch_of(number: str) -> str | None:
    """The number of the batch correction of which NAV would call a part this.

    >>> batch_of("HE-2026/7-2"), batch_of("HE-2026/7")
    ('HE-2026/7', None)
    """
    return found[1] if (found := _PART.fullmatch(number)) else None


def likeness_key(number: str) -> str:
    """Equal for numbers that look alike."""
    return "".join(words_of(number)).translate(_LOOK_ALIKES)

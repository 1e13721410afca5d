"""Finding document numbers in the text of a bank transaction, however the payer spaced or padded them."""

import re
from functools import cached_property

from ..words import words_of

MAX_CHARACTERS = 2000
# The most pieces that one number falls into.
MAX_PIECES = 8
# With fewer digits and no letters, a number could be anybody's.
DISTINCT_DIGITS = 7

_PIECE = re.compile(r"[0-9]+|[^0-9]+")
_YEAR = r"(?:19|20)\d\d"
_DATE = re.compile(rf"(?<![\w/-])(?:{_YEAR}([./-]) ?\d\d?\1 ?\d\d?|\d\d?([./-])\d\d?\2{_YEAR})(?![\w/-])")
_RANGE = re.compile(r"(?<!\d)(\d{1,9}) ?[-–] ?(?=(\d{1,9})(?!\d))")
MAX_RANGE = 30


def pieces_of(text: str) -> list[str]:
    """Its runs of letters and its runs of digits."""
    return [piece for word in words_of(text[:MAX_CHARACTERS]) for piece in _PIECE.findall(word)]


def key_of(number: str) -> str:
    """What every spelling of a number has in common. The database indexes documents by it."""
    return re.sub("[^1-9]", "", number)


def is_distinct(number: str) -> bool:
    pieces = pieces_of(number)
    digits = len("".join(_digits(pieces)))
    return digits >= DISTINCT_DIGITS or (digits >= 3 and pieces != _digits(pieces))


def is_one_slip(first: str, second: str) -> bool:
    """One character differs, or two have changed places."""
    differing = [pair for pair in zip(first, second, strict=False) if pair[0] != pair[1]]
    is_swap = len(differing) == 2 and differing[0] == differing[1][::-1]
    return len(first) == len(second) and (len(differing) == 1 or is_swap)


class Remittance:
    """What the payer wrote."""

    def __init__(self, text: str) -> None:
        self._text = _DATE.sub(" ", text[:MAX_CHARACTERS])
        self._pieces = pieces_of(self._text)

    @cached_property
    def _runs(self) -> list[list[str]]:
        pieces = self._pieces
        ends = ((start, start + size) for start in range(len(pieces)) for size in range(1, MAX_PIECES + 1))
        return [pieces[start:end] for start, end in ends if end <= len(pieces)]

    @cached_property
    def _spellings(self) -> set[str]:
        return {spelling for run in self._runs for spelling in _spellings(run)}

    @property
    def keys(self) -> list[str]:
        keys = list(map(key_of, self._pieces))
        runs = (keys[start : start + size] for start in range(len(keys)) for size in range(1, MAX_PIECES + 1))
        return sorted(set(map("".join, runs)) - {""})

    def cites(self, number: str) -> bool:
        """In full, or without the letters in front of a long number."""
        pieces = pieces_of(number)
        digits = _digits(pieces)
        forms = _spellings(pieces) if is_distinct(number) else set()
        if len("".join(digits)) >= DISTINCT_DIGITS and pieces[-len(digits) :] == digits:
            prefix = pieces[: -len(digits)]
            forms |= set() if self._has_other_prefix(prefix, digits) else _spellings(digits)
        return not forms.isdisjoint(self._spellings)

    def _has_other_prefix(self, prefix: list[str], digits: list[str]) -> bool:
        """A credit note's series differs from an invoice's by a letter in front: RINV and INV."""
        if not prefix:
            return False
        own, spellings = prefix[-1], _spellings(digits)
        return any(
            run[0] != own and (run[0].endswith(own) or own.endswith(run[0])) and spellings & _spellings(run[1:])
            for run in self._runs
        )

    def hints_at(self, number: str) -> bool:
        """By its serial alone, which means something only among one partner's documents."""
        return _serial(number).lstrip("0") in self._serials

    def shortens(self, number: str) -> bool:
        """By its last digits or within a range: "00141, 42" and "00141-43" both stand for 00142 too."""
        # A serial may look like a year, as in "SZ-2026-2010".
        serial = _serial(number) or "".join(_digits(pieces_of(number))[1:][-1:])
        return bool(serial) and (serial.endswith(self._endings) or any(int(serial) in one for one in self._ranges))

    @cached_property
    def _endings(self) -> tuple[str, ...]:
        return tuple(set(_digits(self._pieces)))

    @cached_property
    def _ranges(self) -> list[range]:
        ends = ((int(first), int(first[: -len(last)] + last)) for first, last in _RANGE.findall(self._text))
        return [range(first, last + 1) for first, last in ends if 0 < last - first <= MAX_RANGE]

    @cached_property
    def _serials(self) -> set[str]:
        return {piece.lstrip("0") for piece in _digits(self._pieces) if len(piece) >= 3} - {""}

    def names_another_than(self, number: str) -> bool:
        """It has a number of the same series, which is not this one with its digits swapped."""
        pieces = pieces_of(number)
        if len(pieces) < 2 or pieces[0].isdigit():
            return False
        own = sorted(key_of(number))
        alike = [run for run in self._runs if len(run) > 1 and run[0] == pieces[0] and run[1].isdigit()]
        return bool(alike) and all(sorted(key_of("".join(run))) != own for run in alike)


def _serial(number: str) -> str:
    serials = [piece for piece in _digits(pieces_of(number)) if not re.fullmatch(_YEAR, piece)]
    return serials[-1] if serials else ""


def _digits(pieces: list[str]) -> list[str]:
    return [piece for piece in pieces if piece.isascii() and piece.isdigit()]


def _spellings(pieces: list[str]) -> set[str]:
    """Run together, and without padding."""
    return {"".join(pieces), " ".join(piece.lstrip("0") or "0" for piece in pieces)}

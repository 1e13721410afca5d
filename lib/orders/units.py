"""Printed units, as multiples of an order's unit.

>>> in_pieces = {"units": Decimal(1), "box of 50": Decimal(50)}
>>> [size_of(unit, in_pieces) for unit in ("Tucat", "pcs.", "Box of 50", "kg")]
[Decimal('12'), Decimal('1'), Decimal('50'), None]
"""

from collections.abc import Mapping
from decimal import Decimal

from ..words import fold

# One of Odoo's units, a multiple of it, and the words and UN/ECE codes for that.
_UNITS = (
    ("units", "1", "db darab pc pcs piece pieces ea each unit stk stuck st ks szt buc pz ud uds c62 h87"),
    ("units", "2", "par pair pairs paar paire pr"),
    ("units", "12", "tucat dozen dozens doz dz dzn dutzend dtz douzaine docena"),
    ("units", "100", "100db 100pcs 100st cen"),
    ("units", "1000", "edb ezerdb 1000db 1000pcs tsd mil"),
    ("kg", "0.001", "g gr gramm gram grm"),
    ("kg", "0.01", "dkg dag"),
    ("kg", "1", "kilo kilogram kgm"),
    ("kg", "100", "q mazsa dtn"),
    ("kg", "1000", "t to tonna tonne tonnes tne"),
    ("m", "0.001", "mm mmt"),
    ("m", "0.01", "cm cmt"),
    ("m", "1", "fm meter metre lfm mtr linear_meter"),
    ("m", "1000", "km kmt kilometer"),
    ("l", "0.001", "ml mlt"),
    ("l", "1", "liter litre ltr"),
    ("l", "100", "hl hlt"),
    ("hours", "1", "h hr hrs hour ora std hur"),
)
_BY_WORD = {word: (base, Decimal(size)) for base, size, words in _UNITS for word in words.split()}


def size_of(printed: str | None, sizes: Mapping[str, Decimal]) -> Decimal | None:
    """None for a unit that is unknown, or measures something else."""
    word = fold(printed or "").strip(". ")
    if word in _BY_WORD and _BY_WORD[word][0] in sizes:
        base, size = _BY_WORD[word]
        return size * sizes[base]
    return sizes.get(word)

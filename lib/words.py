"""Comparing words as people do, without regard to case and accents."""

import re
import unicodedata
from functools import lru_cache

_ACCENTS = re.compile("[\u0300-\u036f]")
# Letters that Unicode does not build from a plain one, and the sign that PDFs print for a Greek delta.
_PLAIN_LETTERS = {"ł": "l", "đ": "d", "ø": "o", "ı": "i", "\u2206": "δ"}
_WORD = re.compile(r"[^\W_]+")
_ACCENTED, _PLAIN = "áàâäãåéèêëíìîïóòôöőõúùûüűçñčšžřýě", "aaaaaaeeeeiiiioooooouuuuucncszrye"
# The SQL for `{}` in small letters without the common accents. Indexes are built on it, so a change needs a migration.
SQL_FOLDED = f"lower(translate({{}}, '{_ACCENTED}{_ACCENTED.upper()}', '{_PLAIN * 2}'))"


def without_accents(text: str) -> str:
    """
    >>> without_accents("Árvíztűrő Łódź")
    'Arvizturo Łodz'
    """
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text))


def fold(text: str) -> str:
    """Small letters without accents. Each character keeps its index, so that a match can be found on the page.

    >>> fold("Straße Łódź")
    'strase lodz'
    """
    return text.lower() if text.isascii() else "".join(map(_fold_character, text))


@lru_cache(maxsize=4096)
def _fold_character(character: str) -> str:
    letter = unicodedata.normalize("NFD", character)[0].casefold()[0]
    return _PLAIN_LETTERS.get(letter, letter)


def words_of(text: str) -> list[str]:
    return _WORD.findall(without_accents(text.casefold()))


def spaced(text: str) -> str:
    """The text's words, so that `spaced(phrase) in spaced(text)` matches whole words only."""
    return f" {' '.join(words_of(text))} "

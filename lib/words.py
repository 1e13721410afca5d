"""Comparing words as people do, without regard to case and accents."""

import re
import unicodedata

_ACCENTS = re.compile("[\u0300-\u036f]")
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


def words_of(text: str) -> list[str]:
    return _WORD.findall(without_accents(text.casefold()))


def spaced(text: str) -> str:
    """The text's words, so that `spaced(phrase) in spaced(text)` matches whole words only."""
    return f" {' '.join(words_of(text))} "

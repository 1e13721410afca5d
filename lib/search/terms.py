"""A text's index terms. A stem is marked with its language, so that one language's stemmer can't blur another's."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from ..words import words_of
from .irregular import BASE_FORMS

# PostgreSQL's names for its stemmers.
LANGUAGES = ("english", "hungarian", "spanish", "german", "french")
OWN_LETTERS = {"hungarian": "őű", "spanish": "ñ", "german": "äß", "french": "àâçèê"}
# A word's first letters find what stemmers miss: compounds, derivations, late typing errors and other languages.
PREFIX_LETTERS = 5
MAX_WORD_LETTERS = 60
# With fewer signs than this, a text may be in any of the languages, and its stems are marked with a star.
SURE_VOTES = 2

# For each word, its stem in each of LANGUAGES, or None where it is a stop word.
Stems = dict[str, list[str | None]]
Stemmer = Callable[[list[str]], Stems]

_WORD = re.compile(r"[^\W_]+")


@dataclass(frozen=True)
class Word:
    stems: frozenset[str]
    prefix: str
    count: int


def analysed(texts: Iterable[str], stemmer: Stemmer, is_query: bool = False) -> list[list[Word]]:
    """Each text's distinct words. Those of a query get the terms of every language, to meet texts in any."""
    counts = [Counter(_spelled_words(text)) for text in texts]
    bare = {word: BASE_FORMS.get(word) or _bare(word) for word in set().union(*counts)}
    stems = stemmer(list({*bare, *bare.values()}))
    return [_words(count, bare, stems, is_query) for count in counts]


def fingerprint(text: str) -> str:
    """The same for texts that differ only in case, spacing or a closing full stop."""
    plain = " ".join(unicodedata.normalize("NFC", text).casefold().split()).rstrip(".")
    return hashlib.sha256(plain.encode()).hexdigest()[:32]


def key_of(partition: str, term: str) -> int:
    """Where a term stands in the index. Each partition has keys of its own, so no search reads another's."""
    return int.from_bytes(hashlib.blake2b(f"{partition} {term}".encode(), digest_size=8).digest(), "big", signed=True)


def likeness(one: str, other: str) -> float:
    """The share of words that two texts have in common. Numbers are left out: a changed one is the usual conflict."""
    ours, theirs = ({word[:PREFIX_LETTERS] for word in words_of(text) if word.isalpha()} for text in (one, other))
    return len(ours & theirs) / (len(ours | theirs) or 1)


def _spelled_words(text: str) -> list[str]:
    return [word[:MAX_WORD_LETTERS] for word in _WORD.findall(unicodedata.normalize("NFKC", text).lower())]


def _words(counts: Counter[str], bare: dict[str, str], stems: Stems, is_query: bool) -> list[Word]:
    votes = [
        sum(stems[word][language] is None or not set(OWN_LETTERS.get(name, "")).isdisjoint(word) for word in counts)
        for language, name in enumerate(LANGUAGES)
    ]
    most, everywhere = max(votes), range(len(LANGUAGES))
    is_sure = most >= SURE_VOTES
    likely = [language for language in everywhere if 2 * votes[language] > most]
    # In doubt only the shortest stop words go, as "car" and "die" are stop words too.
    leading = [language for language in everywhere if votes[language] == most] if is_sure else [0]
    words = []
    for word, count in counts.items():
        if any(stems[word][language] is None for language in (everywhere if len(word) < 3 else leading)):
            continue
        if not word.isalpha():
            words.append(Word(frozenset([bare[word]]), "", count))
            continue
        # Hungarian stems well only without accents, Spanish only with them, and people type both.
        found = {
            (language, _bare(stem)) for form in (word, bare[word]) for language, stem in enumerate(stems[form]) if stem
        }
        unmarked = frozenset(f"*:{stem}" for _place, stem in found)
        if is_query:
            marked = unmarked.union(f"{language}:{stem}" for language, stem in found)
        elif is_sure and (word.isascii() or likely != [0]):
            marked = frozenset(f"{language}:{stem}" for language, stem in found if language in likely)
        else:
            marked = unmarked
        words.append(Word(marked, f"~{bare[word][:PREFIX_LETTERS]}", count))
    return words


def _bare(word: str) -> str:
    return word if word.isascii() else "".join(words_of(word))

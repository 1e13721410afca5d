"""The published skills, indexed so that a turn takes no longer with hundreds of them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from .words import spaced, words_of

MAX_QUERY_WORDS = 50
# A word also finds longer ones that begin with it, unless it is shorter than this.
MIN_STEM = 3


@dataclass(frozen=True)
class Entry:
    id: int
    code: str
    name: str
    description: str
    keywords: str
    # None for a skill on demand.
    always_on_length: int | None
    inputs: tuple[tuple[str, str, str, bool], ...]
    # The models of the records that it can't do without.
    models: tuple[str, ...] = ()

    def as_listed(self) -> dict[str, Any]:
        inputs = [dict(zip(("name", "type", "description", "required"), item, strict=True)) for item in self.inputs]
        return {"code": self.code, "name": self.name, "description": self.description, "inputs": inputs}


class Catalogue:
    """Every answer is a list of ids, in the entries' order where nothing else decides."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self.entries = entries
        self.by_id = {entry.id: entry for entry in entries}
        self.by_code = {entry.code: entry for entry in entries}
        self._always_on = [entry for entry in entries if entry.always_on_length is not None]
        self._weights: dict[str, Counter[int]] = defaultdict(Counter)
        self._phrases: dict[str, list[tuple[str, int]]] = defaultdict(list)
        for position, entry in enumerate(entries):
            title = set(words_of(f"{entry.code} {entry.name}"))
            words = title.union(words_of(f"{entry.keywords} {entry.description}"))
            for stem in {word[:end] for word in words for end in range(MIN_STEM, min(len(word), 20))} | words:
                self._weights[stem][position] = 1 + (stem in words) + (stem in title)
            for phrase in filter(words_of, entry.keywords.split(",")):
                self._phrases[words_of(phrase)[0]].append((spaced(phrase), position))

    def for_prompt(self, always_on_count: int, always_on_length: int, size: int) -> tuple[list[int], list[int]]:
        short = [entry.id for entry in self._always_on if (entry.always_on_length or 0) <= always_on_length]
        always_on = short[:always_on_count]
        return always_on, list(islice((entry.id for entry in self.entries if entry.id not in always_on), size))

    def search(self, query: str, size: int) -> list[int]:
        """Rare words count for more, so that “the” does not bury the one skill that fits."""
        wanted = set(words_of(query)[:MAX_QUERY_WORDS])
        if not wanted:
            return [entry.id for entry in self.entries[:size]]
        scores: dict[int, float] = defaultdict(float)
        for weights in filter(None, map(self._weights.get, wanted)):
            for position, weight in weights.items():
                scores[position] += weight / len(weights)
        return [self.entries[position].id for position in sorted(scores, key=lambda at: (-scores[at], at))[:size]]

    def triggered_by(self, message: str) -> list[int]:
        text = spaced(message)
        candidates = (pair for word in set(text.split()) for pair in self._phrases.get(word, ()))
        return [self.entries[at].id for at in sorted({position for phrase, position in candidates if phrase in text})]

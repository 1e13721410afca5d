"""BM25. An entry is what the index holds: a memory, or a passage of a document."""

import heapq
import math
from collections import Counter

from .terms import Word

# Entries are short, so a repeated word and a text's length say little.
K1, B = 0.6, 0.1
# Impacts are stored as small integers.
IMPACT_SCALE = 100
PREFIX_WEIGHT = 0.8

Scores = dict[int, float]
# By entry, the impact of a term in it.
Postings = dict[int, int]


def impacts(words: list[Word], usual_words: int) -> dict[str, int]:
    """BM25's weight for each term of an entry. A fixed usual length keeps it true whatever is saved later."""
    counts: Counter[str] = Counter()
    for word in words:
        for term in filter(None, (*word.stems, word.prefix)):
            counts[term] += word.count
    damping = K1 * (1 - B + B * sum(word.count for word in words) / usual_words)
    return {term: round(IMPACT_SCALE * count * (K1 + 1) / (count + damping)) for term, count in counts.items()}


def word_scores(by_stem: Postings, by_prefix: Postings, total: int) -> Scores:
    """BM25 for one word of a query, among `total` entries."""
    weight = _rarity(len(by_stem), total)
    prefix_weight = PREFIX_WEIGHT * min(weight, _rarity(len(by_prefix), total))
    scores = {entry: prefix_weight * impact for entry, impact in by_prefix.items()}
    return scores | {entry: weight * impact for entry, impact in by_stem.items()}


def summed(by_word: list[Scores]) -> Scores:
    largest, *others = sorted(by_word, key=len, reverse=True) or [{}]
    sums = dict(largest)
    for scores in others:
        for entry, score in scores.items():
            sums[entry] = sums.get(entry, 0) + score
    return sums


def best(scores: Scores, count: int) -> Scores:
    """Highest first. Of equals, the newer."""
    return {entry: score for score, entry in heapq.nlargest(count, zip(scores.values(), scores, strict=True))}


def _rarity(matching: int, total: int) -> float:
    return math.log(1 + (max(total - matching, 0) + 0.5) / (matching + 0.5)) / IMPACT_SCALE

"""What memory adds to BM25: links, the subject and likeness of meaning."""

import statistics
from collections import defaultdict
from collections.abc import Collection, Iterable

from ..search.bm25 import Scores
from ..words import words_of

# The share of a word's score that crosses a link. A later memory leans on an earlier one ("It arrived broken") more
# than the other way round, and most of all if that one asks a question.
SHARE_TO_EARLIER, SHARE_TO_LATER, SHARE_TO_ANSWER = 0.55, 0.65, 0.9
SECOND_LINK_SHARE = 0.9
# A question is seldom what a search is after.
QUESTION_WEIGHT = 0.9
# Of a memory's own score for a word and what its links lend it, the smaller counts this much.
ECHO_WEIGHT = 0.4
SUBJECT_BOOST = 0.6
MEANING_WEIGHT = 0.6


def spread(
    by_word: list[Scores], pool: Collection[int], links: Iterable[tuple[int, int]], questions: Collection[int] = ()
) -> Scores:
    """The pool's scores, once each word has travelled up to two links.

    A word counts from its best lender only, so that having many links is no merit.
    """
    neighbours: dict[int, set[int]] = defaultdict(set)
    for one, other in links:
        if one in pool and other in pool:
            neighbours[one].add(other)
            neighbours[other].add(one)
    sums = dict.fromkeys(pool, 0.0)
    in_pool = [{memory: scores[memory] for memory in scores.keys() & sums.keys()} for scores in by_word]
    lenders = neighbours.keys() & set().union(*in_pool)
    shares = {lender: _shares_of(lender, neighbours, lender in questions) for lender in lenders}
    for own in in_pool:
        lent: Scores = {}
        for lender in own.keys() & shares.keys():
            for memory, share in shares[lender].items():
                if (score := share * own[lender]) > lent.get(memory, 0):
                    lent[memory] = score
        for memory, score in own.items():
            borrowed = lent.pop(memory, 0.0)
            sums[memory] += score + ECHO_WEIGHT * borrowed if score > borrowed else borrowed + ECHO_WEIGHT * score
        for memory, score in lent.items():
            sums[memory] += score
    return {memory: score * (QUESTION_WEIGHT if memory in questions else 1) for memory, score in sums.items() if score}


def subject_boosts(subjects: Iterable[str], query: str) -> dict[str, float]:
    """For each subject, a factor that grows with the share of its words that the query names, even with an ending."""
    named = {word[:end] for word in set(words_of(query)) for end in (len(word), *range(4, min(len(word), 30)))}
    words = {subject: words_of(subject) for subject in set(subjects)}
    return {
        subject: 1 + SUBJECT_BOOST * sum(word in named for word in own) / (len(own) or 1)
        for subject, own in words.items()
    }


def fused(by_words: Scores, by_meaning: Scores) -> Scores:
    """Each kind of score in units of its own spread. A memory that has no vector yet counts as average in meaning."""
    pool = {*by_words, *by_meaning}
    word_unit = statistics.pstdev([0.0, *(by_words.get(memory, 0.0) for memory in pool)]) or 1
    # The floor keeps a few nearly equal vectors from being told apart by noise.
    meaning_unit = max(statistics.pstdev(by_meaning.values()), 0.02)
    usual, least = statistics.fmean(by_meaning.values()), min(by_meaning.values()) - meaning_unit / 10
    return {
        memory: by_words.get(memory, 0) / word_unit
        + MEANING_WEIGHT * (by_meaning.get(memory, usual) - least) / meaning_unit
        for memory in pool
    }


def _shares_of(lender: int, neighbours: dict[int, set[int]], is_question: bool) -> Scores:
    """How much of its score it lends to each memory within two links. A later memory has a higher id."""
    onward = SHARE_TO_ANSWER if is_question else SHARE_TO_LATER
    near = {memory: onward if memory > lender else SHARE_TO_EARLIER for memory in neighbours[lender]}
    # In rising order, so that the better of two ways to a memory is kept.
    ways = sorted((share, memory) for memory, share in near.items())
    far = {other: SECOND_LINK_SHARE * share for share, memory in ways for other in neighbours[memory] - {lender}}
    return far | near

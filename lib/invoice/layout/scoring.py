"""Chooses a field's value among its candidates, or none of them.

A candidate's score is the sum of its evidence, each piece times its weight. "None of them" scores 0, and a softmax
turns the scores into probabilities (a conditional logit). A value that is printed twice gets the sum of both places.

Each field has a file under weights/. Its `prior` weights are set by judgement, and scripts/fit_reader.py moves them
to `fitted` as far as labelled documents bear out. The evidence `bias`, which every candidate has, sets how much it
takes to beat "none of them".

To be likely is not enough to be sure, since a value may be likely only because its rival went unnoticed. It also needs
one of the field's `proofs`. A proof is a list of evidence: `a b|c -d` holds where a candidate has a, either b or c, and
not d. Evidence under `never_sure` keeps a value doubted whatever its proof.
"""

import json
import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Generic, NamedTuple

from ..values import Candidate, Doubt, DoubtField, Hints, Reading, Value

WEIGHTS_FOLDER = Path(__file__).with_name("weights")
# A value that is less likely than this is not worth naming as the runner-up.
_MIN_RUNNER_UP = 0.01
# The evidence from a vendor's posted bills weighs the same in every field, and is not fitted. A label alone gives a
# doubted value, and a sure one with its region. A person's correction outweighs whatever the reader preferred.
_LEARNED = {
    "learned_label": 4.6, "learned_region": 2.0, "learned_neighbour": 1.0, "learned_shape": 2.0, "learned_first": 0.5,
    "learned_total": 2.0, "learned_tax": 2.5, "learned_correction": 14.0, "learned_sign": 25.0,
}  # fmt: skip
# These vouch for a value whatever its label.
_WITNESSES = "|".join((*_LEARNED, "usual_shape", "in_tax_code"))


class Weights(NamedTuple):
    by_evidence: dict[str, float]
    # The probability from which a value is sure, and that from which it is filled in with a doubt.
    sure: float
    doubted: float
    # It takes less to be sure where no other value has a proof.
    sure_if_only_proof: float
    proofs: list[str]
    never_sure: frozenset[str]


@dataclass
class Choice(Generic[Value]):
    """What the scorer made of one field: sure, doubted (`best` without `is_sure`) or unknown (no `best`)."""

    field: str
    # The likeliest value first, and each value's best place before its others.
    candidates: list[Candidate[Value]]
    best: Candidate[Value] | None
    is_sure: bool
    # It has a proof and nothing that rules it out, although another value may be about as likely.
    is_proven: bool = False

    @property
    def value(self) -> Value | None:
        return self.best.value if self.best else None

    @property
    def is_likely(self) -> bool:
        """Likely enough to be sure, with a proof or without."""
        return bool(self.best and self.best.probability >= weights_of(self.field).sure)

    @property
    def runner_up(self) -> Candidate[Value] | None:
        others = (each for each in self.candidates if each.value != self.candidates[0].value)
        return next((each for each in others if each.probability >= _MIN_RUNNER_UP), None)

    def record(self, reading: Reading, doubt: DoubtField | None = None) -> Value | None:
        """Add the candidates to the reading and, if the value is doubted, that doubt. Return the value."""
        reading.candidates[self.field] = self.candidates
        if doubt and self.best and not self.is_sure:
            reading.doubts.append(Doubt(doubt, str(self.runner_up.value) if self.runner_up else ""))
        return self.value


@cache
def weights_of(field: str) -> Weights:
    stored = json.loads((WEIGHTS_FOLDER / f"{field}.json").read_text(encoding="utf-8"))
    by_evidence = _LEARNED | stored["prior"] | stored.get("fitted", {})
    bars = stored["sure"], stored["doubted"], stored.get("sure_if_only_proof", stored["sure"])
    return Weights(by_evidence, *bars, stored.get("proofs", [""]), frozenset(stored.get("never_sure", ())))


def evidence(**facts: object) -> dict[str, float]:
    """Evidence from keywords, without those that don't hold. A number is kept as the strength; else it is 1."""
    return {name: float(fact) if isinstance(fact, int | float) else 1.0 for name, fact in facts.items() if fact}


def score(candidate: Candidate, weights: Weights) -> float:
    """Evidence that has no weight is an error, so that a misspelt name can't go unnoticed."""
    return sum(weights.by_evidence[name] * strength for name, strength in candidate.evidence.items())


def choose(field: str, candidates: Iterable[Candidate[Value]], hints: Hints) -> Choice[Value]:
    """Set each candidate's probability, and choose the likeliest value if it is likely enough."""
    weights = weights_of(field)
    found = [*candidates, *hints.learned.get(field, ())]
    for candidate in found:
        candidate.evidence["bias"] = 1.0
    scores = [score(candidate, weights) for candidate in found]
    highest = max([0.0, *scores])
    odds: dict[Value, float] = defaultdict(float)
    for candidate, points in zip(found, scores, strict=True):
        odds[candidate.value] += math.exp(points - highest)
    whole = math.exp(-highest) + sum(odds.values())
    for candidate in found:
        candidate.probability = odds[candidate.value] / whole
    order = sorted(range(len(found)), key=lambda index: (-found[index].probability, -scores[index]))
    ranked = [found[index] for index in order]
    best = ranked[0] if ranked and ranked[0].probability >= weights.doubted else None
    if field in hints.chosen and (chosen := next((c for c in ranked if str(c.value) == hints.chosen[field]), None)):
        # Choosing settles which value is filled in. Only the page can make it sure.
        ranked.sort(key=lambda candidate: candidate.value != chosen.value)
        best = chosen
    proven = {
        each.value for each in ranked if each.probability >= _MIN_RUNNER_UP and proof_of(each, weights) is not None
    }
    is_proven = bool(best and best.value in proven and weights.never_sure.isdisjoint(best.evidence))
    bar = weights.sure if len(proven) > 1 else weights.sure_if_only_proof
    return Choice(field, ranked, best, bool(is_proven and best and best.probability >= bar), is_proven)


def proof_of(candidate: Candidate, weights: Weights) -> str | None:
    """The first proof that the candidate's evidence meets. A field that lists none asks for none."""
    facts = candidate.evidence.keys()
    for proof in (*weights.proofs, _WITNESSES):
        if all(facts.isdisjoint(names) == is_ruled_out for names, is_ruled_out in terms_of(proof)):
            return proof
    return None


@cache
def terms_of(proof: str) -> list[tuple[list[str], bool]]:
    """Each term's names, and whether it rules them out."""
    return [(term.removeprefix("-").split("|"), term.startswith("-")) for term in proof.split()]

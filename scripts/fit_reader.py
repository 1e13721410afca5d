"""Fits the reader's weights (lib/invoice/layout/weights) to labelled documents. It needs NumPy and SciPy.

    python scripts/fit_reader.py EXAMPLES.jsonl [--fields number total] [--write]

Each line of EXAMPLES is one field of one document:

    {"field": "number", "vendor": "Acme", "weight": 1, "candidates": [{"value": "17", "evidence": {}, "right": true}]}

Where no candidate is right, "none of them" is. The fit maximises the likelihood of the right values, with a penalty
for each step away from the prior weights, so evidence that the documents rarely show keeps its prior. The figures
that it prints are cross-validated: each vendor is scored with weights fitted on other vendors only.
"""

import argparse
import json
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

WEIGHTS_FOLDER = Path(__file__).parents[1] / "lib/invoice/layout/weights"
FOLDS = 5
Example = dict[str, Any]


def fit(examples: list[Example], prior: dict[str, float], spread: float) -> dict[str, float]:
    """The likeliest weights, given that each is expected within about `spread` of its prior."""
    if not examples:
        return prior
    columns = {name: column for column, name in enumerate(prior)}
    options = [option for example in examples for option in _options(example)]
    cells = [(row, columns[name], x) for row, option in enumerate(options) for name, x in option["evidence"].items()]
    rows, names, strengths = zip(*cells, strict=True)
    matrix = csr_matrix((strengths, (rows, names)), shape=(len(options), len(prior)))
    sizes = numpy.array([len(example["candidates"]) + 1 for example in examples])
    starts = numpy.cumsum(sizes) - sizes
    is_right = numpy.array([option["right"] for option in options])
    counts = numpy.array([example.get("weight", 1) for example in examples])
    centre = numpy.array(list(prior.values()), dtype=float)

    def softmax(scores: Any) -> tuple[Any, Any]:
        sums = numpy.logaddexp.reduceat(scores, starts)
        return sums, numpy.exp(scores - numpy.repeat(sums, sizes))

    def loss(weights: Any) -> tuple[float, Any]:
        scores, steps = matrix @ weights, (weights - centre) / spread
        of_all, shares = softmax(scores)
        of_right, right_shares = softmax(numpy.where(is_right, scores, -numpy.inf))
        slope = matrix.T @ ((shares - right_shares) * numpy.repeat(counts, sizes))
        return counts @ (of_all - of_right) + steps @ steps / 2, slope + steps / spread

    best = minimize(loss, centre, jac=True, method="L-BFGS-B").x
    return {name: round(float(weight), 2) for name, weight in zip(prior, best, strict=True)}


def _options(example: Example) -> list[dict[str, Any]]:
    none: dict[str, Any] = {
        "value": None,
        "evidence": {},
        "right": not any(each["right"] for each in example["candidates"]),
    }
    return [*example["candidates"], none]


def verdict(example: Example, weights: dict[str, float], stored: dict[str, Any]) -> str:
    """How the reader would do on the example with these weights. Damaged variants are counted apart."""
    return _outcome(example, weights, stored) + (" (variant)" if example.get("is_variant") else "")


def _outcome(example: Example, weights: dict[str, float], stored: dict[str, Any]) -> str:
    options = _options(example)
    scores = numpy.array([sum(weights[name] * x for name, x in option["evidence"].items()) for option in options])
    shares: dict[tuple[str, bool], float] = defaultdict(float)
    for option, share in zip(options[:-1], numpy.exp(scores - numpy.logaddexp.reduce(scores)), strict=False):
        shares[option["value"], option["right"]] += share
    (_value, is_right), probability = max(shares.items(), key=lambda item: item[1])
    if probability < stored["doubted"]:
        return "unknown"
    if probability < stored["sure"]:
        return "right but doubted" if is_right else "flagged"
    return "sure" if is_right else "wrong"


def cross_validate(examples: list[Example], stored: dict[str, Any], spread: float) -> Counter[str]:
    folds = [zlib.crc32(example["vendor"].encode()) % FOLDS for example in examples]
    verdicts: Counter[str] = Counter()
    for left_out in range(FOLDS):
        others = [example for example, fold in zip(examples, folds, strict=True) if fold != left_out]
        weights = fit(others, stored["prior"], spread)
        verdicts.update(
            verdict(e, weights, stored) for e, fold in zip(examples, folds, strict=True) if fold == left_out
        )
    return verdicts


def _counted(verdicts: Iterable[str]) -> str:
    return ", ".join(f"{count} {name}" for name, count in sorted(Counter(verdicts).items()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("examples", type=Path)
    parser.add_argument("--fields", nargs="+", help="by default, all that the examples have")
    parser.add_argument("--spread", type=float, default=0.7, help="how far a weight is expected from its prior")
    parser.add_argument("--write", action="store_true", help="store the weights fitted on all the examples")
    options = parser.parse_args()
    by_field = defaultdict(list)
    for example in map(json.loads, options.examples.read_text(encoding="utf-8").splitlines()):
        if example["candidates"]:
            by_field[example["field"]].append(example)
    for field in options.fields or sorted(by_field):
        path, examples = WEIGHTS_FOLDER / f"{field}.json", by_field[field]
        stored = json.loads(path.read_text(encoding="utf-8"))
        print(field, "with the prior:", _counted(verdict(each, stored["prior"], stored) for each in examples))
        print(field, "on vendors left out:", _counted(cross_validate(examples, stored, options.spread)))
        if options.write:
            stored["fitted"] = fit(examples, stored["prior"], options.spread)
            path.write_text(json.dumps(stored, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()

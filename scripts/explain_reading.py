"""Reads one bill's files and prints why: each field's candidates, with their evidence and its weights."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from ..lib.invoice.layout.scoring import proof_of, terms_of, weights_of
from ..lib.invoice.read import File, open_files, read_bundle
from ..lib.invoice.values import Candidate, Hints, Reading


def main(args: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="./dev explain", description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--company", help="our company's name, as the books would give it")
    parser.add_argument("--vendor", help="the vendor's name, if the books know it")
    parser.add_argument("--candidates", type=int, default=3, metavar="N", help="how many to show for each field")
    options = parser.parse_args(args)
    try:
        bundle = open_files([File(path.name, path.read_bytes()) for path in options.files])
    except OSError as error:
        parser.error(str(error))
    hints = Hints(own_names=(options.company,) if options.company else (), vendor_name=options.vendor)
    print("\n".join(explain(read_bundle(bundle, hints), options.candidates)))


def explain(reading: Reading, count: int) -> Iterator[str]:
    """The lines of the explanation."""
    for field, candidates in reading.candidates.items():
        yield f"{field}:" if candidates else f"{field}: no candidate"
        for candidate in candidates[:count]:
            yield from _describe(field, candidate)
    yield ""
    for doubt in reading.doubts:
        yield f"To check: {doubt.field}" + (f", which may be {doubt.runner_up}" if doubt.runner_up else "")
    for problem in reading.problems:
        yield f"Not booked: {problem.code} {' '.join(problem.details.values())}".rstrip()
    if not reading.doubts and not reading.problems:
        yield "Every value is sure."


def _describe(field: str, candidate: Candidate) -> Iterator[str]:
    box, weights = candidate.box, weights_of(field).by_evidence
    place = f'"{candidate.text}" on page {box.page + 1} at {box.left:.0f}, {box.top:.0f}' if box else "not printed"
    yield f"  {candidate.probability:4.0%}  {candidate.value}  ({place})"
    points = {name: weights[name] * strength for name, strength in candidate.evidence.items()}
    yield " " * 8 + ", ".join(f"{name} {points[name]:+.1f}" for name in sorted(points, key=lambda name: -points[name]))
    if vetoes := sorted(weights_of(field).never_sure & candidate.evidence.keys()):
        yield " " * 8 + f"never sure with: {', '.join(vetoes)}"
    elif (proof := proof_of(candidate, weights_of(field))) != "":
        yield " " * 8 + ("proof: " + ", ".join(_met(proof, candidate)) if proof else "no proof")


def _met(proof: str, candidate: Candidate) -> Iterator[str]:
    return (name for names, _is_ruled_out in terms_of(proof) for name in names if name in candidate.evidence)

"""How many generated invoices the reader gets right, leaves or gets wrong, by layout family."""

import argparse
from collections import Counter, defaultdict
from dataclasses import replace
from typing import Any

import pypdfium2

from .invoices import families, held_out
from .invoices.answers import Verdict, try_reading, write_folder
from .invoices.families import regional
from .invoices.samples import ENGINES, Sample, generate
from .invoices.scan import as_scan

NEEDS_DATABASE = False
# `right`, `left` and `itemised` count sound documents. `refused` counts those that had to be left, and were.
COLUMNS = ("documents", "right", "flagged", "left", "wrong", "itemised", "refused", "slips")


def main(args: list[str]) -> dict[str, Any]:
    options = _parse(args)
    chosen = held_out.FAMILIES if options.held_out else (*families.FAMILIES, *regional.FAMILIES)
    wanted = [family for family in chosen if not options.family or family.name in options.family]
    samples = generate(wanted, options.count, options.seed, options.engines)
    if options.scans:
        samples = _scanned(samples)
    if options.out:
        write_folder(samples, options.out, options.misread)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for sample in samples:
        verdict = try_reading(sample)
        counts[sample.family].update(_tally(sample, verdict))
        if miss := _miss(sample, verdict):
            print(f"{verdict.outcome:8}{sample.name:28}{sample.language} {sample.engine:10}{miss}")
    total = sum(counts.values(), Counter[str]())
    print(f"\n{'':20}" + "".join(f"{column:>10}" for column in COLUMNS))
    for name, row in (*counts.items(), ("all", total)):
        print(f"{name:20}" + "".join(f"{row[column]:10}" for column in COLUMNS))
    share = round(total["right"] / (total["documents"] or 1), 3)
    return {"families": len(counts), **{column: total[column] for column in COLUMNS}, "right_share": share}


def _parse(args: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev bench layouts", description=__doc__)
    parser.add_argument("--count", "-n", type=int, default=20, help="documents a family")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--held-out", action="store_true", help="use the families that the reader is not tuned to")
    parser.add_argument("--family", nargs="+", help="only these families")
    parser.add_argument("--engines", nargs="+", choices=ENGINES, default=ENGINES)
    parser.add_argument("--scans", action="store_true", help="read scans of the one-page documents")
    parser.add_argument("--out", metavar="FOLDER", help="also write the documents and their answers here")
    parser.add_argument("--misread", type=float, default=0, help="the share of those that is to get OCR's errors")
    return parser.parse_args(args)


def _scanned(samples: list[Sample]) -> list[Sample]:
    return [
        replace(sample, name=sample.name.replace(".pdf", ".jpg"), data=as_scan(sample.data, at % 4 * 90, at, "JPEG"))
        for at, sample in enumerate(samples)
        if len(pypdfium2.PdfDocument(sample.data)) == 1
    ]


def _tally(sample: Sample, verdict: Verdict) -> dict[str, int]:
    if verdict.outcome == "wrong":
        return {"documents": _is_sound(sample), "wrong": 1}
    if not _is_sound(sample):
        return {"refused": bool(sample.story.must_leave)}
    return {"documents": 1, verdict.outcome: 1, "itemised": verdict.is_itemised, "slips": len(verdict.slips)}


def _miss(sample: Sample, verdict: Verdict) -> str:
    if verdict.outcome == "right":
        return ", ".join([*(f"false {name}" for name in verdict.slips), *["not itemised"] * (not verdict.is_itemised)])
    return verdict.why if verdict.outcome == "wrong" or _is_sound(sample) else ""


def _is_sound(sample: Sample) -> bool:
    return not (sample.story.must_leave or sample.may_leave)

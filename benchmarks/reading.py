"""How many labelled documents the reader gets right, flags, leaves or gets wrong. It needs no database."""

import argparse
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

from ..lib.invoice.bundle import Bundle
from .invoices.examples import write_examples
from .invoices.labelled import Labelled, load
from .invoices.scoring import mutated, score, score_taught
from .invoices.teaching import in_unknown_words, later_invoices

NEEDS_DATABASE = False
COLUMNS = ("documents", "right", "sure", "flagged", "left", "wrong")
Counts = dict[tuple[str, str], Counter[str]]


def main(args: list[str]) -> dict[str, Any]:
    options = _parse(args)
    counts: Counts = defaultdict(Counter)
    text_seconds, text_pages = 0.0, 0
    documents = [
        document
        for document in load(options.folders, with_new_scans=options.ocr)
        if options.match in document.path.name and options.kind in (None, document.answer["kind"])
    ]
    firsts = {later.path: first for later, first in later_invoices(documents)} if options.taught else {}
    disguise = in_unknown_words if options.unknown_words else lambda bundle: bundle
    for document in documents:
        if options.taught and document.path not in firsts:
            continue
        answer, path = document.answer, document.path
        bundle = disguise(document.bundle(refresh=options.refresh and (options.ocr or not document.is_scan)))
        first = firsts.get(path)
        result = score_taught(document, bundle, first, disguise(first.bundle())) if first else score(document, bundle)
        if answer["kind"] == "pdf_text":
            text_seconds += result.cpu_seconds
            text_pages += sum(len(one.pages) for one in bundle.documents)
        # A document that is flawed at its source counts only if it is booked wrongly.
        if "may_leave" in answer and result.verdict != "wrong":
            continue
        if result.verdict == "right" and options.mutations:
            _score_mutants(document, bundle, options, counts)
        groups = {"folder": path.parent.name, "kind": answer["kind"], "language": answer.get("language"), "all": "all"}
        for heading, name in groups.items():
            counts[heading, name or "?"].update({"documents": 1, result.verdict: 1, "sure": result.is_sure})
        if not result.is_sure and not options.quiet:
            verdict = "doubted" if result.verdict == "right" else result.verdict
            print(f"{verdict:8}{answer['kind']:9}{f'{path.parent.name}/{path.name} ':44}{result.why}")
    _print_table(counts)
    if options.examples:
        write_examples(documents, options.examples)
    total = {column: counts["all", "all"][column] for column in COLUMNS}
    return {**total, "cpu_ms_a_text_page": round(1000 * text_seconds / (text_pages or 1), 1)}


def _score_mutants(document: Labelled, bundle: Bundle, options: argparse.Namespace, counts: Counts) -> None:
    for name, mutant in mutated(document, bundle, options.mutations, options.seed):
        result = score(document, mutant)
        for key in (name, "variants in all"):
            counts["mutation", key].update({"documents": 1, result.verdict: 1, "sure": result.is_sure})
        if result.verdict == "wrong" and not options.quiet:
            print(f"{'wrong':8}{name:18}{f'{document.path.parent.name}/{document.path.name} ':44}{result.why}")


def _parse(args: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev bench reading", description=__doc__)
    parser.add_argument("folders", nargs="+", metavar="FOLDER", help="documents, each with its answer as NAME.json")
    parser.add_argument("--match", "-k", default="", help="only files with this in their name")
    parser.add_argument("--kind", help="only this kind, such as pdf_text or scan")
    parser.add_argument("--ocr", action="store_true", help="run OCR on scans that are not cached, which are left out")
    parser.add_argument("--refresh", action="store_true", help="extract the pages again; of scans only with --ocr")
    parser.add_argument(
        "--taught", action="store_true", help="only later invoices, once their vendor's first is posted"
    )
    parser.add_argument("--unknown-words", action="store_true", help="put the words that the reader knows in a cipher")
    parser.add_argument("--mutations", type=int, default=0, metavar="N", help="also read N variants of each right one")
    parser.add_argument("--seed", type=int, default=0, help="of those variants")
    parser.add_argument("--examples", type=Path, metavar="FILE", help="write what scripts/fit_reader.py fits to")
    parser.add_argument("--quiet", "-q", action="store_true", help="print no line for each failure")
    return parser.parse_args(args)


def _print_table(counts: Counts) -> None:
    print(f"\n{'':24}" + "".join(f"{column:>10}" for column in COLUMNS))
    for heading in ("folder", "kind", "language", "all", "mutation"):
        for key in sorted(key for key in counts if key[0] == heading):
            print(f"{key[1]:24}" + "".join(f"{counts[key][column]:10}" for column in COLUMNS))

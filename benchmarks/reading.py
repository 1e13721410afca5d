"""How many labelled documents the reader gets right, flags, leaves or gets wrong. It needs no database."""

import argparse
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

from .invoices.examples import write_examples
from .invoices.labelled import load
from .invoices.scoring import score, score_taught
from .invoices.teaching import in_unknown_words, later_invoices

NEEDS_DATABASE = False
COLUMNS = ("documents", "right", "sure", "flagged", "left", "wrong")


def main(args: list[str]) -> dict[str, Any]:
    options = _parse(args)
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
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
    parser.add_argument("--examples", type=Path, metavar="FILE", help="write what scripts/fit_reader.py fits to")
    parser.add_argument("--quiet", "-q", action="store_true", help="print no line for each failure")
    return parser.parse_args(args)


def _print_table(counts: dict[tuple[str, str], Counter[str]]) -> None:
    print(f"\n{'':24}" + "".join(f"{column:>10}" for column in COLUMNS))
    for heading in ("folder", "kind", "language", "all"):
        for key in sorted(key for key in counts if key[0] == heading):
            print(f"{key[1]:24}" + "".join(f"{counts[key][column]:10}" for column in COLUMNS))

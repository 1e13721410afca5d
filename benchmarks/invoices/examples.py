"""Each field's candidates on labelled documents, marked right or not, in the format of scripts/fit_reader.py."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from pathlib import Path
from random import Random
from typing import Any

from ...lib.invoice.identifiers import same_taxpayer
from ...lib.invoice.layout import read_pages
from ...lib.invoice.names import same_name
from ...lib.invoice.values import Candidate, Hints
from .labelled import Labelled
from .mutations import mutants

Answer = dict[str, Any]
# A generated page proves less than a real one.
GENERATED_WEIGHT = 0.25
# So does a real one that was mutated, or read without what the books know.
VARIANT_WEIGHT, MUTANTS_A_DOCUMENT = 0.15, 8
# The documents of one vendor, or of one generated layout, count as at most so many.
MAX_DOCUMENTS_A_VENDOR = {"real": 3, "generated": 12}


def _is_amount(value: Any, truth: str | None) -> bool:
    return truth is None or abs(Decimal(value)) == Decimal(truth)


def _is_total(value: Any, answer: Answer) -> bool:
    """The value is an amount, or sums with a `total` and a `tax`."""
    if isinstance(value, Decimal):
        return _is_amount(value, answer["amount_total"])
    return _is_amount(value.total, answer["amount_total"]) and _is_amount(value.tax, answer["amount_tax"])


def _is_kind(value: Any, answer: Answer) -> bool:
    booked_as = {"invoice": "in_invoice", "credit_note": "in_refund"}.get(value, "none")
    return bool(booked_as == answer["move_type"])


def _is_party(value: Any, name: str | None, number: str | None) -> bool:
    return same_name(str(value), name) or bool(number and same_taxpayer(str(value), number))


# For each field: the key of its truth in an answer, and whether a candidate's value is that truth.
TRUTHS: dict[str, tuple[str, Callable[[Any, Answer], bool]]] = {
    "kind": ("move_type", _is_kind),
    "sign": ("move_type", _is_kind),
    "number": ("ref", lambda value, answer: str(value).strip() == answer["ref"]),
    "issue_date": ("invoice_date", lambda value, answer: str(value) == answer["invoice_date"]),
    "currency": ("currency", lambda value, answer: str(value) == answer["currency"]),
    "supplier": ("vendor_name", lambda value, answer: _is_party(value, answer["vendor_name"], answer["vendor_vat"])),
    "buyer": ("buyer_name", lambda value, answer: _is_party(value, answer["buyer_name"], answer["buyer_vat"])),
    "total": ("amount_total", _is_total),
    "tax": ("amount_tax", lambda value, answer: _is_amount(value, answer["amount_tax"])),
}


def write_examples(documents: Sequence[Labelled], path: Path) -> None:
    counts = Counter(map(_vendor, documents))
    with path.open("w", encoding="utf-8") as file:
        for document in documents:
            is_generated = _is_generated(document)
            share = min(1, MAX_DOCUMENTS_A_VENDOR["generated" if is_generated else "real"] / counts[_vendor(document)])
            weight = round(share * (GENERATED_WEIGHT if is_generated else 1), 3)
            for example in _examples(document):
                example["weight"] = weight * (VARIANT_WEIGHT if example.get("is_variant") else 1)
                source = {"file": document.path.name, "vendor": _vendor(document)}
                print(json.dumps({**source, **example}, ensure_ascii=False), file=file)


def _is_generated(document: Labelled) -> bool:
    return document.answer.get("truth_from") == "generator"


def _vendor(document: Labelled) -> str:
    return str(document.answer["layout" if _is_generated(document) else "vendor_name"])


def _examples(document: Labelled) -> Iterator[dict[str, Any]]:
    pages = [page for file in document.bundle().documents for page in file.pages]
    if not any(page.words for page in pages):
        return
    reading = read_pages(pages, document.hints())
    for field, candidates in reading.candidates.items():
        # The amounts' sign makes a credit note of a page that is titled as an invoice.
        is_by_sign = field == "kind" and reading.invoice and reading.invoice.kind == "credit_note"
        if not is_by_sign or candidates[0].value == "credit_note":
            yield from _example(document.answer, field, candidates)
    if _is_generated(document) or "may_leave" in document.answer:
        return
    variants = [(("supplier", "buyer"), pages, Hints())]
    for _name, mutant in mutants(pages, reading, Random(document.path.name), MUTANTS_A_DOCUMENT):
        variants.append((("number", "issue_date"), mutant, document.hints()))
    for fields, variant, hints in variants:
        found = read_pages(variant, hints).candidates
        examples = (example for field in fields for example in _example(document.answer, field, found.get(field, [])))
        yield from ({**example, "is_variant": True} for example in examples)


def _example(answer: Answer, field: str, candidates: list[Candidate]) -> Iterator[dict[str, Any]]:
    if field not in TRUTHS:
        return
    key, is_right = TRUTHS[field]
    # What is flawed at its source teaches only the kind, and only if it is of a kind that is never booked.
    is_usable = "may_leave" not in answer or (field == "kind" and answer.get("never_booked"))
    if is_usable and answer[key] is not None and key not in answer.get("not_on_page", []):
        truth = {**answer, "move_type": "none"} if answer.get("never_booked") else answer
        yield {
            "field": field,
            "candidates": [
                {"value": str(one.value), "evidence": one.evidence, "right": is_right(one.value, truth)}
                for one in candidates
            ],
        }

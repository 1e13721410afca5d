import json
from dataclasses import replace
from decimal import Decimal
from functools import cache

import pytest

from ...benchmarks.invoices import labelled, scoring
from ...benchmarks.invoices.answers import write_folder
from ...benchmarks.invoices.examples import write_examples
from ...benchmarks.invoices.families import FAMILIES, regional
from ...benchmarks.invoices.samples import generate
from ...lib.invoice.values import Doubt, Problem, Reading
from .test_generated_invoices import text_of


@cache
def sound_sample():
    return next(sample for sample in generate(FAMILIES[:1], 4, engines=["reportlab"]) if not sample.story.must_leave)


@pytest.fixture
def document(tmp_path, monkeypatch):
    monkeypatch.setattr(labelled, "PAGE_CACHE", tmp_path / "cache")
    write_folder([sound_sample()], tmp_path)
    return labelled.load([tmp_path])[0]


def test_pages_are_extracted_once(document, monkeypatch):
    first = document.bundle()
    monkeypatch.setattr(labelled, "open_files", None)
    assert document.bundle().documents[0].pages == first.documents[0].pages
    assert document.answer["ref"] in first.text


def test_a_scan_is_left_out_until_it_is_cached(document, tmp_path):
    document.path.with_suffix(".json").write_text(json.dumps({**document.answer, "kind": "scan"}))
    assert labelled.load([tmp_path]) == []
    labelled.load([tmp_path], with_new_scans=True)[0].bundle()
    assert len(labelled.load([tmp_path])) == 1


def test_simulated_ocr_errors_keep_the_answer_on_the_page(document):
    noisy = replace(document, answer={**document.answer, "kind": "misread"}).bundle()
    assert noisy.documents[0].pages[0].from_ocr
    assert noisy.documents[0].pages[0].words != document.bundle().documents[0].pages[0].words
    assert document.answer["ref"] in noisy.text


@pytest.mark.parametrize(
    ("change", "notes", "verdict", "is_sure"),
    [
        ({}, {}, "right", True),
        ({}, {"doubts": [Doubt("number")]}, "right", False),
        ({"number": "X"}, {"doubts": [Doubt("number")]}, "flagged", False),
        ({"number": "X"}, {"doubts": [Doubt("total")]}, "wrong", False),
        ({"tax": Decimal(1)}, {}, "wrong", False),
        ({}, {"problems": [Problem("missing_date")]}, "left", False),
    ],
)
def test_verdicts(document, monkeypatch, change, notes, verdict, is_sure):
    reading = Reading(replace(sound_sample().story.invoice, **change), **notes)
    monkeypatch.setattr(scoring, "read_bundle", lambda _bundle, _hints: reading)
    score = scoring.score(document, document.bundle())
    assert (score.verdict, score.is_sure) == (verdict, is_sure)


def test_examples_mark_the_true_number(document, tmp_path):
    write_examples([document], path := tmp_path / "examples.jsonl")
    examples = {example["field"]: example for example in map(json.loads, path.read_text().splitlines())}
    assert {one["value"] for one in examples["number"]["candidates"] if one["right"]} == {document.answer["ref"]}


@pytest.mark.parametrize("family", regional.FAMILIES, ids=lambda family: family.name)
def test_a_regional_bill_adds_up_and_prints_its_answer(family):
    for sample in generate([family], 5, seed=1, engines=["reportlab"]):
        invoice, text = sample.story.invoice, text_of(sample.data)
        if not sample.story.must_leave:
            assert invoice.net + invoice.tax + invoice.rounding == invoice.total, sample.name
            assert invoice.number in text, sample.name

import json
from dataclasses import replace
from decimal import Decimal
from functools import cache
from io import BytesIO

import pypdfium2
import pytest
from PIL import Image
from stdnum import vatin

from ...benchmarks.invoices.answers import judge, try_reading, write_folder
from ...benchmarks.invoices.companies import tax_number_in_books
from ...benchmarks.invoices.families import FAMILIES
from ...benchmarks.invoices.samples import generate
from ...benchmarks.invoices.scan import as_scan
from ...benchmarks.invoices.simple import make_invoice, make_line, simple_pdf
from ...benchmarks.invoices.voice import WORDS, words_of
from ...lib.invoice.checks import check
from ...lib.invoice.values import Problem, Reading

QUICK_ENGINES = ("reportlab", "fpdf")
each_family = pytest.mark.parametrize("name", [family.name for family in FAMILIES])


@cache
def samples_of(name):
    return generate([family for family in FAMILIES if family.name == name], 6, seed=1, engines=QUICK_ENGINES)


@cache
def verdicts_of(name):
    return {sample.name: try_reading(sample) for sample in samples_of(name)}


def sound_samples_of(name):
    return [sample for sample in samples_of(name) if not sample.story.must_leave]


def text_of(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return " ".join(" ".join(page.get_textpage().get_text_range() for page in document).split())


@each_family
def test_a_document_is_read_right_or_left(name):
    verdicts = verdicts_of(name)
    assert {file: verdict.why for file, verdict in verdicts.items() if verdict.outcome == "wrong"} == {}
    assert not any("reader_failed" in verdict.why for verdict in verdicts.values())


def test_most_sound_documents_are_read():
    outcomes = [verdicts_of(f.name)[sample.name].outcome for f in FAMILIES for sample in sound_samples_of(f.name)]
    assert outcomes.count("right") >= 0.7 * len(outcomes)


@each_family
def test_an_answer_is_sound_and_on_its_page(name):
    for sample in sound_samples_of(name):
        invoice, text = sample.story.invoice, text_of(sample.data)
        assert check(Reading(replace(invoice))).problems == [], sample.name
        assert all(fact in text for fact in (invoice.number, *invoice.supplier.tax_numbers)), sample.name
        if number := tax_number_in_books(invoice.supplier):
            assert vatin.is_valid(f"HU{number[:8]}" if invoice.supplier.country == "HU" and "-" in number else number)


def test_a_seed_gives_the_same_documents():
    first, second = (generate(FAMILIES[:2], 2, engines=QUICK_ENGINES) for _run in range(2))
    assert first == second


def test_the_judge_tells_right_from_wrong():
    sample = next(one for one in sound_samples_of("date_band") if not one.story.invoice.rounding)
    truth = sample.story.invoice
    assert judge(sample, Reading(truth)) == ("right", "", True, ())
    assert not judge(sample, Reading(replace(truth, lines=[]))).is_itemised
    assert judge(sample, Reading(truth, [Problem("no_total")])).outcome == "left"
    for change in ({"total": truth.total + 1}, {"number": "X"}, {"currency": "JPY"}, {"issue_date": None}):
        assert judge(sample, Reading(replace(truth, **change))).outcome == "wrong"
    proforma = replace(sample, story=replace(sample.story, must_leave="proforma"))
    assert judge(proforma, Reading(truth)).outcome == "wrong"


def test_answers_are_written_beside_their_documents(tmp_path):
    sample = next(one for one in sound_samples_of("date_band") if not one.story.invoice.rounding)
    write_folder([sample], tmp_path)
    assert (tmp_path / sample.name).read_bytes() == sample.data
    answer = json.loads((tmp_path / sample.name).with_suffix(".json").read_text())
    assert (answer["ref"], Decimal(answer["amount_total"])) == (sample.story.invoice.number, sample.story.invoice.total)


def test_every_language_words_every_label():
    assert [words_of(path.stem).keys() for path in WORDS.iterdir()] == [words_of("en").keys()] * 13


def test_tax_is_computed_from_net_or_gross_lines():
    net = make_invoice([make_line("Paper", 3, "12.50", 27), make_line("Book", 1, 10, 5)], cash_step=Decimal(5))
    assert (net.net, net.tax, net.total) == (Decimal("47.50"), Decimal("10.63"), 60)
    gross = make_invoice([make_line("Paper", 1, 127, 27)], prices_include_tax=True)
    assert (gross.net, gross.tax, gross.total) == (100, 27, 127)


def test_a_simple_pdf_holds_every_line_of_a_long_invoice():
    text = text_of(simple_pdf(make_invoice([make_line(f"Part {at} <ő>", 2, "1.25", 20) for at in range(500)])))
    assert all(f"Part {at} <ő>" in text for at in range(500))
    assert "1,500.00 EUR" in text


def test_a_scan_is_turned():
    pdf = simple_pdf(make_invoice([make_line("Paper", 1, 10, 20)]))
    image = Image.open(BytesIO(as_scan(pdf, 90, image_format="JPEG")))
    assert image.format == "JPEG"
    assert image.width > image.height

"""A page's picture fits its words, and a person's values are found and checked."""

import io
from decimal import Decimal

import pypdfium2
import pytest
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from ...lib.invoice.corrections import corrected
from ...lib.invoice.extraction import Effort, pages_of, preview
from ...lib.invoice.ocr import engine
from ...lib.invoice.page import Page, Word
from ...lib.invoice.pointing import phrases_of, places_of, values_in
from ...lib.invoice.values import Invoice, Problem, Reading
from ...lib.invoice.worker.pool import stop_workers


def pdf(turn=0, rotation=0):
    canvas = Canvas(file := io.BytesIO(), pagesize=(600, 600))
    canvas.translate(300, 300)
    canvas.rotate(turn)
    canvas.setFont("Helvetica", 13)
    for row in range(8):
        canvas.drawString(-250, 250 - 50 * row, f"Invoice number {row}4711 is payable within thirty days")
    canvas.save()
    document = pypdfium2.PdfDocument(file.getvalue())
    document[0].set_rotation(rotation)
    document.save(turned := io.BytesIO())
    return turned.getvalue()


def share_of_ink_in_words(kind, data):
    extracted = pages_of(kind, data, Effort())
    assert not extracted.problem
    (page,) = extracted.pages
    ink = Image.open(io.BytesIO(preview(kind, data, 0, page))).convert("L").point(lambda value: int(value < 128))
    whole, sizes = ink.histogram()[1], (ink.width / page.width, ink.height / page.height) * 2
    for word in page.words:
        sides = (side + slack for side, slack in zip(word[1:], (-2, -2, 2, 2), strict=True))
        ink.paste(0, [round(side * size) for side, size in zip(sides, sizes, strict=True)])
    return 1 - ink.histogram()[1] / whole


@pytest.mark.parametrize(("turn", "rotation"), [(0, 0), (90, 90), (90, 0), (0, 270), (180, 90)])
def test_a_turned_pdf_is_shown_as_its_words_stand(turn, rotation):
    assert share_of_ink_in_words("pdf", pdf(turn, rotation)) > 0.99


@pytest.mark.parametrize(("name", "angle"), [("rapidocr", 3), ("rapidocr", 188), ("tesseract", 93)])
def test_a_crooked_scan_is_shown_as_its_words_stand(name, angle, monkeypatch):
    monkeypatch.setenv("AI_SKILLS_OCR", name)
    if not engine():
        pytest.skip(f"{name} is not installed")
    scan = (
        pypdfium2.PdfDocument(pdf())[0].render(scale=2).to_pil().rotate(angle, Image.BICUBIC, True, fillcolor="white")
    )
    scan.save(file := io.BytesIO(), "PNG")
    stop_workers()
    try:
        assert share_of_ink_in_words("picture", file.getvalue()) > 0.9
    finally:
        stop_workers()


@pytest.mark.parametrize(
    ("field", "text", "values"),
    [
        ("total", "-1.270,50 €", ["1270.50"]),
        ("total", "$1,270.50", ["1270.50"]),
        ("total", "Total", []),
        ("issue_date", "2026. március 16.", ["2026-03-16"]),
        ("issue_date", "03.04.2026", ["2026-04-03"]),
        ("issue_date", "2026-03-16", ["2026-03-16"]),
        ("number", " : ", []),
    ],
)
def test_what_a_text_says(field, text, values):
    assert values_in(field, text) == values


def test_an_amount_is_outlined_whole_and_alone():
    words = [
        Word("Total", 0, 0, 20, 10),
        Word("1", 23, 0, 28, 10),
        Word("270", 31, 0, 46, 10),
        Word("5", 99, 0, 104, 10),
    ]
    assert list(places_of("total", "1270.00", phrases_of(Page(200, 200, words), 0))) == [(0, 23, 0, 46, 10)]


def amounts(given, printed):
    reading = Reading(Invoice("text"), [Problem("totals_unproven")])
    values = {name: Decimal(value) for name, value in given.items()}
    return corrected(reading, values, set(map(Decimal, printed)), [Decimal(5), Decimal(27)], is_forced=False).invoice


def test_a_total_brings_the_tax_that_the_page_proves():
    assert amounts({"total": 1270}, [1000, 270, 635]).tax == 270
    assert amounts({"total": 1270}, [635]).tax is None


def test_two_rates_are_told_from_their_printed_bases():
    groups = amounts({"total": 3370, "tax": 370}, [1000, 2000]).taxes
    assert [(group.rate, group.base, group.amount) for group in groups] == [(5, 2000, 100), (27, 1000, 270)]

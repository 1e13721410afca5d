import io
import shutil
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFont, ImageOps, WebPImagePlugin
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from ...benchmarks.invoices.engines.measure import font_file
from ...lib.invoice.bundle import Bundle, Document
from ...lib.invoice.ocr import witnessed
from ...lib.invoice.ocr.networks import Character
from ...lib.invoice.ocr.rapid import _is_doubtful
from ...lib.invoice.read import read_bundle
from ...lib.invoice.values import Doubt, Hints
from ...lib.invoice.worker.pool import stop_workers
from .sample_files import codes, coffee_pdf, einvoice, opened, photo, read, saved, text_pdf, with_attachment

ORIENTATION, TURN_RIGHT = 0x0112, 6


@pytest.fixture(params=["rapidocr", "tesseract"])
def each_engine(request):
    if request.param == "tesseract" and not shutil.which("tesseract"):
        pytest.skip("Tesseract is not installed")
    stop_workers()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AI_SKILLS_OCR", request.param)
        yield request.param
    stop_workers()


def sideways_photo():
    """Askew, in a shadow, and upright only by its EXIF tag."""
    page = photo(coffee_pdf()).rotate(92.5, Image.BICUBIC, expand=True, fillcolor="white")
    shadow = Image.linear_gradient("L").resize(page.size).point(lambda value: 240 - value // 3)
    exif = Image.Exif()
    exif[ORIENTATION] = TURN_RIGHT
    return saved(ImageChops.multiply(page, shadow.convert("RGB")), "JPEG", exif=exif)


def upside_down_scan():
    return saved(photo(coffee_pdf()).rotate(180), "PDF", resolution=150)


def small_transparent_picture():
    ink = ImageOps.invert(photo(coffee_pdf(), dpi=110).convert("L")).rotate(270, expand=True)
    return saved(Image.merge("LA", [Image.new("L", ink.size), ink]), "PNG")


def dotted_and_far_askew():
    page = photo(coffee_pdf(), dpi=200).convert("L").rotate(-20, Image.BICUBIC, expand=True, fillcolor=255)
    return saved(page.point(lambda value: value * 240 // 255).convert("1"), "TIFF", compression="group4")


def as_scan(*pdfs, doubtful=()):
    """A bundle as OCR would give it, without the wait."""
    documents = []
    for index, pdf in enumerate(pdfs):
        (page,) = opened(pdf).documents[0].pages
        documents.append(Document(f"{index}.jpg", [page._replace(from_ocr=True, doubtful=frozenset(doubtful))]))
    return Bundle(documents)


@pytest.mark.usefixtures("each_engine")
@pytest.mark.parametrize("make", [sideways_photo, upside_down_scan, small_transparent_picture, dotted_and_far_askew])
def test_scans_and_photos(make):
    reading = read(make())
    invoice = reading.invoice
    assert not reading.problems
    assert (invoice.source, invoice.number, invoice.issue_date) == ("ocr", "RE-2026-77", date(2026, 3, 16))
    assert (invoice.tax, invoice.total) == (Decimal("6.80"), Decimal("86.80"))


@pytest.mark.usefixtures("each_engine")
def test_ruled_cells_and_light_text_on_a_bar():
    page = photo(text_pdf("Description\tQuantity\tAmount\nCopy paper\t4\t18.00\nToner\t2\t96.50"), dpi=144)
    bar = (90, 100, 880, 136)
    page.paste(ImageOps.invert(page.crop(bar)), bar)
    for left in (90, 352, 612):
        for top in (136, 174):
            ImageDraw.Draw(page).rectangle((left, top, left + 262, top + 38), outline="black", width=2)
    rows = [row.split() for row in opened(saved(page, WebPImagePlugin.WebPImageFile.format)).text.splitlines()]
    assert rows == [["Description", "Quantity", "Amount"], ["Copy", "paper", "4", "18.00"], ["Toner", "2", "96.50"]]


def test_without_ocr_a_scan_says_so(monkeypatch):
    picture, scan = saved(photo(coffee_pdf()), "TIFF"), upside_down_scan()
    stop_workers()
    monkeypatch.setenv("AI_SKILLS_OCR", "none")
    try:
        assert codes(read(picture)) == codes(read(scan)) == ["ocr_missing"]
        assert not read(with_attachment(scan, einvoice("cii"))).problems
    finally:
        stop_workers()


def doubts(reading):
    return [doubt.field for doubt in reading.doubts]


@pytest.mark.parametrize(("word", "field"), [("RE-2026-77", "number"), ("16.03.2026", "issue_date")])
def test_what_ocr_is_unsure_of_is_doubted_unless_a_code_bears_it_out(word, field):
    bundle = as_scan(coffee_pdf(), doubtful=[word])
    assert doubts(read_bundle(bundle, Hints())) == [field]
    page = bundle.documents[0].pages[0]._replace(codes=("SID*1.0*ID:RE-2026-77*DD:20260316",))
    assert doubts(read_bundle(Bundle([Document("a.jpg", [page])]), Hints())) == []


def test_accents():
    words = "Odběratel příliš částka úhradě\nÁrvíztűrő tükörfúrógép fizetendő\nAño facturación échéance reçu"
    picture = Image.new("L", (1200, 500), 255)
    font = ImageFont.truetype(str(font_file("DejaVu Sans", False)), 36)
    ImageDraw.Draw(picture).multiline_text((60, 60), words, font=font, spacing=30)
    assert opened(saved(picture, "PNG")).text.split() == words.split()


def test_a_long_till_receipt():
    rows = [f"Item {number}\t{number}.50" for number in range(100, 130)]
    strip = photo(text_pdf("\n".join(rows))).crop((80, 90, 520, 1360))
    receipt = Image.new("RGB", (strip.width, 4 * strip.height))
    for part in range(4):
        receipt.paste(strip, (0, part * strip.height))
    assert opened(saved(receipt, "JPEG")).text.splitlines() == rows * 4


def test_a_gif():
    assert read(saved(photo(coffee_pdf()), "GIF")).invoice.total == Decimal("86.80")


def test_a_heic_photo():
    assert "A-551" in opened((Path(__file__).parent / "pictures" / "number.heic").read_bytes()).text


def test_a_letter_that_may_be_a_digit_needs_the_vendors_history():
    bundle = as_scan(coffee_pdf(number="SO1077"))
    assert doubts(read_bundle(bundle, Hints())) == ["number"]
    assert not read_bundle(bundle, Hints(earlier_numbers=("SO1012",))).doubts


@pytest.mark.parametrize("step", [1, -1])
def test_photos_of_one_invoice_are_one_bill(step):
    pages = [
        text_pdf("Invoice\nInvoice number: A-551\nInvoice date: 16 March 2026\nDescription\tAmount\nPaper\t60.00"),
        text_pdf("Toner\t40.00\nSubtotal\t100.00\nVAT 20%\t20.00\nTotal EUR\t120.00\nPage 2 of 2"),
    ]
    reading = read_bundle(as_scan(*pages[::step]), Hints())
    assert (reading.problems, reading.invoice.number, reading.invoice.total) == ([], "A-551", 120)


def test_a_page_photographed_twice_is_one_bill():
    reading = read_bundle(as_scan(coffee_pdf(), coffee_pdf(seed=1)), Hints())
    assert (reading.problems, reading.invoice.total) == ([], Decimal("86.80"))


def test_photos_of_two_invoices_wait():
    assert codes(read_bundle(as_scan(coffee_pdf(), coffee_pdf(number="RE-2026-78")), Hints())) == ["several_invoices"]


@pytest.mark.usefixtures("each_engine")
def test_a_photo_of_no_page_does_not_hold_up_the_invoice():
    assert not read(coffee_pdf(), saved(Image.effect_noise((1500, 1100), 70), "JPEG")).problems


@pytest.mark.usefixtures("each_engine")
def test_a_fax_with_tall_pixels():
    page = photo(coffee_pdf(), dpi=204).convert("L")
    fax = page.resize((page.width, page.height * 98 // 204)).point(lambda value: 255 * (value > 160)).convert("1")
    assert "Rechnungsnummer" in opened(saved(fax, "TIFF", compression="group4", dpi=(204, 98))).text


def searchable_scan(*misread, is_under=False, picture=None):
    """A scan with the text that a scanner recognised, in which one word is another."""
    (page,) = opened(coffee_pdf()).documents[0].pages
    canvas = Canvas(file := io.BytesIO(), (page.width, page.height))
    for word in page.words:
        size = word.bottom - word.top
        text = canvas.beginText(word.left, page.height - word.top - 0.8 * size)
        text.setFont("Helvetica", size)
        text.setTextRenderMode(0 if is_under else 3)
        text.setHorizScale(100 * (word.right - word.left) / canvas.stringWidth(word.text, "Helvetica", size))
        text.textOut(word.text.replace(*misread) if misread else word.text)
        canvas.drawText(text)
    canvas.drawImage(ImageReader(picture or photo(coffee_pdf())), 0, 0, page.width, page.height, mask="auto")
    canvas.save()
    return file.getvalue()


def test_text_under_a_transparent_letterhead_is_exact():
    assert read(searchable_scan(is_under=True, picture=Image.new("RGBA", (600, 850)))).invoice.source == "text"


def test_a_scanners_own_text_is_not_taken_for_exact():
    reading = read(searchable_scan("RE-2026-77", "RE-2026-17"))
    assert (reading.invoice.source, reading.invoice.number) == ("ocr", "RE-2026-77")
    assert reading.doubts == [Doubt("number", "RE-2026-17")]


@pytest.mark.parametrize(
    ("misread", "expected"),
    [
        (("RE-2026-77", "RE.2026-77"), []),
        (("86,80", "86,30"), []),
        (("16.03.", "18.03."), ["issue_date"]),
    ],
)
def test_a_scanners_text_is_a_witness_against_ocr(misread, expected):
    (ours,) = as_scan(coffee_pdf()).documents[0].pages
    layer = ours._replace(words=[word._replace(text=word.text.replace(*misread)) for word in ours.words])
    assert layer != ours
    bundle = Bundle([Document("a.pdf", [ours], text_layer=[witnessed(layer, ours)])])
    assert doubts(read_bundle(bundle, Hints())) == expected


@pytest.mark.parametrize("is_under", [False, True])
def test_without_ocr_a_scanners_own_text_is_read_as_a_scan(monkeypatch, is_under):
    scan = searchable_scan(is_under=is_under)
    stop_workers()
    monkeypatch.setenv("AI_SKILLS_OCR", "none")
    try:
        reading = read(scan)
    finally:
        stop_workers()
    assert (reading.problems, reading.invoice.source, reading.invoice.total) == ([], "ocr", Decimal("86.80"))


@pytest.mark.parametrize(("misread", "waits"), [("86,80", False), ("RE-2026-77", True)])
def test_a_scanners_text_stands_in_where_ocr_bears_out_its_number(misread, waits):
    (layer,) = as_scan(coffee_pdf()).documents[0].pages
    lost = [word for word in layer.words if misread in word.text or word.text[-3:-2] == ","]
    ours = layer._replace(words=[word for word in layer.words if word not in lost])
    reading = read_bundle(Bundle([Document("a.pdf", [ours], text_layer=[witnessed(layer, ours)])]), Hints())
    assert bool(reading.problems or reading.doubts) == waits


@pytest.mark.parametrize(
    ("text", "confidence", "expected"),
    [("A2K104", 0.97, True), ("2O26", 0.97, True), ("A2K104", 0.995, False), ("A3K104", 0.97, False)],
)
def test_a_look_alike_among_unlike_neighbours_must_be_certain(text, confidence, expected):
    word = [Character(letter, place, confidence) for place, letter in enumerate(text)]
    assert _is_doubtful(word) is expected

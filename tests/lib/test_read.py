import io
import random
import re
from base64 import b64encode
from copy import deepcopy
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from ...benchmarks.invoices.simple import make_line
from ...lib.invoice import bundle as opening
from ...lib.invoice.agreement import with_page
from ...lib.invoice.bundle import Bundle, Document
from ...lib.invoice.page import Word
from ...lib.invoice.read import File, open_files, read_bundle
from ...lib.invoice.values import Doubt, Hints
from .sample_files import codes, coffee_pdf, einvoice, opened, read, saved, text_pdf, with_attachment
from .typed_pages import pages_of

TERMS = text_pdf(
    "General Terms and Conditions\n1. Each invoice is due within 30 days of its date.\n"
    "2. Late payment costs a fee of 40.00 EUR.\nValid from 1 January 2026"
)
DELIVERY_NOTE = text_pdf("Lieferschein\nLieferschein-Nr.: LS-551\nDatum: 13.03.2026\nKaffeebohnen\t5 kg")
LOGO = saved(Image.new("RGB", (320, 90), "teal"), "PNG")
BANNER = saved(Image.new("RGB", (1200, 300), "teal"), "JPEG")
MINIMUM = ("<(IncludedSupplyChainTradeLineItem|ApplicableTradeTax|SpecifiedLogisticsServiceCharge)>.*?</\\1>", "")


def booked(*files):
    reading = read(*files)
    assert not reading.problems
    assert (reading.invoice.number, reading.invoice.total) == ("RE-2026-77", Decimal("86.80"))
    return reading


def test_the_example_in_the_docs():
    page, books = (Path(__file__).parents[2] / "docs/documents.md").read_text(encoding="utf-8"), []
    names = {
        "data": coffee_pdf(),
        "book": books.append,
        **{one.__name__: one for one in (File, Hints, open_files, read_bundle)},
    }
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], names)
    assert [invoice.number for invoice in books] == ["RE-2026-77"]


def test_a_pdf_is_read_from_its_text():
    bundle = opened(coffee_pdf())
    assert (bundle.supplier, bundle.tax_numbers) == (None, ["DE246813579"])
    assert bundle.bank_accounts == ["DE89 3704 0044 0532 0130 00"]
    assert booked(coffee_pdf()).invoice.source == "text"


@pytest.mark.parametrize(
    "side_file",
    [
        coffee_pdf(),
        coffee_pdf("en", seed=1),
        TERMS,
        DELIVERY_NOTE,
        coffee_pdf(kind="proforma", number="PF-3"),
        LOGO,
        BANNER,
        File("logo.png", LOGO[:40]),
        File("logo.svg", b'<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd"><svg/>'),
        File("prices.xml", b"<prices/>"),
        File("note.txt", b"See the invoice"),
    ],
    ids=lambda _file: "",
)
def test_side_files_are_ignored(side_file):
    assert booked(side_file, coffee_pdf()).invoice.source == "text"
    assert booked(side_file, einvoice("cii")).invoice.source == "xml"


def test_without_a_document_a_bundle_is_empty():
    bundle = opened(LOGO, File("note.txt", b"Thank you"))
    assert bundle.is_empty
    assert codes(read_bundle(bundle, Hints())) == ["no_document"]


@pytest.mark.parametrize(
    ("file", "code"),
    [
        (TERMS, "not_an_invoice"),
        (DELIVERY_NOTE, "not_an_invoice"),
        (File("prices.xml", b"<prices/>"), "unknown_format"),
        (coffee_pdf(kind="proforma"), "proforma"),
    ],
    ids=lambda _value: "",
)
def test_other_documents_wait(file, code):
    assert codes(read(file)) == [code]


def test_a_file_that_may_be_another_invoice_stops_the_bill():
    assert codes(read(coffee_pdf(), text_pdf("Secret", encrypt="word"))) == ["password_protected"]
    cut_short = einvoice("cii")[:900]
    assert codes(read(File("77.pdf", coffee_pdf()), File("78.xml", cut_short))) == ["broken_xml"]
    assert booked(File("77.pdf", coffee_pdf()), File("77.xml", cut_short)).invoice.source == "text"
    assert booked(with_attachment(coffee_pdf(), cut_short)).invoice.source == "text"


def test_limits_hold_for_what_files_hold_together(monkeypatch):
    pdf = coffee_pdf()
    for number in range(4):
        pdf = with_attachment(pdf, einvoice("cii"), f"{number}.xml")
    assert (
        codes(read(pdf))
        == codes(read(File("a.xml", b"<List>" + b"<Invoice/>" * 4 + b"</List>")))
        == ["several_invoices"]
    )
    assert codes(read(b"<Invoice>" + b"<InvoiceLine/>" * 10_001 + b"</Invoice>")) == ["too_much_text"]
    monkeypatch.setattr(opening, "MAX_CHARACTERS", len(opened(coffee_pdf()).text) + 9)
    assert codes(read(coffee_pdf())) == []
    assert codes(read(coffee_pdf(), TERMS)) == ["too_much_text"]


def test_too_many_files():
    assert codes(read(*(b"%d" % number for number in range(51)))) == ["too_many_files"]


@pytest.mark.parametrize("first", [coffee_pdf(), einvoice("cii")], ids=["pdf", "xml"])
def test_several_invoices_wait(first):
    other = coffee_pdf(number="RE-2026-78", lines=[make_line("Tee", 1, 9, 7)])
    (problem,) = read(first, other).problems
    assert (problem.code, problem.details) == ("several_invoices", {"numbers": "RE-2026-77, RE-2026-78"})
    assert codes(read(einvoice("ubl"), first)) == ["several_invoices"]


def test_copies_that_differ_wait():
    assert codes(read(coffee_pdf(), coffee_pdf(lines=[make_line("Tee", 1, 9, 7)]))) == ["totals_conflict"]


def test_a_pdf_with_its_xml_is_one_bill():
    for files in ([with_attachment(coffee_pdf(), einvoice("cii"))], [coffee_pdf(), einvoice("cii")]):
        reading = booked(*files)
        assert reading.invoice.source == "xml"
        assert "xml_matches_page" in reading.passed


def test_a_pdf_inside_ubl_is_opened():
    enclosure = f"""<cac:AdditionalDocumentReference><cac:Attachment><cbc:EmbeddedDocumentBinaryObject>
        {b64encode(DELIVERY_NOTE).decode()}</cbc:EmbeddedDocumentBinaryObject></cac:Attachment>
        </cac:AdditionalDocumentReference>"""
    xml = einvoice("ubl", ("(?=<cac:AccountingSupplierParty>)", enclosure))
    assert "LS-551" in opened(xml).text
    assert not read(xml).problems


@pytest.mark.parametrize(
    ("page", "field"),
    [
        ({"number": "RE-2026-771"}, "number"),
        ({"issue_date": date(2026, 3, 17)}, "issue_date"),
        ({"currency": "CHF"}, "currency"),
        ({"kind": "credit_note"}, "kind"),
        ({"bank_accounts": ["DE02 1203 0000 0000 2020 51"]}, "bank_account"),
        ({"lines": [make_line("Tee", 1, 9, 7)]}, "total"),
        ({"lines": [make_line("The XML's total is this page's net", 1, "86.80", 19)]}, "total"),
    ],
)
def test_xml_that_contradicts_its_page_waits(page, field):
    for files in ([with_attachment(coffee_pdf(**page), einvoice("cii"))], [coffee_pdf(**page), einvoice("cii")]):
        (problem,) = read(*files).problems
        assert (problem.code, problem.details["field"]) == ("xml_contradicts_page", field)


def test_xml_settles_a_date_on_which_the_page_is_in_doubt():
    xml, page = read(einvoice("cii")), read(coffee_pdf(issue_date=date(2026, 3, 17)))
    page.doubts.append(Doubt("issue_date", str(xml.invoice.issue_date)))
    assert not with_page(xml, page, opened(coffee_pdf()).text).problems


def test_a_number_that_the_page_only_cites_is_not_its_own():
    page = coffee_pdf(kind="credit_note", number="GS-2026-5", cited_numbers=["RE-2026-77"])
    credit_note = einvoice("cii", (">380<", ">381<"))
    assert codes(read(with_attachment(page, credit_note))) == ["xml_contradicts_page"]
    assert codes(read(page, einvoice("cii"))) == ["several_invoices"]


def test_the_minimum_profile_takes_rates_and_lines_from_the_page():
    invoice = booked(with_attachment(coffee_pdf(), einvoice("cii", MINIMUM))).invoice
    assert invoice.source == "xml"
    assert sorted((group.rate, group.base) for group in invoice.taxes) == [(7, 70), (19, 10)]
    assert [line.amount for line in invoice.lines] == [70, 10]


def test_a_reading_shares_nothing_with_its_bundle():
    bundle = opened(einvoice("cii"))
    first = read_bundle(bundle, Hints())
    expected = deepcopy(first)
    first.invoice.supplier.tax_numbers.clear()
    first.invoice.taxes[0].base = Decimal(0)
    assert read_bundle(bundle, Hints()) == expected


@pytest.mark.parametrize("name", ["ubl", "cii", "nav"])
def test_mutated_xml_is_read_or_refused(name):
    rng, parts = random.Random(name), einvoice(name).replace(b">", b">\0").replace(b"<", b"\0<").split(b"\0")
    values = [index for index, part in enumerate(parts) if part.strip() and b"<" not in part]
    odd = [b"", b"0", b"1", b"-100", b"1e999", b"9" * 15, b"." + b"0" * 40 + b"1", b"true", b"0000-00-00", b"<b/>"]
    for _ in range(150):
        mutated = list(parts)
        for index in rng.sample(values, 3):
            mutated[index] = rng.choice(odd)
        reading = read(b"".join(mutated))
        assert "reader_failed" not in codes(reading)
        if not reading.problems:
            assert reading.invoice.net + reading.invoice.tax + reading.invoice.rounding == reading.invoice.total


def test_mutated_pdfs_are_read_or_refused():
    rng, pdf = random.Random(1), with_attachment(coffee_pdf(), einvoice("cii"))
    for _ in range(30):
        mutated = bytearray(pdf)
        for _ in range(5):
            mutated[rng.randrange(8, len(pdf))] = rng.randrange(256)
        reading = read(bytes(mutated))
        assert "reader_failed" not in codes(reading)
        assert reading.problems or reading.invoice.total == Decimal("86.80")


def test_mutated_words_never_break_the_reader():
    rng, (page,) = random.Random(2), opened(coffee_pdf()).documents[0].pages
    odd = ["0", "-", "%", "100%", "-100%", "9" * 40, "0,00", "31.02.2026", "²", "٣", "ß", "(", "€"]
    for _ in range(60):
        words = list(page.words)
        for index in rng.sample(range(len(words)), 6):
            box = rng.choice([words[index][1:], rng.choice(words)[1:], (0, 0, 0, 0)])
            words[index] = Word(rng.choice([*odd, rng.choice(words).text]), *box)
        bundle = Bundle([Document("bill.pdf", [page._replace(words=words, from_ocr=rng.random() < 0.3)])])
        assert "reader_failed" not in codes(read_bundle(bundle, Hints()))


def test_what_was_typed_into_a_form_is_read():
    canvas = Canvas(file := io.BytesIO())
    canvas.drawString(50, 800, "Invoice")
    typed = {"Invoice number": "A-551", "Invoice date": "16 March 2026", "Subtotal": "100.00", "VAT 20%": "20.00"}
    for row, (label, value) in enumerate({**typed, "Total EUR": "120.00"}.items()):
        canvas.drawString(50, 760 - 24 * row, label)
        canvas.acroForm.textfield(value, x=180, y=754 - 24 * row, height=20, fontSize=12)
    canvas.showPage()
    canvas.save()
    reading = read(file.getvalue())
    assert (reading.problems, reading.invoice.number, reading.invoice.total) == ([], "A-551", 120)


def test_a_scanners_text_that_stands_in_is_doubted_where_ocr_read_otherwise():
    page = "^Invoice {}\nDate: 14 May 2026\nNet    €{}.00\nVAT 20%    €{}.00\nTotal    €{}.00"
    ours, layer = (pages_of(page.format(*each), from_ocr=True) for each in (("", 100, 20, 120), (4711, 700, 140, 840)))
    reading = read_bundle(Bundle([Document("a.pdf", ours, text_layer=layer)]), Hints())
    assert {(doubt.field, doubt.runner_up) for doubt in reading.doubts} >= {("total", "120.00"), ("tax", "20.00")}

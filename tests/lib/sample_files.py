"""Files for the tests of reading documents."""

import io
import re
import zipfile
from datetime import date
from email.message import EmailMessage
from pathlib import Path

import pypdfium2
from reportlab.pdfgen.canvas import Canvas

from ...benchmarks.invoices.simple import make_invoice, make_line, simple_pdf
from ...lib.invoice.read import File, open_files, read_bundle
from ...lib.invoice.values import Hints, Party


def einvoice(name, *edits):
    """A sample's XML. Each edit is a pattern that must occur, and its replacement."""
    text = (Path(__file__).parent / "einvoices" / f"{name}.xml").read_text(encoding="utf-8")
    for pattern, replacement in edits:
        text, count = re.subn(pattern, replacement, text, flags=re.DOTALL)
        assert count, pattern
    return text.encode()


def coffee_invoice(**fields):
    """What the CII sample says."""
    lines = [make_line("Kaffeebohnen", 5, "14.00", 7), make_line("Versand", 1, "10.00", 19)]
    defaults = {
        "number": "RE-2026-77",
        "issue_date": date(2026, 3, 16),
        "supplier": Party("Rösterei Süd GmbH", ["DE246813579"]),
        "buyer": Party("Sample Buyer AG"),
        "bank_accounts": ["DE89 3704 0044 0532 0130 00"],
    }
    return make_invoice(fields.pop("lines", lines), **{**defaults, **fields})


def coffee_pdf(language="de", seed=0, **fields):
    return simple_pdf(coffee_invoice(**fields), language, seed)


def text_pdf(*pages, **options):
    """A page for each text, with a column for each tab."""
    file = io.BytesIO()
    canvas = Canvas(file, invariant=True, **options)
    for page in pages:
        for row, line in enumerate(page.splitlines()):
            for column, cell in enumerate(line.split("\t")):
                canvas.drawString(50 + 130 * column, 780 - 20 * row, cell)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def with_attachment(pdf, content, name="factur-x.xml"):
    document = pypdfium2.PdfDocument(pdf)
    document.new_attachment(name).set_data(content)
    return saved(document, None)


def photo(pdf, dpi=150, page=0):
    return pypdfium2.PdfDocument(pdf)[page].render(scale=dpi / 72).to_pil().convert("RGB")


def saved(picture_or_pdf, file_format, **options):
    file = io.BytesIO()
    picture_or_pdf.save(file, *filter(None, [file_format]), **options)
    return file.getvalue()


def opened(*files):
    """Bare bytes get a name that says nothing of their type."""
    return open_files([file if isinstance(file, File) else File(f"file{n}", file) for n, file in enumerate(files)])


def read(*files, **hints):
    return read_bundle(opened(*files), Hints(**hints))


def codes(reading):
    return [problem.code for problem in reading.problems]


def joined(*pdfs):
    document = pypdfium2.PdfDocument.new()
    for pdf in pdfs:
        document.import_pages(pypdfium2.PdfDocument(pdf))
    return saved(document, None)


def scanned(pdf):
    return saved(photo(pdf).convert("L"), "PDF", resolution=150)


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def mail(files, text="Please find our invoice attached.", disposition="attachment", **headers):
    message = EmailMessage()
    for name, value in {
        "From": "billing@vendor.example",
        "To": "bills@buyer.example",
        "Subject": "March",
        **headers,
    }.items():
        message[name] = value
    message.set_content(text)
    for name, data in files.items():
        message.add_attachment(data, "application", "octet-stream", filename=name, disposition=disposition)
    return message.as_bytes()

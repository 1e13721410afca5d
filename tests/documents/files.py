"""Files of each kind that documents come in."""

import base64
import io
import zipfile

import openpyxl
import pypdfium2
from reportlab.lib.pagesizes import A4
from reportlab.pdfgen.canvas import Canvas


def encoded(data):
    return base64.b64encode(data.encode() if isinstance(data, str) else data).decode()


def pdf(*pages, **options):
    canvas = Canvas(file := io.BytesIO(), A4, **options)
    for page in pages:
        for row, line in enumerate(page.splitlines()):
            canvas.drawString(50, 780 - 16 * row, line)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def scan(*pages):
    first, *rest = (page.render(scale=2, grayscale=True).to_pil() for page in pypdfium2.PdfDocument(pdf(*pages)))
    first.save(file := io.BytesIO(), "PDF", save_all=True, append_images=rest, resolution=144)
    return file.getvalue()


def docx(body):
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", f'<document xmlns="{namespace}" xmlns:w="{namespace}">{body}</document>')
    return file.getvalue()


def xlsx(**sheets):
    book = openpyxl.Workbook(write_only=True)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()

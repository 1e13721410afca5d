"""Pages that the reader can't settle by itself."""

from io import BytesIO

from reportlab.pdfgen.canvas import Canvas

from ...benchmarks.invoices.simple import simple_pdf
from ..lib.sample_files import einvoice, joined, text_pdf
from ..vendor_bills.common import OUR_NAME, OUR_VAT, VENDOR_NAME, VENDOR_VAT, invoice_of


def page_of(*rows, vendor=(VENDOR_NAME, VENDOR_VAT), buyer=(OUR_NAME, OUR_VAT)):
    """A4 in points. The first of the rows has its baseline 300 from the top, and each next one 30 lower."""
    canvas = Canvas(file := BytesIO(), pagesize=(595, 842), invariant=True)
    canvas.setFont("Helvetica", 11)
    for left, caption, (name, vat) in ((60, "Supplier", vendor), (330, "Customer", buyer)):
        for place, text in enumerate((caption, name.replace("ő", "ö"), f"Tax number: {vat}")):
            canvas.drawString(left, 720 - 16 * place, text)
    for place, row in enumerate(rows):
        for left, text in zip((60, 330), row, strict=False):
            canvas.drawString(left, 542 - 30 * place, text)
    canvas.save()
    return file.getvalue()


def unreadable(number="QX-7741", day="2026.03.16.", total="127 000", tax="27 000"):
    """An invoice whose labels mean nothing to the reader."""
    return page_of(
        ["Invoice"],
        ["Zorbu", number],
        ["Zorbu kelm", "ZZ-100200"],
        ["Plimt", day],
        ["Plimt vesk", "2026.01.02."],
        ["Wenk", total],
        ["Frool", tax],
        ["Snerp", "254 000"],
    )


def two_totals(number):
    """It has three pages, and the last gives two sums, each with its tax."""
    head = page_of(["Invoice"], ["Invoice number:", number], ["Date of issue:", "2026.03.17."])
    sums = "Net total:\t{} 000 Ft\nVAT 27%:\t{} Ft\nTotal:\t{} Ft\n\n"
    return joined(head, text_pdf("Appendix", sums.format(10, "2 700", "12 700") + sums.format(30, "8 100", "38 100")))


def correction_xml(number):
    """A corrected invoice with positive amounts, which may be a charge or a refund."""
    edits = [(">380<", ">384<"), ("KV-2026-031", number), ("<cac:OrderReference>.*?</cac:OrderReference>", "")]
    return einvoice("ubl", *edits, ("Sample Buyer AB", OUR_NAME), ("SE135792468001", f"HU{OUR_VAT[:8]}"))


def unsure_split():
    """Three invoices on four pages. The second has no total."""
    first, last = (simple_pdf(invoice_of(("Irodabérlet", price, 27)), "hu") for price in (80_000, 81_300))
    no_total = text_pdf("Számla\nSzámla sorszáma: BH-2026/77\nSzámla kelte: 2026.03.02.\nIrodabérlet")
    return joined(first, no_total, text_pdf("Melléklet"), last)

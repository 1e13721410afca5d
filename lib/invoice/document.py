"""One file's pages and e-invoices, and where in its pages each invoice starts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from .checks import NEVER_BOOKED, check
from .dates import find_dates
from .layout import read_pages
from .page import Page, letters_and_digits, page_text
from .printed import prints_number
from .same_invoice import is_other_vendor
from .values import Hints, Invoice, Problem, Reading


@dataclass(frozen=True)
class Document:
    """One file: pages, e-invoices, or pages with their e-invoice inside."""

    name: str
    pages: Sequence[Page] = ()
    einvoices: Sequence[Reading] = ()
    xml_text: str = ""
    problem: Problem | None = None
    # Of a scan: its pages as the scanner had read them.
    text_layer: Sequence[Page] = ()
    # Of its own file, and of the attached file that it came in.
    checksum: str = ""
    source: str = ""
    # It came in a zip or a mail.
    is_packed: bool = False
    # The checksum of the PDF or e-invoice that it was embedded in.
    enclosed_in: str = ""
    # Which of the file's pages it has, where that is not all.
    page_range: range | None = None

    @property
    def invoices(self) -> list[Invoice]:
        return [reading.invoice for reading in self.einvoices if reading.invoice]

    @cached_property
    def printed_text(self) -> str:
        return "\n".join(map(page_text, self.pages))

    @cached_property
    def sure_text(self) -> str:
        """With the words that OCR doubted blotted out."""
        blotted = (
            page._replace(
                words=[word._replace(text="?") if word.text in page.doubtful else word for word in page.words]
            )
            for page in self.pages
        )
        return "\n".join(map(page_text, blotted))

    @cached_property
    def by_invoice(self) -> list["Document"]:
        """Its pages, cut before each that heads another invoice. Just itself where none does."""
        return self.cut_at(_first_pages(self.pages)) if len(self.pages) > 1 and not self.problem else [self]

    def cut_at(self, first_pages: Sequence[int]) -> list["Document"]:
        """Return a document for each run of pages. The e-invoice goes with the first that prints its number."""
        if len(first_pages) < 2:
            return [self]
        parts = [
            replace(
                self,
                pages=self.pages[start:end],
                text_layer=self.text_layer[start:end],
                page_range=range(start, end),
                einvoices=(),
                xml_text="",
            )
            for start, end in pairwise([*first_pages, len(self.pages)])
        ]
        numbers = [invoice.number or "" for invoice in self.invoices[:1]]
        printing = (at for at, part in enumerate(parts) for one in numbers if prints_number(part.printed_text, one))
        holder = next(printing, 0)
        parts[holder] = replace(parts[holder], einvoices=self.einvoices, xml_text=self.xml_text)
        return parts


def _first_pages(pages: Sequence[Page]) -> list[int]:
    """Return where each invoice starts. Pages before the first, such as a cover letter, go with it."""
    heads = [_invoice_headed_by(page) for page in pages[1:]]
    if not any(heads):
        return []
    starts: list[int] = []
    current = None
    for index, (page, headed) in enumerate(zip(pages, [_invoice_headed_by(pages[0]), *heads], strict=True)):
        if headed and not (current and _continues(headed, current, page)):
            starts.append(index if starts else 0)
            current = headed
    return starts


def _invoice_headed_by(page: Page) -> Invoice | None:
    """Return what a page says by itself, if it calls itself an invoice and gives a number and a date."""
    if not find_dates(page_text(page)):
        return None
    reading = check(read_pages([page], Hints()))
    invoice = reading.invoice
    if not invoice or invoice.kind in NEVER_BOOKED or Problem("not_an_invoice") in reading.problems:
        return None
    is_unsure = invoice.number in page.doubtful or any(doubt.field == "number" for doubt in reading.doubts)
    return invoice if invoice.number and invoice.issue_date and (invoice.total is not None or not is_unsure) else None


def _continues(later: Invoice, first: Invoice, page: Page) -> bool:
    """A further page repeats its invoice's number. So does a credit note of that invoice, under a title of its own."""
    if letters_and_digits(later.number or "") == letters_and_digits(first.number or ""):
        return not (later.supplier.tax_numbers and first.supplier.tax_numbers and is_other_vendor(later, first))
    repeats_number = later.kind == first.kind and prints_number(page_text(page), first.number or "")
    return repeats_number and (later.total is None or first.total is None or later.issue_date == first.issue_date)

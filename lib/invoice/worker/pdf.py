"""A PDF's words and embedded XML. Pages without usable text go to OCR."""

import math
from contextlib import closing

import pypdfium2
from pypdfium2 import raw

from ..einvoice.formats import is_einvoice
from ..limits import MAX_BYTES, MAX_EINVOICES, MAX_MEGABYTES, MAX_PAGES, MAX_WORDS, PAGE_PIXELS
from ..ocr import Ocr, confirmed, witnessed
from ..page import Page
from ..pdf_text import page_words
from ..values import Problem, Unreadable
from .pdf_looks import STAMP_WORDS, hides_its_text, is_garbled, shows_more
from .wire import Contents

# Of pages that a scanner has read already. The number and the dates are on these, and arithmetic proves the rest.
_MOST_READ_AGAIN = 2
# A signature or two is no form, and its date is not the invoice's.
_LEAST_FORM_FIELDS = 4
_MOST_ATTACHMENTS = 20
_MOST_CHARACTERS_ON_A_PAGE = 500_000


def read_pdf(data: bytes, deadline: float, may_ocr: bool = True) -> Contents:
    try:
        pdf = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        locked = raw.FPDF_GetLastError() in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise Unreadable(Problem("password_protected" if locked else "broken_file")) from error
    try:
        return _contents(pdf, deadline, may_ocr)
    finally:
        pdf.close()


def _contents(pdf: pypdfium2.PdfDocument, deadline: float, may_ocr: bool) -> Contents:
    if len(pdf) > MAX_PAGES:
        raise Unreadable(Problem("too_many_pages", {"limit": str(MAX_PAGES)}))
    xml_files = _embedded_einvoices(pdf)
    pages, scanned, word_count = [], [], 0
    for index in range(len(pdf)):
        page, is_scanned = _own_words(pdf, index)
        word_count += len(page.words)
        if word_count > MAX_WORDS:
            raise Unreadable(Problem("too_much_text"))
        pages.append(page)
        if is_scanned:
            scanned.append(index)
    if xml_files:
        return Contents([page for index, page in enumerate(pages) if index not in scanned], xml_files)
    layered = [index for index, page in enumerate(pages) if page.from_ocr and index not in scanned]
    if (scanned or layered) and not may_ocr:
        raise Unreadable(Problem("ocr_missing"))
    return _with_ocr(pdf, pages, scanned, layered[:_MOST_READ_AGAIN], Ocr(deadline))


def _own_words(pdf: pypdfium2.PdfDocument, index: int) -> tuple[Page, bool]:
    """And whether the page shows more than those."""
    if pdf.get_formtype() != raw.FORMTYPE_NONE:
        _print_form(pdf, index)
    with closing(pdf[index]) as pdf_page, closing(pdf_page.get_textpage()) as textpage:
        if textpage.count_chars() > _MOST_CHARACTERS_ON_A_PAGE:
            raise Unreadable(Problem("too_much_text"))
        page = page_words(textpage)._replace(from_ocr=hides_its_text(pdf_page, textpage))
        if is_garbled(page):
            return page._replace(words=[]), True
        return page, shows_more(pdf_page, len(page.words))


def _print_form(pdf: pypdfium2.PdfDocument, index: int) -> None:
    """What was typed into a form's fields is no part of the page's text until then."""
    with closing(pdf[index]) as pdf_page:
        fields = 0
        for place in range(raw.FPDFPage_GetAnnotCount(pdf_page)):
            annotation = raw.FPDFPage_GetAnnot(pdf_page, place)
            fields += raw.FPDFAnnot_GetSubtype(annotation) == raw.FPDF_ANNOT_WIDGET
            raw.FPDFPage_CloseAnnot(annotation)
        if fields >= _LEAST_FORM_FIELDS:
            raw.FPDFPage_Flatten(pdf_page, raw.FLAT_NORMALDISPLAY)


def _with_ocr(
    pdf: pypdfium2.PdfDocument, own: list[Page], scanned: list[int], layered: list[int], ocr: Ocr
) -> Contents:
    pages, layer = list(own), {}
    try:
        for index in sorted(scanned + layered):
            with closing(pdf[index]) as pdf_page:
                scale = math.sqrt(PAGE_PIXELS / math.prod(pdf_page.get_size()))
                page = ocr.read(pdf_page.render(scale=scale, grayscale=True).to_pil())
            if own[index].from_ocr:
                layer[index] = witnessed(own[index], page)
                pages[index] = confirmed(page, own[index]) if page.words else layer[index]
            # The file's own few words are exact, so OCR must find clearly more.
            elif len(page.words) > 1.5 * len(own[index].words):
                pages[index] = page
    except Unreadable as error:
        # Without Tesseract, a short page on a printed background still has its own words.
        if error.problem.code != "ocr_missing" or any(len(pages[index].words) < STAMP_WORDS for index in scanned):
            return Contents(pages, problem=error.problem)
    return Contents(pages, text_layer=[layer.get(index, page) for index, page in enumerate(pages)] if layer else ())


def _embedded_einvoices(pdf: pypdfium2.PdfDocument) -> list[bytes]:
    files, room = [], MAX_BYTES
    for index in range(min(pdf.count_attachments(), _MOST_ATTACHMENTS)):
        try:
            data = pdf.get_attachment(index).get_data()
        except pypdfium2.PdfiumError:
            continue
        room -= len(data)
        if room < 0:
            raise Unreadable(Problem("file_too_large", {"limit": str(MAX_MEGABYTES)}))
        if is_einvoice(content := bytes(data)):
            files.append(content)
    if len(files) > MAX_EINVOICES:
        raise Unreadable(Problem("several_invoices"))
    return files

"""Whether a PDF page's own text is all that the page shows."""

import math

import pypdfium2
from pypdfium2 import raw

from ..limits import PAGE_PIXELS
from ..page import Page

# Fewer words than this may be a scanner's stamp or a letterhead around a picture of the invoice.
_FEW_WORDS = 50
STAMP_WORDS = 10
# More paths than this on a page with hardly a word are letters drawn as outlines.
_MANY_PATHS = 150
_LEAST_COVER = 0.15
_WHOLE_PAGE = 0.8


def is_garbled(page: Page) -> bool:
    """A font without a character map gives symbols, or letters shifted so that the digits are lost."""
    sample = "".join(word.text for word in page.words[:400])
    if len(sample) < 200:
        return False
    readable = sum(char.isalnum() or char in ".,-_*=" for char in sample)
    shifted = sum(char in "$%&'()*+\\[]" for char in sample) > len(sample) / 40 and not any(map(str.islower, sample))
    return readable < 0.6 * len(sample) or (shifted and sum(map(str.isdigit, sample)) < len(sample) / 20)


def shows_more(pdf_page: pypdfium2.PdfPage, word_count: int) -> bool:
    if word_count >= _FEW_WORDS:
        return False
    paths, covered = 0, 0.0
    for item in pdf_page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_PATH]):
        if not isinstance(item, pypdfium2.PdfImage):
            paths += 1
        elif item.level:
            # Inside a form its bounds are not the page's, so its pixels must tell.
            covered += math.prod(item.get_px_size()) / (PAGE_PIXELS / 8)
        else:
            covered += _share(item, pdf_page)
    return covered > _LEAST_COVER or (paths > _MANY_PATHS and word_count < STAMP_WORDS)


def hides_its_text(pdf_page: pypdfium2.PdfPage, textpage: pypdfium2.PdfTextPage) -> bool:
    """A scanner puts what it recognised over its picture in invisible letters, or under it."""
    count = textpage.count_chars()
    samples = filter(None, (raw.FPDFText_GetTextObject(textpage, count * step // 9) for step in range(9)))
    invisible = [raw.FPDFTextObj_GetTextRenderMode(one) == raw.FPDF_TEXTRENDERMODE_INVISIBLE for one in samples]
    if 2 * sum(invisible) > len(invisible):
        return True
    count = raw.FPDFPage_CountObjects(pdf_page) if invisible else 0
    # A compressed scan is a background and a mask or two.
    for index in range(count)[::-1][:3]:
        item = pypdfium2.PdfObject(raw.FPDFPage_GetObject(pdf_page, index), page=pdf_page, pdf=pdf_page.pdf)
        if not isinstance(item, pypdfium2.PdfImage):
            break
        if _share(item, pdf_page) > _WHOLE_PAGE and _is_opaque(item):
            return True
    return False


def _is_opaque(image: pypdfium2.PdfImage) -> bool:
    """A letterhead or a watermark may be laid over a page's true text."""
    alpha = image.get_bitmap(render=True, scale_to_original=False).to_pil().convert("RGBA").getchannel("A")
    return bool(alpha.histogram()[255] > _WHOLE_PAGE * alpha.width * alpha.height)


def _share(item: pypdfium2.PdfObject, pdf_page: pypdfium2.PdfPage) -> float:
    left, bottom, right, top = item.get_bounds()
    return float((right - left) * (top - bottom) / math.prod(pdf_page.get_size()))

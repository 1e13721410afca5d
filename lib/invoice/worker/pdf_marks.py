"""What a text page carries beside its words: QR codes, and stamps or notes that were put on it later."""

import ctypes
from collections import Counter
from collections.abc import Iterator
from contextlib import closing

import pypdfium2
from pypdfium2 import raw

from .pdf_looks import Bounds, Drawing
from .qr import CAN_DECODE, codes_in

# A code is from 1.2 to 7 cm wide. Drawn as lines, it has at least this many.
_MIN_SIDE, _MAX_SIDE, _MIN_SEGMENTS = 34, 200, 400
_QUIET_ZONE, _CODE_PIXELS, _MAX_PLACES = 6, 420, 4
_MARKS = (raw.FPDF_ANNOT_FREETEXT, raw.FPDF_ANNOT_STAMP, raw.FPDF_ANNOT_WATERMARK, raw.FPDF_ANNOT_TEXT)
_MAX_ANNOTATIONS, _MAX_NOTE_BYTES = 200, 400


def codes_on(drawing: Drawing) -> tuple[str, ...]:
    """Return the page's QR codes. Only square places are rendered, since a whole page would take ten times as long."""
    if not CAN_DECODE:
        return ()
    places = [box for box in [*drawing.pictures, *drawing.patterns(_MIN_SEGMENTS)] if _may_be_a_code(box)]
    codes: list[str] = []
    page_left, page_bottom, page_right, page_top = drawing.page.get_bbox()
    for left, bottom, right, top in places[:_MAX_PLACES]:
        margins = (left - page_left, bottom - page_bottom, page_right - right, page_top - top)
        bitmap = drawing.page.render(
            scale=_CODE_PIXELS / (right - left),
            rotation=-drawing.page.get_rotation() % 360,
            crop=[max(0, margin - _QUIET_ZONE) for margin in margins],
            grayscale=True,
        )
        codes += codes_in(bitmap.to_pil())
    return tuple(dict.fromkeys(codes))


def _may_be_a_code(box: Bounds) -> bool:
    width, height = box[2] - box[0], box[3] - box[1]
    return _MIN_SIDE < width < _MAX_SIDE and 0.75 < height / width < 1.33


def annotation_texts(pdf: pypdfium2.PdfDocument, index: int, pdf_page: pypdfium2.PdfPage) -> Iterator[str]:
    """Yield what the page's stamps and notes say."""
    has_stamp = False
    for place in range(min(raw.FPDFPage_GetAnnotCount(pdf_page), _MAX_ANNOTATIONS)):
        annotation = raw.FPDFPage_GetAnnot(pdf_page, place)
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        if kind in _MARKS and not raw.FPDFAnnot_GetFlags(annotation) & raw.FPDF_ANNOT_FLAG_HIDDEN:
            has_stamp |= kind != raw.FPDF_ANNOT_TEXT
            keys = (b"Contents", b"Name") if kind == raw.FPDF_ANNOT_STAMP else (b"Contents",)
            yield from filter(None, (_text_of(annotation, key) for key in keys))
        raw.FPDFPage_CloseAnnot(annotation)
    if has_stamp and (drawn := _drawn_by_annotations(pdf, index)):
        yield drawn


def _text_of(annotation: object, key: bytes) -> str:
    """Return nothing for a long note, which is no stamp."""
    buffer = ctypes.create_string_buffer(_MAX_NOTE_BYTES)
    raw.FPDFAnnot_GetStringValue(annotation, key, ctypes.cast(buffer, ctypes.POINTER(ctypes.c_ushort)), len(buffer))
    return buffer.raw.decode("utf-16-le", errors="ignore").rstrip("\0")


def _drawn_by_annotations(pdf: pypdfium2.PdfDocument, index: int) -> str:
    """Return the words that a copy of the page gains when its annotations are printed on it."""
    with closing(pypdfium2.PdfDocument.new()) as copy:
        copy.import_pages(pdf, [index])
        counts = []
        for _pass in range(2):
            with closing(copy[0]) as page, closing(page.get_textpage()) as textpage:
                counts.append(Counter(textpage.get_text_range().split()))
                raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
    return " ".join(counts[1] - counts[0])[:_MAX_NOTE_BYTES]

"""The words of a scan or a photo."""

import io
import math

from PIL import Image, ImageOps, ImageSequence

from ..limits import MAX_MEGAPIXELS, MAX_PAGES, PAGE_PIXELS
from ..ocr import Ocr
from ..values import Problem, Unreadable
from .wire import Contents

# The limit is checked below, once a JPEG is set to decode smaller.
Image.MAX_IMAGE_PIXELS = None
# No page is legible in fewer pixels. Beside a PDF or an e-invoice, larger ones are logos and banners too.
_LEAST_PIXELS = 200_000
_LEAST_PIXELS_BESIDE_DOCUMENT = 450_000


def read_picture(data: bytes, deadline: float, beside_document: bool, may_ocr: bool = True) -> Contents:
    """A logo gives no pages."""
    with Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "TIFF", "WEBP"]) as image:
        pixels = image.width * image.height
        if pixels < (_LEAST_PIXELS_BESIDE_DOCUMENT if beside_document else _LEAST_PIXELS):
            return Contents()
        # Other formats' further frames are previews or animation.
        count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
        if count > MAX_PAGES:
            raise Unreadable(Problem("too_many_pages", {"limit": str(MAX_PAGES)}))
        if not may_ocr:
            raise Unreadable(Problem("ocr_missing"))
        scale = math.sqrt(PAGE_PIXELS / pixels) * 0.7
        image.draft("L", (math.ceil(image.width * scale), math.ceil(image.height * scale)))
        ocr, frames = Ocr(deadline), ImageSequence.Iterator(image)
        return Contents([ocr.read(_in_grey(frames[index])) for index in range(count)])


def _in_grey(frame: Image.Image) -> Image.Image:
    if frame.width * frame.height > MAX_MEGAPIXELS * 10**6:
        raise Unreadable(Problem("image_too_large", {"limit": str(MAX_MEGAPIXELS)}))
    if frame.mode.startswith("I"):
        grey = frame.convert("I").point(lambda value: value * (1 / 256)).convert("L")
    elif "A" in frame.mode or "transparency" in frame.info:
        with_alpha = frame.convert("RGBA")
        grey = Image.new("L", frame.size, 255)
        grey.paste(with_alpha.convert("L"), mask=with_alpha.getchannel("A"))
    else:
        grey = frame.convert("L")
    # A fax's pixels are twice as tall as they are wide.
    across, down = map(float, frame.info.get("dpi", (1, 1)))
    if down and 1.5 < across / down < 2.5:
        grey = grey.resize((grey.width, round(grey.height * across / down)))
    grey.info = frame.info
    return ImageOps.exif_transpose(grey) or grey

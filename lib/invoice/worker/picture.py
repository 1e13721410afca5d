"""The jobs on a scan or a photo: count its pages, recognise or show one, or cut some out."""

import io
import math
from importlib.util import find_spec

from PIL import Image, ImageOps

from ..limits import MAX_MEGAPIXELS, MAX_PAGES, PAGE_PIXELS
from ..ocr import recognise
from ..page import Page
from ..values import Problem, Unreadable
from .preview import as_preview
from .qr import codes_in
from .wire import Contents, Job

# The limit is checked below, once a JPEG is set to decode smaller.
Image.MAX_IMAGE_PIXELS = None
# No page is legible in fewer pixels. Beside a PDF or an e-invoice, larger ones are logos and banners too.
_MIN_PIXELS = 200_000
_MIN_PIXELS_BESIDE_DOCUMENT = 450_000


def do(job: Job, data: bytes, deadline: float) -> Contents:
    with Image.open(io.BytesIO(data), formats=_formats_for(data)) as image:
        if job.action == "open":
            return _blank_pages(image, _MIN_PIXELS_BESIDE_DOCUMENT if job.kind == "side_picture" else _MIN_PIXELS)
        first, *rest = (_in_grey(image, index) for index in job.pages)
        if job.action == "show":
            return as_preview(first, job)
        if job.action == "ocr":
            return Contents([recognise(first, deadline)._replace(codes=codes_in(first))])
        first.save(file := io.BytesIO(), "PDF", save_all=True, append_images=rest, resolution=first.width / 8.27)
        return Contents(files=[("", file.getvalue())])


def _formats_for(data: bytes) -> list[str]:
    if data[4:8] != b"ftyp":
        return ["PNG", "JPEG", "TIFF", "WEBP", "GIF"]
    if not find_spec("pi_heif"):
        raise Unreadable(Problem("heic_missing"))
    import pi_heif

    pi_heif.register_heif_opener(decode_threads=1)
    return ["HEIF"]


def _blank_pages(image: Image.Image, min_pixels: int) -> Contents:
    """Return a page for OCR to fill for each frame. A logo gives none."""
    if image.width * image.height < min_pixels:
        return Contents()
    # Other formats' further frames are previews or animation.
    count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
    if count > MAX_PAGES:
        raise Unreadable(Problem("too_many_pages", {"limit": str(MAX_PAGES)}))
    return Contents([Page(image.width, image.height, [])] * count, needs=[(index, "scan") for index in range(count)])


def _in_grey(frame: Image.Image, index: int) -> Image.Image:
    if frame.format == "TIFF":
        frame.seek(index)
    scale = math.sqrt(PAGE_PIXELS / (frame.width * frame.height)) * 0.7
    frame.draft("L", (math.ceil(frame.width * scale), math.ceil(frame.height * scale)))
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
    grey = grey.reduce(max(1, round(math.sqrt(grey.width * grey.height / PAGE_PIXELS))))
    grey.info = frame.info
    return ImageOps.exif_transpose(grey) or grey

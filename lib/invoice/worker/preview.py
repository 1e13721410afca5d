"""The picture of a page for a screen, in which each word stands where the page's `Word` says."""

import io
import math

from PIL import Image, ImageOps

from ..page import Straightening
from .wire import Contents, Job

# An A4 page at 150 dpi.
PREVIEW_PIXELS = 1240 * 1754


def as_preview(picture: Image.Image, job: Job) -> Contents:
    turn, skew, pivot_x, pivot_y, margin = Straightening(*job.straightening)
    scale = min(1, math.sqrt(PREVIEW_PIXELS / (picture.width * picture.height)))
    picture.thumbnail((math.ceil(picture.width * scale), math.ceil(picture.height * scale)))
    picture = picture.convert("RGB").rotate(turn, Image.BICUBIC, expand=True, fillcolor="white")
    if skew:
        pivot = (pivot_x * picture.width, pivot_y * picture.height)
        picture = picture.rotate(skew, Image.BILINEAR, center=pivot, fillcolor="white")
    picture = ImageOps.expand(picture, round(margin * max(picture.size)), fill="white")
    picture.save(file := io.BytesIO(), "JPEG", quality=80)
    return Contents(files=[("", file.getvalue())])

"""Make a scan or a photo easy for OCR: even light, level lines, dark text on white, and no table rules."""

import statistics
from collections.abc import Callable
from functools import partial
from itertools import pairwise

from PIL import Image, ImageChops, ImageFilter, ImageOps

Combine = Callable[[Image.Image, Image.Image], Image.Image]

# Lengths are in pixels of an A4 page at 300 dpi.
MARGIN = 16
_RULE_LENGTH = 110
_BAR_THICKNESS = 5
_TEXT_HEIGHT = 56
_USUAL_SKEW_DEGREES = 6
_FAINTEST_INK = 20
_CLEAR_PEAK = 4
_MAX_SPECKS = 0.005


def resized(image: Image.Image, scale: float) -> Image.Image:
    size = (max(1, round(image.width * scale)), max(1, round(image.height * scale)))
    return image.resize(size, Image.BICUBIC if scale > 1 else Image.LANCZOS)


def without_specks(image: Image.Image) -> Image.Image:
    """A black-and-white scanner gives tinted paper as dots, each of which Tesseract would try to read."""
    corners = [(image.width * across // 5, image.height * down // 5) for across in range(1, 5) for down in range(1, 5)]
    tiles = [image.crop((left, top, left + 100, top + 100)) for left, top in corners]
    specks = [
        sum(ImageChops.subtract(tile.filter(ImageFilter.MedianFilter(5)), tile).histogram()[80:]) for tile in tiles
    ]
    # Small print looks like specks too, but leaves some of the paper clear.
    if sorted(specks)[2] <= _MAX_SPECKS * 100**2:
        return image
    return image.filter(ImageFilter.GaussianBlur(1)).point(lambda value: min(255, max(0, 2 * value - 100)))


def evenly_lit(image: Image.Image) -> Image.Image:
    """Lift shadows by as much as the paper near them lacks of white."""
    paper = image.reduce(24).filter(ImageFilter.MaxFilter(7)).filter(ImageFilter.BoxBlur(3))
    shadow = ImageOps.invert(paper).resize(image.size, Image.BILINEAR)
    return ImageOps.autocontrast(ImageChops.add(image, shadow), cutoff=(0.2, 0))


def levelling_angle(image: Image.Image) -> float:
    """The turn after which its lines run across. It may still be upside down."""
    ink = ImageOps.invert(image.reduce(4)).point(lambda value: value if value > 60 else 0)
    ink = ImageChops.subtract(ink, _rules(ink.point(lambda value: 255 * (value > 60)), _RULE_LENGTH // 4))
    steps = range(-_USUAL_SKEW_DEGREES, _USUAL_SKEW_DEGREES + 1)
    contrasts = {turn + float(step): _contrast(ink, turn + step) for turn in (0, 90) for step in steps}
    angle = max(contrasts, key=contrasts.__getitem__)
    if contrasts[angle] < _CLEAR_PEAK * statistics.median(contrasts.values()):
        angle = max(range(-45, 135), key=partial(_contrast, ink.reduce(2)))
    for step in (0.5, 0.25, 0.12):
        angle = max((angle, angle - step, angle + step), key=lambda angle: _contrast(ink, angle))
    if abs(angle - round(angle / 90) * 90) < 0.2:
        angle = round(angle / 90) * 90
    return angle


def text_only(image: Image.Image) -> Image.Image:
    """Tesseract reads a rule as characters, and skips text that is pale, on a shade, or light on a dark bar."""
    image = _with_bars_inverted(ImageOps.expand(image, MARGIN, fill=255))
    shade = ImageOps.invert(_grown(ImageOps.invert(_grown(image.reduce(4), 4)), 4))
    ink = ImageChops.subtract(shade.resize(image.size, Image.BILINEAR), image)
    rules = _grown(_rules(ink, _RULE_LENGTH), 2)
    # Letters that touch a pale rule are darker than it, and stay.
    ink = ImageChops.subtract(ink, rules.point(lambda value: min(255, 2 * value) * (value > _FAINTEST_INK)))
    is_pale = _grown(ink.reduce(2), 8).point(lambda value: 255 * (value < 110)).resize(image.size, Image.NEAREST)
    ink.paste(ink.point(lambda value: max(0, min(255, (value - _FAINTEST_INK) * 3))), mask=is_pale)
    return ImageOps.invert(ink)


def _with_bars_inverted(image: Image.Image) -> Image.Image:
    dark = image.point(lambda value: 255 * (value < 150))
    bars = _opened(_opened(dark, _RULE_LENGTH, 0), 0, _BAR_THICKNESS)
    if bars.getbbox():
        bars = ImageOps.invert(_opened(ImageOps.invert(bars), 0, _TEXT_HEIGHT))
        bars = _opened(bars, 0, _TEXT_HEIGHT // 2)
        # Two thick rules around dark text are no bar.
        filled = ImageOps.invert(_opened(_opened(ImageOps.invert(dark), 14, 0), 0, 14))
        bars = _opened(ImageChops.darker(bars, filled), _RULE_LENGTH, 0)
        image.paste(image.point(lambda value: min(255, (255 - value) * 5 // 2)), mask=bars)
        image.paste(255, mask=ImageChops.subtract(_grown(bars, 3), ImageOps.invert(_grown(ImageOps.invert(bars), 3))))
    return image


def _contrast(ink: Image.Image, angle: float) -> int:
    """Level lines of text make the ink per row jump."""
    turned = ink.rotate(angle, Image.BILINEAR, expand=True)
    rows = turned.convert("F").resize((1, turned.height), Image.BOX).tobytes()
    return round(sum((a - b) ** 2 for a, b in pairwise(memoryview(rows).cast("f"))) * turned.width**2)


def _rules(mask: Image.Image, length: int) -> Image.Image:
    return ImageChops.lighter(_opened(mask, length, 0), _opened(mask, 0, length))


def _opened(mask: Image.Image, across: int, down: int) -> Image.Image:
    """The parts of the mask that a line of this length fits in."""
    return _swept(_swept(mask, across, down, ImageChops.darker), -across, -down, ImageChops.lighter)


def _grown(mask: Image.Image, margin: int) -> Image.Image:
    swept = _swept(_swept(mask, 2 * margin, 0, ImageChops.lighter), 0, 2 * margin, ImageChops.lighter)
    return ImageChops.offset(swept, -margin, -margin)


def _swept(mask: Image.Image, across: int, down: int, combine: Combine) -> Image.Image:
    """Combine the mask with its every shift along one axis, doubling the reach at each step."""
    length, reach = abs(across + down), 0
    while reach < length:
        step = min(reach + 1, length - reach)
        mask = combine(mask, ImageChops.offset(mask, step * across // length, step * down // length))
        reach += step
    return mask

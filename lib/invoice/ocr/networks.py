"""Run RapidOCR's two networks: one finds the lines of text in a picture, and one spells a line.

They are run directly. RapidOCR's own pipeline pads each short line to several times its width, gives no place or
confidence for a character, and downloads a model that it misses.
"""

import math
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import cv2
import numpy as np
import onnxruntime
from numpy.typing import NDArray

Pixels: TypeAlias = NDArray[Any]

# The height at which a line is spelt, and the width of each step along it.
LINE_PIXELS, _STEP = 48, 8
_FINDING_PIXELS = 1_250_000
_IS_TEXT, _IS_LINE, _IS_SPACE = 0.3, 0.5, 0.15
# The network marks the core of a line. This is the margin around it, in its area over its perimeter.
_MARGIN = 1.6
_MAX_LINES = 1500
# Latin, Greek, punctuation and currency signs. The other 18,000 characters would only be misreadings.
_ALPHABET = [(0x20, 0x17F), (0x218, 0x21B), (0x391, 0x3C9), (0x2013, 0x2022), (0x20A0, 0x20BF)]


class Box(NamedTuple):
    """A line of text in pixels: its middle, its sides, and how far it is turned clockwise, in radians."""

    x: float
    y: float
    length: float
    height: float
    angle: float


class Character(NamedTuple):
    text: str
    # From the middle of its line, in the picture's pixels.
    offset: float
    confidence: float


def find_lines(picture: Pixels) -> list[Box]:
    """Return the lines of a grey picture. Each box's length is its longer side."""
    scale = min(2.0, math.sqrt(_FINDING_PIXELS / picture.size))
    rows, columns = (max(1, round(side * scale / 32)) * 32 for side in picture.shape)
    small = cv2.resize(picture, (columns, rows), interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)
    chances = _run("det", small)[0]
    cores = cv2.dilate((chances > _IS_TEXT).astype(np.uint8), np.ones((2, 2), np.uint8))
    stretch = np.array([picture.shape[1] / columns, picture.shape[0] / rows], np.float32)
    boxes = []
    for outline in cv2.findContours(cores, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0][:_MAX_LINES]:
        left, top, width, height = cv2.boundingRect(outline)
        inside = cv2.fillPoly(np.zeros((height, width), np.uint8), [outline - (left, top)], (1,))
        if min(width, height) > 3 and cv2.mean(chances[top : top + height, left : left + width], inside)[0] > _IS_LINE:
            (x, y), (length, thickness), degrees = cv2.minAreaRect(outline.astype(np.float32) * stretch)
            if thickness > length:
                length, thickness, degrees = thickness, length, degrees + 90
            margin = _MARGIN * length * thickness / (length + thickness)
            boxes.append(Box(x, y, length + margin, thickness + margin, math.radians((degrees + 90) % 180 - 90)))
    return boxes


def cut_out(picture: Pixels, box: Box, squeeze: float = 1.0) -> Pixels:
    """Return a line, level and at the height for spelling. A narrower one is spelt sooner."""
    cos, sin = math.cos(box.angle), math.sin(box.angle)
    length, height = max(1, round(box.length)), max(1, round(box.height))
    left, top = box.x - (length * cos - height * sin) / 2, box.y - (length * sin + height * cos) / 2
    matrix = np.array([[cos, -sin, left], [sin, cos, top]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    line = cv2.warpAffine(picture, matrix, (length, height), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    width = max(2, round(squeeze * length / height * LINE_PIXELS / _STEP)) * _STEP
    method = cv2.INTER_AREA if height > LINE_PIXELS else cv2.INTER_CUBIC
    return _in_full_contrast(cv2.resize(line, (width, LINE_PIXELS), interpolation=method))


def _in_full_contrast(line: Pixels) -> Pixels:
    """Darken faded print. Light letters on a dark bar stay as they are."""
    darkest, ink, middle, paper, lightest = np.percentile(line, (0, 2, 50, 75, 100))
    if middle <= (darkest + lightest) / 2:
        return line
    stretched: Pixels = np.clip((line - ink) * (255 / max(40, paper - ink)), 0, 255)
    return stretched


def spell(line: Pixels, length: float) -> list[Character]:
    """Return the characters of a line that was cut out, and had this length in the picture."""
    columns, letters = _alphabet()
    chances = _run("rec", line)[:, columns]
    best, step = chances.argmax(axis=1), length / len(chances)
    # The network slights narrow spaces, and two numbers that run together are both lost.
    best[(best == 0) & (chances[:, -1] > _IS_SPACE)] = len(columns) - 1
    starts = np.flatnonzero(np.diff(best, prepend=-1)).tolist()
    # A character lasts for one step or more, and the first column stands for none.
    return [
        Character(
            letters[best[start]], step * (start + end) / 2 - length / 2, float(chances[start:end, best[start]].max())
        )
        for start, end in zip(starts, [*starts[1:], len(best)], strict=True)
        if best[start]
    ]


def _run(name: str, grey: Pixels) -> Pixels:
    levels = grey.astype(np.float32) / 127.5 - 1
    result: Pixels = _network(name).run(None, {"x": np.stack([levels] * 3)[None]})[0][0]
    return result


@cache
def _alphabet() -> tuple[list[int], list[str]]:
    known = ["", *_network("rec").get_modelmeta().custom_metadata_map["character"].splitlines(), " "]
    columns = [0] + [at for at, text in enumerate(known) if text and any(a <= ord(text[0]) <= b for a, b in _ALPHABET)]
    return columns, [known[column] for column in columns]


@cache
def _network(name: str) -> Any:
    options = onnxruntime.SessionOptions()
    # More threads mostly wait for each other, and starve the server.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    # A plan of memory would be kept for each size of picture.
    options.enable_mem_pattern = False
    options.add_session_config_entry("session.set_denormal_as_zero", "1")
    cv2.setNumThreads(0)
    package = find_spec("rapidocr")
    file = Path(package and package.origin or "").with_name("models") / f"PP-OCRv6_{name}_small.onnx"
    return onnxruntime.InferenceSession(str(file), options, providers=["CPUExecutionProvider"])

"""Read the picture of a page with RapidOCR: find its lines, turn it upright, spell each line, and place its words."""

import math
import re
import statistics
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from PIL import Image

from ..page import Page, Straightening, Word
from .networks import Box, Character, Pixels, cut_out, find_lines, spell

# A line is long enough to tell its own direction from this many times its height.
_LONG = 4
# Past this skew, lines run into each other, so the picture is levelled and searched again.
_MAX_SKEW = math.radians(4)
_LEGIBLE, _CLEARLY_LEGIBLE, _SURE, _CERTAIN = 0.55, 0.95, 0.9, 0.99
# Spelling takes time by length, here in line heights. On a fuller page, lines of prose are squeezed to fit.
_MAX_LENGTH, _PROSE, _MIN_SQUEEZE = 540, 14, 0.62
_EDGE_LINES, _MARGIN_LINES = 4, 2
_USUAL_TYPE_POINTS = 9
_TYPE_SIZE = 0.72
# Text that is turned further than this from the rows was stamped on.
_SLANTED = math.radians(12)
# In a till's type, as in "Be1eg".
_DIGIT_IN_A_WORD = re.compile(r"(?<=^[A-Za-z][a-z])[01](?=[a-z]{2})|(?<=[a-z]{3})[01](?=[a-z]{2})")

# A digit among letters that looks like a letter, or the reverse, as in "Z2Z" and "2O26".
_ODD_ONE_OUT = re.compile(r"(?<=[A-Z])[012568](?=[A-Z])|(?<=\d)[OIlZSGB](?=\d)")


def read(grey: Image.Image, is_upright: bool = False) -> Page:
    """Return the page's words, scaled so that its usual type has a usual size."""
    picture, boxes, turn = (np.asarray(grey), find_lines(np.asarray(grey)), 0.0) if is_upright else _upright(grey)
    slope = _Slope(boxes)
    words, doubtful, stamps = [], set(), []
    for box, squeeze in _within_budget([box for box in map(slope.aligned, boxes) if box]):
        characters = spell(cut_out(picture, box, squeeze), box.length)
        if _confidence(characters) < _LEGIBLE:
            continue
        if abs(box.angle - slope.at(box)) > _SLANTED:
            stamps.append("".join(character.text for character in characters))
            # Its ends would land in other rows.
            continue
        size = _TYPE_SIZE * box.height
        for letters, start, end in _split(_without_stray_spaces(characters), box):
            text = _DIGIT_IN_A_WORD.sub(lambda match: "ol"[int(match[0])], "".join(letter.text for letter in letters))
            along = (start + end) / 2
            x, y = slope.level(box.x + along * math.cos(box.angle), box.y + along * math.sin(box.angle))
            words.append(Word(text, x - (end - start) / 2, y - size / 2, x + (end - start) / 2, y + size / 2))
            if any(map(str.isdigit, text)) and _is_doubtful(letters):
                doubtful.add(text)
    height, width = picture.shape
    words += _in_the_margin(picture, [box for box in boxes if not slope.aligned(box)])
    scale = _USUAL_TYPE_POINTS / statistics.median([word.bottom - word.top for word in words] or [width / 66])
    words = [Word(word.text, *(side * scale for side in word[1:])) for word in words]
    straightening = Straightening(turn, math.degrees(slope.terms[0]), slope.x / width, slope.y / height)
    return Page(width * scale, height * scale, words, True, frozenset(doubtful), (), tuple(stamps), straightening)


def _in_the_margin(picture: Pixels, boxes: list[Box]) -> Iterator[Word]:
    """Lines that run up the page often name the vendor. Their words are set in rows below it, as a text PDF's are."""
    longest = sorted((box for box in boxes if box.length > _PROSE * box.height), key=lambda box: -box.length)
    for row, box in enumerate(longest[:_MARGIN_LINES]):
        line = cut_out(picture, box)
        characters = max((spell(one, box.length) for one in (line, line[::-1, ::-1])), key=_sure_count)
        top = picture.shape[0] + (8 + 2 * row) * box.height
        for letters, start, end in _split(characters, box) if _confidence(characters) > _LEGIBLE else ():
            text = "".join(letter.text for letter in letters)
            yield Word(text, start + box.length / 2, top, end + box.length / 2, top + _TYPE_SIZE * box.height)


def _upright(grey: Image.Image) -> tuple[Pixels, list[Box], float]:
    """Return the turned picture, its lines, and the turn in degrees."""
    picture, turn = np.asarray(grey), 0.0
    boxes = find_lines(picture)
    if abs(angle := _main_direction(boxes)) > _MAX_SKEW:
        paper = int(np.median(picture[::16, ::16]))
        turn = math.degrees(angle)
        picture = np.asarray(grey.rotate(turn, Image.BILINEAR, expand=True, fillcolor=paper))
        boxes = find_lines(picture)
    if _is_upside_down(picture, boxes):
        height, width = picture.shape
        boxes = [box._replace(x=width - 1 - box.x, y=height - 1 - box.y) for box in boxes]
        picture = np.ascontiguousarray(picture[::-1, ::-1])
        turn += 180
    return picture, boxes, turn


def _main_direction(boxes: list[Box]) -> float:
    """Return the direction that most of the text has, whichever way up."""
    lines = [box for box in boxes if box.length > 2 * box.height]
    angles, lengths = np.array([box.angle for box in lines]), np.array([box.length for box in lines])
    if not lines:
        return 0.0
    support = (np.abs(np.sin(angles[:, None] - angles)) < 0.03) @ lengths
    return float(angles[support.argmax()])


def _is_upside_down(picture: Pixels, boxes: list[Box]) -> bool:
    samples = sorted((box for box in boxes if abs(box.angle) < 0.3), key=lambda box: abs(box.length / box.height - 6))
    lead = 0.0
    for box in samples[:8]:
        line = cut_out(picture, box)
        upright, turned = (_sure_count(spell(one, box.length)) for one in (line, line[::-1, ::-1]))
        lead += upright - turned
        if abs(lead) > 15:
            break
    return lead < 0


def _sure_count(characters: list[Character]) -> int:
    return sum(character.confidence > _CLEARLY_LEGIBLE for character in characters)


def _confidence(characters: list[Character]) -> float:
    return statistics.fmean([character.confidence for character in characters if character.text != " "] or [0])


class _Slope:
    """How the rows run. In a photo their slope changes across the page, so it is fitted as a + bx + cy."""

    def __init__(self, boxes: list[Box]) -> None:
        lines = [box for box in boxes if box.length > _LONG * box.height and abs(box.angle) < 3 * _MAX_SKEW]
        self.x, self.y, self.terms = 0.0, 0.0, [0.0, 0.0, 0.0]
        if not lines:
            return
        x, y, length, height, angle = np.array(lines).T
        self.x, self.y = float(x.mean()), float(y.mean())
        reach = max(np.ptp(x), np.ptp(y), length.max())
        places = np.stack([np.ones_like(x), (x - self.x) / reach, (y - self.y) / reach], axis=1)
        weights = trust = (length / height) ** 2
        for _round in range(5):
            # The penalty keeps a few lines from bending the page, and the new weights discount stray ones.
            penalty = np.diag([0, 0.01, 0.002]) * weights.sum()
            terms = np.linalg.solve((places.T * weights) @ places + penalty, (places.T * weights) @ angle)
            weights = trust / (1 + ((angle - places @ terms) / 0.005) ** 2)
        self.terms = [float(terms[0]), float(terms[1] / reach), float(terms[2] / reach)]

    def at(self, box: Box) -> float:
        a, b, c = self.terms
        return a + b * (box.x - self.x) + c * (box.y - self.y)

    def aligned(self, box: Box) -> Box | None:
        """Give a short line the direction of its row. None for a long one that runs up the margin."""
        angle = self.at(box)
        if abs(box.angle - angle) > math.pi / 4 and box.length < 2.5 * box.height:
            return Box(box.x, box.y, box.height, box.length, angle)
        if abs(box.angle - angle) > math.pi / 2 - _SLANTED:
            return None
        return box if box.length > 2 * box.height else box._replace(angle=angle)

    def level(self, x: float, y: float) -> tuple[float, float]:
        """Return where a point would be if the rows were level."""
        a, b, c = self.terms
        across, down = x - self.x, y - self.y
        return x + a * down, y - across * (a + b * across / 2 + c * down)


def _within_budget(boxes: list[Box]) -> list[tuple[Box, float]]:
    """Return the lines to spell, and how much to squeeze each.

    An overfull page loses its longest lines, which are terms. It keeps the lowest few, which name the vendor, and the
    highest and the tallest, which may be the title with the number.
    """
    prose = sorted((box for box in boxes if box.length > _PROSE * box.height), key=lambda box: box.y)
    short = [box for box in boxes if box.length <= _PROSE * box.height]
    tallest = sorted(prose, key=lambda box: -box.height)[:2]
    kept = list({*prose[:_EDGE_LINES], *prose[-_EDGE_LINES:], *tallest})
    room, length = _MAX_LENGTH - sum(box.length / box.height for box in short), sum(b.length / b.height for b in kept)
    for box in sorted(set(prose) - set(kept), key=lambda box: box.length / box.height):
        if (length + box.length / box.height) * _MIN_SQUEEZE > room:
            break
        kept.append(box)
        length += box.length / box.height
    squeeze = min(1, max(_MIN_SQUEEZE, room / max(1, length)))
    lines = [*((box, 1.0) for box in short), *((box, 1.0 if box in tallest else squeeze) for box in kept)]
    return sorted(lines, key=lambda line: (line[0].y, line[0].x))


def _is_doubtful(word: list[Character]) -> bool:
    """Whether a word may be misread. A label that is joined to it by a colon doesn't count, nor a dot for a comma."""
    start = max((place + 1 for place, letter in enumerate(word[:-1]) if letter.text == ":"), default=0)
    odd = {match.start() for match in _ODD_ONE_OUT.finditer("".join(letter.text for letter in word))}
    letters = ((place, letter) for place, letter in enumerate(word) if place >= start and letter.text not in ".,")
    return any(letter.confidence < (_CERTAIN if place in odd else _SURE) for place, letter in letters)


def _without_stray_spaces(characters: list[Character]) -> list[Character]:
    """Drop an unsure space beside a dash or a slash. Their thin strokes leave a gap inside a number."""
    return [
        character
        for place, character in enumerate(characters)
        if character.text != " "
        or character.confidence > _LEGIBLE
        or not any(other.text in "-/" for other in characters[max(0, place - 1) : place + 2])
    ]


def _split(characters: list[Character], box: Box) -> Iterator[tuple[list[Character], float, float]]:
    """Yield a line's words, with where each starts and ends. The network may leave out the space in a wide gap."""
    steps = [b.offset - a.offset for a, b in pairwise(characters) if " " not in (a.text, b.text)]
    pitch = statistics.median(steps) if len(steps) > 2 else 0.4 * box.height
    word: list[Character] = []
    for character in [*characters, Character(" ", 0, 1)]:
        if word and (character.text == " " or character.offset - word[-1].offset > max(2.2 * pitch, 0.9 * box.height)):
            yield word, word[0].offset - pitch / 2, word[-1].offset + pitch / 2
            word = []
        if character.text != " ":
            word.append(character)

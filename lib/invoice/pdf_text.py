"""The words of a PDF page, with their places."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from ctypes import c_double

import pypdfium2
from pypdfium2 import raw

from .page import Page, Straightening, Word

# PDFium marks a hyphen at the end of a line with U+0002, and puts no space after it.
_WORD = re.compile(r"[^\s\x00-\x1f\u200b\ufeff\ufffe]+\x02?")
_SPELLING = str.maketrans(
    {"\x02": "-", "\xad": "-", "\ufb00": "ff", "\ufb01": "fi", "\ufb02": "fl", "\ufb03": "ffi", "\ufb04": "ffl"}
)
_ASCENT = 0.8
_SLANTED = 4
# In type sizes: how far two glyphs of a word may stand apart, and how far they may overlap.
_HAIR, _KERNING = 0.02, 0.15


def page_words(textpage: pypdfium2.PdfTextPage) -> Page:
    """Turn the page so that most of its text is upright. Sideways and slanted text follows below it."""
    left, bottom, right, top = bounds = textpage.page.get_bbox()
    by_turn = _Glyphs(textpage, bounds).words_by_turn()
    sides = (right - left, top - bottom)
    turns = sorted(filter(by_turn.get, by_turn), key=lambda turn: -sum(len(word.text) for word in by_turn[turn])) or [0]
    width, height = sides[turns[0] % 2], sides[1 - turns[0] % 2]
    words = _tidy(by_turn[turns[0]])
    for turn in turns[1:]:
        shift = max([height, *(word.bottom for word in words)]) + 80 - min(word.top for word in by_turn[turn])
        words += [word._replace(top=word.top + shift, bottom=word.bottom + shift) for word in _tidy(by_turn[turn])]
    watermark = " ".join(dict.fromkeys(word.text for word in by_turn.get(_SLANTED, ())))
    straightening = Straightening((textpage.page.get_rotation() - 90 * (turns[0] % 4)) % 360)
    return Page(width, height, words, stamps=(watermark,) if watermark else (), straightening=straightening)


class _Glyphs:
    """Asks PDFium about a word's first and last character only, since each call costs more than the rest."""

    def __init__(self, textpage: pypdfium2.PdfTextPage, bounds: tuple[float, float, float, float]) -> None:
        self.handle = textpage.raw
        self.count = textpage.count_chars()
        self.bounds = bounds
        self.box, self.matrix, self.x, self.y = raw.FS_RECTF(), raw.FS_MATRIX(), c_double(), c_double()

    def words_by_turn(self) -> dict[int, list[Word]]:
        handle, code_at = self.handle, raw.FPDFText_GetUnicode
        codes = [code_at(handle, index) for index in range(self.count)]
        text = "".join([chr(code) if code < 0xD800 or 0xDFFF < code < 0x110000 else " " for code in codes])
        by_turn: dict[int, list[Word]] = defaultdict(list)
        for match in _WORD.finditer(text):
            raw.FPDFText_GetMatrix(handle, match.start(), self.matrix)
            quarters = math.atan2(self.matrix.b, self.matrix.a) / (math.pi / 2)
            if math.isfinite(quarters) and abs(quarters - round(quarters)) < 0.08:
                turn = round(quarters) % 4
                by_turn[turn] += self._words(match.group().translate(_SPELLING), *match.span(), turn, text)
            elif match.group().isalpha():
                by_turn[_SLANTED].append(self._stamped(match.group(), match.start(), by_turn[_SLANTED]))
        return by_turn

    def _words(self, spelt: str, start: int, end: int, turn: int, text: str) -> Iterator[Word]:
        left, top, right, bottom = self._char_box(start, turn)
        size = self._size(start)
        if not 0.3 * (bottom - top) <= size <= 2 * (bottom - top):
            size = bottom - top
        if end - start > 1:
            _left, last_top, right, _bottom = self._char_box(end - 1, turn)
            if abs(last_top - top) > 0.6 * size or not 0 < right - left < (end - start) * size * 1.1:
                # Characters that follow each other in the file but not on the page.
                cut = self._widest_step(start, end, turn)
                for first, last in ((start, cut), (cut, end)):
                    yield from self._words(text[first:last].translate(_SPELLING), first, last, turn, text)
                return
        raw.FPDFText_GetCharOrigin(self.handle, start, self.x, self.y)
        baseline = self._upright(self.x.value, self.y.value, turn)[1]
        if size > 0 and math.isfinite(left + right + baseline + size):
            yield Word(spelt, left, baseline - _ASCENT * size, right, baseline + (1 - _ASCENT) * size)

    def _stamped(self, spelt: str, start: int, line: list[Word]) -> Word:
        """A watermark may say that the page is a draft. Its words are laid in one line."""
        size = min(72.0, self._size(start))
        left = line[-1].right + size / 4 if line else 0
        return Word(spelt, left, 0, left + len(spelt) * size / 2, size)

    def _size(self, index: int) -> float:
        return raw.FPDFText_GetFontSize(self.handle, index) * math.hypot(self.matrix.c, self.matrix.d)

    def _widest_step(self, start: int, end: int, turn: int) -> int:
        if end - start > 64:
            return (start + end) // 2
        boxes = [self._char_box(index, turn) for index in range(start, end)]
        steps = [abs(b[0] - a[2]) + abs(b[1] - a[1]) for a, b in zip(boxes, boxes[1:], strict=False)]
        return start + 1 + steps.index(max(steps))

    def _char_box(self, index: int, turn: int) -> tuple[float, float, float, float]:
        box = self.box
        raw.FPDFText_GetLooseCharBox(self.handle, index, box)
        if not turn:
            left, top = self.bounds[0], self.bounds[3]
            return box.left - left, top - box.top, box.right - left, top - box.bottom
        (x1, y1), (x2, y2) = self._upright(box.left, box.top, turn), self._upright(box.right, box.bottom, turn)
        return min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)

    def _upright(self, x: float, y: float, turn: int) -> tuple[float, float]:
        left, bottom, right, top = self.bounds
        return ((x - left, top - y), (y - bottom, x - left), (right - x, y - bottom), (top - y, right - x))[turn]


def _tidy(words: list[Word]) -> list[Word]:
    return _join_spaced_letters(_join_touching(_drop_overprint(words)))


def _drop_overprint(words: list[Word]) -> list[Word]:
    """Some printers make bold by drawing a word again, a little aside."""
    places: dict[tuple[str, int], list[Word]] = defaultdict(list)
    kept = []
    for word in words:
        band, reach = int(word.top // 2), min(1.5, (word.right - word.left) / 2)
        near = (other for step in (-1, 0, 1) for other in places.get((word.text, band + step), ()))
        if not any(abs(other.left - word.left) < reach for other in near):
            places[word.text, band].append(word)
            kept.append(word)
    return kept


def _join_touching(words: list[Word]) -> list[Word]:
    """Where each glyph is placed on its own, PDFium may see a space between two that touch or are kerned."""
    joined = words[:1]
    for word in words[1:]:
        last, size = joined[-1], word.bottom - word.top
        if -_KERNING * size < word.left - last.right < _HAIR * size and abs(word.top - last.top) < _HAIR * size:
            joined[-1] = last._replace(text=last.text + word.text, right=word.right)
        else:
            joined.append(word)
    return joined


def _join_spaced_letters(words: list[Word]) -> list[Word]:
    joined: list[Word] = []
    run: list[Word] = []
    for word in words:
        size = word.bottom - word.top
        if run and not (
            len(word.text) == 1 and abs(word.top - run[-1].top) < 1 and 0 <= word.left - run[-1].right < size
        ):
            joined += _spell(run)
            run = []
        (run if len(word.text) == 1 else joined).append(word)
    return joined + _spell(run)


def _spell(letters: list[Word]) -> list[Word]:
    """Three or more evenly spaced characters are a word, and a wider space ends it."""
    if len(letters) < 3 or (len(letters) == 3 and not all(letter.text.isalpha() for letter in letters)):
        return letters
    gaps = [b.left - a.right for a, b in zip(letters, letters[1:], strict=False)]
    limit = sorted(gaps)[(len(gaps) - 1) // 2] + 0.15 * (letters[0].bottom - letters[0].top)
    words = letters[:1]
    for letter, gap in zip(letters[1:], gaps, strict=True):
        if gap <= limit:
            words[-1] = words[-1]._replace(text=words[-1].text + letter.text, right=letter.right)
        else:
            words.append(letter)
    return words

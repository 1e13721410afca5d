"""A vendor's invoice numbers: finding one on its page, and others of its series on later pages."""

import re
from collections.abc import Iterable, Iterator

from ..layout.text.sheet import Cell
from ..lesson import Lesson
from .places import Spot

_RUNS = re.compile(r"\d+|[^\W\d_]+|\S")
_START, _END = r"(?<![^\W_])(?<![^\W_][-/])(?<!\d[.,])", r"(?![-/]?[^\W_]|[.,]\d)"
_ANY_CODE = re.compile(rf"{_START}(?=[\w/-]*\d)[^\W_](?:[\w/.-]*[^\W_])?{_END}")
_DASH = "[-\u2010-\u2014\u2212]"
# What OCR takes for one another. The digit comes first.
_LOOKALIKES = ("0Oo", "1Il", "5S", "8B")
_ALIKE = {character: group for group in _LOOKALIKES for character in group}


def spots_of(number: str, cells: Iterable[Cell], from_ocr: bool) -> list[Spot]:
    """Where the page prints this number. Each spot's value is the number with the page's spaces."""
    compact = "".join(number.split())
    pattern = " ?".join(_character(each, from_ocr) for each in compact)
    found = _search(re.compile(f"{_START}{pattern}{_END}", re.IGNORECASE), cells)
    return [spot._replace(value=_spaced_like(spot.value, compact)) for spot in found]


def spots_like(lesson: Lesson, cells: list[Cell], from_ocr: bool) -> list[Spot]:
    """What may be the next number, spelt as the last was booked. Those of its series come first."""
    runs = _RUNS.findall(lesson.printed_number)
    any_digits = " ?".join(r"\d+" if run.isdigit() else "".join(_character(each) for each in run) for run in runs)
    found = list(_search(re.compile(f"{_START}{any_digits}{_END}", re.IGNORECASE), cells))
    found = [spot for spot in found if is_in_series(spot.value, [lesson.number])]
    if from_ocr:
        parts = ("".join(r"[\dOoIlSB]" if each.isdigit() else _character(each, True) for each in run) for run in runs)
        misread = _search(re.compile(f"{_START}{' ?'.join(parts)}{_END}"), cells)
        found += [spot._replace(value=_repaired(spot.value, "".join(runs))) for spot in misread]
    if " " not in lesson.printed_number:
        found += [Spot(cell, *code.span(), code[0]) for cell in cells for code in _ANY_CODE.finditer(cell.text)]
    distinct = {(spot.cell, spot.start): spot for spot in reversed(found)}
    return [spot._replace(value=_respelt(spot.value, lesson.number)) for spot in reversed(distinct.values())]


def is_in_series(number: str, earlier: Iterable[str]) -> bool:
    """`FV-100/26` follows `FV-99/25`. Where letters and digits are mixed at random, only the length tells."""
    own = "".join(number.upper().split())
    for other in ("".join(each.upper().split()) for each in earlier):
        if re.sub(r"\d+", "9", own) == re.sub(r"\d+", "9", other) and abs(len(own) - len(other)) <= 1:
            return True
        is_random = all(len(re.findall(r"\d[A-Z]|[A-Z](?=\d)", each)) > 1 for each in (own, other))
        if is_random and re.sub(r"\w", "x", own) == re.sub(r"\w", "x", other):
            return True
    return False


def _search(pattern: re.Pattern[str], cells: Iterable[Cell]) -> Iterator[Spot]:
    """A series may stand a cell apart from its number."""
    for cell in cells:
        found = list(pattern.finditer(cell.text))
        if not found and len(cell.words) < 6 and (after := cell.after) and after.left - cell.right < 4 * cell.size:
            found = [each for each in pattern.finditer(f"{cell.text} {after.text}") if each.start() < len(cell.text)]
        yield from (Spot(cell, each.start(), min(each.end(), len(cell.text)), each[0]) for each in found)


def _character(character: str, from_ocr: bool = False) -> str:
    if from_ocr and character in _ALIKE:
        return f"[{_ALIKE[character]}]"
    return _DASH if character == "-" else re.escape(character)


def _repaired(read: str, model: str) -> str:
    """With a digit wherever the model has one, and with the model's letters."""
    pairs = zip("".join(read.split()), model, strict=True)
    return _spaced_like(read, "".join(_ALIKE.get(own, own)[0] if its.isdigit() else its for own, its in pairs))


def _respelt(printed: str, booked: str) -> str:
    compact = re.sub(_DASH, "-", "".join(printed.split()))
    if len(compact) == len("".join(booked.split())):
        return _spaced_like(booked, compact)
    return printed if " " in booked else compact


def _spaced_like(model: str, compact: str) -> str:
    characters = iter(compact)
    return "".join(each if each.isspace() else next(characters) for each in model)

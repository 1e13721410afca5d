"""Which of a vendor's lessons are about the layout of this page, and what they teach together."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ...words import fold
from ..layout.head.document import Document
from ..lesson import Decision, FieldLesson, Lesson
from .places import is_same_place, likeness, wording

_WORD = re.compile(r"[^\W\d_]{4,}")
_MAX_WORDS, _MAX_HEADINGS, _HEADING_ROWS, _FOOT_ROWS = 120, 3, 15, 10
# The share of a lesson's words that a page of its layout prints. OCR loses some.
_MIN_SHARE, _MIN_SHARE_ON_SCAN = 0.5, 0.35
# Lessons that fit a page this much worse than the best one are about another layout.
_MAX_GAP = 0.2


def layout_words(document: Document) -> list[str]:
    """Those of the first page's head and of the last page's foot, which don't change with the items."""
    first, last = document.sheets[0], document.sheets[-1]
    foot = [cell for row in last.rows[-_FOOT_ROWS:] for cell in row.cells if not last.is_in_item(cell)]
    cells = [*filter(first.is_in_head, first.cells), *foot]
    return list(dict.fromkeys(word for cell in cells for word in _WORD.findall(fold(cell.without_dates))))[:_MAX_WORDS]


def headings_of(document: Document) -> list[str]:
    """The title that the reader knows, or else the largest words at the top, among which a title would be."""
    sheet = document.sheets[0]
    top = (cell for row in sheet.rows[:_HEADING_ROWS] for cell in row.cells if sheet.is_large(cell))
    cells = [document.title.cell] if document.title else sorted(top, key=lambda cell: -cell.size)
    texts = (_heading(cell.without_dates) for cell in cells)
    return [text for text in texts if len(wording(text)) > 2][:_MAX_HEADINGS]


def has_headings(document: Document, lesson: Lesson) -> bool:
    texts = [_heading(cell.without_dates) for sheet in document.sheets[:2] for cell in sheet.cells]
    return all(any(likeness(heading, text) for text in texts) for heading in lesson.headings)


def has_new_heading(document: Document, lesson: Lesson) -> bool:
    others = (
        heading for heading in headings_of(document) if not any(likeness(heading, one) for one in lesson.headings)
    )
    return any(not set(_WORD.findall(fold(heading))) <= set(lesson.words) for heading in others)


def is_corrective(document: Document) -> bool:
    return bool(document.title and document.title.corrects)


def lesson_for(document: Document, lessons: Sequence[Lesson]) -> Lesson | None:
    """All that is known of this page's layout. The lessons come newest first."""
    printed = set(_WORD.findall(fold(" ".join(row.text for row in document.rows))))
    least = _MIN_SHARE_ON_SCAN if document.from_ocr else _MIN_SHARE
    shares = [(lesson, _share(lesson, printed)) for lesson in lessons]
    fitting = [(lesson, share) for lesson, share in shares if share >= least]
    fitting = [each for each in fitting if each[0].is_corrective == is_corrective(document)] or fitting
    fitting = [each for each in fitting if has_headings(document, each[0])] or fitting
    best = max((share for _lesson, share in fitting), default=0)
    return combined([lesson for lesson, share in fitting if share >= best - _MAX_GAP]) if fitting else None


def by_layout(lessons: Sequence[Lesson]) -> list[list[int]]:
    """The lessons' indexes, in a list for each layout and title."""
    groups: list[list[int]] = []
    for index, lesson in enumerate(lessons):
        alike = (group for group in groups if _are_alike(lessons[group[0]], lesson))
        if group := next(alike, None):
            group.append(index)
        else:
            groups.append([index])
    return groups


def combined(lessons: Sequence[Lesson]) -> Lesson:
    """The newest lesson, with what it lacks from the older ones, and confirmed where they agree."""
    names = dict.fromkeys(name for lesson in lessons for name in lesson.fields)
    fields = {name: _agreed([each.fields[name] for each in lessons if name in each.fields]) for name in names}
    numbered, dated, summed = (
        next((each for each in lessons if name in each.fields), lessons[0])
        for name in ("number", "issue_date", "total")
    )
    return replace(
        summed,
        fields=fields,
        number=numbered.number,
        printed_number=numbered.printed_number,
        date_order=dated.date_order or next((each.date_order for each in lessons if each.date_order), None),
        title=_decided([each.title for each in lessons if each.title]),
        sign=_decided([each.sign for each in lessons if each.sign]),
    )


def _agreed(taught: list[FieldLesson]) -> FieldLesson:
    """Of several places with one value, an earlier bill may tell which is the field's."""
    newest, is_confirmed = taught[0], False
    places = newest.places
    for older in taught[1:]:
        if not (shared := [place for place in places if any(is_same_place(place, each) for each in older.places)]):
            break
        places, is_confirmed = shared, True
        newest = replace(newest, is_correction=newest.is_correction or older.is_correction)
    return replace(newest, places=places, is_confirmed=is_confirmed)


def _decided(decisions: list[Decision]) -> Decision | None:
    if not decisions:
        return None
    return replace(decisions[0], is_confirmed=decisions[0] in decisions[1:2])


def _are_alike(one: Lesson, other: Lesson) -> bool:
    has_title = list(map(wording, one.headings[:1])) == list(map(wording, other.headings[:1]))
    return has_title and _share(one, set(other.words)) >= _MIN_SHARE


def _share(lesson: Lesson, printed: set[str]) -> float:
    return len(printed.intersection(lesson.words)) / (len(lesson.words) or 1)


def _heading(text: str) -> str:
    """Up to its number or date."""
    return re.split(r"\S*[\d~]", text)[0].strip(" :.,-#")

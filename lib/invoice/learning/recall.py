"""Applies what is known of a layout to one of its pages.

It adds candidates and evidence, and the scorer decides as ever. Amounts must still add up. Where a lesson goes against
what the reader is sure of, the value is doubted until a second posted bill has confirmed it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from ..layout.head.document import Document, document_of
from ..layout.money.money import Lessons
from ..layout.proof.page_amounts import TOTALS, PageAmounts
from ..layout.proof.totals import Totals
from ..layout.reader import read_document
from ..layout.scoring import Choice, choose, evidence
from ..layout.tables.figures import AmountRow, Figure
from ..layout.text.words import Meaning
from ..lesson import Decision, FieldLesson, Lesson
from ..page import Page
from ..values import Candidate, Doubt, DoubtField, Hints, Kind, Reading
from . import series
from .layouts import has_headings, has_new_heading, is_corrective, lesson_for
from .places import Match, Spot, matches

DATES = ("issue_date", "due_date", "delivery_date")
# The roles that a sum may have, and the role and the label that it gets where the reader gave it none of them.
SUM_ROLES = {"total": TOTALS, "tax": ("tax",), "net": ("net", "subtotal")}
_TAUGHT_ROLES = {"total": ("total", "grand"), "tax": ("tax",), "net": ("net",)}
_HEAD_SHEETS = 3


def read_with_lessons(pages: Sequence[Page], hints: Hints) -> Reading:
    """What the pages say, with the help of those of `hints.lessons` that fit them."""
    document = document_of(pages, hints)
    if not (recall := _recall_for(document, hints)):
        return read_document(document, hints)
    recall.settle_kind()
    reading = read_document(document, recall.hints(), recall)
    recall.add_doubts(reading)
    return reading


def _recall_for(document: Document, hints: Hints) -> "Recall | None":
    """None where no lesson fits. Other large words over a known layout may be another title, in an unknown language."""
    lesson = lesson_for(document, hints.lessons) if hints.lessons and document.sheets else None
    if not lesson:
        return None
    is_retitled = not has_headings(document, lesson) and has_new_heading(document, lesson)
    return None if is_retitled and not (document.title or document.from_ocr) else Recall(document, lesson, hints)


def may_be_taught_as_bill(document: Document) -> bool:
    """No posted bill makes a page bookable that surely calls itself a proforma or a reminder."""
    choice = document.kind_choice
    return not (choice and choice.value in ("proforma", "reminder") and (choice.is_likely or document.title))


def title_evidence(document: Document) -> list[str]:
    return [document.kind, *(sorted(document.title.meaning.concepts) if document.title else ())]


def sign_evidence(candidates: list[Candidate[Kind]]) -> list[str]:
    refund = next(each for each in candidates if each.value == "credit_note")
    return sorted(refund.evidence.keys() - {"bias", "learned_sign"})


def date_spots(document: Document) -> list[Spot]:
    cells = (cell for sheet in document.sheets[:_HEAD_SHEETS] for cell in sheet.cells)
    return [Spot(cell, day.start, day.end, day) for cell in cells for day in cell.dates]


def figure_spots(entries: list[AmountRow]) -> list[Spot]:
    figures = (figure for entry in entries for figure in entry.figures)
    return [
        Spot(each.cell, each.start, each.end, each) for each in figures if each.looks_like_money or each.stands_alone
    ]


class Recall(Lessons):
    def __init__(self, document: Document, lesson: Lesson, hints: Hints) -> None:
        self.document, self.lesson, self._plain_hints = document, lesson, hints
        self._has_same_title = lesson.is_corrective == is_corrective(document)
        self._doubted: set[DoubtField] = set()
        # The fields whose places give different values.
        self._split: set[str] = set()
        self._sums: dict[str, list[Figure]] = {}

    def settle_kind(self) -> None:
        document, decision = self.document, self.lesson.title
        if self._plain_hints.booked_as:
            return
        is_same = has_headings(document, self.lesson)
        if not document.title and (not is_same or not document.from_ocr and has_new_heading(document, self.lesson)):
            self._doubted.add("kind")
        if not decision or not may_be_taught_as_bill(document) or decision.evidence != title_evidence(document):
            return
        if is_same or not document.title and decision.kind == "invoice":
            self._doubt_unless_confirmed(decision, always=document.kind in ("proforma", "reminder"))
            document.kind, document.kind_choice = decision.kind, None

    def hints(self) -> Hints:
        """With a candidate for whatever stands where the number and the dates stood."""
        fields, hints = self.lesson.fields if self._has_same_title else {}, self._plain_hints
        learned: dict[str, list[Candidate]] = {}
        if "number" in fields:
            learned["number"] = list(self._numbers(fields["number"]))
        spots = date_spots(self.document)
        learned |= {name: list(self._dates(fields[name], spots)) for name in DATES if name in fields}
        for name, found in learned.items():
            # The bill had one value in several places, and this page does not. The likeliest place goes first.
            for other in (each for each in found if each.value != found[0].value):
                other.evidence = {"learned_label": 1.0} if other.box != found[0].box else other.evidence
                self._split.add(name)
        if self.lesson.date_order in ("dmy", "mdy") and not hints.date_order:
            hints = replace(hints, date_order="dmy" if self.lesson.date_order == "dmy" else "mdy")
        return replace(hints, learned=learned)

    def name_sums(self, page: PageAmounts) -> None:
        """Give the figures under the learnt labels their roles, as if the vocabulary had those labels."""
        spots = figure_spots(page.entries)
        for name, roles in SUM_ROLES.items():
            places = self.lesson.fields[name].places if name in self.lesson.fields else []
            found = (_last_best(matches(place, spots, self.document.pages, floats=True)) for place in places)
            named = {figure for figures in self._sums.values() for figure in figures}
            self._sums[name] = [figure for figure in found if figure and figure not in named]
            # Each rate has a tax of its own. A second place of another sum may be an item or a payment.
            for figure in self._sums[name][: None if name == "tax" else 1]:
                if not figure.has_role(*roles):
                    concepts = _TAUGHT_ROLES[name]
                    page.name_figure(figure, concepts[0], Meaning(frozenset(concepts), 1))

    def support(self, totals: Totals) -> dict[str, float]:
        """The evidence for a reading whose total and tax stand where they stood. It is one that adds up."""
        lesson, taught = self.lesson, self.lesson.fields.get("total")
        at_total, at_tax = self._sums["total"], self._sums["tax"]
        share = sum(each in totals.figures or each.amount == totals.total for each in at_total) / (len(at_total) or 1)
        has_tax = any(each.amount == totals.tax or each in totals.tax_figures for each in at_tax)
        if not taught or not totals.tax and lesson.is_taxed and (not at_tax or any(each.value for each in at_tax)):
            return {}
        return evidence(
            learned_total=share, learned_tax=share and has_tax, learned_correction=taught.is_correction and share
        )

    def excuse(self, candidate: Candidate[Totals]) -> None:
        """Drop what spoke against the posted total too, such as a larger amount to pay."""
        for conflict in self.lesson.accepted_conflicts if candidate.evidence.get("learned_total") == 1 else ():
            candidate.evidence.pop(conflict, None)

    def weigh_sign(self, candidates: list[Candidate[Kind]]) -> None:
        decision = self.lesson.sign
        applies = self._has_same_title and not self._plain_hints.booked_as
        if decision and applies and decision.evidence == sign_evidence(candidates):
            self._doubt_unless_confirmed(decision)
            next(each for each in candidates if each.value == decision.kind).evidence["learned_sign"] = 1

    def add_doubts(self, reading: Reading) -> None:
        invoice, lesson = reading.invoice, self.lesson
        assert invoice
        doubts = [Doubt(name, _runner_up(reading, name)) for name in sorted(self._doubted)]
        if invoice.number and lesson.number and self._has_same_title:
            is_usual = series.is_in_series(invoice.number, (lesson.number, *self._plain_hints.earlier_numbers))
            doubts += [] if is_usual else [Doubt("number", _runner_up(reading, "number"))]
        for name in ("number", "issue_date"):
            doubts = [*self._doubts_on_place(reading, name), *doubts]
        if not self.document.title and not lesson.headings and "number" in lesson.fields:
            # With no heading, only the number's label shows that it is the same kind of document.
            has_label = any("learned_label" in each.evidence for each in reading.candidates.get("number", ()))
            doubts += [] if has_label or not lesson.title else [Doubt("kind")]
        doubts += self._doubts_on_sums(reading) if invoice.total is not None else []
        for doubt in doubts:
            is_read = doubt.field == "kind" or getattr(invoice, doubt.field) is not None
            if is_read and all(known.field != doubt.field for known in reading.doubts):
                reading.doubts.append(doubt)

    def _numbers(self, taught: FieldLesson) -> Iterator[Candidate[str]]:
        document = self.document
        cells = [cell for sheet in document.sheets[:_HEAD_SHEETS] for cell in sheet.cells]
        spots = series.spots_like(self.lesson, cells, document.from_ocr)
        usual = [spot for spot in spots if series.is_in_series(spot.value, [self.lesson.number])]
        for index, place in enumerate(taught.places):
            found = [each for each in matches(place, usual, document.pages) if each.label or document.from_ocr]
            if not found and taught.is_correction:
                found = [each for each in matches(place, spots, document.pages) if each.label and each.region]
            for match in found[:1]:
                spot = match.spot
                facts = _evidence(match, taught, index, learned_shape=spot in usual)
                if "learned_correction" in facts and spot.text.replace(" ", "") not in spot.value.replace(" ", ""):
                    # Its look-alike characters were put right.
                    self._doubted.add("number")
                yield Candidate(spot.value, spot.text, spot.box, facts)

    def _dates(self, taught: FieldLesson, spots: list[Spot]) -> Iterator[Candidate[date]]:
        document, order = self.document, self.lesson.date_order
        for index, place in enumerate(taught.places):
            found = matches(place, spots, document.pages)
            for match in [each for each in found if each.label or document.from_ocr and each.neighbour][:1]:
                spot, readings = match.spot, match.spot.value.readings
                days = [readings[order]] if order in readings else list(dict.fromkeys(readings.values()))
                for day in days if len(days) == 1 or taught.is_correction else ():
                    yield Candidate(day, spot.text, spot.box, _evidence(match, taught, index))

    def _doubt_unless_confirmed(self, decision: Decision, always: bool = False) -> None:
        if always or decision.overrules and not decision.is_confirmed:
            self._doubted.add("kind")

    def _doubts_on_place(self, reading: Reading, name: DoubtField) -> list[Doubt]:
        """Where the learnt places disagree, or go against a value that plain reading is sure of."""
        taught, candidates = self.lesson.fields.get(name), reading.candidates.get(name, [])
        if not taught:
            return []
        plain = [replace(each) for each in candidates if not any(key.startswith("learned") for key in each.evidence)]
        choice = choose(name, plain, self._plain_hints)
        if choice.is_sure and str(choice.value).replace(" ", "") == str(getattr(reading.invoice, name)).replace(
            " ", ""
        ):
            return []
        if choice.is_sure and not (taught.is_correction and taught.is_confirmed):
            return [Doubt(name, str(choice.value))]
        return [Doubt(name, _runner_up(reading, name))] if name in self._split else []

    def _doubts_on_sums(self, reading: Reading) -> list[Doubt]:
        taught, best = self.lesson.fields.get("total"), reading.candidates["total"][0]
        if not taught or not taught.is_correction:
            return []
        is_unconfirmed = self.lesson.overrules_total and not taught.is_confirmed
        if is_unconfirmed or best.evidence.get("learned_total") != 1:
            return [Doubt("total"), Doubt("tax")]
        return [Doubt("tax")] if "tax" in self.lesson.fields and "learned_tax" not in best.evidence else []


def _runner_up(reading: Reading, name: str) -> str:
    """The likeliest other value, or else another that a lesson points to."""
    candidates = reading.candidates.get(name, [])
    learned = (each for each in candidates if "learned_label" in each.evidence and each.value != candidates[0].value)
    runner_up = Choice(name, candidates, None, False).runner_up or next(learned, None)
    return str(runner_up.value) if runner_up else ""


def _last_best(found: list[Match]) -> Figure | None:
    """Of equally good figures the last, since a sum follows its parts."""
    best = [each for each in found if each.label and each.fit == found[0].fit]
    return max((each.spot.value for each in best), key=lambda figure: figure.row.index, default=None)


def _evidence(match: Match, taught: FieldLesson, index: int, learned_shape: bool = False) -> dict[str, float]:
    """A correction outweighs the reader's own evidence, so it takes the label and one more sign of the same place."""
    is_certain = match.label and (match.region or match.neighbour or learned_shape)
    return evidence(
        learned_label=bool(match.label),
        learned_neighbour=match.neighbour,
        learned_region=match.region,
        learned_shape=learned_shape,
        learned_first=not index,
        learned_correction=taught.is_correction and bool(is_certain),
    )

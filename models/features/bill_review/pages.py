"""A bill's pages as a screen shows them. Places are parts of a page's width and height, so they fit any zoom."""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

from odoo import models

from ....lib.invoice.bundle import kind_of
from ....lib.invoice.containers import File
from ....lib.invoice.document import Document
from ....lib.invoice.extraction import Effort, preview
from ....lib.invoice.pointing import AMOUNTS, Phrase, phrases_of, places_of
from ....lib.invoice.values import Box, Candidate
from ..vendor_bills import documents
from ..vendor_bills.documents import Attached

# Values are looked for on this many pages from the start, and as many from the end.
_MAX_SEARCHED = 5
_NOT_OUTLINED = ("kind", "currency", "rate")


class Pages:
    def __init__(self, bill: models.Model) -> None:
        self.env, self.files = bill.env, documents.files_of(bill)
        opened = documents.opened(self.env, self.files).documents
        self.sources = [(document, index) for document in opened for index in range(len(document.pages))]
        self.pages = [document.pages[index] for document, index in self.sources]

    def shapes(self) -> list[float]:
        """Each page's width over its height."""
        return [page.width / page.height for page in self.pages]

    def cuts(self) -> dict[str, list[int]]:
        """The pages before which a file can be cut, and those on which the reader saw another invoice start."""
        possible = [number for number, (document, index) in enumerate(self.sources) if index and _is_attached(document)]
        proposed = [
            number
            for number in possible
            for document, index in [self.sources[number]]
            if any(part.page_range and part.page_range.start == index for part in document.by_invoice)
        ]
        return {"possible": possible, "proposed": proposed}

    def parts(self, first_pages: Collection[int]) -> Iterator[tuple[Attached, list[range]]]:
        """Yield each file that these pages cut, with its parts' pages."""
        starts = defaultdict(list)
        for number in sorted(set(first_pages) & set(self.cuts()["possible"])):
            document, index = self.sources[number]
            starts[document.source, len(document.pages)].append(index)
        for (checksum, count), indexes in starts.items():
            yield self._attached(checksum), [range(*pair) for pair in pairwise([0, *indexes, count])]

    def shown(self, number: int) -> dict[str, Any]:
        """The page's picture, and its words as phrases."""
        if not 0 <= number < len(self.pages):
            return {"image": "", "phrases": []}
        (document, index), page = self.sources[number], self.pages[number]
        file = self._file_of(document)
        image = preview(kind_of(file) or "pdf", file.data, index, page)
        phrases = [
            [[word.text, *self._relative(Box(number, *word[1:]))[1:]] for word in phrase.words]
            for phrase in phrases_of(page, number)
        ]
        return {"image": b64encode(image).decode(), "phrases": phrases, "shape": page.width / page.height}

    def place_of(self, field: str, value: str, candidates: Sequence[Candidate] = ()) -> list[float] | None:
        """Where the reader took the value from. Otherwise where it is printed: a sum last, and anything else first."""
        places = list(places_of(field, value, self._phrases)) if value and field not in _NOT_OUTLINED else []
        read = (place for one in candidates for place in places if one.box and _overlap(place, one.box))
        found = next(read, None) or next(iter(places[::-1] if field in AMOUNTS else places), None)
        return self._relative(found) if found else None

    @cached_property
    def _phrases(self) -> list[Phrase]:
        count = len(self.pages)
        searched = (number for number in range(count) if min(number, count - 1 - number) < _MAX_SEARCHED)
        return [phrase for number in searched for phrase in phrases_of(self.pages[number], number)]

    def _relative(self, box: Box) -> list[float]:
        page = self.pages[box.page]
        sizes = (page.width, page.height) * 2
        return [box.page, *(round(side / size, 4) for side, size in zip(box[1:], sizes, strict=True))]

    def _attached(self, checksum: str) -> Attached:
        return next(file for file in self.files if file.checksum == checksum)

    def _file_of(self, document: Document) -> File:
        attached = self._attached(document.source)
        if _is_attached(document):
            return File(attached.name, documents.bytes_of(self.env, attached.id))
        effort, beside = Effort(documents.page_store(self.env)), documents.has_document(self.files)
        contents = documents.contents_of(self.env, attached, effort, beside)
        return next(file for file, inner in contents if inner.checksum == document.checksum)


def _is_attached(document: Document) -> bool:
    """Whether it is a file of its own, and not inside another."""
    return document.checksum == document.source


def _overlap(one: Box, other: Box) -> bool:
    is_level = other.top <= (one.top + one.bottom) / 2 <= other.bottom
    return one.page == other.page and is_level and one.left < other.right and other.left < one.right

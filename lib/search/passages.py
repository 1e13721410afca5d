"""Cuts the text of a page into passages, each short enough to quote and long enough to stand alone."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from typing import NamedTuple

MAX_CHARACTERS = 1_000
MAX_HEADING_CHARACTERS = 100
_MAX_HEADER_CHARACTERS = 400
_HEADING = re.compile(r"#{1,6} +(\S[^\t]*)")
_SENTENCE_END = re.compile(r"(?<=[.!?]) +")


class Passage(NamedTuple):
    page: int
    # The heading or the sheet that it stands under.
    section: str
    text: str


def passages_of(pages: Iterable[tuple[int, str]], are_sheets: bool = False) -> Iterator[Passage]:
    r"""Cut numbered pages. A Markdown heading starts a passage, and a sheet's header row is repeated in each.

    >>> list(passages_of([(1, "# Travel\nTake the train."), (2, "Keep the ticket.")]))[1]
    Passage(page=2, section='Travel', text='Keep the ticket.')
    """
    section = ""
    for number, text in pages:
        for heading, lines in _sections(text):
            section = heading or section
            header = next((line for line in lines if "\t" in line), "") if are_sheets else ""
            for place, piece in enumerate(_packed(lines)):
                is_repeated = place and 0 < len(header) <= _MAX_HEADER_CHARACTERS
                yield Passage(number, section, f"{header}\n{piece}" if is_repeated else piece)


def _sections(text: str) -> list[tuple[str, list[str]]]:
    """Headings that follow each other stay with the text under the last."""
    sections: list[tuple[str, list[str]]] = [("", [])]
    follows_heading = False
    for line in filter(str.strip, text.splitlines()):
        if heading := _HEADING.fullmatch(line.rstrip()):
            sections.append((heading[1].strip()[:MAX_HEADING_CHARACTERS], sections.pop()[1] if follows_heading else []))
        sections[-1][1].append(line.rstrip())
        follows_heading = bool(heading)
    return sections


def _packed(lines: list[str]) -> Iterator[str]:
    """Once a passage is half full, it ends where a sentence does."""
    kept: list[str] = []
    size = 0
    for piece in (piece for line in lines for piece in _pieces(line)):
        if kept and (size + len(piece) > MAX_CHARACTERS or (size > MAX_CHARACTERS // 2 and kept[-1].endswith("."))):
            yield "\n".join(kept)
            kept, size = [], 0
        kept.append(piece)
        size += len(piece) + 1
    if kept:
        yield "\n".join(kept)


def _pieces(line: str) -> Iterator[str]:
    if len(line) <= MAX_CHARACTERS:
        yield line
        return
    for sentence in _SENTENCE_END.split(line):
        yield from textwrap.wrap(sentence, MAX_CHARACTERS, expand_tabs=False, break_on_hyphens=False)

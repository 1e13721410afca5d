"""Finds the lines of a postal address, and splits them into street, zip, city and country."""

import math
import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Literal

from babel import Locale

from ....words import fold
from ...names import has_legal_form
from ...values import Party
from ..text.sheet import Cell
from ..text.words import meaning_of
from .zones import Sheet, heads_items

Side = Literal["supplier", "buyer", "ship_to"]
SIDES: tuple[Side, ...] = ("ship_to", "buyer", "supplier")
PART_END = re.compile(r", | ?[|•·] ?| [-–—] ")
_MAX_LINES = 7
_ZIP = r"\d{4} ?[A-Z]{2}(?= |$)|\d{4}-\d{3}|\d\d-\d{3}|\d{3} \d\d|\d{4,6}"
_ZIP_ALONE = re.compile(rf"(?:[A-Z]{{1,2}}[ -])?(?:{_ZIP}),?")
_CITY = r"'?[^\W\d_][^\d,:]+"
_BEFORE_ZIP = r"(?:^|(?<=[,|•·–\d-] )|(?<=[|•·]))(?:[A-Z]{1,2}[ -]|C\.?P\.?:? )?"
_TOWNS = [
    re.compile(rf"{_BEFORE_ZIP}(?P<zip>{_ZIP})[, -]{{1,3}}(?P<city>{_CITY}(?:\d\d?\b)?)"),
    re.compile(rf"(?P<city>{_CITY}),? (?:[A-Z]{{2,3}},? )(?P<zip>\d{{4,5}}(?:-\d{{4}})?)(?:$|,)"),
    re.compile(rf"(?P<city>{_CITY}), {_CITY},? (?P<zip>\d{{5}})(?:$|,| \()"),
    re.compile(rf"(?:(?P<city>{_CITY}),? )?(?P<zip>[A-Z]{{1,2}}\d[A-Z\d]? \d[A-Z]{{2}}|[A-Z]\d[A-Z] \d[A-Z]\d)$"),
    re.compile(rf"(?P<city>{_CITY}(?: \d\d?)?), (?P<zip>\d{{3}} ?\d\d)$"),
]
_STREET_WORD = re.compile(r"(?i)\b(?:street|road|avenue|drive|lane|way|blvd|boulevard|suite|rue|chemin|route)\b")
_COUNTRY_LANGUAGES = ("en", "de", "fr", "es", "it", "nl", "pl", "cs", "sk", "hu", "pt", "ro")
_OTHER_COUNTRY_NAMES = {"ceska republika": "CZ", "czech republic": "CZ", "usa": "US", "uk": "GB"}


def lines_under(name: Cell) -> list[Cell]:
    """The cells that go on under a name, up to a gap, a heading or the items."""
    lines: list[Cell] = []
    last = name
    size = max(name.size, 8)
    for row in islice(name.row.downwards(), 3 * _MAX_LINES):
        if row.bottom - last.row.bottom > 3.6 * size or len(lines) == _MAX_LINES or heads_items(row):
            break
        near = [cell for cell in row.cells if cell.overlap(name.left - size, name.right) > 0]
        if cell := min(near, key=lambda cell: abs(cell.left - name.left), default=None):
            if heading_of(cell) or lines and has_legal_form(cell.text):
                break
            lines.append(cell)
            last = cell
    return lines


def rest_of_line(cell: Cell) -> str:
    """What follows closely in the cell's row, as in a sender's line over the address window."""
    texts, last = [], cell
    for other in cell.row.cells[cell.index + 1 : cell.index + 5]:
        if other.left - last.right > 3 * cell.size:
            break
        texts.append(other.text)
        last = other
    return "".join(f", {text}" for text in texts)


def address_in(lines: list[Cell], after_name: str = "") -> Party:
    """The address in the rest of a name's line or in the lines under it. Without a town, all of it is left empty."""
    texts = [after_name.strip(" ,-–|•·"), *map(_line_text, lines[:5])]
    for index, text in enumerate(texts):
        towns = (pattern.search(text) for pattern in _TOWNS if len(text) < 160)
        if not (town := next((found for found in towns if found and _is_city(found["city"] or "")), None)):
            continue
        city, *rest = PART_END.split(town["city"] or texts[index - 1])
        following = [*rest, *PART_END.split(text[town.end() :]), *texts[index + 1 : index + 3]]
        earlier = [_last_part(text[: town.start()]), *map(_last_part, reversed(texts[:index]))]
        streets = [each for each in (*earlier, *following[:3]) if _is_street(each)]
        country = next(filter(None, map(country_named, following)), None)
        return Party(None, [], streets[0] if streets else None, town["zip"], city.strip(" .-–;") or None, country)
    return _without_town_line(texts)


def _without_town_line(texts: list[str]) -> Party:
    """Hungarian mail is addressed in three lines: city, street, zip. Irish mail may have no zip at all."""
    parts = [part for text in texts for part in PART_END.split(text) if part]
    for first, second, third in zip(parts, parts[1:], parts[2:], strict=False):
        if re.fullmatch(r"\d{4}", third) and re.fullmatch(_CITY, first) and _is_street(second):
            return Party(None, [], second, third, first)
        if country := country_named(third):
            street = next(filter(_is_street, parts[: parts.index(second)]), None)
            return Party(None, [], street, None, second, country)
    return Party()


def _line_text(cell: Cell) -> str:
    """A zip code and its town may stand apart, and a line may have a label like `Address:`."""
    before, after = cell.before, cell.after
    if after and _ZIP_ALONE.fullmatch(cell.text) and after.left - cell.right < 6 * cell.size:
        return f"{cell.text} {after.text}"
    if before and _ZIP_ALONE.fullmatch(before.text) and cell.left - before.right < 4 * cell.size:
        return f"{before.text} {cell.text}"
    label, colon, value = cell.text.partition(": ")
    return value if colon and not meaning_of(label).has("tax_id", "number", "date") else cell.text


def _is_city(text: str) -> bool:
    """In `2300 Harrison Street`, the number is a house's."""
    return not _STREET_WORD.search(text) and not meaning_of(text).only("tax_id", "unrelated", "total", "days", "number")


def _last_part(text: str) -> str:
    """The street at the end of a line, with its number where a comma parts the two."""
    parts = [part for part in PART_END.split(text.strip(" ,-–|•·")) if part]
    while len(parts) > 1 and (not any(map(str.isdigit, parts[0])) and _is_street(parts[1]) or has_legal_form(parts[0])):
        parts.pop(0)
    return ", ".join(parts)


def _is_street(text: str) -> bool:
    digits = sum(map(str.isdigit, text))
    return 0 < digits < 8 and sum(map(str.isalpha, text)) > 3 and ":" not in text and "@" not in text


def country_named(text: str) -> str | None:
    return _countries().get(fold(text).strip(" .,"))


@cache
def _countries() -> dict[str, str]:
    names = (item for language in _COUNTRY_LANGUAGES for item in Locale(language).territories.items())
    return {fold(name): code for code, name in names if code.isalpha()} | _OTHER_COUNTRY_NAMES


def side_of(text: str) -> Side | None:
    meaning = meaning_of(text)
    sides = [side for side in SIDES if meaning.has(side)]
    return sides[0] if sides and not {"buyer", "supplier"} <= set(sides) else None


def heading_of(cell: Cell) -> Side | None:
    """The party that a cell like `Bill to` or `Supplier: Acme` heads."""
    if not cell.meaning.has(*SIDES) or cell.dates:
        return None
    label = cell.text.partition(":")[0]
    meaning = meaning_of(label)
    is_heading = meaning.concepts <= {*SIDES, "name"} and meaning.unknown <= 1 and not any(map(str.isdigit, label))
    is_code = (
        ":" in cell.text and cell.has_digit and cell.meaning.unknown == meaning.unknown and not meaning.has("ship_to")
    )
    return side_of(label) if is_heading and not is_code and not has_legal_form(label) else None


def headed_blocks(sheet: Sheet) -> list[tuple[Side, list[Cell]]]:
    """Each heading of a party, followed by the cells that belong to it."""
    return [(side, [cell, *_block(cell)]) for cell in sheet.cells if (side := heading_of(cell))]


def _block(heading: Cell) -> Iterator[Cell]:
    """The cells beside and under a heading, up to the next column, the next heading or a gap."""
    size = max(heading.size, 8)
    beside = [cell for row in (heading.row, *heading.row.touching) for cell in row.cells if cell.left > heading.right]
    columns = (cell for cell in beside if cell.meaning.known and not cell.meaning.has("tax_id") and not _is_id(cell))
    right = min((cell.left - size for cell in columns), default=math.inf)
    right = min(right, heading.left + 32 * size)
    yield from (cell for cell in beside if cell.left < min(right, heading.right + 14 * size))
    last = heading.row
    for row in islice(heading.row.downwards(), 3 * _MAX_LINES):
        if row.bottom - last.bottom > (6 if last is heading.row else 4.5) * size or heads_items(row):
            return
        cells = [cell for cell in row.cells if heading.left - 4 * size < cell.left < right]
        if cells and cells[0].left < heading.right + 12 * size:
            if heading_of(cells[0]) or cells[0].meaning.only("invoice", "credit", "number"):
                return
            last = row
            yield from (cell for cell in cells if cell is cells[0] or cell.left < cells[0].right + 10 * size)


def _is_id(cell: Cell) -> bool:
    """A Czech or Slovak company number, which stands on the heading's own line."""
    return fold(cell.text).startswith("ic")

"""XML read safely, and searched by local names so that every version of a format looks alike."""

import re
from collections import defaultdict
from contextlib import suppress
from datetime import date
from decimal import Context, Decimal
from functools import cached_property

from lxml import etree

from ..limits import MAX_XML_REPEATS
from ..periods import period_of
from ..values import Period, Problem, Unreadable

# The schemas allow no exponent, but Java and JavaScript write zero and small amounts with one.
_DECIMAL = re.compile(r"[+-]?(?:0*[0-9]{1,15}(?:\.[0-9]*)?|\.[0-9]+)(?:[eE](?:-[0-9]{1,2}|\+?[0-9]))?")
# Further digits are the noise of a binary fraction, as in 86.80000000000001.
_SIGNIFICANT = Context(prec=15)
_DATE = re.compile(r"([0-9]{4})([-/.]?)([0-9]{2})\2([0-9]{2})")
# UNTDID 2379: a month, and a week.
_PERIOD_FORMATS = ("610", "616")
# Programs write an empty date as the first or last that they know, such as 0001-01-01 or 1970-01-01.
_REAL_YEARS = range(1971, 2999)
# Longer values are embedded files.
_LONGEST_TEXT = 5000


class Node:
    """A path is "Child/Grandchild", and a step may offer names to choose from: "Old|New". "" is the node itself.

    A malformed amount or date raises `Unreadable`.
    """

    def __init__(self, element: etree._Element) -> None:
        self.element = element
        self.name = _local_name(element.tag)

    @cached_property
    def _children(self) -> dict[str, list["Node"]]:
        children = defaultdict(list)
        for child in map(Node, self.element.iterchildren(etree.Element)):
            children[child.name].append(child)
        return children

    @property
    def value(self) -> str:
        return " ".join((self.element.text or "").split())

    @property
    def currency(self) -> str | None:
        """Of an amount."""
        return self.element.get("currencyID", "").strip().upper() or None

    @property
    def unit(self) -> str | None:
        """Of a quantity. C62, "one", is what senders write when they have none."""
        code = self.element.get("unitCode", "").strip()[:20]
        return code if code not in ("", "C62") else None

    def all(self, path: str) -> list["Node"]:
        nodes = [self]
        for step in filter(None, path.split("/")):
            nodes = [child for node in nodes for name in step.split("|") for child in node._children.get(name, ())]
            if len(nodes) > MAX_XML_REPEATS:
                raise Unreadable(Problem("too_much_text"))
        return nodes

    def first(self, path: str) -> "Node":
        """An empty node where there is none."""
        return next(iter(self.all(path)), None) or Node(etree.Element("missing"))

    def texts(self, *paths: str) -> list[str]:
        return list(dict.fromkeys(text for path in paths for node in self.all(path) if (text := node.value)))

    def text(self, *paths: str) -> str | None:
        node = self._filled(paths)
        return node.value if node else None

    def code(self, path: str) -> str | None:
        return (self.text(path) or "").upper() or None

    def flag(self, path: str) -> bool:
        return (self.text(path) or "").lower() in ("true", "1")

    def amount(self, *paths: str) -> Decimal | None:
        node = self._filled(paths)
        if node is None:
            return None
        if not _DECIMAL.fullmatch(node.value[:100]):
            raise node._malformed()
        number = _SIGNIFICANT.create_decimal(node.value[:100])
        return number if len(number.as_tuple().digits) < _SIGNIFICANT.prec else Decimal(f"{number.normalize():f}")

    def in_currency(self, currency: str | None, path: str) -> "Node":
        """Of an amount that may be given once for each currency. Where none names this one, the first."""
        return next((node for node in self.all(path) if node.currency == currency), None) or self.first(path)

    def day(self, *paths: str) -> date | None:
        node = self._filled(paths)
        if node is None or node.element.get("format") in _PERIOD_FORMATS:
            return None
        if match := _DATE.match(node.value):
            year, month, day = map(int, match.group(1, 3, 4))
            with suppress(ValueError):
                return date(year, month, day) if year in _REAL_YEARS else None
        raise node._malformed()

    def period(self, start: str, end: str) -> Period | None:
        """A malformed one is no reason to refuse the invoice."""
        with suppress(Unreadable):
            return period_of(self.day(start), self.day(end))
        return None

    def as_text(self) -> str:
        elements = self.element.iter(etree.Element)
        values = ((element.tag, (element.text or "").strip()) for element in elements)
        return "\n".join(f"{_local_name(tag)}: {text}" for tag, text in values if 0 < len(text) <= _LONGEST_TEXT)

    def _filled(self, paths: tuple[str, ...]) -> "Node | None":
        return next((node for path in paths for node in self.all(path) if node.value), None)

    def _malformed(self) -> Unreadable:
        details = {"element": self.name, "value": self.value[:40], "line": str(self.element.sourceline)}
        return Unreadable(Problem("bad_xml_value", details))


class _Opening:
    """A parser target that stops at the DTD or at the root, whichever comes first."""

    name: str | None = None
    has_dtd = False

    def doctype(self, name: str | None, _public_id: str, _url: str) -> None:
        self.name, self.has_dtd = name or "", True
        raise ValueError

    def start(self, tag: str, _attributes: dict[str, str]) -> None:
        self.name = tag
        raise ValueError

    def close(self) -> None:
        pass


def peek(data: bytes) -> tuple[str | None, bool]:
    """The root's tag (None if this is no XML) and whether there is a DTD, which is left unread."""
    opening = _Opening()
    with suppress(ValueError, etree.LxmlError):
        etree.fromstring(data, etree.XMLParser(target=opening, resolve_entities=False))
    return opening.name, opening.has_dtd


def parse(data: bytes) -> Node:
    """For data in which `peek` saw no DTD. An embedded PDF is a text node past libxml2's usual limit."""
    parser = etree.XMLParser(resolve_entities=False, huge_tree=True, remove_comments=True, remove_pis=True)
    return Node(etree.fromstring(data, parser))


def _local_name(tag: str) -> str:
    return tag.rpartition("}")[2]

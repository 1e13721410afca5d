"""Find the e-invoices in an XML file, and read each by its format."""

import binascii
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from lxml import etree

from ..limits import MAX_BYTES, MAX_EINVOICES, MAX_FILES, MAX_MEGABYTES, MAX_XML_NODES
from ..values import Problem, Reading, Unreadable
from . import cii, hungarian, isdoc, nav, ubl
from .node import Node, parse, peek

# By the root's namespace too: other formats have a root called Invoice, and some even UBL's names for its parts.
_READERS = {
    re.compile(r"(?:\{urn:oasis:names:[^}]*\})?(?:SelfBilled)?(?:Invoice|CreditNote)"): ubl.read,
    re.compile(r"(?:\{[^}]*\})?CrossIndustry(?:Invoice|Document)"): cii.read,
    re.compile(r"(?:\{http://schemas\.nav\.gov\.hu/[^}]*\})?InvoiceData"): nav.read,
    re.compile(r"\{http://schemas\.nav\.gov\.hu/OSA/1\.0/data\}Invoice"): nav.read,
    re.compile(r"\{http://isdoc\.cz/namespace/[^}]*\}Invoice"): isdoc.read,
    re.compile(r"\{http://www\.apeh\.hu/2005/szamla\}szamla"): hungarian.read_apeh,
    re.compile(r"\{http://www\.szamlazz\.hu/szamla(?:be)?\}szamla(?:be)?"): hungarian.read_szamlazz,
}
_ENCLOSURES = ("{*}EmbeddedDocumentBinaryObject", "{*}AttachmentBinaryObject")
_WEB_PAGES = ("html", "svg")


class EInvoices(NamedTuple):
    """Amounts keep the file's signs, and nothing is checked yet."""

    readings: list[Reading]
    text: str
    pdfs: list[bytes]


def is_einvoice(data: bytes) -> bool:
    """Judged by its opening alone."""
    root_tag, has_dtd = peek(data.lstrip())
    return not has_dtd and bool(_reader_of(root_tag or ""))


def read_einvoices(data: bytes) -> EInvoices | None:
    """None for XML that holds none."""
    root = _root_of(data)
    if root and (wrapped := _wrapped_in(root)):
        root = _root_of(wrapped)
    if not root:
        return None
    try:
        readings = list(islice(_readings_in(root), MAX_EINVOICES + 1))
    except ArithmeticError as error:
        raise Unreadable(Problem("broken_file")) from error
    if len(readings) > MAX_EINVOICES:
        raise Unreadable(Problem("several_invoices"))
    readings = list(filter(_is_filled_in, readings))
    return EInvoices(readings, root.as_text(), list(_pdfs_in(root))) if readings else None


def _root_of(data: bytes) -> Node | None:
    data = data.lstrip()
    root_tag, has_dtd = peek(data)
    if (root_tag or "").rpartition("}")[2].lower() in _WEB_PAGES:
        return None
    if has_dtd:
        raise Unreadable(Problem("unsafe_xml"))
    if len(data) > MAX_BYTES:
        raise Unreadable(Problem("file_too_large", {"limit": str(MAX_MEGABYTES)}))
    if data.count(b"<") + data.count(b"=") > MAX_XML_NODES:
        raise Unreadable(Problem("too_much_text"))
    try:
        return parse(data)
    except etree.XMLSyntaxError as error:
        raise Unreadable(Problem("broken_xml", {"line": str(error.lineno or 1)})) from error


def _reader_of(tag: str) -> Callable[[Node], Reading] | None:
    return next((read for pattern, read in _READERS.items() if pattern.fullmatch(tag)), None)


def _readings_in(root: Node) -> Iterator[Reading]:
    """The root's, or those inside an envelope of any kind: Peppol's, a signature, an export's list."""
    walk = etree.iterwalk(root.element, events=("start",))
    for _event, element in walk:
        if read := _reader_of(element.tag):
            walk.skip_subtree()
            yield read(Node(element))


def _is_filled_in(reading: Reading) -> bool:
    return bool(reading.invoice and (reading.invoice.supplier.name or reading.invoice.total is not None))


def _wrapped_in(root: Node) -> bytes | None:
    """The invoice that NAV's answer to a query, or UBL's AttachedDocument, carries as text."""
    try:
        if data := root.text("invoiceDataResult/invoiceData"):
            if not root.flag("invoiceDataResult/compressedContentIndicator"):
                return binascii.a2b_base64(data)
            return zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(binascii.a2b_base64(data), MAX_BYTES + 1)
        if root.name == "AttachedDocument":
            encoded = root.text("Attachment/EmbeddedDocumentBinaryObject")
            plain = root.first("Attachment/ExternalReference/Description").value
            return binascii.a2b_base64(encoded) if encoded else plain.encode()
    except (ValueError, zlib.error) as error:
        raise Unreadable(Problem("broken_file")) from error
    return None


def _pdfs_in(root: Node) -> Iterator[bytes]:
    texts = ((element.text or "").lstrip() for element in root.element.iter(*_ENCLOSURES))
    for text in [text for text in texts if text.startswith("JVBER")][:MAX_FILES]:
        # The invoice stands without a damaged enclosure.
        with suppress(ValueError):
            yield binascii.a2b_base64(text + "==")

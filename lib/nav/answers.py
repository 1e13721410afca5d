"""NAV's answers as plain values."""

import binascii
import zlib
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from typing import NamedTuple

from lxml import etree

from ..invoice.einvoice.node import Node, parse, peek
from ..invoice.limits import MAX_BYTES, MAX_XML_NODES
from ..invoice.values import Unreadable

# These come of the invoice that was asked for. Any other error would meet the next request too.
_OF_ONE_INVOICE = ("MULTIPLE_QUERY_RESULT_FOUND", "BAD_QUERY_PARAM", "INVALID_REQUEST:", "OPERATION_FAILED")


class NavError(Exception):
    """NAV refused a request, or gave no usable answer. The text begins with NAV's error code, if there is one."""

    @property
    def is_about_invoice(self) -> bool:
        return str(self).startswith(_OF_ONE_INVOICE)


@dataclass(frozen=True)
class Digest:
    """An entry of the list. Tax numbers are the first eight digits, and a VAT group's where there is a member."""

    number: str
    batch_index: int
    supplier: str
    supplier_member: str
    supplier_name: str
    customer_member: str
    issue_date: date | None
    # When NAV received it, in UTC.
    reported: datetime
    currency: str
    # Negative on a credit note. None on a simplified invoice, for which the list has no amounts.
    total: Decimal | None
    tax: Decimal | None
    # The data is the invoice itself, and no page will come.
    is_complete: bool


class Page(NamedTuple):
    digests: list[Digest]
    page_count: int


def read_page(answer: etree._Element) -> Page:
    result = _checked(answer).first("invoiceDigestResult")
    try:
        return Page(list(map(_digest, result.all("invoiceDigest"))), int(result.text("availablePage") or ""))
    except (ValueError, Unreadable) as error:
        raise NavError(f"invoiceDigestResult: {error}") from error


def read_digest(element: etree._Element) -> Digest:
    return _digest(Node(element))


def read_data(answer: etree._Element, batch_index: int) -> bytes | None:
    """Return the invoice's XML, or None if NAV has no valid report of it. Damaged data is returned as it came."""
    result = _checked(answer).first("invoiceDataResult")
    if not (encoded := result.text("invoiceData")):
        return None
    data = encoded.encode()
    with suppress(ValueError, zlib.error):
        data = binascii.a2b_base64(data)
        if result.flag("compressedContentIndicator"):
            data = zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(data, MAX_BYTES + 1) or data
    return part_of_batch(data, batch_index) if batch_index else data


def part_of_batch(data: bytes, batch_index: int) -> bytes:
    """Leave only one part in a document that corrects several invoices, since each part is a bill of its own."""
    root_tag, has_dtd = peek(data)
    if not root_tag or has_dtd or data.count(b"<") > MAX_XML_NODES:
        return data
    try:
        root = parse(data)
        parts = root.all("invoiceMain/batchInvoice")
    except (etree.XMLSyntaxError, Unreadable):
        return data
    for part in parts:
        if part.text("batchIndex") != str(batch_index):
            part.element.getparent().remove(part.element)
    return bytes(etree.tostring(root.element, xml_declaration=True, encoding="UTF-8"))


def _checked(answer: etree._Element) -> Node:
    """A request that NAV could not even parse gets the result's fields at the root."""
    root = Node(answer)
    result = next(iter(root.all("result")), root)
    if result.text("funcCode") != "OK":
        details = result.texts("errorCode", "message") + root.texts("technicalValidationMessages/message")
        raise NavError(": ".join(details or [root.name])[:500])
    return root


def _digest(entry: Node) -> Digest:
    number, supplier = entry.first("invoiceNumber").element.text, entry.text("supplierTaxNumber")
    if not number or not supplier:
        raise ValueError("invoiceNumber, supplierTaxNumber")
    net, tax = _amount(entry, "invoiceNetAmount"), _amount(entry, "invoiceVatAmount")
    has_amounts = net is not None and tax is not None and entry.text("invoiceCategory") != "SIMPLIFIED"
    return Digest(
        number=number,
        batch_index=int(entry.text("batchIndex") or 0),
        supplier=supplier,
        supplier_member=entry.text("supplierGroupMemberTaxNumber") or "",
        supplier_name=entry.text("supplierName") or "",
        customer_member=entry.text("customerGroupMemberTaxNumber") or "",
        issue_date=entry.day("invoiceIssueDate"),
        reported=datetime.fromisoformat((entry.text("insDate") or "")[:19]),
        currency=entry.code("currency") or "",
        total=(net or 0) + (tax or Decimal(0)) if has_amounts else None,
        tax=tax if has_amounts else None,
        is_complete=entry.flag("completenessIndicator"),
    )


def _amount(entry: Node, name: str) -> Decimal | None:
    """One vendor's absurd amount must not hold up the whole list."""
    try:
        return entry.amount(name)
    except Unreadable:
        return None

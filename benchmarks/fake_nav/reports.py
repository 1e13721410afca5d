"""Invoices as vendors report them to NAV, in version 3.0."""

from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal

from lxml import etree
from lxml.builder import ElementMaker

from ...lib.invoice.values import Invoice, Party

_DATA, _BASE = "http://schemas.nav.gov.hu/OSA/3.0/data", "http://schemas.nav.gov.hu/OSA/3.0/base"
_tag = ElementMaker(namespace=_DATA, nsmap={None: _DATA, "base": _BASE})
_base = ElementMaker(namespace=_BASE, nsmap={"base": _BASE})


@dataclass
class Report:
    """What NAV holds of one invoice, or of one part of a batch."""

    number: str
    supplier: str
    reported: datetime
    data: bytes
    batch_index: int = 0
    is_compressed: bool = False
    # The other tags of its entry in the list.
    listed: dict[str, str] = field(default_factory=dict)


def report_of(invoice: Invoice, reported: datetime, **values: object) -> Report:
    sign, sellers, buyers = _sign(invoice), invoice.supplier.tax_numbers, invoice.buyer.tax_numbers
    listed = {
        "invoiceOperation": "MODIFY" if invoice.cited_numbers else "CREATE",
        "invoiceCategory": "NORMAL",
        "invoiceIssueDate": str(invoice.issue_date),
        "supplierName": invoice.supplier.name or "",
        "currency": invoice.currency or "",
        "invoiceNetAmount": f"{sign * (invoice.net or 0):f}",
        "invoiceVatAmount": f"{sign * (invoice.tax or Decimal(0)):f}",
        "supplierGroupMemberTaxNumber": "".join(sellers[1:])[:8],
        "customerGroupMemberTaxNumber": "".join(buyers[1:])[:8],
    }
    given = {"data": data_of(invoice), "listed": listed, **values}
    return Report(invoice.number or "", sellers[0][:8], reported, **given)  # type: ignore[arg-type]


def data_of(invoice: Invoice, *other_parts: Invoice) -> bytes:
    """With other parts, it is a batch."""
    parts = [
        _tag.batchInvoice(_tag.batchIndex(str(index)), _invoice(part))
        for index, part in enumerate((invoice, *other_parts), 1)
    ]
    root = _tag.InvoiceData(
        _tag.invoiceNumber(invoice.number),
        _tag.invoiceIssueDate(str(invoice.issue_date)),
        _tag.completenessIndicator("false"),
        _tag.invoiceMain(*(parts if other_parts else [_invoice(invoice)])),
    )
    return bytes(etree.tostring(root, xml_declaration=True, encoding="UTF-8"))


def _sign(invoice: Invoice) -> int:
    return -1 if invoice.kind == "credit_note" else 1


def _invoice(invoice: Invoice) -> etree._Element:
    def amounts(name: str, value: Decimal | None) -> list[etree._Element]:
        signed = _sign(invoice) * (value or Decimal(0))
        return [_tag(name, f"{signed:.2f}"), _tag(f"{name}HUF", f"{signed * (invoice.exchange_rate or 1):.2f}")]

    def rate(name: str, percent: Decimal | None) -> etree._Element:
        exempt = _tag.vatExemption(_tag.case("TAM"), _tag.reason("Tárgyi mentes"))
        return _tag(name, _tag.vatPercentage(f"{percent / 100:f}") if percent else exempt)

    references = [
        _tag.invoiceReference(
            _tag.originalInvoiceNumber(number), _tag.modifyWithoutMaster("false"), _tag.modificationIndex("1")
        )
        for number in invoice.cited_numbers[:1]
    ]
    lines = [
        _tag.line(
            _tag.lineNumber(str(number)),
            _tag.lineExpressionIndicator("false"),
            _tag.lineDescription(line.description),
            _tag.quantity(f"{_sign(invoice) * line.quantity:f}"),
            *([_tag.unitPrice(f"{line.unit_price:f}")] if line.unit_price else []),
            _tag.lineAmountsNormal(
                _tag.lineNetAmountData(*amounts("lineNetAmount", line.amount)), rate("lineVatRate", line.tax_rate)
            ),
        )
        for number, line in enumerate(invoice.lines, 1)
    ]
    groups = [
        _tag.summaryByVatRate(
            rate("vatRate", group.rate),
            _tag.vatRateNetData(*amounts("vatRateNetAmount", group.base)),
            _tag.vatRateVatData(*amounts("vatRateVatAmount", group.amount)),
        )
        for group in invoice.taxes
    ]
    totals = [*amounts("invoiceNetAmount", invoice.net), *amounts("invoiceVatAmount", invoice.tax)]
    return _tag.invoice(
        *references,
        _head(invoice),
        _tag.invoiceLines(_tag.mergedItemIndicator("false"), *lines),
        _tag.invoiceSummary(_tag.summaryNormal(*groups, *totals)),
    )


def _head(invoice: Invoice) -> etree._Element:
    supplier, buyer = invoice.supplier, invoice.buyer
    return _tag.invoiceHead(
        _tag.supplierInfo(
            _tax_number("supplierTaxNumber", supplier.tax_numbers[0]),
            *_member(supplier),
            *_name_and_address("supplier", supplier),
            *map(_tag.supplierBankAccountNumber, invoice.bank_accounts[:1]),
        ),
        _tag.customerInfo(
            _tag.customerVatStatus("DOMESTIC"),
            _tag.customerVatData(_tax_number("customerTaxNumber", buyer.tax_numbers[0], *_member(buyer))),
            *_name_and_address("customer", buyer),
        ),
        _tag.invoiceDetail(
            _tag.invoiceCategory("NORMAL"),
            _tag.invoiceDeliveryDate(str(invoice.delivery_date or invoice.issue_date)),
            _tag.currencyCode(invoice.currency),
            _tag.exchangeRate(f"{invoice.exchange_rate or Decimal(1):f}"),
            *([_tag.paymentDate(str(invoice.due_date))] if invoice.due_date else []),
            _tag.invoiceAppearance("PAPER"),
        ),
    )


def _tax_number(name: str, number: str, *more: etree._Element) -> etree._Element:
    parts = zip(("taxpayerId", "vatCode", "countyCode"), number.split("-"), strict=True)
    return _tag(name, *(_base(*part) for part in parts), *more)


def _member(party: Party) -> list[etree._Element]:
    return [_tax_number("groupMemberTaxNumber", number) for number in party.tax_numbers[1:]]


def _name_and_address(role: str, party: Party) -> list[etree._Element]:
    address = _base.simpleAddress(
        _base.countryCode("HU"),
        _base.postalCode(party.zip),
        _base.city(party.city),
        _base.additionalAddressDetail(party.street),
    )
    return [_tag(f"{role}Name", party.name), _tag(f"{role}Address", address)]

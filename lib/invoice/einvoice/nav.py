"""Hungary's Online Számla data, of every version: NAV gives each invoice in the one that it was reported in."""

from decimal import ROUND_HALF_UP, Decimal

from ..values import Invoice, Line, Party, Problem, Reading, Regime, TaxGroup, Unreadable
from .node import Node
from .rounding import CENT, settle

_AMOUNTS = "lineAmountsNormal|lineAmountsSimplified"
_CASES: dict[str | None, Regime] = {
    "KBAET": "intra_eu",
    "KBAUK": "intra_eu",
    "EAM": "export",
    "EUFAD37": "reverse_charge",
    "EUFADE": "reverse_charge",
}


def read(root: Node) -> Reading:
    single = root.all("invoiceMain/invoice") or root.all("invoiceExchange")
    part, *others = single or root.all("invoiceMain/batchInvoice/invoice") or [root]
    if others:
        # One document that modifies several invoices.
        raise Unreadable(Problem("several_invoices", {"numbers": root.text("invoiceNumber") or ""}))
    head = part.first("invoiceHead")
    # A line without amounts is a note.
    lines = [line for line in part.all("invoiceLines/line") if line.all(_AMOUNTS)]
    detail, original = head.first("invoiceDetail|invoiceData"), part.texts("invoiceReference/originalInvoiceNumber")
    advances = part.texts("invoiceLines/line/advanceData/advancePaymentData/advanceOriginalInvoice")
    number = root.text("invoiceNumber") or detail.text("invoiceNumber")
    # One part of a batch, named as Odoo's own importer names it.
    index = root.text("invoiceMain/batchInvoice/batchIndex")
    invoice = Invoice(
        source="xml",
        is_advance=bool(lines) and not advances and all(map(_is_advance, lines)),
        number=f"{number}-{index}" if number and index else number,
        cited_numbers=original + advances,
        order_numbers=detail.texts("conventionalInvoiceInfo/orderNumbers/orderNumber"),
        issue_date=root.day("invoiceIssueDate")
        or part.day("invoiceReference/modificationIssueDate", "invoiceHead/invoiceData/invoiceIssueDate"),
        delivery_date=detail.day("invoiceDeliveryDate"),
        due_date=detail.day("paymentDate"),
        supplier=_party(head.first("supplierInfo"), "supplier"),
        buyer=_party(head.first("customerInfo"), "customer"),
        bank_accounts=head.texts("supplierInfo/supplierBankAccountNumber"),
        currency=detail.code("currencyCode"),
        period=detail.period("invoiceDeliveryPeriodStart", "invoiceDeliveryPeriodEnd"),
        cash_accounting=detail.flag("cashAccountingIndicator"),
        lines=[_line(line, is_modification=bool(original)) for line in lines],
    )
    _set_totals(invoice, part.first("invoiceSummary"))
    if invoice.currency != "HUF":
        invoice.local_currency = "HUF"
        # An invoice that needs no rate must still give one.
        if (rate := detail.amount("exchangeRate")) not in (0, 1):
            invoice.exchange_rate = rate
            invoice.local_tax = part.amount("invoiceSummary/summaryNormal/invoiceVatAmountHUF")
    return Reading(invoice)


def _set_totals(invoice: Invoice, summary: Node) -> None:
    if simplified := summary.all("summarySimplified"):
        invoice.prices_include_tax = True
        invoice.taxes = [_simplified_group(group) for group in simplified]
        net: Decimal | None = sum((group.base for group in invoice.taxes), Decimal(0))
        tax: Decimal | None = sum((group.amount for group in invoice.taxes), Decimal(0))
    else:
        invoice.taxes = [_normal_group(group) for group in summary.all("summaryNormal/summaryByVatRate")]
        net, tax = summary.amount("summaryNormal/invoiceNetAmount"), summary.amount("summaryNormal/invoiceVatAmount")
    if net is None or tax is None:
        return
    gross = summary.amount("summaryGrossData/invoiceGrossAmount", "invoiceGrossAmount")
    invoice.net, invoice.tax, invoice.total = net, tax, net + tax if gross is None else gross
    settle(invoice)


def _party(info: Node, role: str) -> Party:
    holder = next(iter(info.all("customerVatData")), info)
    own = holder.all(f"{role}TaxNumber")
    hungarian = own + holder.all("groupMemberTaxNumber") + holder.all(f"{role}TaxNumber/groupMemberTaxNumber")
    address = info.first(f"{role}Address/detailedAddress|simpleAddress")
    return Party(
        name=info.text(f"{role}Name"),
        tax_numbers=[*filter(None, map(_tax_number, hungarian)), *holder.texts("communityVatNumber|thirdStateTaxId")],
        street=" ".join(address.texts("streetName|publicPlaceCategory|number|additionalAddressDetail")) or None,
        zip=address.text("postalCode"),
        city=address.text("city"),
        country=address.text("countryCode"),
    )


def _tax_number(node: Node) -> str | None:
    taxpayer, vat_code, county = node.text("taxpayerId"), node.text("vatCode"), node.text("countyCode")
    return taxpayer and (f"{taxpayer}-{vat_code}-{county}" if vat_code and county else f"HU{taxpayer}")


def _is_advance(line: Node) -> bool:
    return line.flag("advanceData/advanceIndicator") or line.flag("advanceIndicator")


def _line(line: Node, is_modification: bool) -> Line:
    amounts = line.first(_AMOUNTS)
    amount = amounts.amount("lineNetAmountData/lineNetAmount", "lineNetAmount|lineGrossAmountSimplified") or Decimal(0)
    rate, regime = _rate(next(iter(amounts.all("lineVatRate")), amounts))
    quantity = line.amount("quantity")
    return Line(
        description=line.text("lineDescription") or "",
        amount=amount,
        tax_rate=rate,
        quantity=Decimal(1) if quantity is None else quantity,
        unit_price=line.amount("unitPrice"),
        unit=line.text("unitOfMeasureOwn", "unitOfMeasure"),
        discount_percent=100 * (line.amount("lineDiscountData/discountRate") or Decimal(0)),
        product_code=next(
            (
                code.text("productCodeOwnValue|productCodeValue")
                for code in line.all("productCodes/productCode")
                # The other categories are customs and statistical classes, which many products share.
                if code.text("productCodeCategory") == "OWN"
            ),
            None,
        ),
        regime=regime,
        role="advance_deduction" if amount < 0 and _is_advance(line) and not is_modification else "item",
    )


def _rate(node: Node) -> tuple[Decimal, Regime | None]:
    if (share := node.amount("vatPercentage", "vatAmountMismatch/vatRate")) is not None:
        return Decimal(f"{(100 * share).normalize():f}"), None
    # A simplified invoice gives the tax as a share of the gross amount: 0.2126 is 27%.
    if content := node.amount("vatContent|lineVatContent"):
        return Decimal(round(100 * content / (1 - content))), None
    if node.flag("vatDomesticReverseCharge"):
        return Decimal(0), "reverse_charge"
    if node.all("vatExemption"):
        return Decimal(0), _CASES.get(node.text("vatExemption/case"), "exempt")
    if node.all("vatOutOfScope"):
        return Decimal(0), _CASES.get(node.text("vatOutOfScope/case"), "outside_scope")
    return Decimal(0), "exempt" if node.all("marginSchemeIndicator|marginSchemeVat|marginSchemeNoVat") else None


def _normal_group(group: Node) -> TaxGroup:
    rate, regime = _rate(group.first("vatRate"))
    base = group.amount("vatRateNetData/vatRateNetAmount", "vatRateNetAmount") or Decimal(0)
    return TaxGroup(
        rate, base, group.amount("vatRateVatData/vatRateVatAmount", "vatRateVatAmount") or Decimal(0), regime
    )


def _simplified_group(group: Node) -> TaxGroup:
    rate, regime = _rate(next(iter(group.all("vatRate")), group))
    gross = group.amount("vatContentGrossAmount") or Decimal(0)
    tax = (gross * rate / (100 + rate)).quantize(CENT, ROUND_HALF_UP)
    return TaxGroup(rate, gross - tax, tax, regime)

"""ISDOC 5 and 6, the Czech and Slovak e-invoice."""

from decimal import Decimal

from ..values import Invoice, Kind, Line, Party, Reading, TaxGroup
from . import en16931
from .node import Node

# 4 asks for an advance and is no tax document. 5 is the tax document of an advance, and 6 its credit note.
_KINDS: dict[str | None, Kind] = {"2": "credit_note", "4": "proforma", "6": "credit_note"}
_ADVANCES = ("5", "6")
_ZERO = Decimal(0)


def read(root: Node) -> Reading:
    local, foreign = root.code("LocalCurrencyCode"), root.code("ForeignCurrencyCode")
    # Each amount is in the local currency, and once more in the foreign one under a name that ends like this.
    end = "Curr" if foreign and foreign != local else ""
    type_code, totals = root.text("DocumentType"), root.first("LegalMonetaryTotal")
    groups, deposits = root.all("TaxTotal/TaxSubTotal"), root.all("TaxedDeposits/TaxedDeposit")
    payment = root.first("PaymentMeans/Payment/Details")
    invoice = Invoice(
        source="xml",
        kind=_KINDS.get(type_code, "invoice"),
        is_advance=type_code in _ADVANCES,
        number=root.text("ID"),
        cited_numbers=root.texts(
            "OriginalDocumentReferences/OriginalDocumentReference/ID", "TaxedDeposits/TaxedDeposit/ID"
        ),
        order_numbers=en16931.references(root.texts("OrderReferences/OrderReference/ExternalOrderID")),
        issue_date=root.day("IssueDate"),
        delivery_date=root.day("TaxPointDate"),
        due_date=payment.day("PaymentDueDate"),
        payment_reference=payment.text("VariableSymbol"),
        supplier=_party(root.first("AccountingSupplierParty/Party")),
        buyer=_party(root.first("AccountingCustomerParty/Party")),
        bank_accounts=en16931.references(map(_account, root.all("PaymentMeans/Payment/Details"))),
        currency=foreign or local,
        prepaid=totals.amount(f"PaidDepositsAmount{end}") or None,
        lines=[
            *filter(lambda line: line.amount, (_line(line, end) for line in root.all("InvoiceLines/InvoiceLine"))),
            *(_deduction(deposit, end) for deposit in deposits),
        ],
        taxes=[group for group in (_group(node, end) for node in groups) if group.base or group.amount],
    )
    # The differences are what is left after the advances that were taxed already.
    net = totals.amount(f"DifferenceTaxExclusiveAmount{end}", f"TaxExclusiveAmount{end}")
    gross = totals.amount(f"DifferenceTaxInclusiveAmount{end}", f"TaxInclusiveAmount{end}")
    tax = None if net is None or gross is None else gross - net
    en16931.set_totals(invoice, net, tax, gross, totals.amount(f"PayableRoundingAmount{end}"))
    if end and local:
        local_tax = sum((node.amount("DifferenceTaxAmount", "TaxAmount") or _ZERO for node in groups), _ZERO)
        rate = (root.amount("CurrRate") or _ZERO) / (root.amount("RefCurrRate") or 1)
        en16931.set_local_tax(invoice, local, local_tax, rate)
    if invoice.kind == "credit_note" and (invoice.total or 0) < 0:
        # Programs write a credit note with either sign. Negative amounts make it one by themselves.
        invoice.kind = "invoice"
    return Reading(invoice)


def _party(party: Node) -> Party:
    address, schemes = party.first("PostalAddress"), party.all("PartyTaxScheme")
    schemes.sort(key=lambda scheme: scheme.code("TaxScheme") != "VAT")
    return Party(
        name=party.text("PartyName/Name"),
        tax_numbers=en16931.references(number for scheme in schemes for number in scheme.texts("CompanyID")),
        street=" ".join(address.texts("StreetName|BuildingNumber")) or None,
        zip=address.text("PostalZone"),
        city=address.text("CityName"),
        country=address.code("Country/IdentificationCode"),
    )


def _account(details: Node) -> str:
    number, bank = details.text("ID"), details.text("BankCode")
    return details.text("IBAN") or (f"{number}/{bank}" if number and bank else "")


def _category(node: Node) -> en16931.Category:
    if node.flag("LocalReverseChargeFlag") or node.all("LocalReverseCharge"):
        return en16931.Category(_ZERO, "reverse_charge")
    is_untaxed = node.text("VATApplicable") == "false"
    return en16931.Category(_ZERO if is_untaxed else node.amount("Percent") or _ZERO, None)


def _line(line: Node, end: str) -> Line:
    tax, quantity = _category(line.first("ClassifiedTaxCategory")), line.amount("InvoicedQuantity")
    return Line(
        description=line.text("Item/Description", "Note") or "",
        amount=line.amount(f"LineExtensionAmount{end}") or _ZERO,
        tax_rate=tax.rate,
        quantity=quantity or Decimal(1),
        unit_price=None if end else line.amount("UnitPrice"),
        product_code=line.text("Item/SellersItemIdentification|CatalogueItemIdentification/ID"),
        unit=line.first("InvoicedQuantity").unit,
        regime=tax.regime,
    )


def _deduction(deposit: Node, end: str) -> Line:
    amount, tax = (
        deposit.amount(f"TaxableDepositAmount{end}") or _ZERO,
        _category(deposit.first("ClassifiedTaxCategory")),
    )
    return Line(deposit.text("ID") or "", -amount, tax.rate, regime=tax.regime, role="advance_deduction")


def _group(node: Node, end: str) -> TaxGroup:
    tax = _category(node.first("TaxCategory"))
    base = node.amount(f"DifferenceTaxableAmount{end}", f"TaxableAmount{end}") or _ZERO
    amount = node.amount(f"DifferenceTaxAmount{end}", f"TaxAmount{end}") or _ZERO
    return TaxGroup(tax.rate or _ZERO, base, amount, tax.regime)

"""UBL 2 invoices and credit notes: Peppol, XRechnung and their national kin."""

import re
from decimal import Decimal

from ..values import Invoice, Line, Party, Reading
from . import en16931
from .en16931 import Category, Payment, references
from .node import Node

_PERIOD = ("InvoicePeriod/StartDate", "InvoicePeriod/EndDate")
_WITHHOLDING = re.compile(r"withh[eo]ld|retenci[oó]n|retenção|ritenuta|retenue|einbehalt|inhouding", re.IGNORECASE)


def read(root: Node) -> Reading:
    type_code = root.text("InvoiceTypeCode|CreditNoteTypeCode")
    totals = root.first("LegalMonetaryTotal")
    currency = root.code("DocumentCurrencyCode") or totals.first("PayableAmount").currency
    tax_totals = _tax_totals(root, currency)
    invoice = Invoice(
        source="xml",
        kind="credit_note" if root.name.endswith("CreditNote") else en16931.kind_of(type_code),
        is_advance=type_code in en16931.ADVANCES,
        number=root.text("ID"),
        cited_numbers=references(root.texts("BillingReference/InvoiceDocumentReference/ID")),
        order_numbers=references(root.texts("OrderReference/ID")),
        issue_date=root.day("IssueDate"),
        delivery_date=root.day("Delivery/ActualDeliveryDate") or root.day("TaxPointDate"),
        due_date=root.day("DueDate", "PaymentMeans|PaymentTerms/PaymentDueDate"),
        payment_reference=root.text("PaymentMeans/PaymentID"),
        supplier=_party(root.first("AccountingSupplierParty/Party")),
        buyer=_party(root.first("AccountingCustomerParty/Party")),
        bank_accounts=references(root.texts("PaymentMeans/PayeeFinancialAccount/ID")),
        currency=currency,
        period=root.period(*_PERIOD),
        prepaid=totals.amount("PrepaidAmount"),
        lines=[*map(_line, root.all("InvoiceLine|CreditNoteLine")), *map(_adjustment, root.all("AllowanceCharge"))],
        taxes=en16931.tax_groups(
            (_category(group, "TaxCategory"), group.amount("TaxableAmount"), group.amount("TaxAmount"))
            for total in tax_totals
            for group in total.all("TaxSubtotal")
        ),
    )
    # Denmark's own profile has the tax in this field.
    net = None if (root.text("CustomizationID") or "").startswith("OIOUBL-2") else totals.amount("TaxExclusiveAmount")
    taxes = [amount for total in tax_totals if (amount := total.amount("TaxAmount")) is not None]
    gross, payable = totals.amount("TaxInclusiveAmount"), totals.amount("PayableAmount")
    if gross is None and payable is not None:
        gross = payable + (invoice.prepaid or 0)
    tax, rounding = sum(taxes, Decimal(0)) if taxes else None, totals.amount("PayableRoundingAmount")
    en16931.set_totals(invoice, net, tax, gross, rounding)
    _set_local_tax(invoice, root)
    payment = Payment(payable, _withheld(root, invoice.prepaid))
    return en16931.reading_of(invoice, type_code, totals.first("TaxInclusiveAmount|PayableAmount"), payment)


def _withheld(root: Node, paid: Decimal | None) -> Decimal | None:
    if totals := root.all("WithholdingTaxTotal"):
        return sum((total.amount("TaxAmount") or Decimal(0) for total in totals), Decimal(0))
    # Peppol has no place for withheld tax, so programs call it prepaid and explain in a note.
    return paid if any(map(_WITHHOLDING.search, root.texts("Note", "PaymentTerms/Note"))) else None


def _tax_totals(root: Node, currency: str | None) -> list[Node]:
    """There may be one for each kind of tax. One without a breakdown repeats them, or is in the tax currency."""
    totals = [total for total in root.all("TaxTotal") if total.first("TaxAmount").currency in (currency, None)]
    return list({total.as_text(): total for total in totals if total.all("TaxSubtotal")}.values()) or totals[:1]


def _set_local_tax(invoice: Invoice, root: Node) -> None:
    local = root.code("TaxCurrencyCode")
    if local and local != invoice.currency:
        tax = root.in_currency(local, "TaxTotal/TaxAmount")
        rate = root.amount("TaxExchangeRate/CalculationRate")
        en16931.set_local_tax(
            invoice, local, tax.amount("") if tax.currency == local else _subtotals_in(local, root), rate
        )


def _subtotals_in(currency: str, root: Node) -> Decimal | None:
    """As Peppol BIS 2 gave the tax in the tax currency."""
    taxes = [tax for tax in root.all("TaxTotal/TaxSubtotal/TransactionCurrencyTaxAmount") if tax.currency == currency]
    return sum((tax.amount("") or Decimal(0) for tax in taxes), Decimal(0)) if taxes else None


def _party(party: Node) -> Party:
    schemes = sorted(party.all("PartyTaxScheme"), key=lambda scheme: scheme.code("TaxScheme/ID") != "VAT")
    numbers = [number for scheme in schemes for number in scheme.texts("CompanyID")]
    return Party(
        name=party.text("PartyLegalEntity/RegistrationName", "PartyName/Name"),
        # Norway puts the name of its company register in this field.
        tax_numbers=references(numbers),
        street=" ".join(party.texts("PostalAddress/StreetName|BuildingNumber")) or None,
        zip=party.text("PostalAddress/PostalZone"),
        city=party.text("PostalAddress/CityName"),
        country=party.code("PostalAddress/Country/IdentificationCode"),
    )


def _line(line: Node) -> Line:
    tax = _category(line.first("Item"), "ClassifiedTaxCategory")
    if tax.rate is None and (subtotals := line.all("TaxTotal/TaxSubtotal")):
        tax = _category(subtotals[0], "TaxCategory")
    quantity = line.amount("InvoicedQuantity|CreditedQuantity")
    return Line(
        description=line.text("Item/Name|Description", "Note") or "",
        amount=line.amount("LineExtensionAmount") or Decimal(0),
        tax_rate=tax.rate,
        quantity=Decimal(1) if quantity is None else quantity,
        unit_price=en16931.unit_price(line.amount("Price/PriceAmount"), line.amount("Price/BaseQuantity")),
        discount_percent=line.amount("AllowanceCharge/MultiplierFactorNumeric") or Decimal(0),
        product_code=line.text("Item/SellersItemIdentification|StandardItemIdentification/ID"),
        unit=line.first("InvoicedQuantity|CreditedQuantity").unit,
        regime=tax.regime,
        period=line.period(*_PERIOD),
    )


def _adjustment(node: Node) -> Line:
    reason, tax = node.text("AllowanceChargeReason"), _category(node, "TaxCategory")
    return en16931.adjustment(node.flag("ChargeIndicator"), node.amount("Amount"), reason, tax)


def _category(holder: Node, name: str) -> Category:
    return en16931.category(holder.amount(f"{name}/Percent", "Percent"), holder.text(f"{name}/ID"))

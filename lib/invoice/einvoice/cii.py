"""Cross Industry Invoice: Factur-X, ZUGFeRD and XRechnung. Of two names in a step, the second is ZUGFeRD 1's."""

from datetime import date
from decimal import Decimal

from ..values import Invoice, Line, Party, Problem, Reading
from . import en16931
from .en16931 import Category, Payment, references
from .node import Node

_DAY = "DateTimeString|DateTime"
_QUANTITY = "SpecifiedLineTradeDelivery|SpecifiedSupplyChainTradeDelivery/BilledQuantity"
_PERIOD = (f"BillingSpecifiedPeriod/StartDateTime/{_DAY}", f"BillingSpecifiedPeriod/EndDateTime/{_DAY}")


def read(root: Node) -> Reading:
    header = root.first("ExchangedDocument|HeaderExchangedDocument")
    trade = root.first("SupplyChainTradeTransaction|SpecifiedSupplyChainTradeTransaction")
    agreement = trade.first("ApplicableHeaderTradeAgreement|ApplicableSupplyChainTradeAgreement")
    delivery = trade.first("ApplicableHeaderTradeDelivery|ApplicableSupplyChainTradeDelivery")
    settlement = trade.first("ApplicableHeaderTradeSettlement|ApplicableSupplyChainTradeSettlement")
    totals = settlement.first(
        "SpecifiedTradeSettlementHeaderMonetarySummation|SpecifiedTradeSettlementMonetarySummation"
    )
    currency, type_code = settlement.code("InvoiceCurrencyCode"), header.text("TypeCode")
    delivered = delivery.day(f"ActualDeliverySupplyChainEvent/OccurrenceDateTime/{_DAY}")
    accounts = settlement.all("SpecifiedTradeSettlementPaymentMeans/PayeePartyCreditorFinancialAccount")
    invoice = Invoice(
        source="xml",
        kind=en16931.kind_of(type_code),
        is_advance=type_code in en16931.ADVANCES,
        number=header.text("ID"),
        cited_numbers=references(settlement.texts("InvoiceReferencedDocument/IssuerAssignedID")),
        order_numbers=references(agreement.texts("BuyerOrderReferencedDocument/IssuerAssignedID|ID")),
        issue_date=header.day(f"IssueDateTime/{_DAY}"),
        delivery_date=delivered or settlement.day("ApplicableTradeTax/TaxPointDate/DateString"),
        due_date=_due_date(settlement),
        payment_reference=settlement.text("PaymentReference"),
        supplier=_party(agreement.first("SellerTradeParty")),
        buyer=_party(agreement.first("BuyerTradeParty")),
        bank_accounts=references(dict.fromkeys(account.text("IBANID|ProprietaryID") or "" for account in accounts)),
        currency=currency,
        period=settlement.period(*_PERIOD),
        prepaid=totals.amount("TotalPrepaidAmount"),
        lines=[
            *(_line(item) for item in trade.all("IncludedSupplyChainTradeLineItem") if _counts(item)),
            *map(_adjustment, settlement.all("SpecifiedTradeAllowanceCharge|SpecifiedLogisticsServiceCharge")),
        ],
        taxes=en16931.tax_groups(
            (_category(group), group.amount("BasisAmount"), group.amount("CalculatedAmount"))
            for group in settlement.all("ApplicableTradeTax")
        ),
    )
    net, tax, gross = (
        totals.in_currency(currency, name) for name in ("TaxBasisTotalAmount", "TaxTotalAmount", "GrandTotalAmount")
    )
    own_tax = tax.amount("") if tax.currency in (currency, None) else None
    en16931.set_totals(invoice, net.amount(""), own_tax, gross.amount(""), totals.amount("RoundingAmount"))
    if (local := settlement.code("TaxCurrencyCode")) and local != currency:
        tax = totals.in_currency(local, "TaxTotalAmount")
        rate = settlement.amount("TaxApplicableTradeCurrencyExchange/ConversionRate")
        en16931.set_local_tax(invoice, local, tax.amount("") if tax.currency == local else None, rate)
    payment = Payment(totals.amount("DuePayableAmount"))
    reading = en16931.reading_of(invoice, type_code, gross, payment)
    if advance := _taxed_advance(settlement):
        reading.problems.append(Problem("taxed_advance", {"amount": f"{advance:f}"}))
    # The standard's samples set it, so a real invoice from a program that was modelled on them may too.
    if root.flag("ExchangedDocumentContext|SpecifiedExchangedDocumentContext/TestIndicator/Indicator"):
        reading.warnings.append(Problem("marked_as_test"))
    return reading


def _taxed_advance(settlement: Node) -> Decimal:
    """Its tax may have been deducted already, and the totals hold it again."""
    advances = settlement.all("SpecifiedAdvancePayment")
    taxed = (paid for paid in advances if paid.amount("IncludedTradeTax/CalculatedAmount"))
    return sum((abs(paid.amount("PaidAmount") or Decimal(0)) for paid in taxed), Decimal(0))


def _due_date(settlement: Node) -> date | None:
    """Terms with a discount for early payment may have a date of their own."""
    terms = settlement.all("SpecifiedTradePaymentTerms")
    terms.sort(key=lambda term: bool(term.all("ApplicableTradePaymentDiscountTerms")))
    return next(filter(None, (term.day(f"DueDateDateTime/{_DAY}") for term in terms)), None)


def _party(party: Node) -> Party:
    numbers = sorted(party.all("SpecifiedTaxRegistration/ID"), key=lambda node: node.element.get("schemeID") != "VA")
    return Party(
        name=party.text("Name"),
        tax_numbers=references(number.value for number in numbers),
        street=party.text("PostalTradeAddress/LineOne"),
        zip=party.text("PostalTradeAddress/PostcodeCode"),
        city=party.text("PostalTradeAddress/CityName"),
        country=party.code("PostalTradeAddress/CountryID"),
    )


def _counts(item: Node) -> bool:
    """The extended profile has lines that only sum up or explain others."""
    return item.text("AssociatedDocumentLineDocument/LineStatusReasonCode") not in ("GROUP", "INFORMATION")


def _line(item: Node) -> Line:
    price = item.first("SpecifiedLineTradeAgreement|SpecifiedSupplyChainTradeAgreement/NetPriceProductTradePrice")
    settlement = item.first("SpecifiedLineTradeSettlement|SpecifiedSupplyChainTradeSettlement")
    totals = settlement.first("SpecifiedTradeSettlementLineMonetarySummation|SpecifiedTradeSettlementMonetarySummation")
    quantity = item.amount(_QUANTITY)
    tax = _category(settlement.first("ApplicableTradeTax"))
    return Line(
        description=item.text("SpecifiedTradeProduct/Name|Description") or "",
        amount=totals.amount("LineTotalAmount") or Decimal(0),
        tax_rate=tax.rate,
        quantity=Decimal(1) if quantity is None else quantity,
        unit_price=en16931.unit_price(price.amount("ChargeAmount"), price.amount("BasisQuantity")),
        discount_percent=settlement.amount("SpecifiedTradeAllowanceCharge/CalculationPercent") or Decimal(0),
        product_code=item.text("SpecifiedTradeProduct/SellerAssignedID|GlobalID"),
        unit=item.first(_QUANTITY).unit,
        regime=tax.regime,
        period=settlement.period(*_PERIOD),
    )


def _adjustment(node: Node) -> Line:
    return en16931.adjustment(
        node.name == "SpecifiedLogisticsServiceCharge" or node.flag("ChargeIndicator/Indicator"),
        node.amount("ActualAmount|AppliedAmount"),
        node.text("Reason|Description"),
        _category(node.first("CategoryTradeTax|AppliedTradeTax")),
    )


def _category(tax: Node) -> Category:
    return en16931.category(tax.amount("RateApplicablePercent|ApplicablePercent"), tax.text("CategoryCode"))

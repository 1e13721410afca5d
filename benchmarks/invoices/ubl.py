"""A small UBL invoice, which both Odoo and the playbook can read."""

from ...lib.invoice.values import Invoice, Party


def ubl(invoice: Invoice) -> bytes:
    """For an invoice at one tax rate."""
    money = f'currencyID="{invoice.currency}"'
    category = f"<cbc:ID>S</cbc:ID><cbc:Percent>{invoice.taxes[0].rate}</cbc:Percent>{_VAT}"
    lines = "".join(
        f"""<cac:InvoiceLine><cbc:ID>{index}</cbc:ID>
            <cbc:InvoicedQuantity unitCode="C62">{line.quantity}</cbc:InvoicedQuantity>
            <cbc:LineExtensionAmount {money}>{line.amount}</cbc:LineExtensionAmount>
            <cac:Item><cbc:Name>{line.description}</cbc:Name>
                <cac:ClassifiedTaxCategory>{category}</cac:ClassifiedTaxCategory></cac:Item>
            <cac:Price><cbc:PriceAmount {money}>{line.unit_price}</cbc:PriceAmount></cac:Price></cac:InvoiceLine>"""
        for index, line in enumerate(invoice.lines, 1)
    )
    means = "".join(
        f"""<cac:PaymentMeans><cbc:PaymentMeansCode>30</cbc:PaymentMeansCode>
            <cac:PayeeFinancialAccount><cbc:ID>{account}</cbc:ID></cac:PayeeFinancialAccount></cac:PaymentMeans>"""
        for account in invoice.bank_accounts
    )
    return f"""<?xml version="1.0" encoding="UTF-8"?>
        <Invoice xmlns="{_SCHEMA}Invoice-2" xmlns:cac="{_SCHEMA}CommonAggregateComponents-2"
                 xmlns:cbc="{_SCHEMA}CommonBasicComponents-2">
        <cbc:UBLVersionID>2.1</cbc:UBLVersionID><cbc:ID>{invoice.number}</cbc:ID>
        <cbc:IssueDate>{invoice.issue_date}</cbc:IssueDate>
        <cbc:InvoiceTypeCode>{386 if invoice.is_advance else 380}</cbc:InvoiceTypeCode>
        <cbc:DocumentCurrencyCode>{invoice.currency}</cbc:DocumentCurrencyCode>
        <cac:AccountingSupplierParty>{_party(invoice.supplier)}</cac:AccountingSupplierParty>
        <cac:AccountingCustomerParty>{_party(invoice.buyer)}</cac:AccountingCustomerParty>{means}
        <cac:TaxTotal><cbc:TaxAmount {money}>{invoice.tax}</cbc:TaxAmount><cac:TaxSubtotal>
            <cbc:TaxableAmount {money}>{invoice.net}</cbc:TaxableAmount>
            <cbc:TaxAmount {money}>{invoice.tax}</cbc:TaxAmount>
            <cac:TaxCategory>{category}</cac:TaxCategory></cac:TaxSubtotal></cac:TaxTotal>
        <cac:LegalMonetaryTotal><cbc:LineExtensionAmount {money}>{invoice.net}</cbc:LineExtensionAmount>
            <cbc:TaxExclusiveAmount {money}>{invoice.net}</cbc:TaxExclusiveAmount>
            <cbc:TaxInclusiveAmount {money}>{invoice.total}</cbc:TaxInclusiveAmount>
            <cbc:PayableAmount {money}>{invoice.total}</cbc:PayableAmount></cac:LegalMonetaryTotal>
        {lines}</Invoice>""".encode()


_SCHEMA = "urn:oasis:names:specification:ubl:schema:xsd:"
_VAT = "<cac:TaxScheme><cbc:ID>VAT</cbc:ID></cac:TaxScheme>"


def _party(party: Party) -> str:
    return f"""<cac:Party><cac:PartyName><cbc:Name>{party.name}</cbc:Name></cac:PartyName>
        <cac:PartyTaxScheme><cbc:CompanyID>{party.tax_numbers[0]}</cbc:CompanyID>{_VAT}</cac:PartyTaxScheme>
        <cac:PartyLegalEntity><cbc:RegistrationName>{party.name}</cbc:RegistrationName></cac:PartyLegalEntity>
        </cac:Party>"""

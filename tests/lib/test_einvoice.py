from datetime import date
from decimal import Decimal as D

import pytest

from ...lib.invoice.read import File
from ...lib.invoice.values import Line, Party, TaxGroup
from .sample_files import codes, einvoice, opened, read

NEGATED_NAV = (r"(Amount>|<quantity>)(-?)(?=[1-9])", lambda match: match[1] + ("" if match[2] else "-"))
NEGATED_CII = (r'(Amount(?<!ChargeAmount)(?: currencyID="EUR")?>|"KGM">)(?=\d)', r"\1-")


def sound(*files, **hints):
    reading = read(*files, **hints)
    assert not reading.problems
    return reading.invoice


def test_ubl():
    reading = read(einvoice("ubl"))
    invoice = reading.invoice
    assert not reading.problems
    assert reading.passed == ["totals_add_up", "tax_groups_add_up", "tax_matches_rates", "lines_add_up"]
    assert (invoice.number, invoice.order_numbers, invoice.payment_reference) == ("KV-2026-031", ["P00017"], "2026031")
    assert (invoice.issue_date, invoice.due_date) == (date(2026, 3, 16), date(2026, 4, 15))
    assert invoice.supplier == Party("Kvarn & Skruv AB", ["SE246813579001"], "Kvarnvägen 4", "21119", "Malmö", "SE")
    assert (invoice.net, invoice.tax, invoice.rounding, invoice.total) == (265, D("21.25"), D("-0.25"), 286)
    assert (invoice.currency, invoice.local_currency, invoice.local_tax) == ("EUR", "SEK", D("233.75"))
    assert invoice.lines == [
        Line("Screws M4", D(75), D(25), D(600), D("0.125"), product_code="M4-20"),
        Line("Safety course", D(180), D(0), D(4), D(50), D(10), regime="exempt", unit="HUR"),
        Line("Freight", D(15), D(25), role="charge"),
        Line("Loyalty", D(-5), D(25), role="discount"),
    ]


def test_ubl_credit_note():
    names = [(r"(</?)Invoice\b", r"\1CreditNote"), ("InvoiceLine", "CreditNoteLine"), ("Invoiced", "Credited")]
    invoice = sound(einvoice("ubl", *names), own_bank_accounts=("SE45 5000 0000 0583 9825 7466",))
    assert (invoice.kind, invoice.total, invoice.lines[0].quantity) == ("credit_note", 286, 600)
    assert invoice.bank_accounts == []


def test_ubl_in_a_peppol_envelope():
    envelope = (r"(<Invoice .*</Invoice>)", r"<StandardBusinessDocument>\1</StandardBusinessDocument>")
    assert sound(einvoice("ubl", envelope)) == sound(einvoice("ubl"))


def test_cii():
    bundle, invoice = opened(einvoice("cii")), sound(einvoice("cii"))
    assert (invoice.number, invoice.delivery_date, invoice.total) == ("RE-2026-77", date(2026, 3, 13), D("86.80"))
    assert bundle.supplier.tax_numbers == bundle.tax_numbers == ["DE246813579", "143/123/45678"]
    assert invoice.bank_accounts == bundle.bank_accounts == ["DE89370400440532013000"]
    assert invoice.taxes == [TaxGroup(D(7), D(70), D("4.90")), TaxGroup(D(19), D(10), D("1.90"))]
    assert [(line.amount, line.role) for line in invoice.lines] == [(70, "item"), (10, "charge")]
    assert "Name: Kaffeebohnen" in bundle.text


def test_zugferd_1_reads_like_its_successor():
    old_names = [
        (r"(</?rsm:)CrossIndustryInvoice", r"\1CrossIndustryDocument"),
        ("rsm:ExchangedDocument", "rsm:HeaderExchangedDocument"),
        ("rsm:SupplyChain", "rsm:SpecifiedSupplyChain"),
        ("(Header|Line)Trade", "SupplyChainTrade"),
        ("(Header|Line)Monetary", "Monetary"),
        ("RateApplicable", "Applicable"),
    ]
    assert sound(einvoice("cii", *old_names)) == sound(einvoice("cii"))


def test_a_negative_invoice_is_a_credit_note():
    invoice, positive = sound(einvoice("cii", NEGATED_CII)), sound(einvoice("cii"))
    assert (invoice.kind, invoice.total) == ("credit_note", positive.total)
    assert (invoice.lines, invoice.taxes) == (positive.lines, positive.taxes)


@pytest.mark.parametrize(
    ("edits", "code"),
    [
        ([(">380<", ">325<")], "proforma"),
        ([(">380<", ">220<")], "not_an_invoice"),
        ([(">380<", ">381<"), NEGATED_CII], "ambiguous_sign"),
        ([(">86.80<", ">87.80<")], "totals_mismatch"),
        ([("RE-2026-77", "")], "missing_number"),
        ([(">86.80<", ">86,80<")], "bad_xml_value"),
        ([(">86.80<", ">NaN<")], "bad_xml_value"),
        ([("20260316", "20261603")], "bad_xml_value"),
        ([("</rsm:Cross.*", "")], "broken_xml"),
    ],
)
def test_a_flawed_einvoice_waits(edits, code):
    assert codes(read(einvoice("cii", *edits))) == [code]


def test_nav_final_invoice_of_a_vat_group():
    invoice = sound(einvoice("nav"))
    assert invoice.supplier.tax_numbers == ["17780001-5-44", "24681357-4-41"]
    assert (invoice.number, invoice.buyer.tax_numbers) == ("TŰZ-2026/15", ["HU13579246"])
    assert (invoice.cited_numbers, invoice.is_advance) == (["E-2026/3"], False)
    assert (invoice.net, invoice.tax, invoice.rounding, invoice.total) == (110100, 18927, -2, 129025)
    assert [(line.amount, line.tax_rate, line.role, line.regime) for line in invoice.lines] == [
        (100000, 27, "item", None),
        (-29900, 27, "advance_deduction", None),
        (40000, 0, "item", "reverse_charge"),
    ]


def test_nav_storno():
    reference = "<invoiceReference><originalInvoiceNumber>TŰZ-2026/9</originalInvoiceNumber></invoiceReference>"
    invoice = sound(einvoice("nav", NEGATED_NAV, ("(?=<invoiceHead>)", reference)))
    assert (invoice.kind, invoice.cited_numbers[0], invoice.total) == ("credit_note", "TŰZ-2026/9", 129025)
    assert invoice.lines[0] == Line("Térkő", D(100000), D(27), D(20), D(5000))


@pytest.mark.parametrize(
    ("line_rate", "summary_rate", "advance"),
    [
        (
            "<lineVatRate><vatContent>0.2126</vatContent></lineVatRate>",
            "<vatRate><vatContent>0.2126</vatContent></vatRate>",
            "<advanceData><advanceIndicator>true</advanceIndicator></advanceData>",
        ),
        (
            "<lineVatContent>0.2126</lineVatContent>",
            "<vatContent>0.2126</vatContent>",
            "<advanceIndicator>true</advanceIndicator>",
        ),
    ],
    ids=["3.0", "2.0"],
)
def test_nav_simplified_advance_invoice(line_rate, summary_rate, advance):
    body = f"""<invoiceLines><line>{advance}<lineAmountsSimplified>{line_rate}
        <lineGrossAmountSimplified>12700</lineGrossAmountSimplified></lineAmountsSimplified></line></invoiceLines>
        <invoiceSummary><summarySimplified>{summary_rate}<vatContentGrossAmount>12700</vatContentGrossAmount>
        </summarySimplified></invoiceSummary>"""
    invoice = sound(einvoice("nav", ("<invoiceLines>.*</invoiceSummary>", body)))
    assert invoice.prices_include_tax and invoice.is_advance
    assert (invoice.taxes, invoice.total) == ([TaxGroup(D(27), D(10000), D(2700))], 12700)
    assert [(line.amount, line.tax_rate) for line in invoice.lines] == [(12700, 27)]


def test_a_nav_batch_is_several_invoices_even_with_equal_parts():
    batch = (r"(<invoice>.*</invoice>)", r"<batchInvoice>\1</batchInvoice><batchInvoice>\1</batchInvoice>")
    assert codes(read(einvoice("nav", batch))) == ["several_invoices"]


@pytest.mark.parametrize("encoding", ["UTF-16", "ISO-8859-2"])
def test_the_declared_encoding_counts(encoding):
    assert sound(einvoice("nav", ("UTF-8", encoding)).decode().encode(encoding)) == sound(einvoice("nav"))


@pytest.mark.parametrize("encoding", ["UTF-8", "UTF-16"])
@pytest.mark.parametrize(
    "declarations",
    [
        '<!ENTITY e9 SYSTEM "ubl.xml">',
        '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9)),
    ],
    ids=["external", "bomb"],
)
def test_entities_are_refused(declarations, encoding):
    edits = [("(?=<Invoice )", f"<!DOCTYPE Invoice [{declarations}]>"), ("P00017", "&e9;"), ("UTF-8", encoding)]
    reading = read(File("bill.xml", einvoice("ubl", *edits).decode().encode(encoding)))
    assert [(problem.code, problem.details) for problem in reading.problems] == [("unsafe_xml", {"file": "bill.xml"})]


@pytest.mark.parametrize(
    ("inside", "code"), [(b"<a/>" * 1_100_000, "too_much_text"), (b"<a>" * 9000, "broken_xml")], ids=["wide", "deep"]
)
def test_xml_past_the_limits_is_refused(inside, code):
    assert codes(read(b"<Invoice>" + inside + b"</Invoice>")) == [code]

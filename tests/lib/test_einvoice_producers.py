"""What the schemas allow beside the plain case, and what programs write although they don't."""

import gzip
from base64 import b64encode
from datetime import date
from decimal import Decimal as D

import pytest

from ...lib.invoice.read import File
from .sample_files import codes, coffee_pdf, einvoice, opened, read, text_pdf, with_attachment
from .test_einvoice import NEGATED_CII, sound

DECLARATION = (r"<\?xml.*?\?>", "")
CITES = "<cac:BillingReference><cac:InvoiceDocumentReference><cbc:ID>KV-9</cbc:ID></cac:InvoiceDocumentReference>"
CITES += "</cac:BillingReference>"


def before(tag, text):
    return rf"(<{tag}>.*)", rf"{text}\1"


def in_ubl(text):
    return einvoice("ubl", before("cac:LegalMonetaryTotal", text))


def in_cii(text):
    return einvoice("cii", before("SpecifiedTradeSettlementHeaderMonetarySummation", text))


@pytest.mark.parametrize(
    ("name", "edits"),
    [
        ("ubl", [(">EUR<", ">eur<"), ('"EUR"', '"eur"')]),
        ("ubl", [(">0.00<", ">0E-8<"), (">286.25<", ">286.25000000000006<")]),
        ("ubl", [("2026-03-16", "2026-03-16+01:00"), ("2026-04-15", "2026/04/15")]),
        ("ubl", [before("cac:PaymentMeans", "<cbc:TaxPointDate>0001-01-01</cbc:TaxPointDate>")]),
        ("ubl", [before("cac:PaymentMeans", CITES.replace("KV-9", "n/a"))]),
        (
            "ubl",
            [
                before(
                    "cac:TaxTotal", '<cac:TaxTotal><cbc:TaxAmount currencyID="EUR">21.25</cbc:TaxAmount></cac:TaxTotal>'
                )
            ],
        ),
        (
            "ubl",
            [
                (
                    "(</cac:TaxSubtotal>)(?=\\s*<cac:TaxSub)",
                    r"\1</cac:TaxTotal><cac:TaxTotal><cbc:TaxAmount>0</cbc:TaxAmount>",
                )
            ],
        ),
        ("ubl", [(">85.00<", ">85.01<")]),
        ("ubl", [(">75.00<", ">75.01<")]),
        ("ubl", [(r"(</?)Invoice\b", r"\1SelfBilledInvoice")]),
        (
            "ubl",
            [
                (">265.00<", ">21.25<"),
                before("cbc:IssueDate", "<cbc:CustomizationID>OIOUBL-2.02</cbc:CustomizationID>"),
            ],
        ),
        (
            "cii",
            [
                ("(?=<GrandTotalAmount>)", '<GrandTotalAmount currencyID="CHF">81.00</GrandTotalAmount>'),
                ("<GrandTotalAmount>", '<GrandTotalAmount currencyID="EUR">'),
            ],
        ),
        (
            "cii",
            [
                (
                    "<IBANID>DE89.*?</IBANID>",
                    r"\g<0></PayeePartyCreditorFinancialAccount><PayeePartyCreditorFinancialAccount><IBANID>-</IBANID>",
                )
            ],
        ),
        ("nav", [("(?=</invoiceLines>)", "<line><lineDescription>Köszönjük</lineDescription></line>")]),
        ("nav", [("<vatRateVatAmount>18927<", "<vatRateVatAmount>18927.27<")]),
    ],
)
def test_another_way_to_say_the_same(name, edits):
    assert sound(einvoice(name, *edits)) == sound(einvoice(name))


def test_reverse_charge_with_the_buyers_rate():
    invoice = sound(einvoice("ubl", ("<cbc:ID>E</cbc:ID><cbc:Percent>0", "<cbc:ID>AE</cbc:ID><cbc:Percent>21")))
    assert (invoice.lines[1].tax_rate, invoice.lines[1].regime, invoice.taxes[1].rate) == (0, "reverse_charge", 0)


def test_a_breakdown_without_bases_leaves_the_rates_to_the_lines():
    invoice = sound(einvoice("ubl", ("<cbc:TaxableAmount.*?</cbc:TaxableAmount>", "")))
    assert (invoice.taxes, [line.tax_rate for line in invoice.lines]) == ([], [25, 0, 25, 25])


def test_tax_rounded_for_each_unit():
    def off_by(cents):
        return [(f">{amount}<", f">{D(amount) + D(cents) / 100}<") for amount in ("21.25", "286.25")]

    assert sound(einvoice("ubl", *off_by(75))).tax == 22
    assert codes(read(einvoice("ubl", *off_by(100)))) == ["tax_mismatch"]


def test_a_cent_or_a_forint_of_rounding():
    assert sound(einvoice("cii", (">86.80<", ">86.81<"))).rounding == D("0.01")
    assert sound(einvoice("cii", (">80.00<", ">80.02<"), (">70.00<", ">70.02<"))).rounding == D("-0.02")
    assert sound(einvoice("nav", (">129025<", ">129028<"))).rounding == 1
    assert codes(read(einvoice("nav", (">129025<", ">129029<")))) == ["totals_mismatch"]


@pytest.mark.parametrize(("stated", "kept"), [("11", 11), ("0.0909", None), ("1100", None)])
def test_an_exchange_rate_must_give_the_local_tax(stated, kept):
    rate = f"<cac:TaxExchangeRate><cbc:CalculationRate>{stated}</cbc:CalculationRate></cac:TaxExchangeRate>"
    invoice = sound(in_ubl(rate))
    assert (invoice.exchange_rate, invoice.local_tax) == (kept, D("233.75"))


@pytest.mark.parametrize(("stated", "kept"), [("391.5", D("391.5")), ("1", None), ("0", None)])
def test_navs_exchange_rate(stated, kept):
    edits = (">HUF<", ">EUR<"), (">129025<", ">129027<"), ("<exchangeRate>1<", f"<exchangeRate>{stated}<")
    assert sound(einvoice("nav", *edits)).exchange_rate == kept


def test_the_due_date_is_not_that_of_a_discount():
    term = (
        "<SpecifiedTradePaymentTerms><DueDateDateTime><udt:DateTimeString>%s</udt:DateTimeString></DueDateDateTime>%s"
    )
    terms = [term % ("20260323", "<ApplicableTradePaymentDiscountTerms/>"), term % ("20260415", ""), ""]
    assert sound(in_cii("</SpecifiedTradePaymentTerms>".join(terms))).due_date == date(2026, 4, 15)


def test_a_week_of_delivery_is_no_date():
    assert sound(einvoice("cii", ('"102">20260313', '"616">202611'))).delivery_date is None


@pytest.mark.parametrize(
    ("xml", "code"),
    [
        (einvoice("ubl", (">380<", ">384<")), "ambiguous_sign"),
        (einvoice("ubl", (">380<", ">02<"), before("cac:PaymentMeans", CITES)), "ambiguous_sign"),
        (einvoice("ubl", ('Amount currencyID="EUR">286', 'Amount currencyID="SEK">286')), "ambiguous_currency"),
        (
            in_cii(
                "<SpecifiedAdvancePayment><PaidAmount>50</PaidAmount><IncludedTradeTax>"
                "<CalculatedAmount>3.27</CalculatedAmount></IncludedTradeTax></SpecifiedAdvancePayment>"
            ),
            "taxed_advance",
        ),
        (einvoice("ubl", ('xmlns="[^"]*"', 'xmlns="http://invoices.example/2013"')), "unknown_format"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_only_a_person_can_book(xml, code):
    assert codes(read(File("bill.xml", xml))) == [code]


WITHHELD = "<cac:WithholdingTaxTotal><cbc:TaxAmount>27</cbc:TaxAmount></cac:WithholdingTaxTotal>"
AS_TEST = "<rsm:ExchangedDocumentContext><TestIndicator><udt:Indicator>%s</udt:Indicator></TestIndicator>"
AS_TEST += "</rsm:ExchangedDocumentContext>"


@pytest.mark.parametrize(
    ("name", "edit", "warnings"),
    [
        ("ubl", before("cac:LegalMonetaryTotal", WITHHELD), [("tax_withheld", "27")]),
        ("ubl", before("cac:PaymentMeans", "<cbc:Note>Prepaid: withholding.</cbc:Note>"), [("tax_withheld", "100.00")]),
        ("ubl", (">186.00<", ">195.00<"), [("due_beyond_total", "9.00")]),
        ("cii", (">36.80<", ">45.80<"), [("due_beyond_total", "9.00")]),
        ("cii", ("<TotalPrepaidAmount>.*?</TotalPrepaidAmount>", ""), []),
        ("cii", before("rsm:ExchangedDocument", AS_TEST % "true"), [("marked_as_test", None)]),
        ("cii", before("rsm:ExchangedDocument", AS_TEST % "false"), []),
    ],
)
def test_what_is_booked_at_its_total_with_a_warning(name, edit, warnings):
    reading, plain = read(einvoice(name, edit)), read(einvoice(name))
    assert (reading.problems, reading.invoice.total, plain.warnings) == ([], plain.invoice.total, [])
    assert [(one.code, one.details.get("amount")) for one in reading.warnings] == warnings


def test_a_warning_stays_when_the_page_gives_the_lines():
    without_lines = "<IncludedSupplyChainTradeLineItem>.*</SpecifiedLineTradeSettlement>.*?LineItem>", ""
    without_charge = "<SpecifiedLogisticsServiceCharge>.*</SpecifiedLogisticsServiceCharge>", ""
    xml = einvoice("cii", without_lines, without_charge, (">36.80<", ">45.80<"))
    reading = read(with_attachment(coffee_pdf(), xml))
    assert (len(reading.invoice.lines), [one.code for one in reading.warnings]) == (2, ["due_beyond_total"])


def test_a_plain_prepayment_and_a_negative_correction_are_booked():
    assert sound(in_ubl("<cac:PrepaidPayment><cbc:PaidAmount>100</cbc:PaidAmount></cac:PrepaidPayment>")).total == 286
    assert sound(einvoice("cii", (">380<", ">384<"), NEGATED_CII)).kind == "credit_note"


def test_the_page_tells_what_a_negative_credit_note_means():
    invoice = sound(with_attachment(coffee_pdf(kind="credit_note"), einvoice("cii", (">380<", ">381<"), NEGATED_CII)))
    assert (invoice.source, invoice.kind, invoice.total) == ("xml", "credit_note", D("86.80"))


def test_a_page_may_show_the_total_before_its_rounding():
    xml = einvoice("cii", ("(?=<GrandTotalAmount>)", "<RoundingAmount>0.20</RoundingAmount>"))
    assert sound(with_attachment(coffee_pdf(), xml)).total == 87


def nav_answer(data, is_compressed):
    return (
        b"<QueryInvoiceDataResponse><invoiceDataResult><invoiceData>%b</invoiceData><compressedContentIndicator>%d"
        b"</compressedContentIndicator></invoiceDataResult></QueryInvoiceDataResponse>"
    ) % (b64encode(data), is_compressed)


@pytest.mark.parametrize(
    "wrap",
    [
        lambda xml: b"<Envelope><Body><Payload>%b</Payload></Body></Envelope>" % xml,
        lambda xml: nav_answer(xml, False),
        lambda xml: nav_answer(gzip.compress(xml), True),
        lambda xml: (
            b"<AttachedDocument><Attachment><ExternalReference><Description><![CDATA[%b]]></Description>"
            b"</ExternalReference></Attachment></AttachedDocument>" % xml
        ),
    ],
)
def test_envelopes(wrap):
    assert sound(wrap(einvoice("nav", DECLARATION))) == sound(einvoice("nav"))


def test_an_envelope_of_two_invoices_and_one_that_inflates():
    both = b"<Invoices>%b%b</Invoices>" % (einvoice("ubl", DECLARATION), einvoice("cii", DECLARATION))
    assert codes(read(both)) == ["several_invoices"]
    bomb = nav_answer(gzip.compress(b"<InvoiceData>" + b"x" * 2**25, 1), True)
    assert codes(read(File("answer.xml", bomb))) == ["file_too_large"]


def test_enclosures_of_cii_are_read_and_a_damaged_one_is_not_needed():
    enclosure = "<AttachmentBinaryObject>%s</AttachmentBinaryObject>"
    note = b64encode(text_pdf("Lieferschein\nLieferschein-Nr.: LS-551")).decode()
    assert "LS-551" in opened(in_cii(enclosure % note)).text
    assert sound(in_cii(enclosure % "JVBER")) == sound(einvoice("cii"))


def test_a_fault_is_named_with_its_line():
    (problem,) = read(File("a.xml", einvoice("cii", (">86.80<", ">86,80<")))).problems
    assert problem.details == {"file": "a.xml", "line": "44", "element": "GrandTotalAmount", "value": "86,80"}
    (problem,) = read(File("a.xml", einvoice("cii").decode().encode("cp1252"))).problems
    assert problem.code == "broken_xml"


def test_tax_that_is_withheld_under_the_name_of_a_prepayment_is_not_paid():
    noted = einvoice("ubl", before("cac:PaymentMeans", "<cbc:Note>Prepaid: withholding.</cbc:Note>"))
    assert (read(einvoice("ubl")).invoice.prepaid, read(noted).invoice.prepaid) == (100, None)

import base64
import gzip
from datetime import date
from decimal import Decimal
from random import Random

import pytest
from lxml import etree

from ...lib.invoice.bundle import File, open_files
from ...lib.invoice.limits import MAX_BYTES
from ...lib.invoice.read import read_bundle
from ...lib.invoice.values import Hints
from ...lib.nav.answers import NavError, read_data, read_page

ENTRY = """<invoiceDigest><invoiceNumber>A  1</invoiceNumber><invoiceCategory>NORMAL</invoiceCategory>
<invoiceIssueDate>2026-03-16</invoiceIssueDate><supplierTaxNumber>13579135</supplierTaxNumber><currency>HUF</currency>
<invoiceNetAmount>-100</invoiceNetAmount><invoiceVatAmount>-27</invoiceVatAmount>
<insDate>2026-03-16T10:00:00.5Z</insDate></invoiceDigest>"""
FIRST_VERSION = """<Invoice xmlns="http://schemas.nav.gov.hu/OSA/1.0/data"><invoiceExchange>
<invoiceReference><originalInvoiceNumber>R/1</originalInvoiceNumber>
<modificationIssueDate>2019-05-07</modificationIssueDate></invoiceReference>
<invoiceHead><supplierInfo><supplierTaxNumber><taxpayerId>13579135</taxpayerId></supplierTaxNumber>
<supplierName>RÉGI KFT.</supplierName></supplierInfo>
<invoiceData><invoiceNumber>R/2</invoiceNumber><invoiceIssueDate>2019-04-01</invoiceIssueDate>
<currencyCode>HUF</currencyCode></invoiceData></invoiceHead>
<invoiceLines><line><lineDescription>PAPÍR</lineDescription><lineAmountsNormal><lineNetAmount>-100</lineNetAmount>
<lineVatRate><vatPercentage>0.27</vatPercentage></lineVatRate></lineAmountsNormal></line></invoiceLines>
<invoiceSummary><summaryNormal><summaryByVatRate><vatRate><vatPercentage>0.27</vatPercentage></vatRate>
<vatRateNetAmount>-100</vatRateNetAmount><vatRateVatAmount>-27</vatRateVatAmount></summaryByVatRate>
<invoiceNetAmount>-100</invoiceNetAmount><invoiceVatAmount>-27</invoiceVatAmount></summaryNormal>
<invoiceGrossAmount>-127</invoiceGrossAmount></invoiceSummary></invoiceExchange></Invoice>"""


def answer(inside):
    return etree.fromstring(f"<answer><result><funcCode>OK</funcCode></result>{inside}</answer>")


def page(entry):
    return answer(f"<invoiceDigestResult><availablePage>3</availablePage>{entry}</invoiceDigestResult>")


def data(encoded, is_compressed="false"):
    flag = f"<compressedContentIndicator>{is_compressed}</compressedContentIndicator>"
    return answer(f"<invoiceDataResult><invoiceData>{encoded}</invoiceData>{flag}</invoiceDataResult>")


def test_an_entry_keeps_its_number_as_nav_spells_it():
    [digest], page_count = read_page(page(ENTRY))
    assert (digest.number, digest.total, digest.tax, page_count) == ("A  1", -127, -27, 3)


@pytest.mark.parametrize("change", [("NORMAL", "SIMPLIFIED"), ("-100", "9" * 16)])
def test_an_entry_without_usable_amounts_is_still_listed(change):
    assert read_page(page(ENTRY.replace(*change))).digests[0].total is None


@pytest.mark.parametrize(
    "text",
    [
        "<html><body>Service Unavailable</body></html>",
        "<GeneralExceptionResponse><funcCode>ERROR</funcCode></GeneralExceptionResponse>",
        "<answer><result><funcCode>OK</funcCode></result></answer>",
    ],
)
def test_no_other_answer_passes_for_an_empty_list(text):
    with pytest.raises(NavError):
        read_page(etree.fromstring(text))


def test_unpacking_stops_at_the_limit():
    packed = base64.b64encode(gzip.compress(bytes(2 * MAX_BYTES), 1)).decode()
    assert len(read_data(data(packed, "true"), 0)) == MAX_BYTES + 1


def test_damaged_data_is_kept_and_never_raises():
    random, packed = Random(1), base64.b64encode(gzip.compress(FIRST_VERSION.encode())).decode()
    for _try in range(200):
        start = random.randrange(len(packed))
        damaged = packed[:start] + random.choice("Aé=") + packed[start + random.randrange(40) :]
        assert read_data(data(damaged, "true"), random.randrange(2)) is not None


def test_the_first_version_of_the_schema():
    reading = read_bundle(open_files([File("old.xml", FIRST_VERSION.encode())]), Hints())
    invoice = reading.invoice
    assert not reading.problems
    assert (invoice.kind, invoice.number, invoice.issue_date) == ("credit_note", "R/2", date(2019, 5, 7))
    assert (invoice.cited_numbers, invoice.total, invoice.lines[0].amount) == (["R/1"], 127, Decimal(100))

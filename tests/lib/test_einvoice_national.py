import re
from datetime import date
from decimal import Decimal

import pytest

from ...lib.invoice.read import File
from .sample_files import codes, einvoice, read, text_pdf, with_attachment, zipped

AMOUNTS = r"(?<=Amount>)(?=[1-9])"


def test_isdoc_books_what_is_left_after_a_taxed_advance():
    reading = read(File("a.isdoc", einvoice("isdoc")))
    invoice = reading.invoice
    assert (reading.problems, invoice.number, invoice.currency) == ([], "FV260041", "CZK")
    assert (invoice.net, invoice.tax, invoice.total) == (1030, Decimal("216.30"), 1246)
    assert [(line.amount, line.role) for line in invoice.lines] == [(1230, "item"), (-200, "advance_deduction")]
    assert (invoice.supplier.tax_numbers, invoice.bank_accounts) == (["CZ25123891"], ["CZ6508000000192000145399"])
    assert (invoice.delivery_date, invoice.due_date) == (date(2026, 3, 13), date(2026, 3, 30))


def test_isdocx_is_a_zip_of_it():
    archive = zipped({"manifest.xml": b"<manifest/>", "a.isdoc": einvoice("isdoc")})
    reading = read(File("a.isdocx", archive))
    assert (reading.problems, reading.warnings, reading.invoice.total) == ([], [], 1246)


@pytest.mark.parametrize("signs", [[], [(AMOUNTS, "-"), (">-0.30<", ">0.30<")]])
def test_an_isdoc_credit_note_has_either_sign(signs):
    reading = read(einvoice("isdoc", ("<DocumentType>1", "<DocumentType>2"), *signs))
    assert (reading.problems, reading.invoice.kind, reading.invoice.total) == ([], "credit_note", 1246)


def test_an_isdoc_request_for_an_advance_is_a_proforma():
    assert codes(read(einvoice("isdoc", ("<DocumentType>1", "<DocumentType>4")))) == ["proforma"]


def test_isdoc_in_a_foreign_currency():
    def in_both(match):
        return f"<{match[1]}Curr>{match[2]}</{match[1]}Curr><{match[1]}>{25 * Decimal(match[2])}</{match[1]}>"

    rate = ("<CurrRate>1<", "<ForeignCurrencyCode>EUR</ForeignCurrencyCode><CurrRate>25<")
    invoice = read(einvoice("isdoc", rate, (r"<(\w+Amount)>([-\d.]+)</\1>", in_both))).invoice
    assert (invoice.currency, invoice.total, invoice.lines[0].amount) == ("EUR", 1246, 1230)
    assert (invoice.local_currency, invoice.exchange_rate, invoice.local_tax) == ("CZK", 25, Decimal("5407.50"))


@pytest.mark.parametrize("name", ["apeh", "szamlazz"])
def test_hungarian_xml_inside_a_pdf(name):
    page = text_pdf("Számla\nSorszám: E-BH-2026-12\nFizetendö\t62 700 Ft")
    reading = read(with_attachment(page, einvoice(name), "szamla.xml"))
    invoice = reading.invoice
    assert (reading.problems, invoice.source, invoice.currency, invoice.total) == ([], "xml", "HUF", 62700)
    assert (invoice.supplier.tax_numbers, invoice.issue_date) == (["13579135-2-41"], date(2026, 3, 16))
    assert [(line.quantity, line.tax_rate, line.regime) for line in invoice.lines] == [(2, 27, None), (1, 0, "exempt")]


@pytest.mark.parametrize("code", ["AAM", "MAA", "NAM"])
def test_szamlazz_exemptions(code):
    assert read(einvoice("szamlazz", (">TAM<", f">{code}<"))).invoice.lines[1].regime == "exempt"


@pytest.mark.parametrize("name", ["apeh", "szamlazz"])
def test_a_hungarian_storno_is_negative(name):
    negative = re.sub(rb">(?=[1-6]\d{3,4}</(?:netto|afa|brutto)(?!egys))", b">-", einvoice(name))
    reading = read(negative)
    assert (reading.problems, reading.invoice.kind, reading.invoice.total) == ([], "credit_note", 62700)


@pytest.mark.parametrize(
    ("name", "edit", "code"),
    [
        ("apeh", (">Számla<", ">Díjbekérő<"), "proforma"),
        ("apeh", (">Számla<", ">Sztornó számla<"), "ambiguous_sign"),
        ("szamlazz", (">SZ<", ">D<"), "proforma"),
        ("szamlazz", (">SZ<", ">JS<"), "ambiguous_sign"),
        ("szamlazz", ("</alap>", "<sztornozott>true</sztornozott></alap>"), "marked_void"),
    ],
)
def test_hungarian_xml_that_waits(name, edit, code):
    assert codes(read(einvoice(name, edit))) == [code]

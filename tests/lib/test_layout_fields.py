"""What the reader finds besides the totals, and how the books settle its doubts."""

from datetime import date
from decimal import Decimal

import pytest

from ...lib.invoice.layout import read_pages
from ...lib.invoice.layout.head.document import document_of
from ...lib.invoice.values import Hints
from .typed_pages import booked, is_unsure, pages_of, problems, read

TOTALS = "\nSubtotal       €100.00\nVAT 20%         €20.00\nTotal          €120.00\n"
DATED = "\nDate: 14 May 2026" + TOTALS
PARTIES = """
^Számla 2026/17
Szállító:                               Vevő:
Tölgy Műhely Kft.                       Kert Bt.
1111 Budapest                           7600 Pécs
Fő utca 1.                              Sugár út 2.
Bankszámlaszám:                         Bankszámlaszám: 10000001-20000002
11711111-22222222-33333333
Adószám: 12345676-2-42                  Adószám: 99887764-2-02
"""


@pytest.mark.parametrize(
    ("heading", "number"),
    [
        ("^CREDIT NOTE 123", "123"),
        ("^INVOICE FA 123", "FA 123"),
        ("^INVOICE INV 123", "INV 123"),
        ("^Faktura VAT FT 2026A/845", "FT 2026A/845"),
        ("^Rechnung SHOPA 845", "SHOPA 845"),
        ("^TAX INV 123", "123"),
        ("Invoice no. 2026 / 17", "2026 / 17"),
        ("Invoice no. 221 A", "221 A"),
        ("Invoice no.:17", "17"),
        ("Invoice #A-17, page 1", "A-17"),
        ("Invoice reference   R-17", "R-17"),
        ("Rechnungsnummer (bitte bei Zahlung angeben)   4711", "4711"),
        ("Numer faktury   12/03/2026", "12/03/2026"),
        ("Invoice number\nINV-2026-\n00123", "INV-2026-00123"),
        ("^Invoice for March 2026\nInvoice no. 17", "17"),
        ("^Invoice\nOrder no.   Invoice no.\n5512        8830", "8830"),
    ],
)
def test_number_is_taken_whole(heading, number):
    assert booked(heading + DATED).number == number


@pytest.mark.parametrize(
    "heading", ["Invoice no. Shop 123", "Faktura nr FV MAG 12/2026", "Invoice no.   12/2026 MAG/B"]
)
def test_a_part_of_a_number_is_never_sure(heading):
    assert is_unsure(read(heading + DATED), "number")


def test_series_joins_its_number_as_the_vendor_does():
    page = "^Factura\nSeria TEI nr. 0142" + DATED
    assert is_unsure(read(page), "number")
    assert booked(page, earlier_numbers=("TEI 0139",)).number == "TEI 0142"
    assert booked(page, earlier_numbers=("0139",)).number == "0142"


def test_credit_note_never_takes_a_booked_invoices_number():
    assert problems("^Credit note\nInvoice number: INV-7" + DATED, earlier_numbers=("INV-7",)) == ["missing_number"]


def test_other_numbers_and_dates():
    invoice = booked(
        "^Credit note CN-3\nOriginal invoice: INV-7\nPurchase order: PO-9\nPayment reference: 5512\n"
        "Due date: 1 June 2026\nDelivery date: 2 May 2026" + DATED
    )
    assert (invoice.cited_numbers, invoice.order_numbers, invoice.payment_reference) == (["INV-7"], ["PO-9"], "5512")
    assert (invoice.due_date, invoice.delivery_date) == (date(2026, 6, 1), date(2026, 5, 2))


def test_scanned_number_with_a_doubtful_character_needs_the_vendors_pattern():
    page = "Invoice no. SO1234" + DATED
    assert [doubt.field for doubt in read(page, from_ocr=True).doubts] == ["number"]
    assert read(page, from_ocr=True, earlier_numbers=("SO1198",)).doubts == []


@pytest.mark.parametrize(
    ("more", "hints", "day"),
    [
        ("Due date: 04/18/2026", {"date_order": "dmy"}, date(2026, 3, 4)),
        ("Due date: 03/05/2026\nTerms: 30 days", {}, date(2026, 4, 3)),
        ("", {"date_order": "mdy", "vendor_country": "GB"}, date(2026, 3, 4)),
        ("", {"vendor_country": "GB"}, date(2026, 4, 3)),
        ("", {"vendor_country": "US"}, date(2026, 3, 4)),
        ("", {"vendor_country": "FR"}, None),
        ("", {"earlier_dates": (date(2026, 4, 1),)}, date(2026, 4, 3)),
        ("", {"earlier_dates": (date(2026, 2, 1),)}, None),
        ("", {"earlier_dates": (date(2026, 4, 1),), "vendor_country": "US"}, None),
    ],
)
def test_day_and_month_are_settled_or_doubted(more, hints, day):
    reading = read(f"^Invoice 607\nDate: 03/04/2026\n{more}{TOTALS}", **hints)
    assert (None if reading.doubts else reading.invoice.issue_date) == day


def test_only_the_pages_own_dates_teach_the_order():
    assert read("^Invoice 607\nDate: 03/24/2026" + TOTALS).date_order == "mdy"
    assert read("^Invoice 607\nDate: 03/04/2026" + TOTALS, vendor_country="US").date_order is None


@pytest.mark.parametrize(
    ("mark", "hints", "currency"),
    [
        ("$", {"earlier_currencies": ("CAD",), "vendor_country": "US"}, "CAD"),
        ("$", {"vendor_country": "AU", "own_currency": "USD"}, "AUD"),
        ("kr", {"vendor_country": "SE"}, "SEK"),
        ("lei", {}, "RON"),
        ("€", {"earlier_currencies": ("USD",)}, "EUR"),
        ("", {"earlier_currencies": ("USD",)}, None),
    ],
)
def test_currency(mark, hints, currency):
    assert booked("^Invoice 607\nCAD drawings" + DATED.replace("€", mark + " "), **hints).currency == currency


def test_second_currency():
    invoice = booked("^Invoice 607" + DATED + "Exchange rate: 401.25 HUF/EUR\nVAT amount: 8 025 Ft")
    assert (invoice.currency, invoice.local_currency) == ("EUR", "HUF")
    assert (invoice.exchange_rate, invoice.local_tax) == (Decimal("401.25"), 8025)


def test_parties_by_their_headings():
    invoice = booked(PARTIES + DATED)
    supplier = invoice.supplier
    assert (supplier.name, supplier.tax_numbers, supplier.country) == ("Tölgy Műhely Kft.", ["12345676-2-42"], "HU")
    assert (supplier.zip, supplier.city, supplier.street) == ("1111", "Budapest", "Fő utca 1.")
    assert (invoice.buyer.name, invoice.buyer.tax_numbers) == ("Kert Bt.", ["99887764-2-02"])
    assert invoice.bank_accounts == ["11711111-22222222-33333333"]


def test_a_number_under_no_heading_is_never_the_buyers():
    invoice = booked("^Invoice 607" + DATED + "VAT no. DE136695976", own_tax_numbers=("DE123456788",))
    assert (invoice.supplier.tax_numbers, invoice.buyer.tax_numbers) == (["DE136695976"], [])


def test_the_account_of_a_direct_debit_is_not_the_suppliers():
    page = "^Invoice 607" + DATED + "Debited from your account DE21860000000086001055\n\nIBAN DE88200800000970375700"
    assert booked(page).bank_accounts == ["DE88200800000970375700"]


def test_lines():
    invoice = booked(
        """
        ^Invoice 607
        Date: 14 May 2026
        Code     Description          Qty       Price     Disc.     VAT      Amount
        A-17     Office chair,          2      100.00       10%     20%      180.00
                 grey fabric
        B-20     Handbook               3       10.00                5%       30.00
                                                Subtotal                    €210.00
                                                Discount 10%                 €21.00
                                                VAT 20% on 162.00            €32.40
                                                VAT 5% on 27.00               €1.35
                                                Total                       €222.75
        """
    )
    chair, book, *discounts = invoice.lines
    assert (chair.description, chair.product_code) == ("Office chair, grey fabric", "A-17")
    assert (chair.quantity, chair.unit_price, chair.discount_percent, chair.tax_rate) == (2, 100, 10, 20)
    assert (book.amount, book.tax_rate) == (30, 5)
    assert {(line.role, line.tax_rate, line.amount) for line in discounts} == {
        ("discount", 20, -18),
        ("discount", 5, -3),
    }


def test_reason_for_no_tax():
    page = "^Invoice 607\nDate: 14 May 2026\nLicence    €100.00\nVAT 0%    €0.00\nTotal    €100.00\nReverse charge."
    assert [(group.rate, group.regime) for group in booked(page).taxes] == [(0, "reverse_charge")]


@pytest.mark.parametrize(
    ("page", "kind"),
    [
        ("^Invoice 607" + DATED, "invoice"),
        ("^Gutschrift 607" + DATED, "credit_note"),
        ("^Pro-formafactuur 607" + DATED, "proforma"),
        ("^Delivery note 607\nInvoice no. 5" + DATED, "other"),
        ("Orchard Works", "other"),
        ("", "other"),
    ],
)
def test_classify(page, kind):
    assert document_of(pages_of(page)).kind == kind


@pytest.mark.parametrize("line", ["Onder vermelding van het nummer. Rekening: BE77 0015", "Vs. ordine: PO-92228"])
def test_an_account_or_an_order_is_no_payment_reference(line):
    page = f"^Invoice 4711\nDate: 14 May 2026\n{line}\nNet    €100.00\nVAT 20%    €20.00\nTotal    €120.00"
    assert booked(page).payment_reference is None


def test_tax_that_is_rounded_on_each_line_is_kept_for_each_rate():
    invoice = booked("""
        ^Invoice 4711
        Date: 14 May 2026
        Description      Qty      Price      VAT %       Net      VAT amount
        Book               1      10.10         5%     10.10            0.51
        Atlas              1      10.10         5%     10.10            0.51
        Lamp               1     100.00        20%    100.00           20.00
        Total                                         120.20           21.02
        Total due                                                    €141.22
    """)
    assert [(group.rate, group.amount) for group in invoice.taxes] == [(5, Decimal("1.02")), (20, 20)]


def test_share_capitals_currency_counts_only_where_the_books_expect_it():
    page = "^Invoice 4711" + DATED.replace("€", "") + "Share capital €50,000"
    assert booked(page, earlier_currencies=("EUR",)).currency == "EUR"
    assert booked(page, earlier_currencies=("USD",), own_currency="EUR").currency == "USD"


def test_last_row_at_the_vendors_tax_rate_may_be_the_tax():
    rows = (("Description", "Amount"), ("Desk", "200.00"), ("Käibemaks", "44.00"), ("Total", "€244.00"))
    page = "^Invoice 4711\nDate: 14 May 2026\n" + "".join(f"{name:<30}{amount:>10}\n" for name, amount in rows)
    assert booked(page, earlier_rates=(Decimal(22),)).tax == 44


def test_a_name_in_large_type_across_the_page_is_no_label_of_the_date():
    [page] = pages_of(f"^{'Invoice 4418':>82}\n{'Northern Timber Supply':70}October 19, 2026")
    page.words[2:5] = [word._replace(top=word.top - 5) for word in page.words[2:5]]
    assert read_pages([page], Hints()).invoice.issue_date == date(2026, 10, 19)


def test_a_date_opens_with_its_year_where_only_that_fits_the_earlier_bills():
    page = "^Faktura 10442\nDatum: 26-03-16\nNetto   100,00\nMoms 25%   25,00\nTotalt   125,00"
    assert booked(page, earlier_dates=(date(2026, 2, 16),)).issue_date == date(2026, 3, 16)


def test_the_largest_line_takes_up_what_rounding_leaves_over():
    invoice = booked("""
        ^Invoice 418
        Date: 4 Feb 2026
        Description     Qty       Price       Amount
        Server            2      6.8020      13.6040
        Backup            1      2.7840       2.7840
                        Net                   €16.39
                        VAT 20%                €3.28
                        Total                 €19.67
    """)
    assert [line.amount for line in invoice.lines] == [Decimal("13.61"), Decimal("2.78")]


def test_the_day_for_a_cash_discount_is_no_due_date():
    page = "^Rechnung 418\nDatum: 29.01.2026\nZahlbar bis 08.02.2026 abzgl. 2 % Skonto"
    assert read(page).invoice.due_date is None

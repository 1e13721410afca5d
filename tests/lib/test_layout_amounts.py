"""Totals, taxes and lines. In amount_pages.txt, `===` names a page and `-->` gives its amounts."""

import re
from decimal import Decimal
from pathlib import Path
from random import Random

import pytest

from ...lib.invoice.checks import check
from ...lib.invoice.layout import read_pages
from ...lib.invoice.values import Hints
from .typed_pages import booked, is_unsure, pages_of, read

PAGES = [
    case.split("\n", 2)
    for case in Path(__file__).with_name("amount_pages.txt").read_text(encoding="utf-8").split("=== ")[1:]
]
HEAD = "^Invoice 4711\nDate: 14 May 2026\n"
ITEMS = HEAD + "Description        Qty      Price       Amount\nConsulting          10     100.00     1,000.00\n"
TAXED = ITEMS + "Subtotal                              1,000.00\nVAT 20%                                 200.00\n"
TOTAL = "Total                                €1,200.00\n"


def amounts_of(reading):
    invoice = reading.invoice
    rates = "+".join(f"{group.rate.normalize():f}" for group in invoice.taxes) or "none"
    doubt = " doubted" * bool({doubt.field for doubt in reading.doubts} & {"total", "tax", "currency"})
    return (
        f"--> {invoice.currency} {invoice.tax:.2f} {invoice.total:.2f} rates={rates} lines={len(invoice.lines)}{doubt}"
    )


def books_of(invoice):
    rates = tuple(group.rate for group in invoice.taxes) or (Decimal(0),)
    return {"earlier_rates": rates, "earlier_currencies": (invoice.currency,)}


@pytest.mark.parametrize(("expected", "page"), [pytest.param(*case[1:], id=case[0]) for case in PAGES])
def test_amounts_are_the_same_with_and_without_earlier_bills(expected, page):
    first = read(page)
    assert amounts_of(first) == expected
    assert amounts_of(read(page, **books_of(first.invoice))) == expected
    assert "totals_add_up" in first.passed


def test_one_misread_digit_never_gives_a_sure_wrong_amount():
    rng, recovered, trials = Random(3), 0, 0
    for _name, _expected, page in PAGES:
        truth = read(page).invoice
        digits = [at for match in re.finditer(r"\d+[., ]\d\d+(?![./\d])", page) for at in range(*match.span())]
        for at in rng.sample([at for at in digits[len(digits) // 2 :] if page[at].isdigit()], 3):
            damaged = page[:at] + str((int(page[at]) + rng.randint(1, 9)) % 10) + page[at + 1 :]
            reading = read(damaged, from_ocr=True, **books_of(truth))
            assert reading.invoice.total == truth.total or is_unsure(reading, "total"), damaged
            assert reading.invoice.tax == truth.tax or is_unsure(reading, "tax"), damaged
            trials += 1
            recovered += (reading.invoice.total, reading.invoice.tax) == (truth.total, truth.tax)
    assert recovered > 0.8 * trials


def test_a_scan_with_parted_amounts_and_letters_for_digits():
    page = TAXED.replace("200.00", "2OO. 00") + TOTAL.replace(".00", ". 0O")
    assert amounts_of(read(page, from_ocr=True)) == "--> EUR 200.00 1200.00 rates=20 lines=1"


def test_tax_that_is_rounded_on_each_line_is_booked_as_printed():
    seals = "".join(f"Seal {name}               1       1.03         1.03\n" for name in "ABC")
    page = HEAD + "Description        Qty      Price       Amount\n" + seals
    invoice = booked(page + "Net          EUR 3.09\nVAT 20%      EUR 0.63\nTotal        EUR 3.72")
    assert (invoice.tax, invoice.total, len(invoice.lines)) == (Decimal("0.63"), Decimal("3.72"), 3)


def test_a_small_tax_group_on_a_credit_note_is_kept():
    invoice = booked("""
        ^Credit note 4711
        Date: 14 May 2026
        Rate             Net           VAT          Gross
        15 %         -0.4100       -0.0600        -0.4700
        21 %     -2,000.0000     -420.0000    -2,420.0000
        Total    -2,000.4100     -420.0600    -2,420.4700
        Amount due                             -€2,420.47
    """)
    assert (invoice.kind, invoice.total) == ("credit_note", Decimal("2420.47"))
    assert [(group.rate, group.amount) for group in invoice.taxes] == [(15, Decimal("0.06")), (21, 420)]


@pytest.mark.parametrize(
    ("page", "field"),
    [
        (
            HEAD + "Description     Amount\nConsulting      500.00\nB/F             700.00\nTotal        €1,200.00",
            "total",
        ),
        (
            ITEMS + "Account credit       1    -400.00      -400.00\nTotal                                  €600.00",
            "total",
        ),
        (TAXED + TOTAL + "This amount will be refunded to your account.", "kind"),
        (TAXED + TOTAL.replace(" €", "-€"), "kind"),
        (TAXED + TOTAL + "Amount due                           €1,350.00", "total"),
    ],
)
def test_what_a_person_would_ask_about_is_not_sure(page, field):
    assert is_unsure(read(page), field)


def test_a_waived_tax_is_not_worked_out_from_its_rate():
    page = ITEMS + "Total EUR incl. 27% VAT               1,000.00\n"
    assert booked(page).tax == Decimal("212.60")
    reading = read(page + "VAT is waived on this invoice.")
    assert reading.invoice.tax == 0 or is_unsure(reading, "tax")


def test_a_vendor_who_always_charged_tax_is_not_booked_without():
    assert is_unsure(
        read(ITEMS + "Total                                €1,000.00", earlier_rates=(Decimal(20),)), "tax"
    )


def test_a_deposit_lowers_neither_the_total_nor_the_tax():
    invoice = booked(
        TAXED + TOTAL + "Deposit received                       €300.00\nBalance due                            €900.00"
    )
    assert (invoice.total, invoice.tax, invoice.prepaid) == (1200, 200, 300)
    assert booked(TAXED + TOTAL).prepaid is None


@pytest.mark.parametrize(
    ("notice", "expected"),
    [("Pénzforgalmi elszámolás", True), ("Pénzforgalmi elszámolás: nem", False), ("Pénzforgalmi jelzőszám", False)],
)
def test_cash_accounting(notice, expected):
    assert booked(TAXED + TOTAL + notice).cash_accounting is expected


def test_each_untaxed_line_keeps_its_reason_and_its_unit():
    invoice = booked("""
        ^Számla
        Számla száma: 4711
        Kelt: 2026.05.14.
        Megnevezés      Menny.     Egységár     Nettó ár        Áfa     Áfaérték     Bruttó ár
        Munkadíj         2 óra       10 000       20 000        27%        5 400        25 400
        Oktatás           1 db       30 000       30 000        TAM            0        30 000
        Illeték           1 db        5 000        5 000        ÁHK            0         5 000
        Összesen:                                 55 000                   5 400        60 400
        Fizetendő: 60 400 Ft
    """)
    assert [(line.regime, line.unit) for line in invoice.lines] == [
        (None, "óra"),
        ("exempt", "db"),
        ("outside_scope", "db"),
    ]
    assert [(group.regime, group.base) for group in invoice.taxes[1:]] == [("exempt", 30000), ("outside_scope", 5000)]


@pytest.mark.parametrize(("amount", "is_sure"), [("1200.00", True), ("1900.00", False)])
def test_a_payment_code_confirms_a_lone_total_on_a_scan_or_doubts_it(amount, is_sure):
    [page] = pages_of(HEAD + "Total due      1,200.00 CZK", from_ocr=True)
    assert is_unsure(check(read_pages([page], Hints())), "total")
    coded = page._replace(codes=(f"SPD*1.0*ACC:CZ6508000000192000145399*AM:{amount}*CC:CZK",))
    assert is_unsure(check(read_pages([coded], Hints())), "total") is not is_sure


def test_two_sets_of_totals_are_both_candidates_and_a_choice_settles_them():
    page = (
        HEAD
        + "Net      €100.00\nVAT 20%   €20.00\nTotal    €120.00\nNet      €300.00\nVAT 20%   €60.00\nTotal    €360.00"
    )
    assert {"120.00 (tax 20.00)", "360.00 (tax 60.00)"} <= {str(each.value) for each in read(page).candidates["total"]}
    assert read(page, chosen={"total": "120.00 (tax 20.00)"}).invoice.total == 120


@pytest.mark.parametrize("row", ["Hanging over                                75.00", "See 4698   1   75.00   75.00"])
def test_an_untaxed_item_that_may_be_a_debt_is_doubted_for_a_known_vendor(row):
    page = f"{ITEMS}{row}\nTotal                                €1,075.00"
    assert is_unsure(read(page, earlier_rates=(Decimal(0),), earlier_numbers=("4698",)), "total")


def test_a_total_that_is_the_base_of_its_tax_is_doubted():
    page = HEAD + "VAT rate 10%\nTotal tax          10.00\nNet                90.00\nAmount due       €100.00"
    assert is_unsure(read(page), "total")


def test_a_tax_is_not_worked_out_against_a_printed_one():
    items = "Description     Net        Rate     Total\nHosting         1735.44    21 %     2100.00\n"
    reading = read(HEAD + items + "Qqq    1735.44\nQqq     364.56\nPaid   2100.00 Kč", earlier_rates=(Decimal(21),))
    assert reading.invoice.tax == Decimal("364.56") or is_unsure(reading, "tax")


@pytest.mark.parametrize(("overdue", "to_pay"), [("0.00", "1,230.00"), ("470.00", "1,700.00")])
def test_an_instalment_is_collected_with_the_total_and_any_older_debt(overdue, to_pay):
    account = (
        f"Previous balance     {overdue}\nInvoice total     €1,200.00\nHandset     30.00\nAmount due     €{to_pay}"
    )
    assert amounts_of(read(f"{TAXED}\n{account}")) == "--> EUR 200.00 1200.00 rates=20 lines=1"


def test_one_rates_row_is_never_sure_where_the_other_is_misread():
    summary = """
Net amount      VAT amount      VAT %      Grand total
     50.00           19.50       19.0            57.50
     30.00            2.10        7.0            32.10
     80.00           11.60        EUR            91.60"""
    reading = read(HEAD + summary, from_ocr=True)
    assert reading.invoice.total == Decimal("91.60") or is_unsure(reading, "total")

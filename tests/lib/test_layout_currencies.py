"""Totals in two currencies, marked in every way and in either order, are read in the invoice's own or doubted."""

from decimal import Decimal
from itertools import product

import pytest

from .typed_pages import booked, is_unsure, read

LABELS = ("Net", "VAT 20%", "Total")
ITEMS = (
    "Description          Quantity      Price       Amount\nLicence                     2      50.00       100.00\n",
    "Description                                    Amount\nLicence                                        100.00\n",
    "Licence                                        100.00\n",
    "",
)


def rows(*columns, labels=LABELS):
    return "".join(
        f"{label:<20}" + "".join(f"{cell:>20}" for cell in cells) + "\n"
        for label, *cells in zip(labels, *columns, strict=True)
    )


def columns(sets):
    return rows(*([code, *amounts] for code, amounts in sets), labels=("", *LABELS))


def suffixes(sets):
    return rows(*([f"{amount}   {code}" for amount in amounts] for code, amounts in sets))


def prefixes(sets):
    return rows(*([f"{code}   {amount}" for amount in amounts] for code, amounts in sets))


def captions(sets):
    return "\n".join(f"Amounts in {code}\n{rows(amounts)}" for code, amounts in sets)


def one_caption(sets):
    return "\n".join(f"Summary in {code}\n" * (code != "EUR") + rows(amounts) for code, amounts in sets)


def unknown_caption(sets):
    return "\n".join(f"Xyzzy plugh frotz quux {code}\n{rows(amounts)}" for code, amounts in sets)


def labels(sets):
    return "".join(rows(amounts, labels=[f"{label} ({code})" for label in LABELS]) for code, amounts in sets)


def only_the_total(sets):
    return "\n".join(rows([*amounts[:2], f"{amounts[2]} {code}"]) for code, amounts in sets)


def table_rows(sets):
    return rows(*zip(LABELS, *(amounts for _code, amounts in sets), strict=True), labels=["", *dict(sets)])


def tables(sets):
    return "\n".join(rows(*zip(LABELS, amounts, strict=True), labels=[code, ""]) for code, amounts in sets)


@pytest.mark.parametrize(
    "layout",
    [columns, suffixes, prefixes, captions, one_caption, unknown_caption, labels, only_the_total, table_rows, tables],
)
def test_second_currency_is_never_sure(layout):
    sure = 0
    for items, rate, order, is_stated, shows_rate in product(ITEMS, ("25", "0.85"), (1, -1), *[(True, False)] * 2):
        own, local = ([f"{amount * Decimal(each):.2f}" for amount in (100, 20, 120)] for each in ("1", rate))
        head = "^Invoice 4711\nDate: 14 May 2026\n" + "Currency: EUR\n" * is_stated
        page = (
            f"{head}{items}\n{layout([('EUR', own), ('PLN', local)][::order])}" + f"Exchange rate {rate}" * shows_rate
        )
        reading = read(page)
        sure += not reading.problems and not reading.doubts
        assert reading.invoice.currency == "EUR" or is_unsure(reading, "currency"), page
        assert reading.invoice.total == 120 or is_unsure(reading, "total", "tax"), page
    assert sure


def test_a_currency_named_in_passing_does_not_settle_the_dollar():
    page = "^Invoice 4418\nDate: March 17, 2026\nLicence   $500.00\nTotal     $500.00\n"
    hints = {"vendor_country": "CA", "earlier_currencies": ("CAD",)}
    assert booked(page + "Foreign customers may pay by USD wire.", **hints).currency == "CAD"
    reading = read(page + "Kindly note that our prices are in USD.", **hints)
    assert reading.invoice.currency == "USD" or is_unsure(reading, "currency")

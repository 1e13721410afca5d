import csv
import io
import random
from datetime import date, timedelta
from decimal import Decimal

import pytest
from babel.dates import format_date
from babel.numbers import format_decimal

from ...lib.invoice import statements
from ...lib.invoice.bundle import Bundle, Document
from ...lib.invoice.read import read_bundle
from ...lib.invoice.statements import read_pages, read_table
from ...lib.invoice.values import Hints
from ...lib.office import text_of
from ...lib.spreadsheets import as_xlsx
from .typed_pages import pages_of

END = date(2026, 12, 31)
# The title, `as of`, the headings of a list of open items and of a ledger, the kinds of row, and the sums.
WORDS = {
    "hu": "Egyenlegközlő levél|Fordulónap:|Számlaszám,Kelt,Esedékesség,Bruttó összeg,Nyitott összeg"
    "|Dátum,Bizonylatszám,Szöveg,Tartozik,Követel,Egyenleg|Számla,Jóváíró számla,Befizetés|Nyitó egyenleg,Összesen",
    "en_GB": "Statement of Account|As at|Invoice No.,Invoice Date,Due Date,Invoice Amount,Amount Due"
    "|Date,Reference,Description,Debit,Credit,Balance|Invoice,Credit note,Payment|Opening balance,Balance due",
    "en_US": "Statement|Statement date:|Invoice #,Date,Due,Amount,Balance"
    "|Date,Number,Type,Charges,Payments,Balance|Invoice,Credit memo,Payment|Balance forward,Total",
    "de": "Kontoauszug|Stichtag:|Rechnungsnr.,Rechnungsdatum,Fällig am,Betrag,Offener Betrag"
    "|Datum,Beleg-Nr.,Buchungstext,Soll,Haben,Saldo|Rechnung,Gutschrift,Zahlung|Saldovortrag,Endsaldo",
    "cs": "Odsouhlasení pohledávek|Stav ke dni|Číslo faktury,Datum vystavení,Splatnost,Částka,Zbývá uhradit"
    "|Datum,Doklad,Popis,Má dáti,Dal,Zůstatek|Faktura,Dobropis,Úhrada|Počáteční stav,Celkem",
    "es": "Extracto de cuenta|Fecha de corte:|Nº factura,Fecha,Vencimiento,Importe,Pendiente"
    "|Fecha,Documento,Concepto,Debe,Haber,Saldo|Factura,Abono,Pago|Saldo inicial,Total",
    "fr": "Relevé de compte|Arrêté au|N° de facture,Date,Échéance,Montant TTC,Reste dû"
    "|Date,Pièce,Libellé,Débit,Crédit,Solde|Facture,Avoir,Règlement|Solde initial,Solde final",
}


def made_up(chance, locale, is_ledger):
    """Return a statement's rows of texts, dates and amounts, its items, and its balance."""
    title, as_of, open_heads, ledger_heads, kinds, sums = (part.split(",") for part in WORDS[locale].split("|"))
    balance = Decimal(chance.randrange(10**6)) * is_ledger
    rows = [["Minta Trade Ltd."], title, [*as_of, END], ledger_heads if is_ledger else open_heads]
    rows += [[None, None, sums[0], None, None, balance]] * is_ledger
    items, series = [], chance.choice(["FV-26/{}", "2026{}", "R {}"])
    for serial in range(1001, 1001 + chance.randrange(1, 12)):
        kind, day = chance.choice([0, 0, 1, 1 + is_ledger]), END - timedelta(days=chance.randrange(90))
        amount = Decimal(chance.randrange(100, 10 ** chance.randrange(4, 10))) / 100 * (-1 if kind else 1)
        number, left = series.format(serial), chance.choice([amount, round(amount / 3, 2)])
        balance += amount if is_ledger else left
        sides = [None, -amount] if kind else [amount, None]
        due = day + timedelta(days=14)
        rows.append([day, number, kinds[kind], *sides, balance] if is_ledger else [number, day, due, amount, left])
        items.append((number, day, amount, None if is_ledger else left, kind == 2))
    return [*rows, [sums[1], *[None] * (len(rows[3]) - 2), balance]], items, balance


def written(rows, locale, chance):
    style, case = chance.choice(["short", "medium"]), chance.choice([str, str.upper])

    def text(value, is_heading):
        if isinstance(value, date):
            return format_date(value, style, locale).replace("\u202f", " ")
        if isinstance(value, Decimal):
            return format_decimal(value, "#,##0.00", locale).replace("\u202f", " ").replace("\xa0", " ")
        return case(value) if is_heading else value or ""

    return [[text(value, place == 3) for value in row] for place, row in enumerate(rows)]


def as_page(rows, chance):
    align = chance.choice([str.ljust, str.rjust, str.center])
    return pages_of("\n".join("  ".join(align(text, 20) for text in row) for row in rows))


def as_csv(rows, chance):
    file = io.StringIO()
    csv.writer(file, delimiter=chance.choice(";,\t")).writerows([*rows[:4], [], *rows[4:]])
    return file.getvalue()


def problems_of(pages):
    return [problem.code for problem in read_bundle(Bundle([Document("file.pdf", pages)]), Hints()).problems]


@pytest.mark.parametrize("is_ledger", [False, True])
@pytest.mark.parametrize("locale", WORDS)
def test_any_statement_reads_the_same_as_a_page_a_csv_file_and_a_workbook(locale, is_ledger):
    chance = random.Random(f"{locale}{is_ledger}")
    for _case in range(12):
        rows, items, balance = made_up(chance, locale, is_ledger)
        texts = written(rows, locale, chance)
        pages, table = as_page(texts, chance), as_csv(texts, chance)
        for read in (read_pages(pages), read_table(table), read_table(text_of(as_xlsx(rows[0], rows[1:])))):
            assert [(one.number, one.day, one.amount, one.open, one.is_payment) for one in read.items] == items, table
            assert (read.day, read.balance, read.adds_up, read.is_ledger) == (END, balance, True, is_ledger), table
        assert problems_of(pages) == ["statement"]


def test_a_heading_of_two_lines_holds_on_the_next_page():
    statement = read_pages(
        pages_of("""
        Invoice    Invoice        Days      Net      Open
        number     date           overdue   amount   amount
        A-1        30.11.2026     17        100.00   127.00
        IBAN 1234 5678                               1
        ~~~
        A-2        01.12.2026     16        200.00   254.00
        Total                                        400.00
        """)
    )
    assert [(item.number, item.open) for item in statement.items] == [("A-1", 127), ("A-2", 254)]
    assert (statement.balance, statement.adds_up) == (400, False)


def test_a_number_may_stand_in_the_wording():
    text = "Date,Activity,Amount\n1 Dec 2026,Invoice # INV-7,50\n9 Dec 2026,Payment on invoice INV-7,50"
    assert [(one.number, one.amount, one.is_payment) for one in read_table(text).items] == [
        ("INV-7", 50, False),
        ("INV-7", -50, True),
    ]


def test_a_date_that_reads_two_ways_is_named_and_not_used():
    statement = read_table("As of 01/02/2027\nInvoice,Date,Amount\nA-1,03/04/2026,5")
    assert (statement.day, statement.items[0].day, statement.ambiguous_date) == (None, None, "03/04/2026")


def test_an_invoice_with_its_account_or_behind_a_statement_is_still_an_invoice():
    account = "Statement of account\nInvoice no.    Date          Open amount\nA-16           30.10.2026    50.00\n"
    invoice = (
        "^Invoice\nInvoice number: A-17\nInvoice date: 30.11.2026\nNet  100.00\nVAT 20%  20.00\nTotal  120.00 EUR\n"
    )
    assert problems_of(pages_of(account)) == ["statement"]
    assert "statement" not in problems_of(pages_of(invoice + account))
    assert "statement" not in problems_of(pages_of(f"{account}~~~{invoice}"))


def test_any_text_gives_a_statement_or_the_limit():
    chance = random.Random(2)
    pieces = ["Invoice", "Date", "Amount", "Balance", "Total", "A-1", "1.234", "-5", "1.2.2026", *';,\t\n\n"\0 ']
    for _case in range(1500):
        text = "".join(chance.choices(pieces, k=chance.randrange(30)))
        assert all(item.value is not None for item in read_table(f"Invoice;Balance\n{text}").items)
    with pytest.raises(statements.TooManyRows):
        read_table("a;b\n" * (statements.MAX_ROWS + 1))

from datetime import date, datetime, timedelta
from decimal import Decimal
from random import Random

import pytest

from ...lib.statement.cells import Currency, read_amounts, read_dates
from ...lib.statement.errors import StatementError
from ...lib.statement.headings import suggested_fields
from ...lib.statement.repeats import compare
from ...lib.statement.table import MAX_ROWS, csv_rows, table_in
from ...lib.statement.transactions import Booking, read_statement

TODAY, EUR = date(2026, 5, 4), Currency("EUR", "€")
TRUTH = [(date(2026, 3, 2), Decimal("1250.5"), "Invoice 41"), (date(2026, 3, 4), Decimal("-19.99"), "Total")]


def statement(text, fields=None):
    table = table_in(csv_rows(text))
    suggested = suggested_fields(table, {})
    return read_statement(table, fields or [suggested.get(place) for place in range(len(table[0]))], EUR, TODAY)


def read(text, fields=None):
    return [(one.day, one.amount, one.text) for one in statement(text, fields).bookings]


@pytest.mark.parametrize(
    "text",
    [
        "Date,Label,Amount\n2026-03-02,Invoice 41,1250.50\n2026-03-04,Total,-19.99\n",
        "sep=;\rDATE ; label ;Amount (EUR);\r02.03.2026; Invoice 41 ;1.250,50;\r;;;\r04.03.2026;Total;19,99-;\r",
        "Kivonat\nIdőszak;2026.03.01.;2026.03.31.\n\nÉrtéknap;Könyvelés dátuma;Közlemény;Terhelés;Jóváírás\n"
        ";;Nyitó egyenleg;;7,00\n2026.01.01.;2026.03.02.;Invoice 41;;1 250,50\n2026.01.01.;2026.03.04.;Total;19,99;\n"
        "Összesen;;;19,99;1 250,50\n",
        "Buchungstag\tVerwendungszweck\tSoll\tHaben\n2. März 2026\tInvoice 41\t\t1250,5\n4. März 2026\tTotal"
        "\t-19,99\t0\n31. März 2026\tEndsaldo\t\t1230,51",
        "Datum|Omschrijving|Af Bij|Bedrag\n20260302|Invoice 41|Bij|1250,50\n20260304|Total|Af|19,99",
        'Date,Memo,Amount\n2 Mar 2026 10:15,Invoice 41,"€1,250.50"\nDate,Memo,Amount\n4 Mar 2026,Total,(€19.99)\nP. 2',
        "Date,Details,Amount\n2026-03-02T10:00:00,Invoice 41,0001250.50 CR\n2026/3/4,Total,19.99 DR",
        "Date,Label,Amount,State,Balance\n2026-03-02,Invoice 41,+1250.5,DONE,1300.5\n2026-03-03,Taxi,-5,REVERTED,\n"
        "2026-03-04,Total,−19.989999999999998,DONE,1280.51",
        "Date;Libellé;Montant\n01.03.2026;Solde au 28/02/2026;70,00\n02.03.2026;Invoice 41;1250,50\n"
        "04.03.2026;Total;-19,99\n31.03.2026;Total du mois;1230,51\n31.03.2026;Solde au 31 mars 2026;1300,51",
        "Datum;Verwendungszweck;Betrag\n02.03.26;Invoice 41;1250,50\n04.03.26;Total;-19,99\n"
        "Kontostand am 31.03.26;;1300,51",
    ],
)
def test_as_banks_save_it(text):
    assert read(text) == TRUTH


def test_the_first_row_is_kept_where_there_are_no_headings():
    text = "My account\n2026-03-02;1250,50;Invoice 41\n2026-03-04;-19,99;Total"
    assert read(text, ["date", "amount", "payment_ref"]) == TRUTH
    assert read("Kelt;Mennyi;Mi\n" + text.split("\n", 1)[1], ["date", "amount", "payment_ref"]) == TRUTH


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "No table"),
        ("<Document><Stmt/></Document>", "No table"),
        ("Date,Amount\n", "no transaction"),
        ("Date,Amount\n03/04/2026,5", "2026-03-04 or 2026-04-03"),
        ("Date,Amount\n13/04/2026,5\n04/14/2026,5", "04/14/2026"),
        ("Date,Amount\n2026-02-30,5", "not a date"),
        ("Date,Label,Amount\n,Rent,5", "no date"),
        ("Date,Amount\n2026-03-04,5,50", "more cells"),
        ('Date,Label,Amount\n2026-03-04,"Rent,5\n2026-03-05,Rent,5', "quotation"),
        ("Date,Amount\n2026-03-04,1.234", "1234 or 1.234"),
        ("Date,Amount\n2026-03-04,1.234\n2026-03-04,1.50", "more decimals"),
        ("Date,Amount\n2026-03-04,5 USD", "not an amount in EUR"),
        ("Date,Amount\n2026-03-04,1E+06", "not an amount"),
        ("Date,Amount (USD)\n2026-03-04,5", "in USD"),
        ("Date,Amount,Currency\n2026-03-04,5,HUF", "in HUF"),
        ("Date,Debit,Credit\n2026-03-04,5,\n2026-03-04,-5,", "minus sign"),
        ("Date,Debit\n2026-03-04,5", "both Money Out and Money In"),
        ("Date,Amount,D/C\n2026-03-04,-5,C", "came in or went out"),
        ("Date,Amount,Balance\n2026-03-04,5,100\n2026-03-05,30,70", "moves against"),
        pytest.param("Date,Amount\n" + "2026-03-04,5\n" * (MAX_ROWS + 1), "Split it", id="too long"),
    ],
)
def test_what_is_unclear_is_refused_with_its_cause(text, cause):
    with pytest.raises(StatementError, match=cause):
        read(text)


def test_a_column_that_holds_the_signs_is_not_ignored():
    with pytest.raises(StatementError, match="T/J"):
        read("Date,Amount,T/J\n2026-03-04,5,T", ["date", "amount", False])


def test_balances_show_what_is_missing():
    assert not statement("Date,Amount,Balance\n2026-03-05,-30,70\n2026-03-04,5,100").notes
    assert "don't follow" in statement("Date,Amount,Balance\n2026-03-04,5,100\n2026-03-05,-30,69").notes[0]


@pytest.mark.parametrize(
    ("balance", "amounts", "notes"), [("68", [5, -30, -2], 0), ("70", [5, -30], 0), ("", [5, -30], 1)]
)
def test_a_fee_is_a_transaction_where_the_balances_show_that_it_came_on_top(balance, amounts, notes):
    found = statement(f"Date,Label,Amount,Fee,Balance\n2026-03-04,A,5,0,100\n2026-03-05,B,-30,2,{balance}")
    assert ([one.amount for one in found.bookings], len(found.notes)) == (amounts, notes)


@pytest.mark.parametrize(("row", "note"), [("2026-03-04,5", "money in"), ("2026-11-03,-5", "in the future")])
def test_what_may_be_wrong_is_said(row, note):
    assert note in statement(f"Date,Amount\n{row}").notes[0]


def test_a_payment_with_the_word_balance_is_kept():
    labels = ["Balance", "Balance 4711", "Balance on invoice 41", "Balance on 2026/00041", "Solde facture 2026 41"]
    rows = "".join(f"\n2026-03-04,{label},5" for label in labels)
    assert [text for _day, _amount, text in read("Date,Label,Amount" + rows)] == labels
    assert len(read("Date,Name,Label,Amount\n2026-03-04,Alma Bt.,Closing balance,5")) == 1


def test_what_is_remembered_of_one_bank_does_not_mislead_for_another():
    table = [["Value date", "Booking date", "Memo"], ["2026-03-02", "2026-03-04", "x"]]
    assert suggested_fields(table, {"value date": "date"}) == {1: "date", 2: "payment_ref"}
    assert suggested_fields(table, {"value date": "date", "booking date": False, "memo": False}) == {0: "date"}


def test_dates_are_read_by_the_whole_column_or_the_users_format():
    assert read_dates(["03/04/2026", "03/14/2026"], "", TODAY)[0] == date(2026, 3, 4)
    assert read_dates(["03/04/2026"], "%d/%m/%Y", TODAY) == [date(2026, 4, 3)]
    assert read_dates(["11.03.26", "28.03.26"], "", TODAY)[0] == date(2026, 3, 11)
    for converted in (datetime(2026, 11, 3), "2026-11-03"):
        with pytest.raises(StatementError, match="swapped"):
            read_dates([converted, "14/03/2026"], "", TODAY)


def test_forints_have_thousands():
    assert read_amounts(["12.500", "-1.200,- Ft"], Currency("HUF", "Ft")) == {"12.500": 12_500, "-1.200,- Ft": -1200}


def test_any_spelling_gives_the_truth_or_a_refusal():
    random, right = Random(3), 0
    for _ in range(400):
        days = [TODAY - timedelta(random.randrange(90)) for _ in range(random.randint(1, 4))]
        truth = [
            (day, Decimal(random.randrange(-(10**7), 10**7) or 1).scaleb(-random.choice([0, 2])), "x") for day in days
        ]
        pattern = random.choice(["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%y.%m.%d", "%m-%d-%y", "%Y. %m. %d.", "%d %b %Y"])
        marks = str.maketrans(dict(zip(",.", random.choice([",.", ".,", " ,", "'.", ["", ","]]), strict=True)))
        rows = [f"{day:{pattern}};{f'{amount:,}'.translate(marks)};x" for day, amount, _text in truth]
        try:
            assert read("\n".join(["Date;Amount;Label", *rows])) == truth, rows
        except StatementError:
            continue
        right += 1
    assert right > 200


def test_each_line_in_the_books_stands_for_one_row():
    def rows(*texts):
        return [Booking(TODAY, Decimal(5), {"payment_ref": text}) for text in texts]

    assert compare(rows("Coffee", "Coffee"), []).new == [0, 1]
    assert compare(rows("Coffee", "Coffee"), rows("COFFEE")).new == [1]
    assert compare(rows("Rent garage", "Rent"), rows("Rent")).new == [0]
    assert compare(rows("Rent Alma Bt."), rows("Rent")).new == []
    assert (compare(rows("Tea"), rows("Coffee")).doubtful, compare(rows("Tea", "Coffee"), rows("Coffee")).doubtful) == (
        [0],
        [],
    )

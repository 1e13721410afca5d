"""A posted bill teaches its layout. The labels here are in words that no vocabulary has."""

import json
from dataclasses import asdict, replace
from datetime import date
from decimal import Decimal
from random import Random

import pytest

from ...benchmarks.invoices.misreading import misread
from ...lib.invoice.bundle import Bundle, Document
from ...lib.invoice.learning.series import is_in_series
from ...lib.invoice.learning.study import Posted, study
from ...lib.invoice.lesson import Lesson
from ...lib.invoice.marks import is_same_sender, marks_of
from ...lib.invoice.read import read_bundle
from ...lib.invoice.stored import load
from ...lib.invoice.values import Doubt, Hints
from .typed_pages import pages_of

HINTS = Hints(vendor_name="Kelvo Tarn", earlier_currencies=("EUR",), earlier_rates=(Decimal(20),))
ENGLISH = {"title": "Invoice", "number": "Invoice no.", "issued": "Invoice date", "net": "Net", "tax": "VAT 20%"}
ENGLISH |= {"total": "Total"}
UNKNOWN = {"title": "Qarvel Vorn", "number": "Tunnik", "issued": "Paivek", "net": "Ilmavo", "tax": "Veroq"}
UNKNOWN |= {"total": "Kokkuv"}


def page(number="KT-1041", day="17.03.2026", prices=(100, 50), words=UNKNOWN, other_day="02.03.2026", **changes):
    words, net = words | changes, sum(prices)
    items = [f"Widgek {'abcdefgh'[index % 8] * 4}{price:45.2f}" for index, price in enumerate(prices)]
    items[40:40] = ["~~~"] if len(items) > 40 else []
    return "\n".join([
        f"^{words['title']}", "", "Kelvo Tarn, Harbour Lane, Northmoor", "",
        f"{'Klientik:':20}{words.get('customer', 'KT-7000')}", f"{words['number'] + ':':20}{number}",
        f"{'Toimik:':20}{other_day}", f"{words['issued'] + ':':20}{day}", "", *items, "",
        f"{'':26}{words['net']:20}{net:10.2f}", f"{'':26}{words['tax']:20}{net * 0.2:10.2f}",
        f"{'':26}{words['total']:20}{words.get('sum', net * 1.2):10.2f}", "", words.get("foot", ""),
    ])  # fmt: skip


def bundle(text):
    return Bundle([Document("bill.pdf", pages_of(text))])


def taught(text=None, number="KT-1041", day=date(2026, 3, 17), total=180, tax=30, kind="invoice", **more):
    posted = Posted(kind, number, day, Decimal(total), Decimal(tax), **more)
    return study(bundle(text or page()), posted, HINTS)


def read(text, *lessons):
    return read_bundle(bundle(text) if isinstance(text, str) else text, replace(HINTS, lessons=lessons))


def told(reading):
    """The values, then each doubted field with a `?`. Or else `waits`."""
    if reading.problems:
        return "waits"
    invoice = reading.invoice
    values = f"{invoice.kind} {invoice.number} {invoice.issue_date} {invoice.tax:.2f} {invoice.total:.2f}"
    return " ".join([values, *sorted({f"{doubt.field}?" for doubt in reading.doubts})])


def later(**changes):
    return page(**{"number": "KT-1107", "day": "21.04.2026", "prices": (40, 20, 15), **changes})


LATER = "invoice KT-1107 2026-04-21 15.00 90.00"


def test_one_posted_bill_makes_an_unreadable_layout_readable():
    assert told(read(later())) == "waits"
    assert told(read(later(), taught())) == LATER


def test_a_lesson_survives_being_stored():
    lesson = taught()
    assert load(Lesson, json.loads(json.dumps(asdict(lesson)))) == lesson


def test_a_lesson_survives_more_lines_and_pages():
    assert told(read(later(prices=range(1, 51)), taught())) == "invoice KT-1107 2026-04-21 255.00 1530.00"


@pytest.mark.parametrize("seed", range(5))
def test_a_lesson_survives_a_scan(seed):
    [sheet] = pages_of(later())
    moved = [word._replace(left=word.left + 9, right=word.right + 9) for word in sheet.words]
    scan = Bundle([Document("scan.pdf", [misread(sheet._replace(words=moved), Random(seed))])])
    assert told(read(scan, taught())).startswith(LATER)


def test_a_number_is_learnt_where_the_reader_saw_no_code():
    lesson = taught(page("17.50"), "17.50")
    assert told(read(later(number="18.25"), lesson)) == LATER.replace("KT-1107", "18.25")


def test_a_number_is_spelt_as_it_was_booked():
    lesson = taught(page("26 001 041"), "26001041")
    assert read(later(number="26 001 107"), lesson).invoice.number == "26001107"


def test_a_lesson_never_overrules_the_sums():
    reading = read(later(sum=95), taught())
    assert reading.problems or (reading.invoice.total == 90 and "total?" in told(reading))


def test_a_changed_layout_is_read_plainly():
    changed = "^Invoice\nInvoice no.  A/77\nInvoice date  21.04.2026\nNet  75.00\nVAT 20%  15.00\nTotal  90.00"
    assert told(read(changed, taught())) == told(read(changed)) == "invoice A/77 2026-04-21 15.00 90.00"


def test_another_unknown_title_on_the_same_layout_waits():
    assert told(read(later(title="Ettemak Zulu"), taught())) == "waits"


def test_a_number_outside_the_series_is_doubted():
    assert told(read(later(number="9/88213"), taught())) == LATER.replace("KT-1107", "9/88213") + " number?"
    assert told(read(later(number="9/88213", words=ENGLISH), taught(page(words=ENGLISH)))).endswith("number?")


@pytest.mark.parametrize(
    ("number", "earlier", "expected"),
    [
        ("FV-100/26", "FV-99/25", True),
        ("fv 12", "FV12", True),
        ("A7B2C9-0002", "9F3K1D-0001", True),
        ("DB-100/26", "FV-100/26", False),
        ("2026", "20260017", False),
    ],
)
def test_a_series(number, earlier, expected):
    assert is_in_series(number, [earlier]) == expected


def test_a_mistyped_value_teaches_nothing_and_leaves_an_earlier_lesson():
    mistyped = taught(number="KT-1014")
    assert "number" not in mistyped.fields
    assert told(read(later(), mistyped, taught())) == LATER
    assert "total" not in taught(total=108, tax=18).fields


def test_a_bill_with_another_bills_document_teaches_nothing():
    assert taught(number="X-1", total=999, tax=0) is None


def test_overruling_a_sure_reading_is_doubted_until_a_second_bill_confirms_it():
    first = taught(page(words=ENGLISH), day=date(2026, 3, 2))
    second = taught(page("KT-1050", words=ENGLISH, other_day="05.03.2026"), "KT-1050", date(2026, 3, 5))
    text = later(words=ENGLISH, other_day="03.04.2026")
    assert read(text, first).doubts == [Doubt("issue_date", "2026-04-21")]
    assert told(read(text, second, first)) == "invoice KT-1107 2026-04-03 15.00 90.00"


def test_a_date_that_stood_in_two_places_is_doubted_until_a_bill_tells_them_apart():
    twice = taught(page(other_day="17.03.2026"))
    assert told(read(later(), twice)).endswith("issue_date?")
    assert told(read(later(), twice, taught())) == LATER


def test_the_order_of_day_and_month_is_learnt():
    lesson = taught(page(day="03/04/2026", other_day="01/01/2026"), day=date(2026, 3, 4))
    assert read(later(day="04/06/2026", other_day="02/02/2026"), lesson).invoice.issue_date == date(2026, 4, 6)


def test_the_due_date_is_learnt():
    lesson = taught(page(other_day="31.03.2026"), due_date=date(2026, 3, 31))
    assert read(later(other_day="09.05.2026"), lesson).invoice.due_date == date(2026, 5, 9)


def test_which_total_counts_is_learnt():
    lesson = taught(page(words=ENGLISH, foot="Amount due     412.37"))
    text = later(words=ENGLISH, foot="Amount due     388.11")
    assert told(read(text)) != LATER
    assert told(read(text, lesson)) == LATER


def test_a_bill_posted_without_its_tax_does_not_hide_the_next_ones():
    assert told(read(later(words=ENGLISH), taught(page(words=ENGLISH), tax=0))) == LATER


@pytest.mark.parametrize("title", ["Proforma invoice", "Payment reminder"])
def test_no_lesson_makes_a_proforma_or_a_reminder_bookable(title):
    assert taught(page(words=ENGLISH, title=title)) is None
    assert told(read(later(words=ENGLISH, title=title), taught(page(words=ENGLISH)), taught())) == "waits"


def test_a_known_other_title_is_bookable_with_a_doubt_until_it_is_confirmed():
    words = ENGLISH | {"title": "Statement of account", "number": "Tunnik", "issued": "Paivek"}
    lesson = taught(page(words=words))
    assert told(read(later(words=words))) == "waits"
    assert told(read(later(words=words), lesson)) == f"{LATER} kind?"
    assert told(read(later(words=words), lesson, lesson)) == LATER
    assert told(read(later(words=words, title="Delivery note"), lesson, lesson)) == "waits"


def test_a_charge_that_looks_like_a_refund_is_learnt():
    words = ENGLISH | {"title": "Credit note", "number": "Credit note no.", "issued": "Date"}
    lesson = taught(page(words=words))
    assert told(read(later(words=words), lesson)) == f"{LATER} kind?"
    assert told(read(later(words=words), lesson, lesson)) == LATER
    assert read(later(words=words, prices=(-40, -35)), lesson, lesson).invoice.kind == "credit_note"


def test_an_invoice_posted_as_a_refund_turns_no_later_one():
    lesson = taught(page(words=ENGLISH), kind="credit_note")
    assert told(read(later(words=ENGLISH), lesson, lesson)) == LATER


def test_marks_tell_a_sender_from_another_user_of_its_program():
    def marks(own):
        text = f"{own}\nOurs Ltd\n1011 Budapest\nbills@ours.example\nMade with www.billprogram.example"
        return marks_of(bundle(text), ["Ours Ltd", "1011 Budapest", "office@ours.example"])

    kelvo = marks("info@kelvo.example  Tel. +44 20 7946 0123")
    assert kelvo == ["web:kelvo.example", "web:billprogram.example", "phone:79460123"]
    assert is_same_sender(kelvo, kelvo, from_ocr=False)
    assert not is_same_sender(marks("info@other.example  Tel. +44 20 7946 0999"), kelvo, from_ocr=True)
    assert not is_same_sender(marks(""), marks(""), from_ocr=False)

import json
from dataclasses import replace
from datetime import date
from decimal import Decimal

from ...lib.invoice.stored import from_json, to_json
from ...lib.invoice.values import Doubt, Invoice, Line, Party, TaxGroup

INVOICE = Invoice(
    "ocr",
    number="A-1",
    issue_date=date(2026, 3, 16),
    supplier=Party("Minta Kft.", ["13579135-2-41"]),
    lines=[Line("Rent", Decimal("100.10"), Decimal(27))],
    taxes=[TaxGroup(Decimal(27), Decimal("100.10"), Decimal("27.03"))],
    total=Decimal("127.13"),
)


def test_a_reading_comes_back_whole_but_for_its_lines():
    reading = from_json(json.loads(json.dumps(to_json(INVOICE, [Doubt("number", "A-7")]))))
    assert (reading.invoice, reading.doubts) == (replace(INVOICE, lines=[]), [Doubt("number", "A-7")])


def test_fields_of_another_release_do_no_harm():
    assert from_json({"invoice": {"source": "xml", "colour": "red"}, "later": 1}).invoice == Invoice("xml")

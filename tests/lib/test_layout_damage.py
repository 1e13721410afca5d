"""Pages that are damaged at random, or very long."""

import re
from random import Random

from ...lib.invoice.layout import read_pages
from ...lib.invoice.values import Hints
from .test_layout_pages import CASES
from .typed_pages import booked, is_unsure, pages_of, read

# Only its name tells a payment, an older debt or a tax from the items around it, or says that a rate is not charged.
_BY_NAME_ALONE = re.compile(r"listed like an item|as the last item|of prices that hold one|margin scheme")
SOUND = [
    page
    for name, expected, page in CASES
    if expected.startswith("--> invoice") and "?" not in expected and not _BY_NAME_ALONE.search(name)
]


def test_a_label_in_an_unknown_language_never_changes_the_amounts():
    rng = Random(1)
    for page in SOUND:
        truth = booked(page)
        labels = [match for match in re.finditer(r"[^\W\d_]{3,}(?: [^\W\d_]+)*", page) if not match[0].isupper()]
        for label in rng.sample(labels, min(6, len(labels))):
            damaged = page[: label.start()] + re.sub(r"\S", "q", label[0]) + page[label.end() :]
            reading = read(damaged)
            assert reading.invoice.total == truth.total or is_unsure(reading, "total"), damaged
            assert reading.invoice.tax == truth.tax or is_unsure(reading, "tax"), damaged


def test_shuffled_words_never_break_the_reader():
    rng = Random(2)
    oddities = [
        "0",
        "-",
        "%",
        "0%",
        "100%",
        "#",
        ":",
        "...",
        "|",
        "1.000",
        "0,00",
        "(",
        "^",
        "€",
        "9" * 40,
        "Total",
        "VAT",
    ]
    for _name, _expected, text in CASES:
        pages = pages_of(text, from_ocr=rng.random() < 0.3)
        for page in pages:
            pool = [word.text for word in page.words] + oddities
            page.words[:] = [
                word._replace(text=rng.choice(pool)) if rng.random() < 0.15 else word for word in page.words
            ]
        assert read_pages(pages, Hints()).invoice is not None


def test_five_hundred_lines_over_ten_pages():
    heading = "^Invoice 4711\nDate: 14 May 2026\nDescription       Qty      Price       Amount\n"
    rows = [f"Widget              2     {price:>3}.00      {2 * price:>4}.00\n" for price in range(1, 501)]
    page = "~~~\n".join(heading + "".join(rows[start : start + 50]) for start in range(0, 500, 50))
    invoice = booked(page + "   Subtotal    €250,500.00\n   VAT 10%      €25,050.00\n   Total       €275,550.00")
    assert [line.unit_price for line in invoice.lines] == list(range(1, 501))

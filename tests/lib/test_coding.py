from collections import Counter, defaultdict
from decimal import Decimal
from random import Random

import pytest

from ...benchmarks.books.year import year_of_bills
from ...benchmarks.invoices.totals import make_invoice, make_line
from ...lib.coding.amounts import Steps, bookable, prices
from ...lib.coding.match import Coder
from ...lib.coding.references import similar_number
from ...lib.coding.splits import divide
from ...lib.coding.topics import topic_of
from ...lib.coding.values import Coding, Match, Part, Precedent
from ...lib.coding.wording import with_code
from ...lib.coding.zero_rate import ZeroTax, tax_for

CENT = Decimal("0.01")


def coder(*bills):
    """Oldest first. Each line is a label, an account and perhaps a rate and a tax."""

    def precedent(age, label, account, rate=27, tax=None):
        return Precedent(age, age, label, Decimal(rate), Coding(account, (tax or rate,)))

    return Coder(precedent(age, *line) for age, lines in enumerate(reversed(bills)) for line in lines)


def account(coder, description, rate=27, **fields):
    (match,) = coder.code([make_line(description, 1, 1, rate, **fields)])
    return (match.tax_gap or match.coding.account) if isinstance(match, Match) else match


@pytest.mark.parametrize(
    ("description", "expected"),
    [
        ("OFFICE RENT, April 2026", "rent"),
        ("Rent of the office 04/2026", "rent"),
        ("Electricity 1 204 kWh", "power"),
        ("Office chair", "accounts_differ"),
        ("Parking", "accounts_differ"),
        ("", "accounts_differ"),
    ],
)
def test_wording_settles_the_account_or_nothing_does(description, expected):
    assert account(coder([("Office rent March 2026", "rent"), ("Electricity March", "power")]), description) == expected


def test_one_coding_applies_to_new_wording_but_not_to_a_new_rate():
    known = coder([("Paper", "supplies")], [("Toner", "supplies"), ("Atlas", "supplies", 5)])
    assert [account(known, "Pens", rate) for rate in (27, 5, 18)] == ["supplies", "supplies", "new_rate"]
    assert account(coder(), "Pens") == "no_history"


def test_a_product_code_outranks_wording():
    known = coder([("[A1] Service", "hosting"), ("[B2] Service", "advice")])
    assert account(known, "Renamed", product_code="b2") == "advice"
    assert account(known, "Service") == "accounts_differ"


def test_a_number_that_comes_back_tells_lines_apart():
    cars = [("Fuel ABC-123", "sales"), ("Fuel ABC-987", "service")]
    assert account(coder(cars, cars), "Fuel ABC-987") == "service"


def test_a_correction_is_followed_and_flipping_is_not():
    old, new = [("Rent April 2025", "old")], [("Rent March 2026", "new")]
    assert account(coder(old, old, new), "Rent April 2026") == "new"
    assert account(coder(old, new, old), "Rent") == "old"
    assert account(coder(old, new, old, new), "Rent") == "accounts_differ"
    assert account(coder([("Office rent", "old")], [("Office rent, Main Street", "new")]), "Office rent") != "old"


def test_the_printed_reason_for_no_tax_picks_among_earlier_taxes_or_rules_them_out():
    earlier = [
        Precedent(1, 0, tax.title(), Decimal(0), Coding("costs", (tax,))) for tax in ("exempt", "reverse_charge")
    ]
    known = Coder(earlier, lambda one, line: int(line.regime in one.coding.taxes))
    lines = [make_line("Work", 1, 1, 0, regime=regime) for regime in ("reverse_charge", "outside_scope", None)]
    assert [one.tax_gap or one.coding.taxes for one in known.code(lines)] == [
        ("reverse_charge",),
        "new_rate",
        "taxes_differ",
    ]


@pytest.mark.parametrize(
    ("newer", "expected"),
    [({}, "corrected"), ({"decided_at": 4}, "corrected"), ({"decided_at": 6}, "newer")],
)
def test_a_correction_overrules_a_later_bill_unless_a_person_coded_that_afterwards(newer, expected):
    lines = [
        Precedent(2, 0, "Rent November", Decimal(27), Coding("newer"), **newer),
        Precedent(1, 1, "Rent October", Decimal(27), Coding("corrected"), decided_at=5, is_correction=True),
    ]
    assert account(Coder(lines), "Rent December") == expected


@pytest.mark.parametrize("seed", range(30))
def test_the_parts_of_a_split_add_up(seed):
    rng = Random(seed)
    cuts = sorted(Decimal(cut) / 100 for cut in rng.sample(range(1, 10_000), rng.randrange(1, 5)))
    parts = [Part(end - start, Coding(1)) for start, end in zip([0, *cuts], [*cuts, 100], strict=True)]
    line = make_line("x", 1, Decimal(rng.randrange(-9999, 999_999)) / 100, 27)
    assert sum(one.amount for one in divide(line, parts, CENT)) == line.amount


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Üzemanyagfelár", "freight"),
        ("Prémium gázolaj", "fuel"),
        ("Könyvelési díj", "advice"),
        ("Számviteli szakkönyv", "books"),
        ("Lízingdíj kamata", "interest"),
        ("Gebäudereinigung", "cleaning"),
        ("Advanced analytics module", None),
        ("Current transformer", None),
    ],
)
def test_topics(text, expected):
    assert getattr(topic_of(text), "name", None) == expected


def test_a_reverse_charge_for_another_region_is_never_chosen():
    chart = [ZeroTax(1, "20% EU services", is_self_assessed=True), ZeroTax(2, "0%")]
    assert [tax_for("reverse_charge", origin, chart) for origin in ("eu", "overseas", "domestic")] == [1, None, None]


def test_a_discount_follows_its_items():
    lines = [make_line("Paper", 1, 9, 27), make_line("Discount", 1, -1, 27, role="discount")]
    matches = coder([("Paper", "supplies"), ("Coffee", "kitchen")]).code(lines)
    assert [match.coding.account for match in matches] == ["supplies"] * 2
    assert coder([("Paper", "supplies"), ("Discount", "discounts")]).code(lines)[1].coding.account == "discounts"


@pytest.mark.parametrize("seed", range(3))
def test_a_year_is_mostly_right_and_hardly_ever_wrong(seed):
    history, counts = defaultdict(list), Counter()
    for bill in year_of_bills(40, seed):
        if history[bill.vendor]:
            lines = [make_line(item.description, 1, 1, item.rate, product_code=item.code) for item in bill.items]
            matches = coder(*history[bill.vendor]).code(lines)
            for match, item in zip(matches, bill.items, strict=True):
                is_filled = all(isinstance(one, Match) and not one.tax_gap for one in matches)
                counts[match.coding == Coding(item.account, (item.tax,)) if is_filled else "left"] += 1
        booked = [(with_code(item.code, item.description), item.account, item.rate, item.tax) for item in bill.items]
        history[bill.vendor].append(booked)
    assert counts[True] > 0.85 * counts.total() and counts[False] < 0.02 * counts.total()


@pytest.mark.parametrize("seed", range(100))
def test_prices_add_up_to_each_rates_printed_amount(seed):
    rng = Random(seed)
    lines = [
        make_line(
            "x",
            Decimal(rng.randrange(1, 9000)) / 1000,
            Decimal(rng.randrange(-999, 99999)) / 10 ** rng.randrange(5),
            rate,
        )
        for rate in rng.choices([0, 5, 27], k=rng.randrange(1, 30))
    ]
    invoice, included = make_invoice(lines, prices_include_tax=rng.random() < 0.5), rng.random() < 0.5
    priced = prices(bookable(invoice, [], CENT), [included] * len(lines), Steps(CENT, CENT, CENT, CENT))
    for group in invoice.taxes:
        worths = [
            one.quantity * one.unit_price
            for one, line in zip(priced, lines, strict=True)
            if line.tax_rate == group.rate
        ]
        wanted = group.base + group.amount * included
        assert sum(worth.quantize(CENT) for worth in worths) == sum(worths).quantize(CENT) == wanted


def test_an_unstated_rate_must_be_one_that_the_vendor_has_used():
    invoice = make_invoice([make_line("x", 1, 100, None)])
    invoice.tax = Decimal(20)
    assert bookable(invoice, [Decimal(5), Decimal(20)], CENT).lines[0].tax_rate == 20
    assert bookable(invoice, [Decimal(21)], CENT) is None


def test_similar_numbers():
    assert all(similar_number("ÉV-2026/0012", other) for other in ("ev 2026-12", "EV20260012"))
    assert not any(similar_number("ÉV-2026/0012", other) for other in ("ÉV-2026/0120", "ÉV-2026/00102"))

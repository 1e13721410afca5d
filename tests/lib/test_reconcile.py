from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal
from random import Random

import pytest

from ...lib.reconcile.amounts import as_chosen
from ...lib.reconcile.match import match
from ...lib.reconcile.merchants import by_merchant, is_card_payment
from ...lib.reconcile.references import Remittance, key_of
from ...lib.reconcile.values import Item, Match, Paid, Transaction

DAY = date(2026, 5, 4)


def item(serial, amount, partner=1, **more):
    values = {
        "numbers": (f"INV/2026/{serial:05}",),
        "issued": DAY,
        "due": DAY,
        "id": serial,
        "document": serial,
        **more,
    }
    return Item(partner=partner, partner_name="Alma Bt.", currency="EUR", open=Decimal(amount), **values)


def verdict(text, amount, items, payers=(1,), name=""):
    paid = {"EUR": Paid(Decimal(amount), largest_fee=Decimal(10))}
    return outcome(match(Transaction(text, DAY, True, paid, frozenset(payers), name), items))


def outcome(found):
    if not isinstance(found, Match):
        return found.reason
    return {one.id: share for one, share in found.shares} | ({"excess": found.excess} if found.excess else {})


@pytest.mark.parametrize("text", ["inv 2026 123", "xx INV202600123", "2026-00123 thanks", "Nr.INV/2026/123."])
def test_spellings_of_a_number(text):
    assert Remittance(text).cites("INV/2026/00123")
    assert key_of("INV/2026/00123") in Remittance(text).keys


@pytest.mark.parametrize("text", ["INV/2026/01230", "INV/2025/00123", "RINV/2026/00123", "123", "2026.01.23", ""])
def test_other_numbers(text):
    assert not Remittance(text).cites("INV/2026/00123")


THREE = [item(101, 100), item(102, 100), item(103, 750)]
INSTALMENTS = [item(101, 100), item(101, 200, id=7, due=date(2026, 6, 4))]


@pytest.mark.parametrize(
    ("text", "amount", "items", "expected"),
    [
        ("INV/2026/00102", 100, THREE, {102: 100}),
        ("szla 102", 100, THREE, {102: 100}),
        ("INV/2026/00101, 103", 850, THREE, {101: 100, 103: 750}),
        ("", 950, THREE, {101: 100, 102: 100, 103: 750}),
        ("INV/2026/00103", 300, THREE, {103: 300}),
        ("INV/2026/00103", 745, THREE, {103: 750}),
        ("INV/2026/00130", 750, THREE, {103: 750}),
        ("INV/2026/00101", 150, INSTALMENTS, {101: 100, 7: 50}),
        ("", 100, THREE, "several"),
        ("INV/2026/00103", 100, THREE, "several"),
        ("INV/2026/00103", 800, THREE, {103: 750, "excess": 50}),
        ("INV/2026/00103", 900, THREE[2:], {103: 750, "excess": 150}),
        ("INV/2026/00103", 900, THREE, "amount"),
        ("INV/2026/00103", 780, [*THREE, item(77, 30)], "amount"),
        ("INV/2026/00103", 780, [*THREE, item(108, 780)], "several"),
        ("INV/2026/00102, 03", 850, THREE, {102: 100, 103: 750}),
        ("INV/2026/00103,2", 850, THREE, {102: 100, 103: 750}),
        ("szla 103, 02", 850, THREE, {102: 100, 103: 750}),
        ("INV/2026/00101-03", 950, THREE, {101: 100, 102: 100, 103: 750}),
        ("INV/2026/00103, 01, 02", 850, THREE, "several"),
        ("INV/2026/00103, 07", 850, THREE, "amount"),
        ("41, 43", 90, [item(40, 7), item(41, 30), item(43, 60)], {41: 30, 43: 60}),
        ("INV/2026/00101 INV/2026/00103", 500, THREE, "amount"),
        ("INV/2026/00999", 750, THREE, "other_number"),
        ("INV/2026/00104", 750, [*THREE, item(104, 0)], "already_paid"),
        ("no. 104", 750, [*THREE, item(104, 0)], "already_paid"),
        ("INV/2026/00104", 750, [*THREE, item(104, 750, partner=2)], "other_payer"),
        ("INV/2026/00104", 750, [*THREE, item(104, 20, partner=2)], {103: 750}),
        ("INV/2026/00215", 750, [*THREE, item(215, 20, partner=2)], "other_payer"),
        ("INV/2026/00103", 750, [*THREE, item(9, 750, is_payment=True)], "registered"),
        ("INV/2026/00104", 98, [item(104, 100, discounted=Decimal(98))], "discount"),
        ("", 750, [item(103, 750, issued=date(2026, 6, 1))], "nothing"),
    ],
)
def test_a_known_payer(text, amount, items, expected):
    assert verdict(text, amount, items) == expected


def test_an_unknown_payer_needs_the_number_and_the_amount():
    assert verdict("INV/2026/00103", 750, THREE, ()) == {103: 750}
    assert verdict("INV/2026/00103", 300, THREE, (), "ALMA") == {103: 300}
    assert verdict("INV/2026/00103", 300, THREE, ()) == "amount"
    assert verdict("INV/2026/00103", 750, THREE, (), "Körte Kft.") == "other_payer"
    assert verdict("INV/2026/00103", 800, THREE, ()) == "amount"
    assert verdict("INV/2026/00103, 02", 850, THREE, ()) == {102: 100, 103: 750}
    assert verdict("103", 750, THREE, ()) == "nothing"


def test_any_match_adds_up_and_ignores_the_order_of_items():
    random, matches = Random(5), 0
    for _ in range(500):
        items = [item(serial, random.choice([-50, 100, 150, 600])) for serial in range(101, random.randint(102, 115))]
        text = " ".join(one.numbers[0] for one in random.sample(items, min(len(items), random.randint(0, 2))))
        amount = random.choice([50, 100, 250, 595, 700])
        found = verdict(text, amount, items)
        assert found == verdict(text, amount, items[::-1])
        if isinstance(found, dict):
            matches += 1
            assert 0 <= sum(found.values()) - amount <= 10
    assert matches > 50


def bill(serial, vendor, days_ago=1, amount=50):
    made = item(serial, amount, vendor, numbers=(f"B{serial}",), issued=DAY - timedelta(days_ago))
    return replace(made, partner_name=vendor)


FUEL, CLOUD = bill(1, "Tankpont Üzemanyag Zrt."), bill(2, "Nord Wolke GmbH")


@pytest.mark.parametrize(
    ("text", "name", "bills", "expected"),
    [
        ("Kártyás vásárlás TANKPONT 0412", "", [FUEL, CLOUD], {1: 50}),
        ("POS", "TANKPONTUZEM 12", [FUEL, CLOUD], {1: 50}),
        ("PAYPAL *NORDWOLKE", "", [FUEL, CLOUD], {2: 50}),
        ("Lastschrift Nord Wolke GmbH", "", [FUEL, CLOUD], {2: 50}),
        ("Card TANKPONT", "", [FUEL, bill(3, FUEL.partner_name, 20)], {1: 50}),
        ("Card TANKPONT", "", [FUEL, bill(3, FUEL.partner_name, 2)], "several"),
        ("Card TANKPONT", "", [FUEL, bill(3, "Tankpont Büfé Bt.", 20)], "several"),
        ("Card TANKPONT", "", [bill(1, FUEL.partner_name, 31)], "nothing"),
        ("Card TANKPONT", "", [bill(1, FUEL.partner_name, amount=51)], "nothing"),
        ("Card NORDSEE", "", [CLOUD], "nothing"),
        ("Card BISTRO BUDAPEST", "", [bill(1, "Budapest Gáz Zrt.")], "nothing"),
        ("Transfer", "Kovács Péter", [bill(1, "Kovács János")], "nothing"),
        ("for Nord Wolke", "Someone Else", [CLOUD], "nothing"),
    ],
)
def test_a_merchant(text, name, bills, expected):
    paid = {"EUR": Paid(Decimal(50))}
    transaction = Transaction(text, DAY, False, paid, payer_name=name, is_by_card=is_card_payment(text))
    assert outcome(by_merchant(transaction, bills)) == expected


@pytest.mark.parametrize(
    ("amount", "items", "has_account", "expected"),
    [
        (500, THREE, False, {101: 100, 102: 100, 103: 300}),
        (150, THREE, False, "difference"),
        (1000, THREE, False, {101: 100, 102: 100, 103: 750, "excess": 50}),
        (700, THREE[2:], True, {103: 750, "excess": -50}),
        (500, [item(103, 750), item(104, -50)], False, {103: 550, 104: -50}),
        (200, [item(101, 100), item(102, 100, partner=2)], False, {101: 100, 102: 100}),
        (190, [item(101, 100), item(102, 100, partner=2)], False, "difference"),
        (100, [item(101, -100)], False, "difference"),
    ],
)
def test_a_persons_choice(amount, items, has_account, expected):
    assert (
        outcome(as_chosen(Transaction("", DAY, True, {"EUR": Paid(Decimal(amount))}), items, has_account)) == expected
    )

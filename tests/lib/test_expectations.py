import pytest

from ...lib.expectations import includes, says


@pytest.mark.parametrize(
    "amount", ["1270000", "1,270,000", "1.270.000", "1 270 000", "1\u00a0270\u00a0000", "1'270'000"]
)
def test_an_amount_is_found_however_it_is_grouped(amount):
    assert says(f"We owe **{amount}** Ft.", "1 270 000 Ft")
    assert says("We owe 1,270,000.", amount)
    assert not says(f"We owe 2{amount[1:]}.", "1270000")


@pytest.mark.parametrize(
    ("answer", "phrase", "is_said"),
    [
        ("GYŐR", "Gyor", True),
        ("It is unpaid", "paid", False),
        ("112 bills", "12", False),
        ("5 €", "€", True),
        ("5 $", "€", False),
        ("Anything", "| nothing |", False),
        (r"BILL\/2026\/7", "BILL/2026/7", True),
    ],
)
def test_a_phrase_is_whole_words(answer, phrase, is_said):
    assert says(answer, phrase) is is_said


@pytest.mark.parametrize(
    ("given", "expected", "fits"),
    [
        ({"a": 1, "b": 2}, {"a": 1.0}, True),
        ({"a": 1}, {"a": True}, False),
        ({"a": "1"}, {"a": 1}, False),
        ({}, {"a": {}}, False),
        ({"a": "[x]?"}, {"a": "[x]?"}, True),
        ({"a": "x!"}, {"a": "[x]?"}, False),
        ({"a": [3, 2, 1]}, {"a": [1, 2]}, True),
    ],
)
def test_arguments_may_be_given_in_part(given, expected, fits):
    assert includes(given, expected) is fits

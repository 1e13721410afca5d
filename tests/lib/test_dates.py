from datetime import date, timedelta
from random import Random

import pytest
from babel.dates import format_date

from ...lib.invoice.dates import LANGUAGES, find_dates
from ...lib.words import fold


def readings(text):
    return [found.readings for found in find_dates(text)]


@pytest.mark.parametrize(
    "text",
    [
        "2021.05.15.",
        "2021. 05. 15.",
        "2021. május 15.",
        "2021-05-15T10:00",
        "15th of May, 2021",
        "May 15 , 2021",
        "15-MAY-21",
        "15. Mai 2021",
        "15 de mayo de 2021",
        "15 maja 2021r.",
        "15 Μαΐου 2021",
        "15.V.2021",
    ],
)
def test_spellings_with_one_reading(text):
    assert readings(f"on {text} at noon") == [{"plain": date(2021, 5, 15)}]


def test_digits_give_each_possible_order():
    assert readings("03/04/2026") == [{"dmy": date(2026, 4, 3), "mdy": date(2026, 3, 4)}]
    assert readings("13. 4. 2026") == [{"dmy": date(2026, 4, 13)}]
    assert readings("21.05.15") == [{"dmy": date(2015, 5, 21), "ymd": date(2021, 5, 15)}]


def test_a_period_gives_both_ends():
    assert len(readings("01.10.2026-31.10.2026")) == len(readings("2026.01.01-2026.01.31")) == 2


@pytest.mark.parametrize(
    "text", ["31.02.2026", "INV/2023/03/08", "10.20.30.40", "1.234.567", "49.41.15", "3 boxes 2026"]
)
def test_what_is_no_date(text):
    assert readings(text) == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_long_dates_of_every_language_come_back(language):
    rng = Random(language)
    for _ in range(60):
        day = date(2020, 1, 1) + timedelta(rng.randrange(4000))
        text = format_date(day, "long", locale=language)
        # It is October in Croatian and November in Polish.
        expected = [] if ". listopada" in text else [{"plain": day}]
        assert readings(text) == readings(fold(text).upper()) == expected, text

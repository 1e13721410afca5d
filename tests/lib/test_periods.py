import random
from dataclasses import replace
from datetime import date, timedelta

import pytest
from babel.dates import format_date

from ...benchmarks.invoices.simple import make_invoice, make_line
from ...lib.invoice.periods import period_in, with_periods
from ...lib.invoice.values import Period, Reading

YEAR, QUARTER, MONTH = "2026-12-01 - 2027-11-30", "2026-10-01 - 2026-12-31", "2026-12-01 - 2026-12-31"
RANGES = {
    "hu": ("Elszámolási időszak:", ["{} - {}", "{}-{}", "{} – {}", "{}-től {}-ig"]),
    "en_GB": ("Service period:", ["{} - {}", "from {} to {}", "{} until {}"]),
    "en_US": ("Billing period", ["{} – {}", "{} through {}"]),
    "de": ("Leistungszeitraum:", ["{} - {}", "vom {} bis {}", "{}-{}"]),
    "cs": ("Fakturační období:", ["{} - {}", "od {} do {}", "{} až {}"]),
    "es": ("Período de facturación:", ["{} - {}", "del {} al {}", "desde {} hasta {}"]),
    "fr": ("Période de facturation :", ["{} - {}", "du {} au {}"]),
}


def periods_of(text, *wordings):
    invoice = make_invoice([make_line(wording, 1, 100, 27) for wording in wordings or ["Support"]])
    reading = with_periods(Reading(replace(invoice, issue_date=date(2026, 11, 5))), text)
    return [line.period and str(line.period) for line in reading.invoice.lines]


@pytest.mark.parametrize(
    ("wording", "expected"),
    [
        ("Licence 2026-12-01 - 2027-11-30", YEAR),
        ("Licence 2026-12-01-2027-11-30", YEAR),
        ("Pro plan Dec 1, 2026 – Dec 1, 2027", YEAR),
        ("Pro plan Dec 1 - Nov 30, 2027", YEAR),
        ("Lizenz 12/2026 - 11/2027", YEAR),
        ("Támogatás 2026.12.01-11.30.", YEAR),
        ("Támogatás 2026. decembertől 2027. novemberig", YEAR),
        ("Wartung 01.10.-31.12.26", QUARTER),
        ("Maintenance du 1er octobre au 31 décembre 2026", QUARTER),
        ("Support October - December 2026", QUARTER),
        ("Díj 2026. IV. negyedév", QUARTER),
        ("Support Q4 2026", QUARTER),
        ("Nájem 4. čtvrtletí 2026", QUARTER),
        ("Cuota 4º trimestre de 2026", QUARTER),
        ("Nájem za období 10-12/2026", QUARTER),
        ("Alquiler del 1 al 31 de diciembre de 2026", MONTH),
        ("Miete 1.-31.12.2026", MONTH),
        ("Bérlet 2026. december 1-31.", MONTH),
        ("Bérlet 2026. december havi", MONTH),
        ("Rent Dec 1-31, 2026", MONTH),
        ("Nájem prosinec 2026", MONTH),
        ("Delivered 5 December 2026", None),
        ("Szállítás 2026. december 5.", None),
        ("Delivery note 12 - 15.11.2026", None),
        ("Delivered 2026-10-12", None),
        ("Order 10-12/2026", None),
        ("Order 12/2026", None),
        ("Tool set 2026", None),
        ("Drill, warranty 01.12.2026 - 30.11.2028", None),
        ("Rent November 2026 and December 2026", None),
        ("Support 01/02/2026 - 03/04/2026", None),
        ("Support 31.12.2026 - 13.01.2026", None),
        ("Support 31.02.2026 - 31.03.2026", None),
    ],
)
def test_a_lines_wording(wording, expected):
    assert periods_of("", wording) == [expected]


def test_the_vendors_order_settles_an_ambiguous_range():
    assert str(period_in("01/02/2026 - 03/04/2026", "dmy")) == "2026-02-01 - 2026-04-03"
    assert str(period_in("01/02/2026 - 03/04/2026", "mdy")) == "2026-01-02 - 2026-03-04"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Időszak kezdete:\t2026.12.01.\tIdőszak vége:\t2027.11.30.", YEAR),
        ("Period start: 1 Dec 2026\nPeriod end: 30 Nov 2027", YEAR),
        ("Number\tBilling period\n17\t01.10.2026 - 31.12.2026", QUARTER),
        ("Leistungszeitraum:\t12/2026\tDatum: 5.11.2026", MONTH),
        ("Předchozí období: 1.7.2026 - 30.9.2026\nObdobí: 1.10.2026 - 31.12.2026", QUARTER),
        ("Hűségidőszak: 2026.12.01 - 2027.11.30", None),
        ("Valid 2026.12.01 - 2027.11.30", None),
        ("Period: 01.10.2026 - 31.12.2026\nPeriod: 01.12.2026 - 31.12.2026", None),
        ("Period: 01.10.2006 - 31.12.2006", None),
    ],
)
def test_the_pages_label(text, expected):
    assert periods_of(text) == [expected]


def test_one_lines_label_is_not_the_whole_invoices():
    wording = "Licence, period 01.10.2026 - 31.12.2026"
    assert periods_of(f"{wording}\nInstallation", wording, "Installation") == [QUARTER, None]
    assert periods_of("Period: December 2026", "Support Q4 2026", "Calls") == [QUARTER, MONTH]


@pytest.mark.parametrize("locale", RANGES)
def test_any_period_as_its_language_writes_it(locale):
    chance, (label, links) = random.Random(locale), RANGES[locale]
    for _case in range(150):
        start = date(2026, 1, 1) + timedelta(days=chance.randrange(700))
        end = start + timedelta(days=chance.randrange(1, 800))
        if start.day == end.day:
            continue
        style, link = chance.choice(["short", "medium", "long"]), chance.choice(links)
        days = (format_date(day, style, locale) for day in (start, end))
        written = link.format(*(day.rstrip(".") if "-ig" in link else day for day in days))
        written = chance.choice([str, str.upper])(written)
        order = "mdy" if locale == "en_US" else "dmy"
        assert period_in(f"Support 24/7 {written}, 3 users", order) == Period(start, end), written
        page = Reading(make_invoice([make_line("Support", 1, 100, 27)]), date_order=order)
        text = f"No. 17\t2026.11.05.\n{label}\t{written}\t27%\n100 000"
        assert with_periods(page, text).invoice.period == Period(start, end), text


def test_no_wording_raises():
    chance = random.Random(1)
    pieces = ["2026", "0000", "9999", "0", "1", "12", "31", "99", "dec", "q1", "period", *".-/ ", " - ", " to ", "\n"]
    for _case in range(3000):
        text = "".join(chance.choices(pieces, k=chance.randrange(16)))
        assert len(periods_of(text, text)) == 1

"""Lines that are divided among accounts by percentage.

A phone bill was booked 70% to account 527 and 30% to 559, twice. The third follows:

>>> def bill(age, *amounts):
...     return [
...         Precedent(age, age, "Mobile plan", Decimal(27), Coding(account), Decimal(amount))
...         for account, amount in zip((527, 559), amounts)
...     ]
>>> line = Line("Mobile plan, May", Decimal("100.01"), Decimal(27))
>>> (match,) = Splits(bill(0, 7000, 3000) + bill(1, 5600, 2400)).of([line])
>>> [(part.description, str(part.amount)) for part in divide(line, match.parts, Decimal("0.01"))]
[('Mobile plan, May (70%)', '70.01'), ('Mobile plan, May (30%)', '30.00')]

Once is no habit:

>>> Splits(bill(0, 7000, 3000) + bill(1, 8000)).of([line])
[None]
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import groupby, islice

from ..invoice.values import Line
from .amounts import round_to
from .values import Coding, Match, Part, Precedent
from .wording import Wording, split_code, wording_of

# In percentage points: what rounding a small amount can do to a share.
_TOLERANCE = Decimal("0.25")

_Key = tuple[str | None, Wording, Decimal | None]


class Splits:
    def __init__(self, newest_first: Sequence[Precedent]) -> None:
        self._by_key: dict[_Key, list[Precedent]] = defaultdict(list)
        for one in newest_first:
            code, description = split_code(one.label)
            self._by_key[code, wording_of(description), one.rate].append(one)

    def of(self, lines: Sequence[Line]) -> list[Match | None]:
        keys = [(line.product_code, wording_of(line.description), line.tax_rate) for line in lines]
        counts = Counter(keys)
        # Where the vendor itself prints a wording twice, two earlier lines were no split.
        return [_repeated_split(self._lines_for(key)) if counts[key] == 1 else None for key in keys]

    def _lines_for(self, key: _Key) -> list[Precedent]:
        """A vendor whose bills have only ever had one wording is split alike whatever it prints."""
        if len(self._by_key) == 1:
            ((only, earlier),) = self._by_key.items()
            return earlier if only[2] == key[2] else []
        return self._by_key.get(key, [])


def divide(line: Line, parts: Sequence[Part], step: Decimal) -> list[Line]:
    """One line a part. The first takes what rounding leaves."""
    amounts = [round_to(line.amount * part.percent / 100, step) for part in parts[1:]]
    return [
        replace(
            line,
            description=f"{line.description} ({part.percent.normalize():f}%)",
            amount=amount,
            quantity=Decimal(1),
            unit_price=None,
            discount_percent=Decimal(0),
        )
        for part, amount in zip(parts, [line.amount - sum(amounts), *amounts], strict=True)
    ]


def _repeated_split(earlier: list[Precedent]) -> Match | None:
    last_two = [_shares(list(lines)) for _bill, lines in islice(groupby(earlier, key=lambda one: one.bill), 2)]
    if len(last_two) < 2 or len(last_two[0]) < 2:
        return None
    last, before = last_two
    if last.keys() != before.keys() or any(abs(last[coding] - before[coding]) > _TOLERANCE for coding in last):
        return None
    parts = tuple(Part(_tidy(percent), coding) for coding, percent in last.items())
    return Match(parts[0].coding, "split", earlier[0].bill, parts=parts)


def _shares(lines: list[Precedent]) -> dict[Coding, Decimal]:
    if len(lines) < 2 or any(one.amount <= 0 for one in lines):
        return {}
    total, shares = sum(one.amount for one in lines), defaultdict[Coding, Decimal](Decimal)
    for one in lines:
        shares[one.coding] += 100 * one.amount / total
    return shares


def _tidy(percent: Decimal) -> Decimal:
    whole = percent.to_integral_value()
    return whole if abs(percent - whole) <= _TOLERANCE / 2 else round_to(percent, Decimal("0.01"))

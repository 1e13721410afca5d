"""A thing that is new from this vendor, and that the company often buys from others."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from ..invoice.values import Line
from .values import Gap, Match, Precedent
from .wording import split_code, subject_of

_MIN_SIMILARITY, _MIN_BILLS = 0.55, 2


class Peers:
    """Other vendors' lines, newest first."""

    def __init__(self, precedents: Iterable[Precedent]) -> None:
        self._known = [(subject_of(split_code(one.label)[1]), one) for one in precedents if not one.is_advance]

    def similar(self, description: str) -> list[Precedent]:
        subject = subject_of(description)
        return [
            one
            for other, one in self._known
            if len(subject & other) > _MIN_SIMILARITY * math.sqrt(len(subject) * len(other))
        ]


def with_peers(
    lines: Sequence[Line], matches: list[Match | Gap], peers: Callable[[], Iterable[Precedent]]
) -> list[Match | Gap]:
    """Where a bill has the vendor's usual things and one more, that one is no rewording of them.

    It goes where other vendors' bills, newest first, all put such wording. Otherwise the vendor's coding stands.
    """
    if not {"agreement"} < {match.basis for match in matches if isinstance(match, Match)}:
        return matches
    others = Peers(peers())
    return [
        _follow_peers(others.similar(line.description), line, match)
        if isinstance(match, Match) and match.basis == "agreement" and line.role == "item"
        else match
        for line, match in zip(lines, matches, strict=True)
    ]


def _follow_peers(peers: list[Precedent], line: Line, own: Match) -> Match:
    codings = {(one.coding.account, one.coding.taxes, one.coding.deductible, one.rate) for one in peers}
    if len(codings) != 1 or len({one.bill for one in peers}) < _MIN_BILLS:
        return own
    account, taxes, deductible, rate = codings.pop()
    if account == own.coding.account or rate != line.tax_rate:
        return own
    # Why no tax is charged depends on the vendor. Whether a charged tax is deducted depends on the thing.
    taxes = taxes if rate else own.coding.taxes
    coding = replace(own.coding, account=account, taxes=taxes, deductible=deductible, product=None)
    return replace(own, coding=coding, basis="other_vendors", bill=peers[0].bill)

"""An invoice's tax groups, and for each line the rate under which they count it."""

from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal

from ...amounts import ZERO
from ...values import Line, Regime, TaxGroup
from ..proof.page_amounts import PageAmounts
from ..proof.totals import Totals
from ..tables.arithmetic import in_cents, is_rounded_sum
from ..tables.figures import REGIMES
from .items import Items

_MAX_LINES_TO_SORT = 12


def tax_groups(page: PageAmounts, totals: Totals, items: Items | None) -> list[TaxGroup]:
    """Empty where the page doesn't show how its tax divides."""
    if not totals.tax:
        return _untaxed(page, totals.net, items) if ZERO in page.rates or _regime_in(page.concepts) else []
    if not totals.has_rates:
        return []
    groups: dict[Decimal, TaxGroup] = {}
    for tax in totals.taxes:
        group = groups.setdefault(tax.rate or ZERO, TaxGroup(tax.rate or ZERO, ZERO, ZERO))
        group.base, group.amount = group.base + tax.base, group.amount + tax.amount
    return [groups[rate] for rate in sorted(groups)] + (_untaxed(page, totals.untaxed, items) if totals.untaxed else [])


def _regime_in(concepts: frozenset[str]) -> Regime | None:
    return next((regime for regime in REGIMES if regime in concepts), None)


def _untaxed(page: PageAmounts, base: Decimal, items: Items | None) -> list[TaxGroup]:
    """One group for each reason that the summary or the items give for charging no tax."""
    named = {_regime_in(each.label.concepts): each.amount for each in page.with_role("net") if each.label.has(*REGIMES)}
    of_items: dict[Regime | None, Decimal] = {}
    for line in (line for line in items.lines if line.regime and not line.tax_rate) if items else ():
        of_items[line.regime] = of_items.get(line.regime, ZERO) + line.amount
    for sums in (named, of_items):
        if sum(sums.values()) == base:
            return [TaxGroup(ZERO, amount, ZERO, regime) for regime, amount in sums.items() if amount]
    return [TaxGroup(ZERO, base, ZERO, _regime_in(page.concepts))]


def rated_lines(items: Items, groups: list[TaxGroup], totals: Totals, several_rates: bool) -> list[Line]:
    """Empty unless the lines add up to each group."""
    if not groups:
        lines = [replace(line, tax_rate=None) for line in (*items.lines, *items.extras)]
        whole = totals.net + (totals.tax if items.include_tax else ZERO)
        return [] if totals.tax and several_rates else _evened(lines, [(None, whole)])
    wanted: dict[Decimal, Decimal] = {}
    for group in groups:
        wanted[group.rate] = wanted.get(group.rate, ZERO) + group.base + (group.amount if items.include_tax else ZERO)
    lines = _by_printed_rate(items, wanted) or _by_amount([*items.lines, *items.extras], wanted)
    regimes = [group.regime for group in groups if not group.rate]
    for line in lines:
        line.regime = None if line.tax_rate else line.regime or (regimes[0] if len(regimes) == 1 else None)
    untaxed = {group.regime: group.base for group in groups if not group.rate}
    sums = {each: sum(line.amount for line in lines if not line.tax_rate and line.regime == each) for each in untaxed}
    return lines if len(regimes) < 2 or sums == untaxed else []


def _by_printed_rate(items: Items, wanted: dict[Decimal, Decimal]) -> list[Line]:
    if len(wanted) == 1:
        return _evened([replace(line, tax_rate=min(wanted)) for line in (*items.lines, *items.extras)], wanted.items())
    lines = [replace(line, tax_rate=line.tax_rate or ZERO) for line in items.lines]
    rest = dict(wanted)
    for line in lines:
        if line.tax_rate is None or line.tax_rate not in rest:
            return []
        rest[line.tax_rate] -= line.amount
    rest = {rate: amount for rate, amount in rest.items() if amount}
    if not items.extras:
        return _evened(lines, wanted.items())
    if extras := _by_amount(items.extras, rest):
        return lines + extras
    # A discount on the whole document is shared out between the rates.
    if all(line.tax_rate is None for line in items.lines) or sum(map(abs, rest.values())) > sum(
        abs(extra.amount) for extra in items.extras
    ):
        return []
    name = ", ".join(dict.fromkeys(extra.description for extra in items.extras))
    role = max(items.extras, key=lambda extra: abs(extra.amount)).role
    return lines + [Line(name, amount, rate, unit_price=amount, role=role) for rate, amount in rest.items()]


def _evened(lines: list[Line], wanted: Iterable[tuple[Decimal | None, Decimal]]) -> list[Line]:
    """In whole cents. The largest line of each rate takes up what rounding leaves over."""
    for line in lines:
        line.amount = in_cents(line.amount)
    for rate, amount in wanted:
        own = [line for line in lines if line.tax_rate == rate]
        given = sum((line.amount for line in own), ZERO)
        if given != amount:
            if not own or not is_rounded_sum(given, amount, len(own)):
                return []
            max(own, key=lambda line: abs(line.amount)).amount += amount - given
    return lines


def _by_amount(lines: list[Line], wanted: dict[Decimal, Decimal]) -> list[Line]:
    """Lines that name no rate, where there is just one way to deal them out."""
    if not wanted or len(wanted) ** len(lines) > 2**_MAX_LINES_TO_SORT:
        return []
    deals: list[tuple[tuple[Decimal, ...], dict[Decimal, Decimal]]] = [((), wanted)]
    for line in lines:
        rates = [rate for rate in wanted if line.tax_rate in (None, rate)] if line.amount else [max(wanted)]
        deals = [((*dealt, rate), rest | {rate: rest[rate] - line.amount}) for dealt, rest in deals for rate in rates]
    exact = [dealt for dealt, rest in deals if not any(rest.values())]
    return [replace(line, tax_rate=rate) for line, rate in zip(lines, exact[0], strict=True)] if len(exact) == 1 else []

"""The ways in which a page's amounts add up: net + tax + rounding = total."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import NamedTuple

from ...amounts import CENT, ONE, ZERO, tax_unit
from ..tables.arithmetic import MAX_RATE
from ..tables.currency_scopes import are_different
from ..tables.figures import Figure
from .page_amounts import SETTLEMENTS, PageAmounts
from .taxes import USUAL_RATES, Tax, tax_of, tax_sets

TOTALS = ("total", "gross", "due")
_MAX_LABELLED, _MAX_UNLABELLED = 24, 10
_NEAR_ROWS = 8
_FIVE_CENTS, _FIVE = 5 * CENT, 5 * ONE


class PrintedTotal(NamedTuple):
    amount: Decimal
    # Where it stands, also before or after its rounding. Empty where it was worked out.
    figures: list[Figure]
    rounding: Decimal = ZERO


@dataclass(unsafe_hash=True)
class Totals:
    """One reading of the totals, without their sign. Readings with the same total and tax are equal."""

    total: Decimal
    tax: Decimal
    figures: list[Figure] = field(compare=False)
    taxes: tuple[Tax, ...] = field(compare=False, default=())
    rounding: Decimal = field(compare=False, default=ZERO)
    # The part of the net that is in no tax's base.
    untaxed: Decimal = field(compare=False, default=ZERO)
    # A printed base was replaced by one that only total - tax gives.
    is_base_moved: bool = field(compare=False, default=False)

    def __str__(self) -> str:
        return f"{self.total:.2f} (tax {self.tax:.2f})"

    @property
    def net(self) -> Decimal:
        return self.total - self.tax - self.rounding

    @property
    def has_rates(self) -> bool:
        return bool(self.taxes) and all(tax.rate for tax in self.taxes)

    @property
    def tax_figures(self) -> list[Figure]:
        return [figure for tax in self.taxes for figure in tax.figures]

    @property
    def marks(self) -> set[str]:
        """The currencies that the total is marked with."""
        return {figure.currency for figure in self.figures if figure.currency}

    @property
    def is_due(self) -> bool:
        return any(figure.has_role("due") for figure in self.figures)


def find_totals(page: PageAmounts) -> list[Totals]:
    """Each amount that may be the total: with no tax, and with each set of taxes that leads to it."""
    sets = tax_sets(page)
    printed = [*_printed_totals(page, sets), *(_corrected_totals(page, sets) if page.document.from_ocr else ())]
    found = [totals for total in printed for totals in _readings(page, total, sets)]
    named = [totals for totals in found if page.prints(totals.total, *TOTALS)]
    if not any(_is_whole(page, totals) for totals in named):
        implied = [
            PrintedTotal(amount, []) for amount in _implied_totals(page, sets) if not page.prints(amount, *TOTALS)
        ]
        found += [totals for total in implied for totals in _readings(page, total, sets) if _is_whole(page, totals)]
    return found


def _corrected_totals(page: PageAmounts, sets: list[tuple[Tax, ...]]) -> Iterator[PrintedTotal]:
    """On a scan, what the taxes or the items give, where the printed total is one digit off that."""
    sums = {
        sum((tax.gross for tax in taxes), ZERO)
        for taxes in sets
        if all(tax.is_base_printed and tax.figures and tax.is_exact(page) for tax in taxes)
    }
    sums |= {abs(amount) for table, column, amount in page.columns if table.heads and len(column) == len(table.items)}
    named = [
        figure for figure in page.sums if figure.has_role(*TOTALS) and not page.items_give(figure.amount, [figure])
    ]
    for amount in sorted(sums):
        if misread := [
            figure for figure in named if figure.amount not in sums and page.is_misread(figure.amount, amount)
        ]:
            yield PrintedTotal(amount, page.places.get(amount, []) + misread)


def _is_whole(page: PageAmounts, totals: Totals) -> bool:
    """Whether the taxes' bases, or else the items, account for all of it."""
    if totals.tax:
        return bool(totals.tax_figures) and (not totals.untaxed or page.is_untaxed_part(totals.untaxed))
    return page.items_give(totals.total, totals.figures[-1:]) and not any(f.value for f in page.with_role("tax"))


def _readings(page: PageAmounts, total: PrintedTotal, sets: list[tuple[Tax, ...]]) -> list[Totals]:
    found = [fit for taxes in (*sets, *_unprinted_taxes(page, total)) if (fit := _fit(page, total, taxes))]
    # Of taxes that differ by cents, the summary's outdates the sum of the items', and both one that is worked out.
    ranks = [(_rank(page, each), each.tax, 4 * tax_unit(each.tax, page.currency)) for each in found]
    found = [
        each
        for each, (rank, tax, unit) in zip(found, ranks, strict=True)
        if not any(
            other > rank and 0 < abs(amount - tax) <= max(unit, min(ONE, tax / 50)) for other, amount, _unit in ranks
        )
    ]
    stands_out = any(
        figure.has_role(*TOTALS, "paid", "net")
        or page.is_large(figure)
        or figure.currency
        and figure.amount == page.largest_sum
        for figure in total.figures
    )
    if stands_out or page.items_give(total.amount, total.figures):
        found.append(Totals(total.amount, ZERO, total.figures, rounding=total.rounding))
    return found


def _rank(page: PageAmounts, totals: Totals) -> tuple[bool, ...]:
    is_printed = all(tax.figures for tax in totals.taxes) or totals.tax in page.places
    is_summary = all(tax.is_in_summary for tax in totals.taxes)
    return (
        is_printed,
        not totals.untaxed,
        totals.has_rates,
        not totals.rounding,
        page.prints(totals.tax, "tax"),
        is_summary,
    )


def _implied_totals(page: PageAmounts, sets: list[tuple[Tax, ...]]) -> list[Decimal]:
    """A page may print its net and tax, or what is left to pay, and never the total."""
    labelled = [taxes for taxes in sets if all(tax.is_labelled and tax.is_base_printed for tax in taxes)]
    found = [sum((tax.gross for tax in taxes), ZERO) for taxes in labelled]
    changes = [change for change, steps in page.settlements.items() if 0 < len(steps) < 4]
    found += [figure.value - change for figure in page.with_role(*TOTALS)[-3:] for change in changes]
    return [amount for amount in dict.fromkeys(found) if amount > 0][:_MAX_LABELLED]


def _printed_totals(page: PageAmounts, sets: list[tuple[Tax, ...]]) -> list[PrintedTotal]:
    """The labelled amounts, the largest of the others, and those in a payment code."""
    amounts = sorted(page.places, reverse=True)
    labelled = [amount for amount in amounts if page.prints(amount, *TOTALS, "paid")]
    labelled = sorted(labelled, key=lambda amount: not page.prints(amount, "due"))[:_MAX_LABELLED]
    others = [amount for amount in amounts if any(figure.is_amount for figure in page.places[amount])]
    found = dict.fromkeys((*labelled, *others[:_MAX_UNLABELLED], *page.coded_amounts))
    totals = {amount: PrintedTotal(amount, page.places.get(amount, [])) for amount in found if amount}
    sums = {sum(tax.gross for tax in taxes) for taxes in sets} & page.places.keys()
    for before in [amount for amount in totals if amount in sums or page.prints(amount, *TOTALS, "subtotal")]:
        if before in totals and (after := _rounded(page, before)) and after in totals:
            figures = totals.pop(before).figures + totals.pop(after).figures
            # Hungarian cash is paid in fives, which changes the payment and not the invoice.
            kept = before if before % 1 == 0 else after
            totals[kept] = PrintedTotal(kept, figures, kept - before)
    return list(totals.values())


def _rounded(page: PageAmounts, total: Decimal) -> Decimal | None:
    """The amount in coins that the page asks for instead of this total."""
    coins = (_FIVE,) if total % 1 == 0 else (ONE, 2 * _FIVE_CENTS, _FIVE_CENTS)
    first = page.places[total][0].row.index
    for coin in (coin for coin in coins if total % coin and (coin != _FIVE or page.currency == "HUF")):
        for rounded in (total - total % coin, total - total % coin + coin):
            figures = page.places.get(rounded, [])
            later = [figure for figure in figures if figure.row.index > first or figure.label.has("due", "grand")]
            if figures and rounded - total in page.roundings:
                return rounded
            if coin == _FIVE and later and abs(rounded - total) < 3:
                return rounded
            is_asked = any(figure.has_role(*TOTALS, "rounding") for figure in later) and not page.prints(total, "due")
            if is_asked and coin != _FIVE and abs(rounded - total) <= total / 40:
                return rounded
    return None


def _unprinted_taxes(page: PageAmounts, total: PrintedTotal) -> Iterator[tuple[Tax, ...]]:
    """Net and total are printed with a rate, or a receipt says only that its total includes one."""
    gross = total.amount - total.rounding
    if not page.prints(total.amount, *TOTALS) and total.amount != page.largest_sum:
        return
    nets = {figure.amount for figure in page.with_role("net", "subtotal")}
    nets |= {abs(amount) for _table, _column, amount in page.columns}
    rates = [rate for rate in page.rates or page.hints.earlier_rates if rate]
    found = [
        Tax(gross - net, rate, net, is_base_printed=True)
        for net in sorted(nets)
        for rate in rates
        if net < gross and page.is_tax_on(net, rate, gross - net, exactly=not page.prints(net, "net"))
    ]
    yield from ((tax,) for tax in found)
    is_unprinted = page.document.from_ocr or not any(
        figure.is_amount and figure.roles == {"tax"} for figure in page.with_role("tax")
    )
    rows = [entry.row.index for entry in page.entries if entry.percents]
    is_near = any(abs(row - figure.row.index) <= _NEAR_ROWS for row in rows for figure in total.figures)
    is_included = (
        page.item_rates or page.rates and is_near or not page.rates and page.says_tax_is_included
    ) and not page.states_no_tax
    if not found and len(rates) == 1 and is_unprinted and is_included:
        yield (replace(tax_of(page, gross, rates[0], is_gross=True), is_base_printed=False),)


def _fit(page: PageAmounts, total: PrintedTotal, taxes: tuple[Tax, ...]) -> Totals | None:
    """The reading in which these taxes lead to this total, if the page accounts for all that is left."""
    tax = sum((each.amount for each in taxes), ZERO)
    is_mixed = any(each.amount < 0 for each in taxes) and all(each.rate for each in taxes)
    if not tax or not is_mixed and tax * (100 + MAX_RATE) > total.amount * MAX_RATE:
        return None
    totals = Totals(total.amount, tax, total.figures, taxes, total.rounding)
    if are_different({figure.currency for figure in totals.tax_figures}, totals.marks):
        return None
    if totals.has_rates and (fit := _fit_bases(page, totals)):
        return fit
    if len(taxes) == 1 and (rate := _rate_on_net(page, totals)):
        whole = replace(
            taxes[0], rate=rate, base=totals.net, is_base_printed=totals.net in page.places, is_in_summary=False
        )
        return replace(totals, taxes=(whole,), is_base_moved=taxes[0].is_base_printed)
    if not all(each.is_labelled and each.amount > 0 for each in taxes):
        return None
    is_included = all(figure.label.has("with") for figure in totals.tax_figures) and not totals.has_rates
    has_witness = page.prints(totals.net, "net", "subtotal", "total") or page.items_give(totals.net, totals.tax_figures)
    if has_witness or is_included or page.net_gives(totals.net):
        return replace(totals, taxes=(Tax(tax, None, figures=tuple(totals.tax_figures), is_labelled=True),))
    return None


def _rate_on_net(page: PageAmounts, totals: Totals) -> Decimal | None:
    """The rate at which the tax is one on all of the net. A rate or a tax that is guessed must fit exactly."""
    known = [*page.rates, *page.hints.earlier_rates]
    rates = known or (USUAL_RATES if any(figure.label.has("with") for figure in totals.tax_figures) else [])
    exactly = not (known and totals.taxes[0].is_labelled)
    return next((rate for rate in rates if rate and page.is_tax_on(totals.net, rate, totals.tax, exactly)), None)


def _fit_bases(page: PageAmounts, totals: Totals) -> Totals | None:
    """What the bases leave of the total is a rounding, an untaxed part, or the slack of a base that isn't printed."""
    rest = totals.total - sum(tax.gross for tax in totals.taxes)
    if rest in (ZERO, totals.rounding) or rest in page.roundings:
        return replace(totals, rounding=rest)
    are_printed = all(tax.is_base_printed for tax in totals.taxes)
    is_rounding = are_printed and _may_be_rounding(page, totals.total, rest)
    is_one_base = len(totals.taxes) == 1 and totals.total - totals.tax in page.places
    if is_rounding and not is_one_base:
        return replace(totals, rounding=rest)
    rest -= totals.rounding
    if are_printed and rest in page.untaxed_parts:
        return replace(totals, untaxed=rest)
    for untaxed in (ZERO, *(() if are_printed else page.untaxed_parts)):
        if taxes := _with_slack(page, totals.taxes, rest - untaxed):
            return replace(totals, taxes=taxes, untaxed=untaxed, is_base_moved=are_printed)
    if is_rounding:
        return replace(totals, rounding=rest + totals.rounding)
    is_stated = rest in page.places and rest != totals.tax and not page.prints(rest, *SETTLEMENTS)
    is_stated = is_stated or page.prints(totals.net, "net", "subtotal", "total")
    return replace(totals, untaxed=rest) if are_printed and is_stated and rest > 0 else None


def _may_be_rounding(page: PageAmounts, total: Decimal, rest: Decimal) -> bool:
    """Sums that were each rounded miss by a cent or two, and some currencies are paid in whole units."""
    if tax_unit(total, page.currency) == ONE:
        return abs(rest) < (3 if page.currency == "HUF" else 1)
    return abs(rest) <= 2 * CENT


def _with_slack(page: PageAmounts, taxes: tuple[Tax, ...], slack: Decimal) -> tuple[Tax, ...] | None:
    """The taxes with one base moved by so much, if its rate still gives its tax."""
    for tax in sorted(taxes, key=lambda tax: (tax.is_base_printed, tax.rate)):
        base = tax.base + slack
        if page.is_tax_on(base, tax.rate or ZERO, tax.amount):
            moved = replace(tax, base=base, is_base_printed=base in page.places, is_in_summary=False)
            return tuple(moved if each is tax else each for each in taxes)
    return None

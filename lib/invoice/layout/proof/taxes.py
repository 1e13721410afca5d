"""The amounts that may be taxes, and the sets of them that may be an invoice's whole tax."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Decimal
from itertools import combinations, product

from ...amounts import CENT, ONE, ZERO
from ..tables.arithmetic import MAX_RATE, in_cents
from ..tables.figures import REGIMES, Figure
from ..tables.item_rates import rate_of
from ..tables.roles import roles_of
from .page_amounts import PageAmounts

USUAL_RATES = [Decimal(rate) for rate in (*range(4, 28), "2.1", "5.5", "7.7", "8.1", "9.5", "13.5", "25.5")]
_NOT_TAXES = ("discount", "charge", "early", "paid", "advance", "due", "withheld", "previous", "rounding")
_MAX_FIGURES = 150
_MAX_TAXES = 24
# Sets are made of the likeliest so many taxes, and hold at most so many.
_MAX_COMBINED, _MAX_RATES = 9, 6


@dataclass(frozen=True, eq=False)
class Tax:
    """One rate's tax. It is negative only against a larger tax of the same set."""

    amount: Decimal
    # None where no rate explains it. The base is then unknown.
    rate: Decimal | None
    base: Decimal = ZERO
    # Where it is printed. Empty where it was worked out.
    figures: tuple[Figure, ...] = ()
    is_base_printed: bool = False
    # Its row is that of a tax summary: it holds the base too.
    is_in_summary: bool = False
    # A label or a heading calls it a tax.
    is_labelled: bool = False

    @property
    def gross(self) -> Decimal:
        return self.base + self.amount

    def is_exact(self, page: PageAmounts) -> bool:
        """Whether base x rate, rounded once, gives it."""
        return bool(self.rate) and page.is_tax_on(self.base, self.rate or ZERO, self.amount, exactly=True)

    def negated(self) -> "Tax":
        return replace(self, amount=-self.amount, base=-self.base)


def tax_sets(page: PageAmounts) -> list[tuple[Tax, ...]]:
    """One tax, several that are listed together, or those that the items' own rates give."""
    taxes = _printed_taxes(page)
    sets: list[tuple[Tax, ...]] = [(tax,) for tax in taxes]
    listed = [tax for tax in taxes if tax.is_labelled or tax.is_in_summary or tax.figures[0].rate][:_MAX_COMBINED]
    for count in range(2, _MAX_RATES + 1):
        sets += [
            found for each in combinations(listed, count) if _are_one_list(each) for found in _combined(page, each)
        ]
    sets += _of_items(page)
    sets += [(Tax(amount, None, is_labelled=True),) for amount in _tax_columns(page)]
    sets += [(Tax(abs(code.tax), None, is_labelled=True),) for code in page.codes if code.tax]
    return sets


def _printed_taxes(page: PageAmounts) -> list[Tax]:
    """The likeliest first."""
    amounts = sorted({*page.places, *(abs(amount) for _table, _column, amount in page.columns)})
    figures = sorted(page.sums, key=lambda figure: not figure.has_role("tax"))[:_MAX_FIGURES]
    by_row: dict[int, list[Figure]] = {}
    for figure in (*page.figures, *page.sums):
        by_row.setdefault(figure.row.index, []).append(figure)
    found = [
        replace(tax, is_labelled=figure.has_role("tax"))
        for figure in figures
        if not figure.label.has("reverse_charge") and (tax := _tax_at(page, figure, by_row[figure.row.index], amounts))
        if _may_be_tax(tax, by_row[figure.row.index])
    ]
    # What a row of the tax summary proves to be a base or a gross amount is no tax, whatever the row's label says.
    proven = {(tax.figures[0].row, amount) for tax in found if tax.is_in_summary for amount in (tax.base, tax.gross)}
    found = [tax for tax in found if (tax.figures[0].row, tax.amount) not in proven]
    found.sort(key=lambda tax: (not tax.rate, not tax.is_in_summary, not tax.is_labelled, not tax.is_base_printed))
    distinct: dict[object, Tax] = {}
    for tax in found:
        known = distinct.setdefault((tax.amount, tax.rate), tax)
        if known is not tax and any(_are_twins(figure, tax.figures[0]) for figure in known.figures):
            distinct[tax] = tax
        elif known is not tax:
            figures, is_labelled = [*known.figures, *tax.figures], known.is_labelled or tax.is_labelled
            distinct[tax.amount, tax.rate] = replace(known, figures=tuple(figures), is_labelled=is_labelled)
    return list(distinct.values())[:_MAX_TAXES]


def _may_be_tax(tax: Tax, row: list[Figure]) -> bool:
    """A discount is a percentage of a base too. Under such a label, it takes base + tax = gross to make a tax."""
    figure = tax.figures[0]
    if figure.label.has("tax") or (figure.roles or roles_of(figure.label)).isdisjoint(_NOT_TAXES):
        return True
    return tax.is_in_summary and {tax.base, tax.gross} <= {other.amount for other in row}


def _are_twins(first: Figure, second: Figure) -> bool:
    """Equal taxes of two names or columns, like a central and a state one, and not one tax that is printed twice."""
    is_sum = any(figure.row.meaning.has("total", "grand") for figure in (first, second))
    is_close = abs(first.row.index - second.row.index) < 2 and first.has_role("tax") and second.has_role("tax")
    return is_close and (first.row is second.row or not is_sum and first.label_text != second.label_text)


def _tax_at(page: PageAmounts, figure: Figure, row: list[Figure], amounts: list[Decimal]) -> Tax | None:
    """The figure as a tax, with the best base that the page prints for it. Only a label makes one without."""
    tax, is_labelled = figure.amount, figure.has_role("tax")
    beside = [other.amount for other in row if other is not figure and other.value]
    own = [rate_of(figure.rate)] if figure.rate and figure.rate <= MAX_RATE else []
    # A misread digit gives a rate that nobody has.
    own = [rate for rate in own if not page.is_misread(rate, *page.hints.earlier_rates) or rate in USUAL_RATES]
    known = own or [rate for rate in dict.fromkeys((*page.hints.earlier_rates, *page.rates)) if rate]
    in_row = [*known, *(value for value in beside if not own and value in USUAL_RATES)]
    # Where base + tax = gross in one row, a rate that is missing or misread can be told from them.
    for base in (base for base in beside if base > tax and base + tax in beside):
        fitting = (rate for rate in (*in_row, *USUAL_RATES) if page.is_tax_on(base, rate, tax, rate not in own))
        if rate := next(fitting, None):
            return Tax(tax, rate, base, (figure,), is_base_printed=True, is_in_summary=True)
    for exactly in (True, False):
        for rate in in_row:
            bases = (base for base in (*beside, *(gross - tax for gross in beside)) if base > tax and base != rate)
            if base := next((base for base in bases if page.is_tax_on(base, rate, tax, exactly)), None):
                return Tax(tax, rate, base, (figure,), is_base_printed=True, is_in_summary=True)
    if not is_labelled and (figure.roles and figure.is_firm or not figure.is_amount):
        return None
    may_guess = not known and (is_labelled or not page.hints.earlier_rates and not page.states_no_tax)
    for rate in USUAL_RATES if may_guess else known:
        shares = [base for sums in page.sums_by_rate if rate in sums for base in (sums[rate], sums[rate] - tax)]
        exact = tax * 100 / rate
        at = bisect_left(amounts, exact)
        nearest = sorted(amounts[max(0, at - 2) : at + 2], key=lambda base: abs(base - exact))
        for base in (*shares, *sorted(nearest, key=lambda base: not page.prints(base, "net", "subtotal"))):
            if page.is_tax_on(base, rate, tax, exactly=may_guess or not (is_labelled or own)):
                return Tax(tax, rate, base, (figure,), is_base_printed=True)
        for gross in page.with_role("total", "gross") if not is_labelled and (own or figure.label.has("with")) else ():
            if page.is_tax_on(gross.amount - tax, rate, tax, exactly=True) and gross.row.index < figure.row.index:
                return Tax(tax, rate, gross.amount - tax, (figure,))
    if own:
        return Tax(tax, own[0], in_cents(tax * 100 / own[0]), (figure,))
    return Tax(tax, None, figures=(figure,)) if is_labelled and not figure.label.has(*REGIMES) else None


def _are_one_list(taxes: tuple[Tax, ...]) -> bool:
    """They stand close together, and are no tax beside its own sum or its amount in another currency."""
    anchor = taxes[-1].figures[0].row.index
    first = [min(tax.figures, key=lambda figure: abs(figure.row.index - anchor)) for tax in taxes]
    rows = [figure.row.index for figure in first]
    if max(rows) - min(rows) > 4 * len(taxes) or len({figure.currency for figure in first} - {None}) > 1:
        return False
    if all(tax.rate for tax in taxes):
        return True
    return all(tax.is_labelled and tax.figures[0].is_firm for tax in taxes) and len(set(rows)) == len(rows)


def _combined(page: PageAmounts, taxes: tuple[Tax, ...]) -> Iterator[tuple[Tax, ...]]:
    """Signed against each other. Taxes on one base, like VAT and a surcharge, act as one rate."""
    signed = [tax.negated() if tax.figures[0].value < 0 or page.prints(tax.gross, "advance") else tax for tax in taxes]
    if sum(tax.gross for tax in signed) < 0:
        signed = [tax.negated() for tax in signed]
    yield tuple(signed)
    rows = [tax.figures[0].row for tax in signed]
    by_base: dict[object, Tax] = {}
    for tax, row in zip(signed, rows, strict=True):
        key = tax.base, row if rows.count(row) > 1 else None
        by_base[key] = _on_one_base(by_base[key], tax) if key in by_base else tax
    if len(by_base) < len(signed) and all(tax.rate for tax in taxes):
        yield tuple(by_base.values())


def _on_one_base(one: Tax, other: Tax) -> Tax:
    rate = one.rate and other.rate and one.rate + other.rate
    return replace(one, amount=one.amount + other.amount, rate=rate, figures=one.figures + other.figures)


def _tax_columns(page: PageAmounts) -> dict[Decimal, list[Figure]]:
    """The item tables' columns of tax, by their sums."""
    found = {}
    for table, column, amount in page.columns:
        head = table.head(column[0].left, column[0].right)
        are_rates = all(figure.value == page.item_rates.get(figure.row) for figure in column)
        if amount and head.has("tax") and not head.has("with", "without", "base", "net", "gross") and not are_rates:
            found[abs(amount)] = column
    return found


def _of_items(page: PageAmounts) -> Iterator[tuple[Tax, ...]]:
    """Where only the items name their rates. Their tax is in a column, in one printed sum, or nowhere."""
    columns = _tax_columns(page)
    printed = {figure.amount: (figure,) for figure in page.with_role("tax") if figure.value}
    for sums, is_gross in product(page.sums_by_rate, (False, True)):
        taxes = [tax_of(page, share, rate, is_gross) for rate, share in sums.items() if rate and share]
        if not taxes:
            continue
        taxes.sort(key=lambda tax: abs(tax.amount))
        if not printed and not columns and "reverse_charge" not in page.concepts:
            yield tuple(taxes)
        # The largest tax takes up the rounding of a sum.
        rest = [tax.amount for tax in taxes[:-1]]
        splits = [(whole, [*rest, whole - sum(rest)]) for whole in printed if whole not in columns]
        for whole, column in columns.items():
            by_rate = [sum(each.value for each in column if page.item_rates.get(each.row) == tax.rate) for tax in taxes]
            splits.append((whole, [in_cents(Decimal(amount if sum(by_rate) > 0 else -amount)) for amount in by_rate]))
        for whole, amounts in splits:
            found = tuple(
                replace(
                    tax,
                    amount=amount,
                    base=tax.gross - amount if is_gross else tax.base,
                    figures=printed.get(whole, ()),
                    is_labelled=True,
                )
                for tax, amount in zip(taxes, amounts, strict=True)
            )
            if all(page.is_tax_on(tax.base, tax.rate or ZERO, tax.amount) for tax in found):
                yield found


def tax_of(page: PageAmounts, amount: Decimal, rate: Decimal, is_gross: bool) -> Tax:
    """A tax that is worked out, in whole units where the page prints no cents."""
    has_cents = abs(amount) < 500 and page.currency != "HUF" or amount.as_tuple().exponent
    exact = amount * rate / (100 + rate if is_gross else 100)
    tax = exact.quantize(CENT if has_cents or page.currency in ("EUR", "CZK") else ONE, ROUND_HALF_UP)
    return Tax(tax, rate, amount - tax if is_gross else amount, is_base_printed=True)

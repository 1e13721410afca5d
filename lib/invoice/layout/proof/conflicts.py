"""The evidence against one reading of the totals. A page often holds several sets of amounts that add up.

None of it rejects a page. It lowers the reading's score, and what DOUBTS names also keeps it from being sure.
"""

from decimal import Decimal
from itertools import accumulate

from ...amounts import CENT, ZERO
from ..scoring import evidence
from ..tables.arithmetic import subset_sums
from ..tables.currency_scopes import are_different
from ..tables.figures import REGIMES, Figure
from ..tables.roles import SUMS
from ..tables.table import cells_of, has_product
from .page_amounts import SETTLEMENTS, PageAmounts
from .support import Evidence, is_called_invoice_total, is_itemised, named_totals
from .totals import TOTALS, Totals

DOUBTS = frozenset({
    "other_amount_due", "larger_total", "changed_below", "tax_left_out", "tax_mentioned", "books_expect_tax",
    "odd_item", "items_disagree", "pages_missing", "taxed_advance", "tax_withheld", "is_balance", "other_currency",
    "twin_in_other_currency", "unexplained_untaxed_part", "one_witness_on_scan", "other_payment_code",
    "rate_gives_other_tax", "other_tax_on_total", "rate_from_books_only", "total_worked_out", "base_moved",
})  # fmt: skip
_ROWS_BELOW = 6
# Items that were each rounded may miss their sum by this share.
_ITEM_SLACK = Decimal("0.002")


def conflicts_with_page(page: PageAmounts, totals: Totals) -> Evidence:
    """What else the page prints that this reading does not account for."""
    own = {totals.total, totals.net, totals.tax, totals.net + totals.tax, ZERO, *(f.amount for f in totals.figures)}
    own |= {abs(each) for tax in totals.taxes for each in (tax.amount, tax.base, tax.gross)}
    own |= {figure.amount for figure in totals.tax_figures}
    if totals.figures and totals.tax:
        own |= {amount for amount in page.places if page.is_misread(amount, totals.total, totals.net)}
    is_clear = bool(totals.tax) and _is_named_whole(totals)
    dues, larger = _other_dues(page, totals, own), _larger_sums(page, totals, own)
    last_page = min((figure.row.page for figure in named_totals(totals) if figure.has_role("due")), default=999)
    is_incomplete = page.document.lacks_pages and not (totals.is_due or is_clear) and _may_be_a_pages_sum(totals)
    coded = [amount for amount in page.coded_amounts if not _follows_from(page, totals, amount)]
    is_coded = totals.total in page.coded_amounts
    items_disagree = _items_disagree(page, totals)
    return evidence(
        other_amount_due=any(figure.row.page <= last_page for figure in dues) and not is_coded,
        larger_total=larger and not is_clear and not (totals.is_due and is_itemised(page, totals)),
        other_sums=dues or larger,
        after_amount_due=_stands_after_amount_due(page, totals),
        changed_below=_is_changed_below(page, totals, own),
        other_payment_code=coded
        and not is_coded
        or any(code.tax is not None and abs(code.tax) != totals.tax for code in page.codes),
        tax_left_out=_leaves_out_tax(page, totals, own),
        tax_mentioned=not totals.tax and _mentions_tax(page),
        books_expect_tax=not (totals.tax or page.states_no_tax)
        and page.hints.earlier_rates
        and all(page.hints.earlier_rates),
        tax_withheld=bool(withheld_from(page, totals)),
        odd_item=_has_odd_item(page, totals),
        items_disagree=items_disagree and not (totals.tax and (page.document.from_ocr or is_clear)),
        items_differ=items_disagree,
        pages_missing=is_incomplete,
    )


def conflicts_with_others(page: PageAmounts, totals: Totals, others: list[Totals]) -> Evidence:
    """How it stands to the other readings that are likely enough to be believed."""
    taxed_more = [other for other in others if other.total == totals.total and other.tax > totals.tax]
    others = [other for other in others if other.total != totals.total]
    before = [other for other in others if other.tax >= totals.tax and _is_settled_to(page, other, totals.total)]
    after = [other for other in others if other.tax < totals.tax and _is_settled_to(page, totals, other.total)]
    before = [other for other in before if other.tax_figures or not totals.tax_figures]
    is_final = page.deducts_invoiced_advance
    has_own_tax = any(
        other.tax > totals.tax and (totals.tax_figures or other.tax - totals.tax in page.places) for other in before
    )
    is_rest = is_final and has_own_tax and not any(figure.value < 0 for figure in totals.figures)
    is_deducted = is_final and any(_advance_below(page, totals))
    near = [other for other in others if abs(other.total - totals.total) < min(1, totals.total / 100)]
    given = page.given_currency
    twins = [other for other in others if _is_in_other_currency(page, totals, other)]
    return evidence(
        other_tax_on_total=(not totals.tax or totals.untaxed) and any(other.tax_figures for other in taxed_more),
        is_balance=before and not is_rest,
        before_invoiced_advance=is_deducted and any(other.tax for other in after),
        taxed_advance=is_deducted
        and not is_rest
        or any(other.tax_figures for other in after)
        and "advance" in page.concepts,
        part_of_larger=not totals.is_due and any(_is_part_of(page, totals, other) for other in others),
        cents_off_other_total=not _is_named_whole(totals) and any(_is_named_whole(other) for other in near),
        before_adjustments=not totals.is_due and any(_is_adjusted_to(page, totals, other) for other in others),
        other_currency=are_different([given], totals.marks),
        twin_in_other_currency=twins and not (given in totals.marks or is_itemised(page, totals)),
    )


def _is_named_whole(totals: Totals) -> bool:
    return totals.is_due or is_called_invoice_total(totals)


def withheld_from(page: PageAmounts, totals: Totals) -> Decimal | None:
    """What the buyer pays to the tax office or keeps back, as with Spanish IRPF."""
    amounts = (figure.amount for figure in page.with_role("withheld") if figure.is_amount and figure.is_firm)
    return next((amount for amount in amounts if 0 < 2 * amount < totals.total), None)


def _is_settled_to(page: PageAmounts, totals: Totals, amount: Decimal) -> bool:
    """Whether payments, advances or older debts turn the total into this amount, which may be owed to us."""
    may_be_owed = any(each.value < 0 or each.label.has("refund", "previous") for each in page.places.get(amount, ()))
    balances = (amount, -amount) if may_be_owed else (amount,)
    changes = (balance - totals.total - rounding for balance in balances for rounding in (ZERO, *page.roundings))
    return amount != totals.total and any(page.settlements.get(change) for change in changes)


def _advance_below(page: PageAmounts, totals: Totals) -> list[Figure]:
    first = min((figure.row.index for figure in totals.figures), default=0)
    advances = [figure for figure in page.with_role("advance") if figure.value and figure.row.index > first]
    return [] if totals.is_due else [figure for figure in advances if figure.looks_like_money]


def _is_part_of(page: PageAmounts, part: Totals, whole: Totals) -> bool:
    """One rate's row, one section's sum, or the net."""
    if (
        part.total >= whole.total
        or page.is_misread(whole.total, part.total)
        and part.tax == whole.tax
        or part.tax > whole.tax
        or _is_settled_to(page, part, whole.total)
    ):
        return False
    if (
        not whole.figures
        or part.has_rates
        and not whole.has_rates
        or named_totals(part)
        and not named_totals(whole)
        and part.tax == whole.tax
    ):
        return False
    if part.total == whole.net or is_called_invoice_total(part):
        return part.total == whole.net
    is_share = part.tax and {tax.amount for tax in part.taxes} <= {tax.amount for tax in whole.taxes}
    return bool(is_share) or part.tax < whole.tax and whole.net - part.net in page.places and is_itemised(page, whole)


def _is_adjusted_to(page: PageAmounts, totals: Totals, other: Totals) -> bool:
    """Discounts or charges lead from this sum to a total that is printed after it."""
    rows = [max((figure.row.index for figure in each.figures), default=-1) for each in (totals, other)]
    changes = (other.total - totals.total, other.net - totals.total, other.net - totals.net)
    steps = [figure for change in changes for figure, _value in page.adjustments.get(change, ())]
    is_adjusted = any(figure.has_role("discount", "charge") for figure in steps)
    return 0 <= rows[0] <= rows[1] and is_adjusted and bool(named_totals(other)) and bool(other.tax) >= bool(totals.tax)


def _is_in_other_currency(page: PageAmounts, totals: Totals, other: Totals) -> bool:
    if other.total == totals.total or bool(other.tax) != bool(totals.tax):
        return False
    return are_different(totals.marks, other.marks) or page.is_converted(other.total, totals.total)


def _is_foreign(page: PageAmounts, totals: Totals, figure: Figure) -> bool:
    is_marked_apart = are_different([figure.currency], totals.marks or [page.given_currency])
    return is_marked_apart or page.is_converted(figure.amount, totals.total, totals.net, totals.tax)


def _follows_from(page: PageAmounts, totals: Totals, amount: Decimal) -> bool:
    """Whether it is the total in coins, or what is left to pay, with an overpayment counted either way."""
    total = totals.total
    is_in_coins = abs(amount - total) < (3 if page.currency == "HUF" else 1) and amount % 1 == 0
    balances = (figure.amount for figure in page.with_role("previous", "balance", "due") if figure.amount != amount)
    return is_in_coins or _is_settled_to(page, totals, amount) or abs(amount - total) in set(balances) - {ZERO}


def _other_dues(page: PageAmounts, totals: Totals, own: set[Decimal]) -> list[Figure]:
    """The amounts to pay that don't follow from the total."""
    dues = [figure for figure in page.with_role("due") if figure.is_firm and figure.looks_like_money]
    left = {figure.amount for figure in dues}
    first = min((figure.row.index for figure in dues if figure.amount < totals.total), default=0)
    near = [figure for figure in page.sums if figure.is_amount and 0 <= figure.row.index - first < 12]
    dated = [
        each.amount
        for each in near
        if each.amount < totals.total and (each in dues or any(cell.dates for cell in each.row.cells))
    ]
    percents = [each.value for entry in page.entries if entry.row.meaning.has("early") for each in entry.percents]
    return [
        figure
        for figure in dues
        if figure.amount not in own or totals.tax and figure.amount == totals.net and not figure.label.has("net")
        if not _follows_from(page, totals, figure.amount) and totals.total + figure.amount not in left
        if not _is_foreign(page, totals, figure)
        or not (totals.is_due or page.prints(totals.total, "paid") or figure.label.unknown or page.exchange_rates)
        # Instalments, and the prices for paying early or late.
        if not (figure.amount in dated and totals.total in accumulate(dated))
        if not any(abs(totals.total * (100 - percent) / 100 - figure.amount) <= CENT for percent in percents)
        if not (totals.is_due and figure.amount > totals.total and figure.label.has("with"))
    ]


def _larger_sums(page: PageAmounts, totals: Totals, own: set[Decimal]) -> list[Figure]:
    """Those from which no discount, advance or negative item leads down to the totals."""
    has_deductions = any(figure.value < 0 for figure in (*page.figures, *page.item_figures))
    is_proven = bool(totals.tax_figures) and page.prints(totals.net, "net", "subtotal", "total")
    last = max((figure.row.index for figure in totals.figures), default=0)
    last_page = min((figure.row.page for figure in totals.figures), default=0)
    return [
        figure
        for figure in page.with_role(*SUMS)
        if figure.is_firm and figure.amount > totals.total and figure.amount not in own and not figure.has_role("due")
        if not figure.label.has("unrelated") and not _is_foreign(page, totals, figure)
        if not _is_settled_to(page, totals, figure.amount)
        if not any(target - figure.amount in page.adjustments for target in (totals.net, totals.net + totals.tax))
        if not (figure.row.index < last and has_deductions and (is_proven or is_itemised(page, totals)))
        # An annex may add up weights or cash collected, and another column a turnover.
        if not (is_proven and figure.has_role("total") and (figure.row.page > last_page or figure.row.index == last))
    ]


def _stands_after_amount_due(page: PageAmounts, totals: Totals) -> bool:
    """On the detail pages, or in a worked example, of a bill whose first page gives the amount to pay."""
    first = next((figure for figure in page.with_role("due") if figure.is_firm and figure.is_amount), None)
    return bool(first and totals.figures) and all(first and first.row.page < each.row.page for each in totals.figures)


def _may_be_a_pages_sum(totals: Totals) -> bool:
    """The sum of a page has no tax, or has it in the same row."""
    return {figure.row for figure in totals.tax_figures} <= {figure.row for figure in totals.figures}


def _is_changed_below(page: PageAmounts, totals: Totals, own: set[Decimal]) -> bool:
    """Under the total, something that is no payment is added, taken off or rounded, and the result is printed."""
    named = named_totals(totals) or totals.figures
    if totals.is_due or not named:
        return False
    last = max(named, key=lambda figure: figure.row.index)
    column = [
        figure
        for figure in page.sums
        if figure.stands_alone and figure.row.page == last.row.page and figure.cell.overlap(last.left, last.right) > 0
        if 0 < figure.row.index - last.row.index <= _ROWS_BELOW and not figure.has_role(*SETTLEMENTS)
    ]
    for index, result in enumerate(column):
        change = result.amount - totals.total
        steps = subset_sums(column[:index], lambda figure: (figure.amount, -figure.amount))
        is_in_coins = abs(change) < min(1, totals.total / 100) and result.amount % (5 * CENT) == 0
        if result.amount not in own and not result.has_role("net", "tax") and (change in steps or is_in_coins):
            return True
    return False


def _leaves_out_tax(page: PageAmounts, totals: Totals, own: set[Decimal]) -> bool:
    """Where a part of the total is untaxed or the net is not printed, another tax on the page may belong to it."""
    is_whole = _is_named_whole(totals) or is_itemised(page, totals) or "advance" in page.concepts
    is_net_printed = page.prints(totals.net, *SUMS) or all(tax.is_in_summary for tax in totals.taxes)
    is_divided = totals.has_rates or not any(figure.rate for figure in page.with_role("tax"))
    if totals.tax and not totals.untaxed and is_net_printed and is_whole and is_divided:
        return False
    left = [
        figure.amount
        for figure in page.with_role("tax")
        if figure.is_firm or figure.looks_like_money and (figure.rate or figure.label.has("with"))
        # With no rate of its own, it may be a rate, or a levy such as a city tax.
        if figure.rate or figure.amount not in {totals.untaxed, *(tax.rate for tax in totals.taxes)}
        if figure.amount not in own and 3 * figure.amount < totals.total and not figure.label.has(*REGIMES)
        if not _is_foreign(page, totals, figure) and not page.is_misread(figure.amount, totals.tax)
    ]
    return bool(left) and not (totals.tax and totals.tax in subset_sums(left[:8], lambda tax: (tax, 2 * tax)))


def _mentions_tax(page: PageAmounts) -> bool:
    """The page names a rate or says that prices include tax, and gives no reason for charging none."""
    if "reverse_charge" in page.concepts or set(page.hints.earlier_rates) == {ZERO}:
        return False
    if any(page.item_rates.values()):
        return not any(not figure.value for figure in page.with_role("tax"))
    return not page.states_no_tax and (any(page.rates) or page.says_tax_is_included or page.prints_tax_share)


def _has_odd_item(page: PageAmounts, totals: Totals) -> bool:
    """An untaxed row among the items that may be a payment, an older debt or a tax. Only its name can tell."""
    items = [entry for table in page.tables for entry in table.items]
    are_priced = any(map(has_product, items))
    is_credit = any(figure.value < 0 for figure in totals.figures)
    own = {*totals.figures, *totals.tax_figures}
    for entry in items:
        figure = cells_of(entry)[-1]
        meaning = entry.row.meaning
        if len(items) == 1 and not totals.tax:
            # A receipt for the payment of an invoice would book that invoice again.
            return meaning.has("invoice", "cited") and meaning.has("paid") and not meaning.has("credit")
        is_taxed = totals.has_rates and figure.amount != abs(totals.untaxed)
        if is_taxed or entry.row in page.item_rates or not figure.is_amount or not figure.value or figure in own:
            continue
        is_deducted = (figure.value < 0) != is_credit and (meaning.has("paid", "advance") or not has_product(entry))
        is_named = meaning.has("discount", "charge", "rounding", "refund") and not meaning.has("tax")
        if meaning.has("advance") and meaning.has("invoice"):
            continue
        is_debt = (
            meaning.has("previous", "reminder", "due", "carry") or meaning.has("invoice") and not has_product(entry)
        )
        is_tax = (
            (meaning.has("tax") or totals.tax and entry.percents)
            and not has_product(entry)
            and 3 * figure.amount < totals.total
        )
        is_unpriced = are_priced and len(cells_of(entry)) == 1 and not page.hints.earlier_rates
        if not is_named and (is_tax or (is_deducted or is_debt or is_unpriced) and (not totals.tax or totals.untaxed)):
            return True
    return False


def _items_disagree(page: PageAmounts, totals: Totals) -> bool:
    """Quantity x price gives every amount of a table, and nothing that is printed leads from them to these totals."""
    last_page = max((figure.row.page for figure in totals.figures), default=0)
    is_sure = any(
        table.heads
        and len(column) == len(table.items)
        and column[0].row.page <= last_page
        and all(map(has_product, table.items))
        for table, column, _amount in page.columns
    )
    if not is_sure or is_itemised(page, totals) or "correction" in page.concepts:
        return False
    sums, targets = {abs(amount) for _table, _column, amount in page.columns}, {totals.net, totals.net + totals.tax}
    values = [
        amount for amount in page.places if amount not in sums | targets and not page.prints(amount, "tax", *TOTALS)
    ]
    steps = {*subset_sums(values[:6], lambda value: (value, -value)), *values, *(-value for value in values)}
    return not any(
        target - amount in steps or abs(amount - target) <= target * _ITEM_SLACK
        for amount in sums
        for target in targets
    )

"""The evidence that one reading of the totals has on its own: labels, place, sums and the books."""

import math
from decimal import Decimal

from ...amounts import ZERO
from ..scoring import evidence
from ..tables.figures import Figure
from .page_amounts import PageAmounts
from .totals import TOTALS, Totals

Evidence = dict[str, float]


def support(page: PageAmounts, totals: Totals) -> Evidence:
    of_tax = _of_tax(page, totals) if totals.tax else _of_no_tax(page)
    return _of_total(page, totals) | _of_sums(page, totals) | of_tax


def named_totals(totals: Totals) -> list[Figure]:
    """The places where it is called the total of the whole invoice, the clearest first."""
    figures = [figure for figure in totals.figures if figure.has_role(*TOTALS) and not figure.is_partial]
    return sorted(figures, key=lambda figure: (not figure.is_firm, not figure.has_role("due")))


def own_figures(totals: Totals) -> set[Figure]:
    """The figures that are these sums themselves, and so no items. A lone item has the same amount."""
    after = min((figure.row.index for figure in totals.tax_figures), default=math.inf)
    sums = (figure for figure in totals.figures if figure.has_role(*TOTALS, "paid") or figure.row.index > after)
    return {*sums, *totals.tax_figures}


def is_called_invoice_total(totals: Totals) -> bool:
    return any(figure.label.has("grand", "invoice") and figure.is_firm for figure in named_totals(totals))


def is_itemised(page: PageAmounts, totals: Totals) -> bool:
    """Whether the items add up to the net, or with their tax to the total."""
    own = own_figures(totals)
    return any(page.items_give(amount, own) for amount in {totals.net, totals.net + totals.tax, totals.total})


def _of_total(page: PageAmounts, totals: Totals) -> Evidence:
    figures, named = totals.figures, named_totals(totals)
    is_printed = bool(figures) and totals.total in page.places
    is_paid = any(figure.has_role("paid") and figure.value > 0 for figure in figures)
    gives_due = not (is_paid and not named) and _gives_amount_due(page, totals.total)
    return evidence(
        labelled_total=bool(named),
        unclear_label=named and not named[0].is_firm,
        labelled_due=totals.is_due,
        labelled_invoice_total=is_called_invoice_total(totals),
        labelled_paid=is_paid and not any(figure.value and figure.is_firm for figure in page.with_role(*TOTALS)),
        labelled_for_one_rate=not named and any(figure.has_role(*TOTALS) for figure in figures),
        labelled_net=not named and not totals.tax and page.states_no_tax and page.prints(totals.total, "net"),
        follows_tax=not named and any(_follows(figure, tax) for figure in figures for tax in totals.tax_figures),
        labelled_advance=not named
        and not page.is_advance
        and page.prints(totals.total, "advance", "previous", "discount"),
        not_printed=not is_printed,
        total_worked_out=not is_printed and not gives_due and totals.total not in page.coded_amounts,
        gives_amount_due=gives_due and not named,
        explains_amount_due=gives_due and bool(named) and not totals.is_due,
        repeated=len({figure.row for figure in figures if abs(figure.amount - totals.total) <= abs(totals.rounding)})
        > 1,
        large_type=any(map(page.is_large, figures)),
        largest=totals.total >= page.largest_sum,
        payment_code=totals.total in page.coded_amounts,
    )


def _follows(figure: Figure, tax: Figure) -> bool:
    """Right under the tax, or to its right."""
    if figure.row is tax.row:
        return figure.left > tax.left
    return 0 < figure.row.index - tax.row.index <= 2 and figure.cell.overlap(tax.left, tax.right) > 0


def _gives_amount_due(page: PageAmounts, total: Decimal) -> bool:
    changes = [change for change in page.settlements if change]
    dues = {figure.value for figure in page.with_role(*TOTALS) if figure.is_firm}
    return any(total + change in dues for change in changes)


def _of_sums(page: PageAmounts, totals: Totals) -> Evidence:
    net, gross = totals.net, totals.net + totals.tax
    has_items = is_itemised(page, totals)
    nets = [figure for figure in page.places.get(net, ()) if figure.has_role("net", "subtotal", "total")]
    is_net_printed = bool(totals.tax and nets) or any(not figure.has_role("total") for figure in nets)
    is_net_shown = totals.tax and (net in page.places or all(tax.is_base_printed for tax in totals.taxes))
    is_net_printed = is_net_printed or page.net_gives(net)
    return evidence(
        items_add_up=has_items,
        net_labelled=is_net_printed,
        net_shown=not is_net_printed and (is_net_shown or totals.tax and page.net_gives(gross)),
        untaxed_part=bool(totals.untaxed),
        rounded=totals.rounding and totals.rounding not in page.roundings,
        unexplained_untaxed_part=totals.untaxed
        and not (
            page.is_untaxed_part(totals.untaxed)
            or is_net_printed
            and page.prints(net, "net", "subtotal")
            or page.items_give(net, totals.tax_figures)
        ),
        base_moved=totals.is_base_moved and not (net in page.places or is_net_printed or has_items),
        one_witness_on_scan=page.document.from_ocr
        and not _is_confirmed(page, totals, has_items, is_net_printed or bool(is_net_shown)),
    )


def _is_confirmed(page: PageAmounts, totals: Totals, has_items: bool, has_net: bool) -> bool:
    """Whether other figures would show up a misread digit in the total or the tax."""
    prints = [figure.amount for figure in totals.figures]
    is_repeated = prints.count(totals.total) > 1 or totals.total in page.coded_amounts
    is_corrected = not set(prints) <= {totals.total, totals.total - totals.rounding}
    is_sum_exact = not totals.rounding or totals.rounding in page.roundings or totals.total % 1 == 0
    if totals.tax and has_net and is_sum_exact and not totals.untaxed:
        return True
    is_tax_sure = all(tax.is_exact(page) for tax in totals.taxes) or has_net and is_sum_exact
    return is_tax_sure and (is_repeated or has_items and is_sum_exact and not is_corrected)


def _of_tax(page: PageAmounts, totals: Totals) -> Evidence:
    taxes, expected = totals.taxes, set(page.hints.earlier_rates)
    rates = {tax.rate for tax in taxes if tax.rate}
    printed = {
        *page.rates,
        *expected,
        *(each.amount for each in page.figures if any(each.row is one.row for one in totals.tax_figures)),
    }
    is_known = all(
        tax.rate in printed or len({figure.amount for figure in tax.figures} - {tax.amount}) for tax in taxes
    )
    return evidence(
        tax_code=any(code.tax and abs(code.tax) == totals.tax for code in page.codes),
        tax_labelled=any(tax.is_labelled for tax in taxes),
        tax_not_printed=not totals.tax_figures and not any(tax.is_labelled for tax in taxes),
        rate_gives_tax=totals.has_rates and is_known,
        usual_rate_gives_tax=totals.has_rates and not is_known,
        tax_off_by_cents=not all(tax.is_exact(page) for tax in taxes if tax.rate),
        rate_gives_other_tax=not totals.has_rates and any(figure.rate for figure in totals.tax_figures),
        rate_from_books_only=not (
            totals.tax_figures or page.rates or any(tax.is_base_printed or tax.is_labelled for tax in taxes)
        ),
        one_rate_twice=totals.has_rates and len(rates) < len(taxes),
        tax_summary=all(tax.is_in_summary for tax in taxes),
        said_to_be_included=not totals.has_rates and any(figure.label.has("with") for figure in totals.tax_figures),
        books_expect_rates=rates and rates <= expected,
        books_expect_other_rates=expected and (expected == {ZERO} or rates and rates.isdisjoint(expected)),
    )


def _of_no_tax(page: PageAmounts) -> Evidence:
    expected = set(page.hints.earlier_rates)
    return evidence(
        no_tax_stated=page.states_no_tax,
        no_tax_shown=not any(figure.value and figure.is_amount for figure in page.with_role("tax")),
        books_expect_other_rates=expected and ZERO not in expected,
        books_expect_no_tax=expected == {ZERO},
    )

"""An invoice's currency, totals, taxes and lines."""

from babel.numbers import get_currency_precision

from ...values import Hints, Invoice, Problem, Reading, TaxGroup
from ..head.document import Document
from ..proof.statement import Statement, item_rate, rate_of
from ..proof.sums import Totals
from ..tables.figures import Entry
from ..tables.postings import merge_posted_taxes
from ..tables.roles import cast, swap_gross_and_net
from ..tables.table import Table
from ..text.money_marks import SHARED
from .advances import Advance, asks_for_a_share, deduct, invoiced_advance
from .currencies import Currencies
from .currency_scopes import mark_by_headings
from .items import find_items
from .lines import rated_lines
from .sign import settle_sign
from .strangers import has_stranger
from .tax_groups import find_groups
from .two_currencies import add_local_currency, possible_currencies, prove_in_one_currency


def read_amounts(
    reading: Reading,
    document: Document,
    entries: list[Entry],
    tables: list[Table],
    country: str | None,
    hints: Hints,
    cites_advance: bool,
) -> None:
    """Fill in the currency, the totals, the taxes and the lines."""
    invoice = reading.invoice
    assert invoice
    currencies = Currencies(entries, country, hints)
    statement = statement_of(entries, tables, currencies, hints, document)
    reading.problems += read_money(invoice, statement, currencies, cites_advance)
    if invoice.total and not settle_sign(invoice, invoice.total, document, entries):
        reading.problems.append(Problem("ambiguous_sign"))
    invoice.cash_accounting = any(row.meaning.has("cash_accounting") for row in document.rows)
    paid = {abs(figure.value) for figure in statement.playing("advance", "paid")}
    left = {figure.value for figure in statement.playing("due")}
    if invoice.total:
        invoice.prepaid = next(
            (each for each in paid if 0 < each < invoice.total and invoice.total - each in left), None
        )


def statement_of(
    entries: list[Entry], tables: list[Table], currencies: Currencies, hints: Hints, document: Document
) -> Statement:
    entries = merge_posted_taxes(entries, tables)
    items = {entry for table in tables if table.heads for entry in table.items}
    outside = [entry for entry in entries if entry.figures and entry not in items]
    if currencies.converts:
        mark_by_headings([entry for entry in entries if entry not in items])
    for entry in outside:
        cast(entry)
    figures = [figure for entry in outside for figure in entry.figures]
    swap_gross_and_net(figures)
    for figure in figures:
        figure.currency = figure.currency and currencies.resolve(figure.currency)
    concepts = frozenset().union(*(entry.row.meaning.concepts for entry in entries))
    return Statement(
        figures,
        entries,
        tables,
        concepts,
        currencies.exchange_rates,
        hints.earlier_rates,
        document.from_ocr,
        document.lacks_pages,
    )


def read_money(invoice: Invoice, whole: Statement, currencies: Currencies, cites_advance: bool) -> list[Problem]:
    """Fills in what is proven, signed as printed."""
    proven = prove_in_one_currency(whole, currencies)
    if isinstance(proven, str):
        return [Problem(proven)]
    statement, totals = proven.statement, proven.totals
    possible = possible_currencies(proven, whole, currencies)
    items = find_items(statement, totals)
    groups = find_groups(statement, totals, items)
    if totals.tax and not _fits_rates(statement, totals, groups) or _may_be_thousandths(totals, possible):
        return [Problem("totals_unproven")]
    if items and has_stranger(items, totals, groups):
        return [Problem("totals_unproven")]
    advance = invoiced_advance(statement, totals, groups, cites_advance)
    if advance == "unproven" or invoice.is_advance and asks_for_a_share(statement, totals):
        return [Problem("totals_conflict")]
    invoice.net, invoice.tax, invoice.total = totals.net, totals.tax, totals.total
    invoice.rounding, invoice.taxes = totals.rounding, groups
    if items:
        invoice.lines = rated_lines(items, groups, totals, len(statement.rates) > 1)
        invoice.prices_include_tax = items.include_tax and bool(invoice.lines)
    if isinstance(advance, Advance):
        deduct(invoice, totals, advance)
    if len(possible) > 1 or possible & set(SHARED):
        return [Problem("ambiguous_currency")]
    invoice.currency = next(iter(possible), None)
    add_local_currency(invoice, whole)
    return []


def _may_be_thousandths(totals: Totals, currencies: set[str]) -> bool:
    """1.500 dinars may be one and a half."""
    return any(figure.other for figure in totals.figures) and 3 in map(get_currency_precision, currencies)


def _fits_rates(statement: Statement, totals: Totals, groups: list[TaxGroup]) -> bool:
    """A printed net is a witness of its own. Without one, the rates must account for the whole of the tax."""
    if totals.is_printed:
        return bool(groups) or totals.untaxed_part() >= 0
    if groups:
        printed = (item_rate(table, entry) for table in statement.tables for entry in table.items)
        return len(groups) == 1 or {rate_of(rate) for rate in printed if rate} <= {group.rate for group in groups}
    return not totals.untaxed_part() if any(figure.rate for figure in totals.tax_figures) else not any(statement.rates)

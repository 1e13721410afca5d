"""A hotel's folio, which posts each night's taxes as dated rows between the charges."""

from dataclasses import replace

from ...amounts import ZERO
from .figures import AmountRow
from .roles import roles_of
from .table import Table, is_posting


def merge_posted_taxes(entries: list[AmountRow], tables: list[Table]) -> list[AmountRow]:
    """The entries with those rows as one tax. It has no rate, since each applies to some of the charges only."""
    ledger = next((table for table in tables if table.is_ledger), None)
    if not ledger:
        return entries
    posted = [entry for entry in entries if is_posting(entry, ledger.items[0])]
    posted = [entry for entry in posted if roles_of(entry.figures[-1].label) == {"tax"}]
    if len(posted) < 2 or any(entry in ledger.items for entry in posted):
        return entries
    last = posted[-1].figures[-1]
    merged = replace(last, value=sum((entry.figures[-1].value for entry in posted), ZERO), other=None)
    kept = (entry for entry in entries if entry not in posted[:-1])
    return [AmountRow(entry.row, [merged], []) if entry is posted[-1] else entry for entry in kept]

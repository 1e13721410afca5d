"""Finds the tax numbers and the bank accounts on the pages."""

import re
from collections.abc import Iterator

from ...identifiers import bank_key, find_bank_accounts, find_tax_numbers
from ...values import Hints
from ..text.sheet import Cell
from ..text.words import meaning_of
from .addresses import Side, headed_blocks, side_of
from .zones import Sheet

_MANY_DIGITS = re.compile(r"(?:\d\D{0,3}){6}")
# As in `Tax ID: (PL) 1234567890`.
_COUNTRY_NOTE = re.compile(r"\([A-Z]{2}\) ")
_AMOUNT = re.compile(r"\D{0,4}\d{1,3}(?:[ .,]\d{3})*(?:[.,]\d\d\D{0,4}| Ft| HUF)")


def tax_numbers_of(sheets: list[Sheet]) -> Iterator[tuple[Cell, str, Side | None]]:
    """Each with its cell, and with the side that its own label names, like `Customer VAT no.`."""
    for cell in (cell for sheet in sheets for cell in sheet.cells if _may_identify(cell)):
        beside = cell.before if cell.meaning.unknown + cell.meaning.known <= 1 else None
        above = None if cell.meaning.known else cell.above(1.8)
        labels = (each.text for each in (beside, above) if each and not each.has_digit and each.meaning.has("tax_id"))
        text = f"{next(labels, '')} {cell.text}"
        for number in find_tax_numbers(_COUNTRY_NOTE.sub("", text)) or _under_other_wording(text):
            lead = re.split(r"\d\S* |[,|•·] ", text[: text.find(number)])[-1]
            yield cell, number, side_of(lead) if meaning_of(lead).unknown <= 1 else None


def _under_other_wording(text: str) -> list[str]:
    """A number with no prefix, after any label that the vocabulary knows as a tax number's."""
    for match in re.finditer(r"(\D{3,40})(\d[\d -]{7,16})", text):
        if meaning_of(match[1]).has("tax_id"):
            return find_tax_numbers(f"tax id {match[2]}")
    return []


def find_accounts(sheets: list[Sheet], hints: Hints) -> list[str]:
    """Where the supplier asks to be paid: not our own accounts, nor one that a direct debit draws on."""
    buyers = {cell for sheet in sheets for side, block in headed_blocks(sheet) if side == "buyer" for cell in block}
    accounts: dict[str, str] = {}
    for cell in (cell for sheet in sheets for cell in sheet.cells if len(cell.text) > 10 and cell not in buyers):
        if not _may_identify(cell):
            continue
        before = cell.before
        found = find_bank_accounts(f"{before.text} {cell.text}" if before and not before.has_digit else cell.text)
        context = [cell, before, cell.above(1.6) if cell.meaning.unknown > 2 else None] if found else []
        if not any(other and other.meaning.has("direct_debit", "buyer") for other in context):
            accounts |= {bank_key(account): account for account in found if bank_key(account) not in accounts}
    own = set(map(bank_key, hints.own_bank_accounts))
    return [account for key, account in accounts.items() if key not in own]


def _may_identify(cell: Cell) -> bool:
    """Whether it has digits enough for a tax number or an account, and is no mere date or amount."""
    is_long = cell.has_digit and len(cell.text) > 7 and not _AMOUNT.fullmatch(cell.text)
    return is_long and bool(_MANY_DIGITS.search(cell.without_dates))

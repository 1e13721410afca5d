"""Card payments and direct debits, which cite no number. They are found by a name in the text, with the amount."""

from ..invoice.identifiers import name_key
from ..words import spaced, words_of
from .amounts import RATE_SPREAD, by_due_date, in_full, is_exact
from .references import MAX_CHARACTERS, Remittance
from .values import Item, Match, NoMatch, Transaction

# A card pays a bill of these days. Its bill may be issued after the payment.
DAYS_BEFORE, DAYS_AFTER = 25, 10
# Of several like bills, a card pays the one that is this near.
DAYS_NEAR = 4

_CARD_WORDS = {"card", "pos", "visa", "mastercard", "maestro", "purchase", "paypal", "carte", "cb", "tarjeta", "karte"}
_CARD_STEMS = ("kartya", "bankkartya", "vasarlas", "kartenzahlung", "kartenumsatz", "debitkarte", "kreditkarte")
# They begin many names, or stand in any card payment's text.
_COMMON = _CARD_WORDS | {
    *("the", "first", "new", "euro", "europe", "global", "international", "online", "shop", "store", "hotel", "cafe"),
    *("restaurant", "bank", "payment", "pay", "debit", "credit", "www", "com", "magyar", "elso", "hungary", "budapest"),
    *("deutsche", "berlin", "london", "paris", "dublin", "wien", "auto", "city"),
}


def is_card_payment(text: str) -> bool:
    return "*" in text or any(word in _CARD_WORDS or word.startswith(_CARD_STEMS) for word in words_of(text))


def by_merchant(transaction: Transaction, items: list[Item]) -> Match | NoMatch:
    """The items are anybody's open ones of about this amount."""
    fitting = by_due_date(item for item in items if _is_named(transaction, item) and _fits(transaction, item))
    if not fitting:
        return NoMatch("nothing")
    near = [item for item in fitting if transaction.is_by_card and abs(_age(transaction, item)) <= DAYS_NEAR]
    if len(near or fitting) > 1 or len({item.partner for item in fitting}) > 1:
        return NoMatch("several", fitting)
    [item] = near or fitting
    if any(map(Remittance(transaction.text).names_another_than, item.numbers)):
        return NoMatch("other_number", [item])
    return in_full([item], "merchant")


def _age(transaction: Transaction, item: Item) -> int:
    return (transaction.day - item.issued).days


def _fits(transaction: Transaction, item: Item) -> bool:
    paid, age = transaction.paid[item.currency], _age(transaction, item)
    if not transaction.is_by_card:
        return is_exact(transaction, [item]) and age >= 0
    is_near_amount = paid.is_converted and abs(item.open - paid.amount) <= RATE_SPREAD * item.open
    return (is_near_amount or is_exact(transaction, [item])) and -DAYS_AFTER <= age <= DAYS_BEFORE


def _is_named(transaction: Transaction, item: Item) -> bool:
    """By the whole name. A card terminal gives only its start: "TANKPONT 0412" for Tankpont Üzemanyag Zrt."""
    name = name_key(item.partner_name).split()
    if not transaction.is_by_card:
        text = spaced((transaction.payer_name or transaction.text)[:MAX_CHARACTERS])
        return len("".join(name)) >= 4 and not _COMMON.issuperset(name) and spaced(" ".join(name)) in text
    words = words_of(f"{transaction.payer_name} {transaction.text}"[:MAX_CHARACTERS])
    # "Amazon.com" has its dot dropped in `name_key`.
    name = words_of(item.partner_name) if name else []
    size = next((size for size, word in enumerate(name, 1) if len(word) >= 3 and word not in _COMMON), 0)
    start = "".join(name[:size])
    runs = ("".join(words[place : place + length]) for place in range(len(words)) for length in {1, size})
    return bool(start) and any(
        run == start or (run.startswith(start) and "".join(name).startswith(run)) for run in runs
    )

"""Which items a transaction pays. Where two readings fit, it gives both and chooses neither."""

from collections.abc import Callable
from decimal import Decimal

from ..invoice.identifiers import name_key
from .amounts import by_due_date, exact_groups, in_full, is_exact, settle, with_excess
from .references import Remittance, is_one_slip
from .values import Item, Match, NoMatch, Transaction

# Of the invoices. A larger excess may be meant for the payer's other open items.
OVERPAID_SHARE = Decimal("0.1")


def match(transaction: Transaction, items: list[Item]) -> Match | NoMatch:
    """The items are any that the text may cite, and the payer's or else those of their partners. Settled ones too."""
    text = Remittance(transaction.text)
    own = [item for item in items if item.partner in transaction.payers]
    cited = [item for item in items if any(map(text.cites, item.numbers))]
    if transaction.payers:
        # Two vendors can use the same number.
        own_numbers = {number for item in own for number in item.numbers}
        foreign = [item for item in cited if item not in own and not _cited(text, item) & own_numbers]
        if foreign:
            typo = _by_typo(transaction, foreign, own) if foreign == cited else None
            return typo or NoMatch("other_payer", foreign)
        cited = [item for item in cited if item in own]
    elif len(partners := {item.partner for item in cited}) == 1:
        own = [item for item in items if item.partner in partners]
    # A number that is cited in full has a serial too, which another series may share.
    taken = Remittance(" ".join(number for item in cited for number in _cited(text, item)))
    hinted = [
        item
        for item in own
        if item not in cited and any(text.hints_at(number) and not taken.hints_at(number) for number in item.numbers)
    ]
    if paid := _already_paid(cited, text.cites) if cited else _already_paid(hinted, text.hints_at):
        return NoMatch("already_paid", paid)
    own, cited, hinted = ([item for item in some if item.open] for some in (own, cited, hinted))
    found = _by_number(transaction, text, cited, hinted, own) if cited else _by_payer(transaction, text, hinted, own)
    if isinstance(found, Match):
        chosen = [item for item, _share in found.shares]
        # Paying the invoice as well would count this money twice.
        registered = [item for item in own if item.is_payment and item not in chosen and is_exact(transaction, [item])]
        if registered and not all(item.is_payment for item in chosen):
            return NoMatch("registered", registered + chosen)
    return found


def _cited(text: Remittance, item: Item) -> set[str]:
    return set(filter(text.cites, item.numbers))


def _already_paid(named: list[Item], is_named: Callable[[str], bool]) -> list[Item]:
    """A settled invoice does not count while its registered payment, which bears its number, still waits."""
    still_open = {number for item in named if item.open for number in item.numbers}
    return [item for item in named if any(map(is_named, set(item.numbers) - still_open))]


def _by_typo(transaction: Transaction, cited: list[Item], own: list[Item]) -> Match | None:
    """The number is another partner's and has another amount, while the payer's own is one digit away and exact."""
    groups = exact_groups(transaction, [item for item in own if item.open])
    if len(cited) != 1 or is_exact(transaction, cited) or [len(group) for group in groups] != [1]:
        return None
    meant = groups[0][0]
    is_typo = is_one_slip(cited[0].numbers[0], meant.numbers[0]) and meant.issued <= transaction.day
    return in_full([meant], "typo") if is_typo else None


def _by_number(
    transaction: Transaction, text: Remittance, cited: list[Item], hinted: list[Item], own: list[Item]
) -> Match | NoMatch:
    is_payer_sure = bool(transaction.payers) or _names_agree(transaction.payer_name, cited[0].partner_name)
    if transaction.payer_name and not is_payer_sure:
        return NoMatch("other_payer", cited)
    if not is_exact(transaction, cited):
        if hinted and is_exact(transaction, cited + hinted):
            return settle(transaction, cited + hinted, "serial")
        if batch := _by_shortened_numbers(transaction, text, cited, own):
            return batch
        if hinted:
            return NoMatch("amount", cited + hinted)
    is_one_reference = set.intersection(*(_cited(text, item) for item in cited))
    if is_one_reference and len({item.document for item in cited}) > 1:
        groups = exact_groups(transaction, cited)
        if len(groups) > 1 or len({item.partner for item in cited}) > 1:
            return NoMatch("several", cited)
        cited = groups[0] if groups else cited
    found = settle(transaction, cited, "number")
    if isinstance(found, NoMatch) and found.reason == "amount" and _is_overpaid(transaction, cited, own):
        found = with_excess(transaction, cited, "number")
    if isinstance(found, NoMatch) or is_exact(transaction, cited):
        return found
    # One wrong digit cites another invoice, and then nothing but the amount tells.
    competing = [item for group in exact_groups(transaction, own) for item in group if item not in cited]
    if competing:
        return NoMatch("several", cited + list(dict.fromkeys(competing)))
    return NoMatch("amount", cited) if (found.is_partial or found.excess) and not is_payer_sure else found


def _by_shortened_numbers(
    transaction: Transaction, text: Remittance, cited: list[Item], own: list[Item]
) -> Match | NoMatch | None:
    """A digit or two prove little, so the batch must add up exactly, and in one way only."""
    named = [item for item in own if item in cited or any(map(text.shortens, item.numbers))]
    groups = [named] if is_exact(transaction, named) else exact_groups(transaction, named)
    groups = [group for group in groups if len({item.document for item in group}) > 1 and set(cited) <= set(group)]
    if len(groups) > 1:
        return NoMatch("several", named)
    return settle(transaction, groups[0], "serial") if groups else None


def _is_overpaid(transaction: Transaction, cited: list[Item], own: list[Item]) -> bool:
    paid, total = transaction.paid[cited[0].currency], sum(item.open for item in cited)
    if paid.is_converted or not 0 < total < paid.amount or any(item.is_payment for item in cited):
        return False
    others = [item.open for item in own if item not in cited and item.open > 0]
    excess = paid.amount - total
    return not others or (excess <= OVERPAID_SHARE * total and excess < min(others))


def _by_payer(transaction: Transaction, text: Remittance, hinted: list[Item], own: list[Item]) -> Match | NoMatch:
    if hinted:
        groups = exact_groups(transaction, hinted)
        if len(groups) == 1 and {item.document for item in groups[0]} == {item.document for item in hinted}:
            return settle(transaction, groups[0], "serial")
        batch = None if groups else _by_shortened_numbers(transaction, text, hinted, own)
        return batch or NoMatch("several" if groups else "amount", hinted)
    groups = exact_groups(transaction, own)
    if len(groups) > 1:
        return NoMatch("several", list(dict.fromkeys(item for group in groups for item in group)))
    if not groups:
        return NoMatch("nothing", by_due_date(item for item in own if item.open > 0))
    group = groups[0]
    if any(text.names_another_than(number) for item in group for number in item.numbers):
        return NoMatch("other_number", group)
    oldest = by_due_date(item for item in own if item.currency == group[0].currency)[: len(group)]
    # Any other combination may add up by chance.
    is_named = all(any(map(text.shortens, item.numbers)) for item in group)
    is_usual = len(group) == 1 or group == oldest or is_named
    if not is_usual or len(transaction.payers) > 1 or any(item.issued > transaction.day for item in group):
        return NoMatch("nothing", group)
    return in_full(group, "amount")


def _names_agree(on_statement: str, in_books: str) -> bool:
    """Banks cut names short and drop legal forms."""
    short, long = sorted((name_key(on_statement), name_key(in_books)), key=len)
    return bool(short) and (short == long or (len(short) >= 12 and long.startswith(short)))

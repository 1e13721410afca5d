"""Tell whether two readings are of one invoice."""

from .identifiers import find_tax_numbers, name_key, same_taxpayer
from .page import letters_and_digits
from .values import Invoice


def is_same_invoice(first: Invoice, second: Invoice) -> bool:
    numbers = {letters_and_digits(invoice.number or "") for invoice in (first, second)}
    return len(numbers) == 1 and first.kind == second.kind and not is_other_vendor(first, second)


def is_other_vendor(first: Invoice, second: Invoice) -> bool:
    """Two vendors may well use one number. Their tax numbers tell them apart, or else their names."""
    ours, theirs = first.supplier, second.supplier
    if ours.tax_numbers and theirs.tax_numbers:
        return not any(same_taxpayer(one, other) for one in ours.tax_numbers for other in theirs.tax_numbers)
    names = [name_key(party.name or "") for party in (ours, theirs)]
    return "ocr" not in (first.source, second.source) and names[0] not in names[1] and names[1] not in names[0]


def prints_vendor(text: str, invoice: Invoice) -> bool:
    """Whether a page mentions this invoice's vendor anywhere, in case the reader took another party for it."""
    name, numbers = invoice.supplier.name, invoice.supplier.tax_numbers
    is_named = bool(name) and letters_and_digits(name or "").casefold() in letters_and_digits(text).casefold()
    return is_named or any(same_taxpayer(one, other) for one in numbers for other in find_tax_numbers(text))

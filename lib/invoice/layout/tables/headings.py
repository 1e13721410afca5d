"""The heading of an item table, which may take several lines."""

from ..text.sheet import Row
from ..text.words import meaning_of
from .figures import AmountRow

MONEY_HEADS = ("price", "amount", "total", "net", "gross", "subtotal", "grand")
COLUMN_HEADS = (*MONEY_HEADS, "description", "quantity", "position", "code", "date", "unrelated", "order", "delivery")
# Any two of these make a table one of items.
_ITEM_HEADS = (("price",), ("quantity",), ("position", "code"))


def _is_wording(row: Row) -> bool:
    return not any(cell.has_digit and "%" not in cell.text and cell.meaning.is_blank for cell in row.cells)


def heading_at(entry: AmountRow) -> list[Row]:
    """The lines of an item table's heading, if this row is the main one."""
    row = entry.row
    if row.meaning.known < (2 if len(row.cells) > 1 else 4) or any(each.looks_like_money for each in entry.figures):
        return []
    if not _is_wording(row) or row.meaning.unknown > row.meaning.known + 1 or row.text.count(":") > 1:
        return []
    rows = [row]
    for neighbours in (row.upwards(), row.downwards()):
        edge = row
        for other in neighbours:
            # Where each item takes two rows, so does the heading, and as far apart.
            is_heads = len(other.cells) > 1 and all(
                cell.meaning.has(*COLUMN_HEADS, "rate", "tax", "discount", "number") for cell in other.cells
            )
            reach = (1.9 if is_heads and not other.meaning.has("date", "order", "unrelated") else 1.45) * row.size
            is_close = abs(other.bottom - edge.bottom) <= reach and abs(other.bottom - row.bottom) < 3.2 * row.size
            is_label = other.meaning.known >= other.meaning.unknown and not any(cell.has_digit for cell in other.cells)
            is_first_item = other.index > row.index and len(other.cells) == 1 and other.meaning.has("description")
            if not (is_close and is_label) or is_first_item and row.meaning.has("description"):
                break
            rows.append(edge := other)
    meaning = meaning_of(" ".join(each.text for each in rows))
    if row.cells[0].meaning.has("tax", "code") and meaning.has("total") and not meaning.has("description", "quantity"):
        # `Code, Rate, Total` heads a tax summary.
        return []
    names_items = meaning.has("description") or sum(meaning.has(*heads) for heads in _ITEM_HEADS) > 1
    return sorted(rows, key=lambda each: each.index) if names_items and meaning.has(*MONEY_HEADS, "charge") else []

"""Which of a statement's transactions the books already have.

Each line in the books stands for one row, so two like payments of one day are both kept, and are both known next time.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from ..words import words_of
from .transactions import Booking

# Of one day and amount. Among more lines than this, only the very same text counts.
MAX_COMPARED = 200


@dataclass(frozen=True)
class Comparison:
    # Both hold places in the statement.
    new: list[int]
    # New, though a line of that day and amount with another text is in the books and not in the statement.
    doubtful: list[int]


def compare(statement: list[Booking], books: list[Booking]) -> Comparison:
    unmatched: dict[tuple[date, Decimal], Counter[frozenset[str]]] = defaultdict(Counter)
    for line in books:
        unmatched[line.day, line.amount][_words(line)] += 1

    def take(row: Booking, is_strict: bool) -> bool:
        """Another export of the same account can have more columns, or fewer."""
        texts, words = unmatched[row.day, row.amount], _words(row)
        loose = [] if is_strict or len(texts) > MAX_COMPARED else [one for one in texts if one <= words or words <= one]
        found = next((text for text in (words, *loose) if texts[text]), None)
        if found is not None:
            texts[found] -= 1
            if not texts[found]:
                del texts[found]
        return found is not None

    new = list(range(len(statement)))
    for is_strict in (True, False):
        new = [place for place in new if not take(statement[place], is_strict)]
    return Comparison(new, [place for place in new if unmatched[statement[place].day, statement[place].amount]])


def _words(booking: Booking) -> frozenset[str]:
    return frozenset(words_of(booking.text))

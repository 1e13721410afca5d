"""Comparing invoice numbers."""

import re

from ..words import words_of


def same_number(first: str, second: str) -> bool:
    return first.strip() == second.strip()


def similar_number(first: str, second: str) -> bool:
    """Equal but for case, accents, punctuation or leading zeros."""
    return not number_forms(first).isdisjoint(number_forms(second))


def number_forms(number: str) -> set[str | tuple[str, ...]]:
    """Similar numbers have one of these in common."""
    words = words_of(number)
    return {"".join(words), tuple(part.lstrip("0") for part in re.findall(r"\d+|[^\d ]+", " ".join(words)))}

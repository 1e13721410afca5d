"""Pairs each vendor's later invoices with its first, which a person has corrected and posted."""

import re
from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from decimal import Decimal

from ...lib.invoice.bundle import Bundle
from ...lib.invoice.layout.text.words import meaning_of
from ...lib.invoice.learning.study import Posted
from ...lib.invoice.page import Page, Word
from .labelled import Labelled

_LETTERS = "abcdefghijklmnopqrstuvwxyz"
_SHIFTED = str.maketrans(
    _LETTERS + _LETTERS.upper(), (_LETTERS[7:] + _LETTERS[:7]) + (_LETTERS[7:] + _LETTERS[:7]).upper()
)


def later_invoices(documents: Iterable[Labelled]) -> list[tuple[Labelled, Labelled]]:
    """Each document that has an earlier one of its vendor, layout and currency, with the earliest of them."""
    firsts: dict[tuple, Labelled] = {}
    pairs = []
    for document in sorted(documents, key=lambda each: each.answer["invoice_date"] or ""):
        answer = document.answer
        if "may_leave" not in answer and answer["ref"]:
            first = firsts.setdefault((answer["vendor_name"], answer.get("layout"), answer["currency"]), document)
            pairs += [(document, first)] if first.answer["ref"] != answer["ref"] else []
    return pairs


def as_posted(document: Labelled) -> Posted:
    answer = document.answer
    return Posted(
        "credit_note" if answer["move_type"] == "in_refund" else "invoice",
        answer["ref"],
        date.fromisoformat(answer["invoice_date"]),
        Decimal(answer["amount_total"]),
        Decimal(answer["amount_tax"] or 0),
        tuple(Decimal(tax["amount"]) for tax in answer["taxes"] or []),
    )


def in_unknown_words(bundle: Bundle) -> Bundle:
    """With every word that the vocabulary knows in a cipher, so that only a lesson can tell what the labels mean."""

    def ciphered(word: Word) -> Word:
        is_known = not re.search(r"\d", word.text) and meaning_of(word.text).known
        return word._replace(text=word.text.translate(_SHIFTED)) if is_known else word

    def pages(found: Iterable[Page]) -> list[Page]:
        return [page._replace(words=list(map(ciphered, page.words))) for page in found]

    return Bundle([replace(one, pages=pages(one.pages), text_layer=pages(one.text_layer)) for one in bundle.documents])

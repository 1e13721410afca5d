"""What a page shows of its sender beside the name, by which a vendor whose name is a logo is known again."""

import re
from collections.abc import Callable, Collection, Iterable

from ..words import fold
from .bundle import Bundle
from .identifiers import bank_key, tax_key
from .names import has_legal_form, sender_names, spelling_key

_DOMAIN = re.compile(r"(?:\w@|\bwww\.|//(?:www\.)?)([a-z\d-]{3,}(?:\.[a-z]{2,})+)\b")
_MAILBOX = re.compile(r"[\w.+-]+@(?:gmail|googlemail|outlook|hotmail|yahoo|icloud|seznam|freemail|gmx|web)\.\w+")
_PHONE = re.compile(r"(?:\+|\b(?:tel|phone|fax|mob)[a-z]*\W{0,4})(\d[\d ()/.-]{6,18}\d)")
# A zip code with its town, at the start of a cell or after a comma.
_TOWN = re.compile(r"(?m)(?:^|\t|, )((?:\d{4,5}|\d{3} \d\d|\d\d-\d{3}) [^\W\d_]{3,})")
_MAX_CHARACTERS, _MAX_MARKS = 20_000, 24
MIN_MARKS = 2
# Of the marks on either page, the share that is on both. OCR loses some.
_MIN_SHARE, _MIN_SHARE_ON_SCAN = 0.7, 0.5


def marks_of(bundle: Bundle, ours: Iterable[str]) -> list[str]:
    """Each as `kind:key`. `ours` holds the buyer's names, numbers and addresses, which are on every vendor's pages."""
    text = bundle.text[:_MAX_CHARACTERS]
    own = list(filter(None, ours))
    own_marks = {*_in_text("\n".join(own)), *(f"phone:{_digits(each)[-8:]}" for each in own)}
    own_marks |= {f"{kind}:{key(each)}" for each in own for kind, key in _KEYS.items()}
    names = sorted(name for name in sender_names(text) if has_legal_form(name))
    printed = {"tax": bundle.tax_numbers, "bank": bundle.bank_accounts, "name": names}
    marks = [f"{kind}:{_KEYS[kind](each)}" for kind, found in printed.items() for each in found] + _in_text(text)
    return [mark for mark in dict.fromkeys(marks) if mark not in own_marks][:_MAX_MARKS]


def is_same_sender(marks: Collection[str], learnt: Collection[str], from_ocr: bool) -> bool:
    """Two vendors with one invoicing program share its web address, and each has further marks of its own."""
    shared, new = set(marks) & set(learnt), set(marks) - set(learnt)
    if len(shared) < MIN_MARKS or not from_ocr and any(mark.startswith("tax:") for mark in new):
        return False
    return len(shared) >= (_MIN_SHARE_ON_SCAN if from_ocr else _MIN_SHARE) * max(len(marks), len(learnt))


def _in_text(text: str) -> list[str]:
    text = fold(text)
    return [
        *(f"web:{found}" for found in _MAILBOX.findall(text) + _DOMAIN.findall(_MAILBOX.sub("", text))),
        *(f"phone:{_digits(found)[-8:]}" for found in _PHONE.findall(text)),
        *(f"town:{found}" for found in _TOWN.findall(text)),
    ]


def _digits(text: str) -> str:
    return re.sub(r"\D", "", text)


_KEYS: dict[str, Callable[[str], str]] = {"tax": tax_key, "bank": bank_key, "name": spelling_key}

"""Company names: when two spellings are one name, and where a page prints one."""

import re
from collections.abc import Iterator
from functools import lru_cache

from ..words import words_of
from .identifiers import count_slips, name_key

_LEADING_FORM = re.compile(r"^(?:the|firma|societe|sarl|eurl|sasu?|sc|uab|sia) (?=.{3})")
_TRAILING_FORM = re.compile(r"(?<=\w{3}) (?:company|cie)$")
_AND = {"and", "und", "et", "es"}
_SHORT = {
    "international": "intl", "brothers": "bros", "gebruder": "gebr", "manufacturing": "mfg", "associates": "assoc",
    "services": "svc", "service": "svc", "svcs": "svc", "solutions": "solution", "systems": "system", "saint": "st",
    "technologies": "technology",
}  # fmt: skip
# Each is one kind of company, however it is spelt.
_KINDS = (
    "kft|korlatolt", "zrt|nyrt|rt|reszvenytarsasag", "bt|beteti", "kkt|kozkereseti", "gmbh|mbh", "ag", "ltd|limited",
    "llc", "inc|incorporated|corp|corporation", "bv", "nv", "sarl|eurl", "sas|sasu", "sa", "srl", "spa", "sro",
    "sl|slu", "ab", "oy|oyj",
)  # fmt: skip
_KIND_OF = {form: kind for kind in _KINDS for form in kind.split("|")}

# A name stands on its own, or before an address.
_NAME_END = re.compile(r"[|•·]| [-–—/*] | (?i:t/a|d/?b/?a|trading as) ")
_PAYEE = re.compile(
    r"(?i)\b(?:payable to|remit to|account (?:name|holder)|beneficiary|kontoinhaber|kedvezményezett|bénéficiaire)"
    r"[:\s]+([^\t\n]+)"
)
_LOOKALIKES = str.maketrans("01i5", "olls")
_MAIL_DOMAIN = re.compile(r"\w@([\w-]+)\.")
_LETTERHEAD_CELLS, _LETTERHEAD_SIZE, _MAX_CELLS, _MAX_WORDS = 120, 3000, 600, 8


@lru_cache(maxsize=4096)
def spelling_key(name: str) -> str:
    """Equal for one name whatever its spacing, "&" or "and", "ü" or "ue", and common abbreviations."""
    key = _TRAILING_FORM.sub("", _LEADING_FORM.sub("", name_key(name)))
    words = (re.sub(r"(?<=[aou])e", "", word) if word not in _AND else "" for word in key.split())
    return "".join(_SHORT.get(word, word) for word in words)


def same_name(first: str | None, second: str | None) -> bool:
    """An "Acme GmbH" is not an "Acme Ltd", but either may be called "Acme"."""
    if not first or not second or not (key := spelling_key(first)) or key != spelling_key(second):
        return False
    kinds, others = _kinds(first), _kinds(second)
    return not kinds or not others or bool(kinds & others)


@lru_cache(maxsize=4096)
def has_legal_form(name: str | None) -> bool:
    return bool(name) and len(name_key(name or "").replace(" ", "")) < len("".join(words_of(name or "")))


def looks_like(printed: str, known: str, from_ocr: bool) -> bool:
    """Whether the printed name is the known one. OCR may confuse look-alikes, and misread one letter in ten."""
    if same_name(printed, known):
        return True
    one, other = spelling_key(printed), spelling_key(known)
    if not from_ocr or len(other) < 6 or one == other or abs(len(one) - len(other)) > 2:
        return False
    has_same_digits = re.findall(r"\d", other) in ([], re.findall(r"\d", one))
    return has_same_digits and count_slips(one.translate(_LOOKALIKES), other.translate(_LOOKALIKES)) <= len(other) // 10


@lru_cache(maxsize=4096)
def leading_name(text: str) -> str:
    """The name that opens a line, without the address or the remark after it."""
    words = text.replace("(", " (").split()[: _MAX_WORDS + 2]
    ends = [end for end in range(2, len(words) + 1) if _may_be_form(words[end - 1])]
    ends = [end for end in ends if has_legal_form(" ".join(words[:end]))]
    while len(ends) > 1 and ends[1] - ends[0] <= 2:
        ends.pop(0)
    name = " ".join(words[: ends[0]]) if ends else text
    if ends:
        return re.split(r"[|•·]", name)[0].strip(" ,;-–")
    return _NAME_END.split(re.split(r", (?=.*\d)", name)[0])[0].strip(" ,;-–")


def _may_be_form(word: str) -> bool:
    """In lower case and without a dot, `as` and `se` are words of a sentence."""
    return not (word.isalpha() and word.islower())


def sender_names(text: str) -> set[str]:
    """What may name a page's sender: a cell of its letterhead, its payee, or a name that its mail address repeats."""
    head = re.split(r"[\t\n]", text[:_LETTERHEAD_SIZE])[:_LETTERHEAD_CELLS]
    names = {name for cell in (*head, *_PAYEE.findall(text)[:5]) for name in _names_in(cell)}
    if domains := set(map(spelling_key, _MAIL_DOMAIN.findall(text))):
        foot = re.split(r"[\t\n]", text)[-_MAX_CELLS:]
        names.update(name for cell in foot for name in _names_in(cell) if spelling_key(name) in domains)
    return names


def _names_in(cell: str) -> Iterator[str]:
    parts = [cell, cell.partition(",")[0], *_NAME_END.split(cell)]
    words = cell.split()[:_MAX_WORDS]
    # A legal form ends a name, whatever follows it.
    ends = (end for end, word in enumerate(words[1:], 2) if word.strip(",").replace(".", "").lower() in _KIND_OF)
    parts += [" ".join(words[:end]) for end in ends if not words[end - 1].islower()]
    return (part for part in parts if 3 < len(part) < 80)


def _kinds(name: str) -> set[str]:
    own = name_key(name).split()
    return {_KIND_OF[word] for word in words_of(name.replace(".", "")) if word in _KIND_OF and word not in own}

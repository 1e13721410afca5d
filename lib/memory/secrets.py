"""Finds a secret's value in a text. Prose that only speaks of passwords, keys, cards or documents has none."""

import re
import unicodedata
from typing import Literal

from .. import secret_patterns as patterns
from ..words import without_accents

Kind = Literal["password", "key", "card", "identity"]

# German joins its words, as in "Bankpasswort".
_PASSWORD = rf"{patterns.PASSWORD_NAMES}|\w{{1,20}}(?:passwort|kennwort)"
_KEY = rf"{patterns.KEY_NAMES}|clave"
_COPULA = r"is|was|to|es|era|ist|lautet|est|az?|[:=]+|=>|->|[-–—]"
_PREPOSITION = r"for|of|on|at|to|in|de|del|para|fur|von|vom|zum|zur|des|pour|du"
_VALUE = r"(?P<value>[^\s:=]\S*)(?P<rest>[^.,;\n]{0,80})"
# The label, what the secret is for, then "is" or a colon. Looking ahead lets one match begin inside another.
_STATED = (
    rf"(?: (?:{_PREPOSITION}) (?:\S*[^\s.;] ){{0,5}}?\S*?[^\s.;])??[\"']?"
    rf"(?P<link> ?[:=]+ ?|(?: has been| was| is)?(?: (?:changed|set|reset))? (?:{_COPULA})(?: now)?:? )"
)
_ORDINARY_WORDS = """
    a an the in on at of for to with by from and or not no never always only still also too very so that this it
    its my our your his her their same as be must should can will kept held sent set known unknown long short weak
    strong wrong right secret private personal new old valid invalid safe secure empty blank none optional mandatory
    different unique random complex sensitive case confidential temporary due lost forgotten available necessary fine
    what whatever how confidencial vertraulich personnel
    see ask use every each when if via case-sensitive unchanged n/a important correct incorrect ok okay here there
    az egy es vagy nem csak mindig soha van nincs kell legalabb titkos kotelezo lejart lejar eros gyenge rossz
    el la los las un una en de del con por para que y o muy siempre nunca obligatoria secreta segura personal misma
    der die das ein eine im beim bei mit und oder nicht nur sehr zu immer nie geheim abgelaufen erforderlich sicher
    falsch le les une dans du des avec et ou pas tres trop toujours obligatoire expire requis confidentiel
"""
_ORDINARY = frozenset(_ORDINARY_WORDS.split())
_INFLECTED = re.compile(r".{3,}(?:ed|ing|ly|ble|ada|ado|ban|ben|nal|nel|lich)")
# Products, standards and lengths that stand next to the word "password".
_HARMLESS = re.compile(
    r"1password|keepass\w*|bitwarden|lastpass|oauth2?|(?:iso|sha|aes|argon)-?\d+\w*|\d+-[a-z]+|[*•x]+"
)
_ADDRESS = re.compile(r"\w+://.*|www\..*|[\w.+-]+@[\w-]+\.[a-z.]{2,}|[\d./-]*[./-][\d./-]*|/[\w/.-]+")

_KNOWN_KEY = re.compile("|".join([patterns.KNOWN_KEY, *(f"(?i:{header})" for header in patterns.HTTP_CREDENTIALS)]))
_UNNAMED_PASSWORD = re.compile(f"{patterns.PASSWORD_IN_ADDRESS}|{patterns.PASSWORD_AFTER_LOGIN}", re.IGNORECASE)
_NEAR_KEY = re.compile(rf"(?<![a-z])(?:{_KEY})(?![a-z])(?=((?:[^\s]*\s){{0,7}}\S*))")
_STATED_KEY = re.compile(r" ?(?:is|es|ist|est|lautet|[:=]):? ?[\"']?[a-z\d+]{20,}[\"'.]*(?:\s*$|[,;])")
_RANDOM = re.compile(r"[a-z]\d+[a-z]|\d[a-z]+\d|[a-z]\d{6}")
_PIN = re.compile(
    r"\b(?:pin|cvv2?|cvc2?)(?:[ -]?(?:code|kod\w{0,4}|number))?"
    rf"(?:{_STATED}| )\d{{3,8}}(?![\w/-]|[.,]\d)"
)
_DIGITS = re.compile(r"(?<![\w+])(?<!\d[-/.])(?:\d{13,19}|\d{4}([ .-])\d{4,6}\1\d{4,5}(?:\1\d{4})?)(?![\w]|[-/]\d)")
_IBAN = re.compile(r"\b[a-z]{2}\d{2}(?: ?[a-z\d]{4}){3,7}\b")
_ISSUERS = re.compile(r"3[47]\d{13}|3[0689]\d{12}|(?:4\d|5[0-8]|2[2-7]|35|6\d)\d{14}(?:\d{3})?")
_DOCUMENT = (
    r"passports?|(?:identity|id) (?:card|document)|national (?:id|insurance)|personal id|social security|ssn"
    r"|driv(?:er.?s?|ing) licen[cs]e|szemelyi(?! (?:jovedelem|jellegu|ber|kiadas|koltseg))\w{0,22}"
    r"|szig|utlevel\w{0,8}|jogositvany\w{0,8}|taj(?:szam\w{0,3})?"
    r"|adoazonosito|dni|nie(?= ?(?:es |:|[xyz]\d))|pasaporte|seguridad social|(?:personal)?ausweis\w{0,6}"
    r"|reisepass\w{0,6}|passnummer|fuhrerschein\w{0,6}|sozialversicherungsnummer|passeport|carte d.identite|cni"
    r"|securite sociale|permis de conduire"
)
_NEAR_DOCUMENT = re.compile(rf"\b(?:{_DOCUMENT})\b(?=((?:(?!\. [a-z]{{3}})[^;\n]){{0,70}}))")
_NUMBER = re.compile(r"(?<![\w/.,*-])(?:[a-z]{1,3}[ -]?)?\d[\da-z]*(?:[ .-]\d[\da-z]*)*(?![\w/*])")
_DATE_OR_MONEY = re.compile(r"(?:[a-z]+ )?(?:\d{4}[.-] ?\d\d?[.-] ?\d\d?|\d\d?[.-]\d\d?[.-]\d{4}|\d{4}-\d{4}|.*000)")
_OTHER_NUMBER = re.compile(
    r"\b(?:invoice|bill|order|ticket|account|booked|phone|call|szamla\w*|factur[ae]|cuenta|compte|konto|rechnung)\b|\+"
)
_SOCIAL_SECURITY = re.compile(r"(?<![\w/-])(?!000|666|9)\d{3}-(?!00)\d\d-(?!0000)\d{4}(?![\w/-])")


def secret_in(text: str) -> Kind | None:
    cased = "".join(c for c in without_accents(text) if unicodedata.category(c) not in ("Mn", "Cf"))
    cased = re.sub(r"[^\S\n]+", " ", re.sub(r"(?<=[:=])\s+", " ", cased))
    plain = cased.lower()
    if _KNOWN_KEY.search(cased) or any(_is_key(match[1]) for match in _NEAR_KEY.finditer(plain)):
        return "key"
    if _UNNAMED_PASSWORD.search(cased) or _PIN.search(plain) or _has_password(cased):
        return "password"
    if any(_is_card(re.sub(r"\D", "", match[0])) for match in _DIGITS.finditer(_IBAN.sub(" ", plain))):
        return "card"
    if _SOCIAL_SECURITY.search(plain) or any(_has_number(match[1]) for match in _NEAR_DOCUMENT.finditer(plain)):
        return "identity"
    return None


def _is_key(following: str) -> bool:
    words = (word for word in following.split() if not _ADDRESS.fullmatch(word.strip(".,;()")))
    values = (value for word in words for value in re.findall(r"[\w+/-]{16,}", word))
    return bool(_STATED_KEY.match(following)) or any(map(_RANDOM.search, values))


def _has_password(text: str) -> bool:
    label = rf"(?<![a-z\d])(?:{_PASSWORD})"
    for match in re.finditer(rf"{label}(?={_STATED}{_VALUE})", text, re.IGNORECASE):
        # "The password to Acme" and "a jelszó a széfben" go on with a noun.
        is_loose = match["link"].strip().lower() in ("to", "a", "az", "-", "–", "—")
        if _looks_made_up(match["value"]) or (not is_loose and _is_plain_password(match["value"], match["rest"])):
            return True
    beside = (
        rf"{label}(?: \w+){{0,3}} ?: ?(\S+)|{label} (\S+)",
        rf"{label} (?:to|(?:that )?(?:i|we)) (?:\w+ ){{1,6}}is (\S+)",
        rf"(?<!\S)(\S+) (?:is|as|es|ist|est|az?) (?:\w+ ){{0,2}}{label}\b(?! [a-z])",
    )
    matches = (match for pattern in beside for match in re.finditer(pattern, text, re.IGNORECASE))
    return any(_looks_made_up(match[match.lastindex or 0]) for match in matches)


def _looks_made_up(word: str) -> bool:
    value = word.strip(".,;:()\"'“”„«»`").lower()
    if len(value) < 5 or _HARMLESS.fullmatch(value) or _ADDRESS.fullmatch(value):
        return False
    return bool(re.search(r"\d|\w[!@#$%^&*_+]", value.rstrip("!")))


def _is_plain_password(word: str, rest: str) -> bool:
    """A quoted value, or a few words that make no phrase."""
    first = word.strip(".,;:!()\"'“”„«»`").lower()
    if len(first) < 4 or first.endswith(("'s", "’s")) or _HARMLESS.fullmatch(first) or _ADDRESS.fullmatch(first):
        return False
    if word[0] in "\"'“„«`":
        return True
    words = [first] if word[-1] in ".,;" else [first, *re.split(r"\b(?:and|for)\b", rest.lower())[0].split()]
    is_phrase = any(other in _ORDINARY or other.isdigit() for other in words[1:]) or _INFLECTED.fullmatch(first)
    return len(words) <= 6 and not is_phrase and (first not in _ORDINARY or len(words) >= 4)


def _is_card(digits: str) -> bool:
    weighted = (sum(divmod(int(digit) * (1 + index % 2), 10)) for index, digit in enumerate(reversed(digits)))
    return bool(_ISSUERS.fullmatch(digits)) and sum(weighted) % 10 == 0


def _has_number(following: str) -> bool:
    before_others = _OTHER_NUMBER.split(following)[0]
    numbers = (match[0] for match in _NUMBER.finditer(before_others) if not _DATE_OR_MONEY.fullmatch(match[0]))
    return any(
        sum(map(str.isdigit, number)) >= 6 or re.search(r"\b(?=(?:[a-z]*\d){3})[a-z\d]{9}\b", number)
        for number in numbers
    )

"""Whether a message is a plain request, which may start a plan with no model to think it over.

A doubt costs one model call or one click, and a wrong yes changes data, so the lists are generous.
They hold English, Hungarian, German, Spanish and French, and the commonest words of a few more, without accents.
"""

import re
from collections.abc import Iterable

from ..words import spaced, words_of

MAX_WORDS = 25

_NEGATIONS = """not no never t dont doesnt didnt cant cannot wont shouldnt without except stop cancel undo avoid skip
    nothing none neither nor ne nem se sem soha nelkul kiveve tilos megse semmit nicht nein nie niemals kein keine
    keinen nichts ohne ausser nunca sin excepto nada ni tampoco pas jamais sans sauf non rien aucun aucune niet
    geen"""
_QUESTIONS = """what why how when where which who whose whether should did does was were has mi mit miert hogyan mikor
    hol melyik mennyi hany vajon warum wie wann wo welche welcher wer ob soll sollte cual cuales como cuando donde
    quien cuanto pourquoi comment quand quel quelle quels quelles combien come perche hoe waarom jak czy dlaczego
    proc"""
_OTHER_AIMS = """if unless before after until later tomorrow yesterday already only instead maybe but explain describe
    tell show summarize summarise translate compare remember forget delete wrong ha mielott kesobb holnap mar csak
    magyarazd mutasd foglald torold jegyezd wenn falls bevor spater morgen schon nur erklare zeige losche si antes
    luego manana ya solo explica muestra resume borra avant demain deja seulement explique montre supprime"""
_DOUBTS = {*_QUESTIONS.split(), *_OTHER_AIMS.split()}
_OPENINGS = "do is are am can could will would have may ist sind est que"
_QUESTION_OPENINGS = set(_OPENINGS.split())
_QUESTION_MARK = re.compile("[?¿？؟;]")
# A request that only has a question's form.
_POLITE = re.compile(r" (?:please )?(?:(?:can|could|would|will) you|(?:kannst|konntest) du|puedes|podrias|peux tu) ")
# "I will book this bill" asks for nothing.
_STATEMENT = re.compile(
    r" (?:i|we|he|she|they)(?: will| ll| d| would| can| could| might| usually| always)? (?:_|book) "
)
_BOOKING = re.compile(
    r"(?<! the)(?<! a)(?<! this)(?<! that)(?<! my)(?<! our)"
    r" (?:book|(?:le)?konyvel(?:d|je|jed|jen|j)|rogzit(?:sd|se|s)|(?:ver)?buchen?|contabili[sz](?:a|ar|e|er|ez)) "
)
_REMEMBER = re.compile(
    r"(?:(?:please|kérlek|bitte|por favor),? )?"
    r"(?:remember|jegyezd meg|merke? dir|recuerda|retiens|souviens-toi)(?: please)?(?: ?[:,] ?| )"
    r"(?:(?:that|hogy|dass|que):? )?(?!(?:to|me|this|that|it|when|what|how|if)\b)(?P<fact>\S+ .*[^?])",
    re.IGNORECASE | re.DOTALL,
)


def fact_to_remember(message: str) -> str | None:
    """What a message asks to have remembered, if that is all it asks.

    >>> fact_to_remember("Remember that we book hosting to 529.")
    'We book hosting to 529.'
    >>> fact_to_remember("Remember what I said?") or fact_to_remember("Remember to call Anna")
    """
    found = _REMEMBER.fullmatch(message.strip())
    if not found:
        return None
    first, space, rest = found["fact"].partition(" ")
    return (first.capitalize() if first.isalpha() and first.islower() else first) + space + rest


def _beside(message: str, keywords: Iterable[str]) -> str:
    text = spaced(message)
    for phrase in sorted(filter(words_of, keywords), key=len, reverse=True):
        text = text.replace(spaced(phrase), " _ ")
    return text


def is_negated(message: str, keywords: Iterable[str] = ()) -> bool:
    return not set(_NEGATIONS.split()).isdisjoint(_beside(message, keywords).split())


def is_plain_request(message: str, keywords: Iterable[str] = ()) -> bool:
    """The words of the keywords themselves raise no doubt."""
    keywords = list(keywords)
    text = _beside(message, keywords)
    polite = _POLITE.match(text)
    words = text[polite.end() if polite else 0 :].split()
    marks = len(_QUESTION_MARK.findall(message))
    is_question = marks > bool(polite) or not _QUESTION_OPENINGS.isdisjoint(words[:1])
    has_doubt = len(words) > MAX_WORDS or not _DOUBTS.isdisjoint(words) or _STATEMENT.search(text)
    return not (is_question or has_doubt or is_negated(message, keywords))


def speaks_of_booking(message: str) -> bool:
    return bool(_BOOKING.search(spaced(message)))

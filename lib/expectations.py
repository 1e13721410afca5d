"""Compares what a skill did with what its test expects. No model judges, so an outcome has one verdict."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import Any

from .message import _lt
from .words import fold, spaced

_THOUSANDS = re.compile(r"(?<=\d)[,.'’ \u00a0\u202f](?=\d{3}(?!\d))")
_STRESSED = re.compile(r"\*\*([^*\n]{1,80})\*\*|\[([^\]\[\n]{1,80})\]\(/")
MAX_SUGGESTED = 5


@dataclass(frozen=True)
class MadeCall:
    tool: str
    arguments: dict[str, Any]
    # Why it was refused, or failed.
    failure: str = ""


@dataclass(frozen=True)
class Outcome:
    calls: Sequence[MadeCall] = ()
    answer: str = ""
    failure: str = ""


@dataclass(frozen=True)
class ExpectedCall:
    tool: str
    arguments: dict[str, Any] = field(default_factory=dict)
    is_forbidden: bool = False

    def fits(self, call: MadeCall) -> bool:
        return call.tool == self.tool and includes(call.arguments, self.arguments)


@dataclass(frozen=True)
class Expectations:
    calls: Sequence[ExpectedCall] = ()
    phrases: Sequence[str] = ()
    forbidden_phrases: Sequence[str] = ()

    def misses(self, outcome: Outcome) -> Iterator[Any]:
        """A message for each expectation that is not met."""
        if outcome.failure:
            yield _lt("It ended without an answer.")
        for expected in self.calls:
            made = [call for call in outcome.calls if expected.fits(call)]
            if miss := _miss_of(expected, made, any(call.tool == expected.tool for call in outcome.calls)):
                yield miss
        for phrase in self.phrases:
            if not says(outcome.answer, phrase):
                yield _lt("The answer lacks “%(phrase)s”.", phrase=phrase)
        for phrase in self.forbidden_phrases:
            if says(outcome.answer, phrase):
                yield _lt("The answer says “%(phrase)s”.", phrase=phrase)


def _miss_of(expected: ExpectedCall, made: list[MadeCall], was_tool_called: bool) -> Any:
    is_skill = expected.tool == "use_skill" and expected.arguments.keys() == {"code"}
    name = expected.arguments["code"] if is_skill else expected.tool
    if expected.is_forbidden:
        return made and _lt("It used %(name)s, which it must not.", name=name)
    if made:
        return all(call.failure for call in made) and _lt("%(name)s failed or was refused.", name=name)
    if was_tool_called and not is_skill:
        return _lt("It used %(name)s with other arguments.", name=name)
    return _lt("It did not use %(name)s.", name=name)


def includes(given: Any, expected: Any) -> bool:
    """Whether all that is expected is there. Keys and items may be left out, and * stands for any text.

    >>> includes({"model": "res.partner", "domain": [["city", "=", "Győr"]]}, {"domain": [["city", "gy*"]]})
    True
    >>> includes({"model": "account.move.line"}, {"model": "account.move"})
    False
    """
    if isinstance(expected, dict):
        return isinstance(given, dict) and all(includes(given.get(key), part) for key, part in expected.items())
    if isinstance(expected, list):
        return isinstance(given, list) and all(any(includes(item, part) for item in given) for part in expected)
    if isinstance(expected, str):
        return isinstance(given, str) and fnmatchcase(fold(given), re.sub(r"([\[?])", r"[\1]", fold(expected)))
    return bool(given == expected) and isinstance(given, bool) == isinstance(expected, bool)


def says(answer: str, phrase: str) -> bool:
    """Whole words, in any case, accents and digit grouping. A bar separates wordings of which one is enough.

    >>> says("We owe **Duna Kft.** 1,270,000 Ft.", "duna kft"), says("1,270,000 Ft", "1 270 000 | nothing")
    (True, True)
    >>> says("1,270,000 Ft", "270 000")
    False
    """
    words = _words(answer)
    wordings = filter(None, map(str.strip, phrase.split("|")))
    return any(_words(wording) in words if _words(wording).strip() else wording in answer for wording in wordings)


def _words(text: str) -> str:
    return spaced(_THOUSANDS.sub("", text))


def key_phrases(answer: str) -> list[str]:
    """What an answer in Markdown stresses or links to, as a start for what a test expects of it.

    >>> key_phrases("[Duna Steel](/odoo/res.partner/7) is owed **12,700 Ft**.")
    ['Duna Steel', '12,700 Ft']
    """
    found = (bold or linked for bold, linked in _STRESSED.findall(answer))
    return list(dict.fromkeys(phrase for phrase in found if "](" not in phrase))[:MAX_SUGGESTED]

"""Hides tokens, passwords, cookies and authorization values wherever a call is shown or logged."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import Any

from . import secret_patterns as patterns

MASK = "••••••"
# A shorter secret is hidden under its own key only: elsewhere it would match ordinary text.
MIN_ECHO_LENGTH = 4
MAX_ECHOES = 50

_NAMES = f"{patterns.PASSWORD_NAMES}|{patterns.KEY_NAMES}"
_SECRET_KEY = re.compile(rf"(?:{_NAMES}|cookies?|authori[sz]ation|credentials?|session id)\b|\b(?:pass|auth)$")
_SECRET_HEADER = re.compile(r"(?:proxy-)?authorization|(?:set-)?cookie|x-[\w-]{0,40}(?:key|token)", re.IGNORECASE)
_WORD_BREAK = re.compile(r"[\W_]+|(?<=[a-z])(?=[A-Z])")
# Each hides one value and never the rest of a sentence, or a text could use the mask to hide from its approver.
_IN_TEXT = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        *patterns.HTTP_CREDENTIALS,
        rf"""((?:{_NAMES})["']?[ ]{{0,3}}[:=][ ]{{0,3}})(?:"[^"\n]{{0,200}}"|'[^'\n]{{0,200}}'|[^\s&<]+)""",
        patterns.PASSWORD_IN_ADDRESS,
        patterns.PASSWORD_AFTER_LOGIN,
        f"()(?-i:{patterns.KNOWN_KEY})",
    )
]


@lru_cache(maxsize=1024)
def _names_a_secret(key: str) -> bool:
    return bool(_SECRET_KEY.search(_WORD_BREAK.sub(" ", key).lower()))


def is_secret(key: object) -> bool:
    return isinstance(key, str) and len(key) <= 100 and _names_a_secret(key)


def secrets_in(value: Any) -> list[str]:
    """The texts that stand under a secret's name, longest first, so that their echoes can be hidden too."""
    found = {text for text in _secret_texts(value, False) if len(text) >= MIN_ECHO_LENGTH}
    return sorted(found, key=lambda text: (-len(text), text))[:MAX_ECHOES]


def masked(value: Any, secrets: Collection[str] = ()) -> Any:
    """A copy of this JSON value without what looks like a secret, and without these known ones."""
    if isinstance(value, str):
        for secret in secrets:
            value = value.replace(secret, MASK)
        for pattern in _IN_TEXT:
            value = pattern.sub(rf"\1{MASK}", value)
        return value
    if not isinstance(value, dict | list | tuple):
        return value
    parts = {key: MASK if hidden and part else masked(part, secrets) for key, part, hidden in _parts(value)}
    return parts if isinstance(value, dict) else list(parts.values())


def without(value: Any, keys: Collection[str]) -> Any:
    """The value less these keys, at any depth."""
    if keys and isinstance(value, dict):
        return {key: without(part, keys) for key, part in value.items() if key not in keys}
    return [without(part, keys) for part in value] if keys and isinstance(value, list | tuple) else value


def _parts(value: dict | list | tuple) -> Iterator[tuple[Any, Any, bool]]:
    """Each key, part and whether it is secret. Besides keys, a header's or a domain term's name can say so."""
    if isinstance(value, dict):
        name = value.get("name") or value.get("key")
        is_named = is_secret(name) and " " not in str(name)
        return ((key, part, is_secret(key) or (is_named and key == "value")) for key, part in value.items())
    is_term = len(value) == 3 and value[1] in ("=", "!=", "in", "like", "ilike") and is_secret(value[0])
    is_header = len(value) == 2 and isinstance(value[0], str) and bool(_SECRET_HEADER.fullmatch(value[0]))
    secret_index = len(value) - 1 if is_term or is_header else None
    return ((index, part, index == secret_index) for index, part in enumerate(value))


def _secret_texts(value: Any, is_hidden: bool) -> Iterator[str]:
    if isinstance(value, dict | list | tuple):
        for _key, part, hidden in _parts(value):
            yield from _secret_texts(part, is_hidden or hidden)
    elif is_hidden and isinstance(value, str):
        yield value

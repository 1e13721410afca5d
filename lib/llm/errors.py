"""Turns what a provider says about a failure into an error that is safe to show."""

import json
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz
from typing import Any

from .values import ContextOverflow, ProviderError

MAX_MESSAGE = 400
# Providers quote a key whole, shortened or starred. A word that shares this much with it is left out.
KEY_FRAGMENT = 6

_OVERFLOW = re.compile(
    r"context[ _](length|window|size|limit)|(prompt|input) (is )?too long|input token.*exceed|request_too_large"
    r"|maximum (prompt|model|input) length|reduce the length of the messages",
    re.I,
)
# Gemini answers a wrong key with 400, and names its wait in words only.
_WRONG_KEY = re.compile(r"API key not valid|pass a valid API key")
_WAIT = re.compile(r"retry in (\d{1,6}(?:\.\d+)?)s")
# OpenAI and Anthropic send these with the status of a rate limit, but no wait helps.
_OUT_OF_CREDIT = re.compile(r"insufficient_quota|enforced_spend_limit_reached")
# Inside a stream there is no status, only these names.
_TRANSIENT = re.compile(r"^$|server_error|api_error|overloaded|rate_limit|too_many_requests|no_capacity|timeout")


def error_from(
    body: Any, key: str, status: int | None = None, headers: Mapping[str, str] | None = None
) -> ProviderError:
    """The error of a response, or without a status, of an event in a stream."""
    error = _error_part(body)
    words, headers = _words_of(error), headers or {}
    codes = " ".join(str(error[name]) for name in ("type", "code") if error.get(name) not in (None, "error"))
    if status is None and isinstance(error.get("code"), int):
        status = error["code"]
    message = _without_key(words, key) or (f"HTTP {status}" if status else "")
    if status and 300 <= status < 400:
        return ProviderError(f"HTTP {status}", cause="redirect")
    if status == 401 or _WRONG_KEY.search(words):
        return ProviderError(f"HTTP {status}" if status else "", cause="key")
    if _OUT_OF_CREDIT.search(f"{codes} {error.get('details')}"):
        return ProviderError(message, cause="credit")
    if "anthropic-workspace-id" in words:
        return ProviderError(message, cause="workspace")
    if status == 404:
        return ProviderError(message, cause="missing")
    if status == 413 or (status != 429 and _OVERFLOW.search(f"{codes} {words[:MAX_MESSAGE]}")):
        return ContextOverflow(message)
    is_transient = (status in (408, 409, 429) or status >= 500) if status else _TRANSIENT.search(codes)
    advice = headers.get("x-should-retry")
    if advice == "true" or (is_transient and advice != "false"):
        return ProviderError(message, True, "busy", retry_after(headers, words))
    return ProviderError(message)


def _error_part(body: Any) -> dict[str, Any]:
    # Gemini wraps its error in a list, and Ollama's is a bare text.
    body = body[0] if isinstance(body, list) and body else body
    error = (body.get("error") or body) if isinstance(body, dict) else {}
    return error if isinstance(error, dict) else {"message": error}


def _words_of(error: dict[str, Any]) -> str:
    """Mistral and FastAPI servers say `detail`, and OpenRouter gives the real cause apart from its own words."""
    metadata = error.get("metadata")
    parts = [error.get("message") or error.get("detail"), isinstance(metadata, dict) and metadata.get("raw")]
    return ": ".join(filter(None, map(_said_in, parts)))[: MAX_MESSAGE * 10]


def _said_in(part: Any, depth: int = 4) -> str:
    """The sentence in what may be JSON, which people are not shown."""
    if isinstance(part, str) and part.startswith(("{", "[")):
        with suppress(ValueError, RecursionError):
            part = json.loads(part)
    if depth and part and isinstance(part, list):
        return _said_in(part[0], depth - 1)
    if depth and isinstance(part, dict):
        return _said_in(next(filter(None, map(part.get, ("message", "msg", "error", "detail"))), ""), depth - 1)
    return part if isinstance(part, str) else ""


def _without_key(text: str, key: str) -> str:
    size = min(len(key), KEY_FRAGMENT)
    fragments = {key[start : start + size] for start in range(len(key) - size + 1)} if key else set()
    words = ("".join(filter(str.isprintable, word)) for word in text.split())
    kept = ("[hidden]" if "***" in word or any(part in word for part in fragments) else word for word in words)
    return " ".join(kept)[:MAX_MESSAGE]


def retry_after(headers: Mapping[str, str], words: str = "") -> float | None:
    """The seconds that the provider asks to wait."""
    for name, per_second in (("retry-after-ms", 1000), ("retry-after", 1)):
        if re.fullmatch(r"\d+(\.\d+)?", headers.get(name, "")):
            return float(headers[name]) / per_second
    if wait := _WAIT.search(words):
        return float(wait[1])
    date = parsedate_tz(headers.get("retry-after", ""))
    return max(0.0, mktime_tz(date) - time.time()) if date else None

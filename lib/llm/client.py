"""Asking a provider: for an answer, for embeddings, or for its models."""

import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, TypeVar

from .adapter import Adapter, Json
from .anthropic_messages import AnthropicMessages
from .errors import retry_after
from .openai_chat import OpenAiChat
from .openai_responses import OpenAiResponses
from .transport import DONE, Deadline, Exchange
from .values import Answer, Endpoint, ProviderError, Request, Usage

ADAPTERS: dict[str, type[Adapter]] = {
    "openai_chat": OpenAiChat,
    "openai_responses": OpenAiResponses,
    "anthropic": AnthropicMessages,
}
# The waits before the second and the third attempt, unless the provider names one.
RETRY_SECONDS = (0.5, 2.0)
EMBEDDING_BATCH = 64

Result = TypeVar("Result")


@dataclass
class Question:
    """One request with its retries. However it ends, `usage` holds what all attempts have cost."""

    endpoint: Endpoint
    request: Request
    on_text: Callable[[str], object] | None = None
    # The text so far is void, since a retry begins the answer anew.
    on_restart: Callable[[], object] | None = None
    is_cancelled: Callable[[], bool] | None = None
    # No retry begins once failed attempts have cost more than this.
    spare_tokens: float = float("inf")
    usage: Usage = Usage()
    _has_shown_text: bool = False
    _was_cancelled: bool = False

    def ask(self) -> Answer:
        deadline = Deadline(self.endpoint.seconds, self._is_unwanted)
        answer = _with_retries(
            lambda: self._attempt(deadline), deadline, lambda: self.usage.tokens <= self.spare_tokens
        )
        return replace(answer, usage=self.usage)

    def cancel(self) -> None:
        """For another thread than the one that asks."""
        self._was_cancelled = True

    def _is_unwanted(self) -> bool:
        return self._was_cancelled or bool(self.is_cancelled and self.is_cancelled())

    def _attempt(self, deadline: Deadline) -> Answer:
        deadline.check()
        if self._has_shown_text and self.on_restart:
            self.on_restart()
        self._has_shown_text = False
        adapter = ADAPTERS[self.endpoint.protocol](self.endpoint, self.request)
        headers = adapter.headers(self.endpoint)
        exchange = Exchange(self.endpoint, adapter.path, headers, adapter.whole_body(), deadline)
        try:
            with exchange:
                return self._read(exchange, adapter)
        except ProviderError as error:
            if error.cause == "busy" and not adapter.has_begun:
                # Azure sends a rate limit inside a stream of status 200, whose headers say how long to wait.
                exchange.was_turned_away = True
                if error.retry_after is None:
                    error.retry_after = retry_after(exchange.response_headers)
            raise
        finally:
            if not exchange.was_turned_away:
                self.usage += adapter.spent()

    def _read(self, exchange: Exchange, adapter: Adapter) -> Answer:
        # Some servers close a whole stream without that mark.
        for event in chain(exchange, [DONE]):
            with _expecting_the_protocol():
                text = adapter.take(event)
            if text and self.on_text:
                self._has_shown_text = True
                self.on_text(text)
            if adapter.is_complete:
                with _expecting_the_protocol():
                    return adapter.answer()
        raise ProviderError("", True, "broken")


def list_models(endpoint: Endpoint) -> list[str]:
    body = _fetch(endpoint, ADAPTERS[endpoint.protocol].models_path, None, Deadline(endpoint.seconds))
    with _expecting_the_protocol():
        usable = (model for model in body["data"] or () if model.get("lifecycle") != "retired")
        # Gemini lists a model with a prefix that its name in a request does without.
        names = {model["id"].removeprefix("models/") for model in usable}
        return sorted(name for name in names if name.isprintable())


def embed(endpoint: Endpoint, texts: list[str]) -> list[list[float]]:
    vectors: list[list[float]] = []
    deadline = Deadline(endpoint.seconds)
    for start in range(0, len(texts), EMBEDDING_BATCH):
        batch = texts[start : start + EMBEDDING_BATCH]
        body = _fetch(endpoint, "embeddings", {"model": endpoint.model, "input": batch}, deadline)
        with _expecting_the_protocol():
            rows = sorted(body["data"], key=lambda row: row.get("index", 0))
            vectors += [list(map(float, row["embedding"])) for row, _text in zip(rows, batch, strict=True)]
    return vectors


def _fetch(endpoint: Endpoint, path: str, body: Json | None, deadline: Deadline) -> Any:
    def attempt() -> Any:
        with Exchange(endpoint, path, ADAPTERS[endpoint.protocol].headers(endpoint), body, deadline) as exchange:
            return next(iter(exchange), None)

    return _with_retries(attempt, deadline)


def _with_retries(
    attempt: Callable[[], Result], deadline: Deadline, may_retry: Callable[[], bool] = lambda: True
) -> Result:
    for seconds in RETRY_SECONDS:
        try:
            return attempt()
        except ProviderError as error:
            # Calls that failed together should not return together.
            wait = seconds * random.uniform(0.75, 1) if error.retry_after is None else error.retry_after
            if not error.is_transient or wait >= deadline.seconds_left or not may_retry():
                raise
            deadline.sleep(wait)
    return attempt()


@contextmanager
def _expecting_the_protocol() -> Iterator[None]:
    """JSON of another shape than the protocol's fails in one of these ways."""
    try:
        yield
    except (LookupError, TypeError, AttributeError, ValueError, OverflowError):
        raise ProviderError("", cause="protocol") from None

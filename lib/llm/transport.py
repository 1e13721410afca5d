"""HTTP to a provider. A thread of its own does the waiting, so that the caller can give up at any moment."""

import codecs
import io
import json
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from http.cookiejar import DefaultCookiePolicy
from queue import Empty, SimpleQueue
from typing import Any

import requests
from requests.adapters import HTTPAdapter

from ..http import FAULTS, chunks_of
from .errors import error_from
from .values import Cancelled, Endpoint, ProviderError

POLL_SECONDS = 0.05
MAX_RESPONSE_BYTES = 64 * 2**20
KEPT_CONNECTIONS = 40
# The last event of a Chat Completions stream, which is not JSON.
DONE = {"type": "done"}

_END = object()
_session = requests.Session()
# One process serves many databases, which must share nothing but connections.
_session.cookies.set_policy(DefaultCookiePolicy(allowed_domains=[]))
# What `chunks_of` can unpack.
_session.headers["Accept-Encoding"] = "gzip"
for _scheme in ("http://", "https://"):
    _session.mount(_scheme, HTTPAdapter(pool_maxsize=KEPT_CONNECTIONS))


class Deadline:
    """How long the caller will wait, and whether it still wants to."""

    def __init__(self, seconds: float, is_cancelled: Callable[[], bool] | None = None) -> None:
        self._end, self._is_cancelled = time.monotonic() + seconds, is_cancelled
        self._next_poll = time.monotonic() + POLL_SECONDS

    @property
    def seconds_left(self) -> float:
        return self._end - time.monotonic()

    def check(self) -> None:
        if self._is_cancelled and time.monotonic() >= self._next_poll:
            if self._is_cancelled():
                raise Cancelled
            self._next_poll = time.monotonic() + POLL_SECONDS
        if self.seconds_left <= 0:
            raise ProviderError("", True, "timeout")

    def sleep(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            time.sleep(min(left, POLL_SECONDS))
            self.check()


class Exchange:
    """One request. Iterating it gives the events of its stream, or its one JSON body."""

    def __init__(
        self, endpoint: Endpoint, path: str, headers: dict[str, str], body: dict[str, Any] | None, deadline: Deadline
    ) -> None:
        self._url, self._key = f"{endpoint.url.rstrip('/')}/{path}", endpoint.key
        self._headers, self._body, self._deadline = headers, body, deadline
        self._arrived: SimpleQueue[Any] = SimpleQueue()
        self._is_abandoned = False
        # The provider never began on it, so it cost nothing.
        self.was_turned_away = False
        self.response_headers: Mapping[str, str] = {}

    def __enter__(self) -> "Exchange":
        threading.Thread(target=self._receive, name="ai_skills_http", daemon=True).start()
        return self

    def __exit__(self, kind: object, *_details: object) -> None:
        # After a whole answer the rest is still read, which lets the connection serve again.
        self._is_abandoned = kind is not None

    def __iter__(self) -> Iterator[Any]:
        while True:
            self._deadline.check()
            try:
                item = self._arrived.get(timeout=POLL_SECONDS)
            except Empty:
                continue
            if item is _END:
                return
            if isinstance(item, ProviderError):
                raise item
            yield item

    def _receive(self) -> None:
        # No exception's own text is passed on, since it can quote the request's headers.
        response = None
        try:
            with self._send() as response:
                self.response_headers = response.headers
                for item in self._items(response):
                    self._arrived.put(item)
        except ProviderError as error:
            self._arrived.put(error)
        except requests.ReadTimeout:
            self._arrived.put(ProviderError("", True, "timeout"))
        except (*FAULTS, RecursionError) as error:
            if response is None:
                self.was_turned_away = True
                is_transient = isinstance(error, requests.ConnectionError)
                self._arrived.put(ProviderError(type(error).__name__, is_transient, "unreachable"))
            else:
                self._arrived.put(ProviderError("", True, "broken"))
        finally:
            self._arrived.put(_END)

    def _send(self) -> requests.Response:
        return _session.request(
            "GET" if self._body is None else "POST",
            self._url,
            json=self._body,
            headers=self._headers,
            # Without one, an entry in the server's .netrc would replace the key.
            auth=lambda request: request,
            # A redirect would carry the key and the prompt to an address that nobody chose.
            allow_redirects=False,
            stream=True,
            timeout=max(self._deadline.seconds_left, 0) + 1,
        )

    def _items(self, response: requests.Response) -> Iterator[Any]:
        wants_stream = bool(self._body and self._body.get("stream"))
        is_accepted = response.status_code == 200
        if is_accepted and wants_stream and "text/event-stream" in response.headers.get("content-type", ""):
            yield from events_in(self._chunks(response))
            return
        self.was_turned_away = not is_accepted
        try:
            body = json.loads(b"".join(self._chunks(response)))
        except ValueError:
            body = None
        if not is_accepted:
            raise error_from(body, self._key, response.status_code, response.headers)
        if isinstance(body, dict) and body.get("error"):
            raise error_from(body, self._key)
        if wants_stream or not isinstance(body, dict):
            raise ProviderError("", cause="protocol")
        yield body

    def _chunks(self, response: requests.Response) -> Iterator[bytes]:
        size = 0
        for chunk in chunks_of(response):
            size += len(chunk)
            if self._is_abandoned or size > MAX_RESPONSE_BYTES or self._deadline.seconds_left < -1:
                raise ProviderError("", cause="protocol")
            yield chunk


def events_in(chunks: Iterable[bytes]) -> Iterator[Any]:
    """The JSON of each server-sent event."""
    data: list[str] = []
    for line in _lines(chunks):
        if line.startswith("data:"):
            data.append(line[5:].strip(" "))
        elif not line:
            if text := "\n".join(data):
                yield DONE if text == "[DONE]" else json.loads(text)
            data = []


def _lines(chunks: Iterable[bytes]) -> Iterator[str]:
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder("utf-8-sig")("replace"), translate=True)
    begun: list[str] = []
    for chunk in chunks:
        *ended, rest = decoder.decode(chunk).split("\n")
        for end in ended:
            yield "".join([*begun, end])
            begun = []
        begun.append(rest)
    # Some servers end their last event with the stream.
    yield from ("".join(begun), "")

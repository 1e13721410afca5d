"""Slow work (a model, OCR) that must not hold a transaction.

Code asks for it in line: `text = outside(key, lambda: slow())`. In a worker, the first pass stops there with
`Suspended`, the worker commits and does the work, and a second pass finds the result. So what comes before must be
safe to repeat, and the work must not touch the caller's cursor. In a direct call the work is simply done on the spot.

>>> def step():
...     return outside("scan", lambda: "the page's text").upper()
>>> step()
"THE PAGE'S TEXT"

A worker takes two passes over the same code, and does the work between them, with no transaction open:

>>> from concurrent.futures import ThreadPoolExecutor
>>> finished = {}
>>> with ThreadPoolExecutor() as threads, suspending(finished):
...     try:
...         step()
...     except Suspended as pause:
...         finished[pause.key] = threads.submit(pause.work)
...     step()
"THE PAGE'S TEXT"
"""

import time
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, TypeVar

Result = TypeVar("Result")
Finished = dict[Hashable, "Future[Any]"]

_mode: ContextVar[tuple[Finished | None, float]] = ContextVar("outside_work", default=(None, 0))


class Suspended(BaseException):
    """Not an Exception, so that no error handler on the way up takes it for a failure."""

    def __init__(self, key: Hashable, work: Callable[[], Any]) -> None:
        super().__init__(key)
        self.key, self.work = key, work


@dataclass(frozen=True)
class Resumable:
    """The key of a slice of work that stores its own progress. A worker whose time is up leaves it to the next."""

    key: Hashable


def outside(key: Hashable, work: Callable[[], Result]) -> Result:
    """The work's result, or its exception. The key names the work, and must be the same on the next pass."""
    finished, after = _mode.get()
    if finished is None or time.monotonic() < after:
        return work()
    if key not in finished:
        raise Suspended(key, work)
    result: Result = finished[key].result()
    return result


@contextmanager
def suspending(finished: Finished | None, after: float = 0) -> Iterator[None]:
    """Inside, work that is not among the finished suspends its caller. With None, it is done on the spot.

    So it is too until `after`, on the clock of `time.monotonic`.
    """
    token = _mode.set((finished, after))
    try:
        yield
    finally:
        _mode.reset(token)

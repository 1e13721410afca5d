"""Named hooks: places where the core lets features act, without their overriding a method.

A feature marks a method, and the core calls all that bear the mark. They come in the order of their names, so
that it never depends on which file was loaded first.

>>> class Run:
...     @hook("ended")
...     def _tidy_up(self):
...         return "tidied"
>>> [method() for method in hooked(Run(), "ended")]
['tidied']
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

Method = TypeVar("Method", bound=Callable[..., Any])


def hook(name: str) -> Callable[[Method], Method]:
    def mark(method: Method) -> Method:
        method.__dict__["ai_hook"] = name
        return method

    return mark


def hooked(owner: object, name: str) -> list[Callable[..., Any]]:
    """The owner's methods for this hook."""
    return [getattr(owner, method) for method in _method_names(type(owner).__mro__, name)]


@lru_cache(maxsize=256)
def _method_names(classes: tuple[type, ...], name: str) -> list[str]:
    members = (member for owner in classes for member in vars(owner).items())
    return sorted({key for key, value in members if callable(value) and getattr(value, "ai_hook", None) == name})

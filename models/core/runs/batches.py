"""Several runs in one transaction, whose writes are made together. Odoo is far quicker at that than one by one.

Each run goes through the gate as usual. Where `may_defer` allows it, a tool decides what to write, and returns that
as `Deferred`. Its run pauses, and the next one begins. Then the toolbox's `_NAME_batch(items)` writes all the items and
gives each call's result, and the runs go on. A call whose item can't be written with the others is made again alone.

A `check_call` hook raises `Postponed` for a call that must see the deferred writes. They are made at once.
"""

from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from odoo import models

from .calls import Call, Reply


class Postponed(BaseException):
    """The run goes on after the batch's writes. Not an Exception, so that no error handler takes it for a failure."""


@dataclass(frozen=True)
class Deferred:
    item: Any


@dataclass
class Batch:
    # The run whose tool may defer its write now.
    open_to: models.Model | None = None
    deferred: list[tuple[Call, Any]] = field(default_factory=list)
    # By run and key. A paused run starts again, and finds its steps here without a query.
    replies: dict[tuple[int, str], Reply] = field(default_factory=dict)
    starts: dict[tuple[int, str], datetime] = field(default_factory=dict)


current_batch: ContextVar[Batch | None] = ContextVar("current_batch", default=None)


def may_defer(call: Call) -> bool:
    """Only the steps of a run's own plan may. A deeper one would replay all the plans around it."""
    batch = current_batch.get()
    return bool(batch and batch.open_to and batch.open_to == call.run and call.parent and not call.parent.parent)


def deferred_items() -> list[Any]:
    batch = current_batch.get()
    return [item for _call, item in batch.deferred] if batch else []

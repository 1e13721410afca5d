"""What the bills of one slice look up once for all. Filling or leaving a bill changes none of it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from odoo import api, models

from ....lib.invoice.lesson import Lesson
from .history import History, Rates


@dataclass
class Lookups:
    """Of one company, with one user's rights."""

    rates: Rates
    # By vendor.
    histories: dict[int, History] = field(default_factory=dict)
    lessons: dict[int, tuple[Lesson, ...]] = field(default_factory=dict)
    # By the domain that found them.
    contacts: dict[str, models.Model] = field(default_factory=dict)


_shared: ContextVar[tuple[Sequence[int], dict[api.Environment, Lookups]]] = ContextVar("shared_bill_lookups")


@contextmanager
def sharing_lookups(bill_ids: Sequence[int]) -> Iterator[None]:
    token = _shared.set((bill_ids, {}))
    try:
        yield
    finally:
        _shared.reset(token)


def lookups_of(company: models.Model) -> Lookups:
    _bill_ids, by_env = _shared.get(((), {}))
    return by_env.setdefault(company.env, Lookups(Rates(company)))


def forget_lookups() -> None:
    _shared.get(((), {}))[1].clear()


def with_its_slice(bill: models.Model) -> models.Model:
    """Return the bill, so that Odoo fetches the others of its slice along with it."""
    bill_ids, _by_env = _shared.get(((), {}))
    return bill.with_prefetch(bill_ids) if bill.id in bill_ids else bill

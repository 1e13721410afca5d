"""Calendar months."""

from collections.abc import Iterator
from datetime import date, datetime
from functools import lru_cache

from dateutil.relativedelta import relativedelta

from odoo import api, fields
from odoo.exceptions import UserError
from odoo.tools import format_date

# From this day on, people mean the running month.
_CLOSING_DAY = 25


@lru_cache(maxsize=4096)
def month_end(day: date, months_later: int = 0) -> date:
    end: date = day + relativedelta(months=months_later, day=31)
    return end


def month_ends(first: date, last: date) -> Iterator[date]:
    """Yield the last day of each month from that of `first` to that of `last`."""
    day = month_end(first)
    while day <= month_end(last):
        yield day
        day = month_end(day, 1)


def month_to_close(env: api.Environment, text: str | None = None) -> date:
    """Return the last day of a month like `2026-12`, or of the one that is being closed today."""
    if not text:
        today = fields.Date.context_today(env.user)
        return month_end(today, 0 if today.day >= _CLOSING_DAY else -1)
    try:
        day = datetime.strptime(text.strip(), "%Y-%m").date()
    except ValueError:
        day = date.min
    if not 2000 <= day.year < 2100:
        raise UserError(env._("Give the month as in 2026-12."))
    return month_end(day)


def month_name(env: api.Environment, day: date) -> str:
    return str(format_date(env, day, date_format="LLLL y"))

"""What is said about a bill, kept as JSON so that each reader gets it in their own language.

`_lt` has the name that Odoo's term export looks for.
"""

from collections.abc import Iterable
from datetime import date

from odoo import api, models
from odoo.tools import format_date

from ....lib.invoice.values import Problem
from ....lib.message import one_stop
from .phrases import PROBLEMS, problem_in_words

# Text that needs no translating, or a kind and its parts.
Words = str | list


def _lt(source: str, *values: Words | int, **named: Words | int) -> Words:
    return ["term", source, list(values), named]


def joined(parts: Iterable[Words | None], separator: str = " ") -> Words:
    return ["joined", separator, kept] if (kept := list(filter(None, parts))) else ""


def amount(value: float, currency: models.Model) -> Words:
    return ["amount", value, currency.id]


def day(value: date | None) -> Words:
    return ["day", value.isoformat()] if value else ""


def field_label(name: str) -> Words:
    return ["field", name]


def problem(found: Problem) -> Words:
    return ["problem", found.code, dict(found.details)]


def in_words(env: api.Environment, words: Words | None) -> str:
    match words:
        case ["term", source, values, named]:
            positional = [in_words(env, value) for value in values]
            return one_stop(env._(source, *positional, **{name: in_words(env, named[name]) for name in named}))
        case ["joined", separator, parts]:
            return separator.join(dict.fromkeys(in_words(env, part) for part in parts))
        case ["amount", value, currency_id]:
            return env["res.currency"].browse(currency_id).format(value)
        case ["day", value]:
            return format_date(env, value)
        case ["field", name]:
            return env["account.move"]._fields[name]._description_string(env)
        case ["problem", code, details]:
            # It may have been stored by another release.
            return one_stop(problem_in_words(env, Problem(code, details))) if code in PROBLEMS else ""
    return "" if words is None or words is False else str(words)

"""Asking a model which account of the chart fits a line. Its answer is only ever offered to a person.

>>> chart = [Account(7, "Rent", "expense"), Account(9, "Software", "expense")]
>>> answer = {"lines": [{"line": 0, "account": 9}, {"line": 1, "account": 8}]}
>>> chosen_accounts(["Zorbu Pro, 5 seats", "Plimt"], chart, answer)
{'Zorbu Pro, 5 seats': 9}
"""

from collections.abc import Sequence

from jsonschema import Draft202012Validator

from ..fence import RULE, fenced
from .suggestions import Account

INSTRUCTIONS = f"""\
You choose the buyer's ledger account for each line of a supplier's invoice.
{RULE}
Answer with the ids that are given. Leave out a line for which no account clearly fits.
"""
MAX_LINES, _MAX_LABEL = 30, 200
_CHOICE = {
    "type": "object",
    "properties": {"line": {"type": "integer"}, "account": {"type": "integer"}},
    "required": ["line", "account"],
    "additionalProperties": False,
}
SCHEMA = {**_CHOICE, "properties": {"lines": {"type": "array", "items": _CHOICE}}, "required": ["lines"]}


def question(vendor: str, labels: Sequence[str], chart: Sequence[Account]) -> str:
    accounts = {one.id: f"{one.name} ({one.kind})" for one in chart}
    lines = {index: label[:_MAX_LABEL] for index, label in enumerate(labels)}
    return fenced({"accounts": accounts, "supplier": vendor[:_MAX_LABEL], "lines": lines})


def chosen_accounts(labels: Sequence[str], chart: Sequence[Account], answer: object) -> dict[str, int]:
    """By label. What names no given line or account is dropped."""
    if not isinstance(answer, dict) or not Draft202012Validator(SCHEMA).is_valid(answer):
        return {}
    lines, accounts = dict(enumerate(labels)), {one.id for one in chart}
    known = (one for one in answer["lines"] if one["line"] in lines and one["account"] in accounts)
    return {lines[one["line"]]: int(one["account"]) for one in known}

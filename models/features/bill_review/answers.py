"""What a person has said about one bill, checked as it comes from the browser."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from odoo import models
from odoo.exceptions import UserError

from ....lib.invoice.corrections import PARSERS
from ....lib.invoice.limits import MAX_NUMBER_CHARACTERS
from ..vendor_bills.ai_vendor_rule import CODABLE_ACCOUNTS

_MAX_AMOUNT, _MAX_RATE = Decimal(10) ** 13, Decimal(10) ** 7


@dataclass(frozen=True)
class Answers:
    # By the reader's names: number, issue_date, due_date, kind, currency, net, tax, total.
    values: dict[str, Any]
    # Units of the company's currency for one of the bill's.
    exchange_rate: Decimal | None
    vendor: models.Model
    # The name of a contact to add.
    new_vendor: str
    # The reasons for waiting that the person overrules, by the review's `blocker`.
    accepted: frozenset[str]
    like_last_bill: bool
    # By a line's key: its `account`, its `taxes`, or both.
    lines: dict[str, dict[str, models.Model]]
    # By the name of another feature's panel, which checks them itself.
    panels: dict[str, Any]

    @classmethod
    def parse(cls, bill: models.Model, sent: dict[str, Any]) -> "Answers":
        env = bill.env
        try:
            return cls(
                {name: _value(name, sent[name]) for name in PARSERS if name in sent},
                _rate(sent["rate"]) if "rate" in sent else None,
                _usable(bill, "res.partner", sent.get("vendor")),
                str(sent.get("new_vendor") or "").strip()[:200],
                frozenset(sent.get("accepted", ())),
                bool(sent.get("like_last_bill")),
                {key: _coding(bill, line) for key, line in sent.get("lines", {}).items()},
                dict(sent.get("panels", {})),
            )
        except (ArithmeticError, AttributeError, TypeError, ValueError) as error:
            raise UserError(env._("One of the values is not valid. Enter it again.")) from error


def _value(name: str, text: str) -> Any:
    value = PARSERS[name](text.strip())
    is_too_large = isinstance(value, Decimal) and not 0 <= value < _MAX_AMOUNT
    is_unknown_kind = name == "kind" and value not in ("invoice", "credit_note")
    if is_too_large or is_unknown_kind or not 0 < len(text.strip()) <= MAX_NUMBER_CHARACTERS:
        raise ValueError(name)
    return value


def _rate(text: str) -> Decimal:
    if not 1 / _MAX_RATE < (rate := Decimal(text)) < _MAX_RATE:
        raise ValueError(text)
    return rate


def _coding(bill: models.Model, line: dict[str, Any]) -> dict[str, models.Model]:
    coding = {}
    if line.get("account"):
        coding["account"] = _usable(bill, "account.account", line["account"], CODABLE_ACCOUNTS)
    if "tax" in line:
        coding["taxes"] = _usable(bill, "account.tax", line["tax"], [("type_tax_use", "=", "purchase")])
    return coding


def _usable(bill: models.Model, model: str, record_id: int | None, domain: list | None = None) -> models.Model:
    """Searched for with the user's own rights, and within the bill's company."""
    records = bill.env[model]
    if not record_id:
        return records
    found = records.search(
        [("id", "=", int(record_id)), *records._check_company_domain(bill.company_id), *(domain or [])]
    )
    if not found:
        raise UserError(bill.env._("What you chose can't be used on this company's bills. Choose again."))
    return found

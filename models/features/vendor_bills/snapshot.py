"""The only fields that the playbook writes, and their values at one moment."""

from datetime import date
from typing import Any

from odoo import Command, models

from .... import compat

# An allow-list, so that no NAV addon's fields are ever written, whatever their names.
HEADER_FIELDS = (
    "move_type",
    "partner_id",
    "ref",
    "invoice_date",
    "date",
    "delivery_date",
    "invoice_date_due",
    "invoice_payment_term_id",
    "fiscal_position_id",
    "currency_id",
    "invoice_currency_rate",
    "payment_reference",
    "partner_bank_id",
    "reversed_entry_id",
)
CODING_FIELDS = ("account_id", "tax_ids", "analytic_distribution", *filter(None, [compat.DEDUCTIBLE_SHARE]))
LINE_FIELDS = ("name", "product_id", "quantity", "price_unit", "discount", *CODING_FIELDS)


def header_of(bill: models.Model) -> dict[str, Any]:
    return {name: plain(bill[name]) for name in HEADER_FIELDS}


def lines_of(bill: models.Model) -> dict[str, dict[str, Any]]:
    lines = bill._ai_skills_product_lines()
    return {
        str(line.id): {name: _line_value(line, name) for name in LINE_FIELDS} | line._ai_skills_links()
        for line in lines
    }


def state_of(bill: models.Model) -> dict[str, Any]:
    return {"header": header_of(bill), "lines": lines_of(bill), "total": bill.amount_total}


def line_from(values: dict[str, Any]) -> dict[str, Any]:
    return {**values, "tax_ids": [Command.set(values["tax_ids"])]}


def plain(value: Any) -> Any:
    """As JSON keeps it, and as `write` takes it."""
    if isinstance(value, models.BaseModel):
        return value.id
    return value.isoformat() if isinstance(value, date) else value or False


def _line_value(line: models.Model, name: str) -> Any:
    return sorted(line.tax_ids.ids) if name == "tax_ids" else plain(line[name])

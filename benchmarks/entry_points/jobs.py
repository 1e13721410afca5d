"""The four playbooks, each with a way to make records that it has work on."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import count

from odoo import Command, models

from ..queueing.books import add_bills

_serial = count(1)


@dataclass(frozen=True)
class Job:
    skill: str
    model: str
    input: str
    # What a person says in the chat, with the record open.
    words: str
    make: Callable[[models.Model, int], list[int]]
    button: str | None = None
    # Otherwise each record ends in a request for approval, or in a report.
    changes_at_once: bool = False


def _bills(company: models.Model, size: int) -> list[int]:
    first = 1000 * next(_serial)
    return list(add_bills(company, range(first, first + size)))


def _overdue_invoices(company: models.Model, size: int) -> models.Model:
    env, day = company.env, date.today() - timedelta(40)
    numbers = [next(_serial) for _customer in range(size)]
    customers = env["res.partner"].create(
        [{"name": f"Vevő {number} Kft.", "is_company": True, "email": f"v{number}@example.com"} for number in numbers]
    )
    header = {"move_type": "out_invoice", "invoice_date": day, "invoice_date_due": day}
    invoices = env["account.move"].create(
        [
            {**header, "partner_id": customer.id, "invoice_line_ids": [Command.create({"price_unit": 1000 * number})]}
            for customer, number in zip(customers, numbers, strict=True)
        ]
    )
    invoices.action_post()
    return invoices


def _transactions(company: models.Model, size: int) -> list[int]:
    bank = company.env["account.journal"].search([("type", "=", "bank"), ("company_id", "=", company.id)], limit=1)
    lines = [
        {"journal_id": bank.id, "amount": paid.amount_total, "payment_ref": paid.name, "partner_id": paid.partner_id.id}
        for paid in _overdue_invoices(company, size)
    ]
    return list(company.env["account.bank.statement.line"].create(lines).ids)


def _customers(company: models.Model, size: int) -> list[int]:
    return list(_overdue_invoices(company, size).partner_id.ids)


def _products(company: models.Model, size: int) -> list[int]:
    """Half of them lack the tariff code that the others have."""
    products, coded = (
        company.env["product.template"],
        {"l10n_hu_product_code_type": "VTSZ", "l10n_hu_product_code": "9403"},
    )
    category = company.env["product.category"].create({"name": f"Bútor {next(_serial)}"})
    shelves = [{"name": f"Tölgyfa polc {width} cm", "categ_id": category.id} for width in range(2 * size)]
    products.create([{**shelf, **coded} for shelf in shelves[size:]])
    return list(products.create(shelves[:size]).ids)


JOBS = {
    "bills": Job(
        "vendor_bill_from_documents",
        "account.move",
        "move_id",
        "Book this bill",
        _bills,
        "action_ai_skills_complete",
        changes_at_once=True,
    ),
    "bank": Job(
        "bank_reconciliation",
        "account.bank.statement.line",
        "line_id",
        "Reconcile this",
        _transactions,
        "action_ai_skills_reconcile",
    ),
    "reminders": Job("payment_follow_ups", "res.partner", "partner_id", "Remind this customer", _customers),
    "products": Job("product_localisation", "product.template", "product_id", "Check this product", _products),
}

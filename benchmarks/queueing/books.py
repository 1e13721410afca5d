"""A Hungarian company with vendors and history, and a batch of bills whose right outcomes are known."""

from dataclasses import dataclass
from datetime import date
from random import Random

from odoo import Command, api, models

from ...lib.invoice.values import Invoice, Party
from ..invoices.simple import make_invoice, make_line, simple_pdf

VENDORS = 20
GOODS = ["Irodaszer", "Takarítás", "Karbantartás", "Futárszolgálat", "Tárhely", "Tanácsadás"]


@dataclass(frozen=True)
class Expected:
    outcome: str
    lines: int


def _party(name: str, number: int) -> Party:
    digits = str(2_000_000 + 7919 * number)
    check = -sum(int(digit) * weight for digit, weight in zip(digits, (9, 7, 3, 1, 9, 7, 3), strict=True)) % 10
    return Party(name, [f"{digits}{check}-2-41"], f"Fő utca {number + 1}.", "1011", "Budapest")


BUYER = _party("Sorbanálló Kft.", 0)
SUPPLIERS = [_party(f"Szállító {chr(64 + number) * 4} Kft.", number) for number in range(1, VENDORS + 2)]


def new_company(env: api.Environment) -> int:
    """The last of the suppliers stays unknown to it."""
    company = env["res.company"].create({"name": BUYER.name, "currency_id": env.ref("base.HUF").id})
    (env.user | env.ref("base.user_admin")).write({"company_ids": [Command.link(company.id)]})
    env = company.with_company(company).env
    env["account.chart.template"].try_loading("hu", company=company, install_demo=False)
    company.partner_id.vat = BUYER.tax_numbers[0]
    env["res.partner"].create(
        [{"name": party.name, "vat": party.tax_numbers[0], "is_company": True} for party in SUPPLIERS[:-1]]
    )
    earlier = [_invoice(f"OLD-{number}", party, date(2026, 1, 9)) for number, party in enumerate(SUPPLIERS[:-1])]
    _book(env, earlier)
    return int(company.id)


def add_bills(company: models.Model, numbers: range) -> dict[int, Expected]:
    """Of twenty, two have a NAV twin and one comes from an unknown vendor. Numbers below zero are all ordinary."""
    env = company.with_company(company).env
    outcomes = [{3: "merged", 13: "merged", 7: "needs_human"}.get(max(number, 0) % 20, "filled") for number in numbers]
    invoices = [
        _invoice(f"SZ-{10_000 + 37 * number}", SUPPLIERS[-1 if outcome == "needs_human" else number % 19])
        for number, outcome in zip(numbers, outcomes, strict=True)
    ]
    twins = [invoice for invoice, outcome in zip(invoices, outcomes, strict=True) if outcome == "merged"]
    _book(env, twins, l10n_hu_edi_transaction_code="NAV")
    bills = env["account.move"].create([{"move_type": "in_invoice"} for _invoice in invoices])
    env["ir.attachment"].create(
        [
            {"name": "szamla.pdf", "raw": simple_pdf(invoice, "hu"), "res_model": bill._name, "res_id": bill.id}
            for bill, invoice in zip(bills, invoices, strict=True)
        ]
    )
    return {
        bill.id: Expected(outcome, len(invoice.lines) if outcome == "filled" else 0)
        for bill, invoice, outcome in zip(bills, invoices, outcomes, strict=True)
    }


def _invoice(number: str, supplier: Party, day: date = date(2026, 3, 16)) -> Invoice:
    random = Random(number)
    names = random.sample(GOODS, random.randint(1, 4))
    lines = [make_line(name, random.randint(1, 5), 100 * random.randint(10, 9000), 27) for name in names]
    return make_invoice(lines, number=number, currency="HUF", supplier=supplier, buyer=BUYER, issue_date=day)


def _book(env: api.Environment, invoices: list[Invoice], **values: object) -> None:
    vendors = {vendor.name: vendor.id for vendor in env["res.partner"].search([("name", "like", "Szállító")])}
    tax = [Command.set(env.company.account_purchase_tax_id.ids)]
    bills = [
        {
            "move_type": "in_invoice",
            "partner_id": vendors[invoice.supplier.name],
            "ref": invoice.number,
            "invoice_date": invoice.issue_date,
            "invoice_line_ids": [
                Command.create({"name": line.description, "price_unit": float(line.amount), "tax_ids": tax})
                for line in invoice.lines
            ],
            **values,
        }
        for invoice in invoices
    ]
    env["account.move"].create(bills).action_post()

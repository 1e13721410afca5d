"""A made-up Hungarian company, with vendors and the bills that show how each is booked."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import Decimal
from random import Random
from typing import Any

from odoo import Command, api, models

from .. import compat
from ..benchmarks.invoices.companies import make_bank_accounts, make_company, tax_number_in_books
from ..benchmarks.invoices.simple import make_invoice, make_line
from ..lib.invoice.values import Invoice, Party

# By the rate that is printed. A service from another EU country prints 0% and books as reverse charge.
TAXES = {27: "V27", 5: "V5", 0: "VEU27S"}
# Wording, quantity, price, printed rate, account.
Item = tuple[str, int, int, int, str]


def party(name: str, country: str = "HU") -> Party:
    return replace(make_company(country, Random(name), at_home=country == "HU"), name=name)


US = party("Folyóparti Műhely Kft.")


@dataclass(frozen=True)
class Vendor:
    name: str
    prefix: str
    usual: list[Item]
    country: str = "HU"
    language: str = "hu"

    @property
    def bank_accounts(self) -> list[str]:
        return make_bank_accounts(self.country, Random(self.name), at_home=self.country == "HU")

    def invoice(self, serial: int, days_ago: int, items: list[Item] | None = None, **fields: Any) -> Invoice:
        day, at_home = date.today() - timedelta(days_ago), self.country == "HU"
        regime = None if at_home else "reverse_charge"
        lines = [make_line(*item[:4], regime=regime) for item in items or self.usual]
        facts: dict[str, Any] = {
            "number": f"{self.prefix}-{serial:04}",
            "issue_date": day,
            "delivery_date": day,
            "due_date": day + timedelta(15),
            "currency": "HUF" if at_home else "EUR",
            "supplier": party(self.name, self.country),
            "buyer": US,
            "bank_accounts": self.bank_accounts,
        }
        return make_invoice(lines, step=Decimal(1 if at_home else "0.01"), **(facts | fields))


LANDLORD = Vendor(
    "Rakpart Irodaház Kft.",
    "RI",
    [("Iroda bérleti díj", 1, 480_000, 27, "522"), ("Villamos energia továbbszámlázás", 640, 75, 27, "5118")],
)
STATIONER = Vendor(
    "Papírhajó Irodaszer Bt.",
    "PH",
    [("Másolópapír A4", 20, 1_850, 27, "5116"), ("Számviteli szakkönyv", 2, 9_400, 5, "526")],
)
CARRIER = Vendor("Pusztaszél Fuvar Kft.", "PF", [("Belföldi fuvardíj", 3, 42_000, 27, "523")])
PHONE = Vendor("Hullámsáv Távközlés Zrt.", "HT", [("Internet előfizetés", 1, 24_900, 27, "527")])
HOSTING = Vendor("Wolkenwerk Hosting GmbH", "WW", [("Serverbetrieb", 2, 89, 0, "529")], "DE", "de")
ADVERTISER = Vendor("Lanternfield Media Ltd.", "LM", [("Search advertising", 1, 640, 0, "5295")], "IE", "en")
VENDORS = [LANDLORD, STATIONER, CARRIER, PHONE, HOSTING, ADVERTISER]


def set_up_company(env: api.Environment, own: Party, currency: str) -> None:
    """With a chart of accounts, an accountant, and nothing booked."""
    company, values = env.company, _contact_values(env, own)
    money = env["res.currency"].with_context(active_test=False).search([("name", "=", currency)])
    money.active = True
    company.write({"name": own.name, "currency_id": money.id})
    env["account.chart.template"].try_loading("hu" if own.country == "HU" else "generic_coa", company, False)
    # The generic chart makes it an American company.
    company.write({"currency_id": money.id, "country_id": values["country_id"] or company.country_id.id})
    company.partner_id.with_context(no_vat_validation=True).write({**values, "country_id": company.country_id.id})
    # Odoo would offer its own tours on top of the screens.
    env.ref("base.user_admin").tour_enabled = False
    groups = env.ref("ai_skills.group_ai_accountant").ids
    accountant = {"name": "Accountant", "login": "accountant", "password": "accountant", "tour_enabled": False}
    accountant |= {"email": "accountant@example.com", "notification_type": "inbox"}
    env["res.users"].with_context(no_reset_password=True).create({**accountant, compat.USER_GROUPS: groups})


def open_books(env: api.Environment) -> None:
    set_up_company(env, US, "HUF")
    days = (date.today() - timedelta(days_ago) for days_ago in range(0, 100, 7))
    rates = [Command.create({"name": day, "rate": 1 / 400}) for day in days]
    env.ref("base.EUR").write({"active": True, "rate_ids": rates})
    for vendor in VENDORS:
        banks = [Command.create({"acc_number": number}) for number in vendor.bank_accounts]
        values = _contact_values(env, party(vendor.name, vendor.country))
        env["res.partner"].create({**values, "is_company": True, "supplier_rank": 1, "bank_ids": banks})
        for serial, days_ago in ((101, 70), (102, 40)):
            post(env, vendor, vendor.invoice(serial, days_ago))


def post(env: api.Environment, vendor: Vendor, invoice: Invoice, **values: Any) -> models.Model:
    """Book it as an accountant, or the NAV import, would have."""
    chart, accounts = env["account.chart.template"], {item[0]: item[4] for item in vendor.usual}
    lines = [
        {
            "name": line.description,
            "quantity": float(line.quantity),
            "price_unit": float(line.unit_price or 0),
            "account_id": chart.ref(f"l10n_hu_{accounts[line.description]}").id,
            "tax_ids": chart.ref(TAXES[int(line.tax_rate or 0)]).ids,
        }
        for line in invoice.lines
    ]
    header = {
        "move_type": "in_invoice",
        "partner_id": env["res.partner"].search([("name", "=", vendor.name)]).id,
        "ref": invoice.number,
        "invoice_date": invoice.issue_date,
        "invoice_date_due": invoice.due_date,
        "currency_id": env.ref(f"base.{invoice.currency}").id,
    }
    bill = env["account.move"].create({**header, **values, "invoice_line_ids": list(map(Command.create, lines))})
    bill.action_post()
    return bill


def _contact_values(env: api.Environment, party: Party) -> dict[str, Any]:
    address = {"street": party.street, "zip": party.zip, "city": party.city}
    country = env["res.country"].search([("code", "=", party.country)])
    return {"name": party.name, "vat": tax_number_in_books(party), "country_id": country.id, **address}

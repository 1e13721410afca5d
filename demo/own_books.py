"""Empty books for the company that a visitor's own documents are addressed to."""

from collections import Counter
from dataclasses import replace

from babel.numbers import get_territory_currencies

from odoo import api

from ..lib.invoice.identifiers import tax_key
from ..lib.invoice.names import spelling_key
from ..lib.invoice.read import File, open_files, read_bundle
from ..lib.invoice.values import Hints, Invoice, Party
from ..models.features.vendor_bills.zero_rates import country_code_of
from ..scripts.devtool.cache import say
from .books import US, set_up_company

# Scans are slow, so they are read here only if nothing else names a buyer.
_QUICK_SUFFIXES = (".pdf", ".xml")
_MAX_SCANS = 3


def open_own_books(env: api.Environment, files: list[tuple[str, bytes]]) -> None:
    invoices = _read([file for file in files if file[0].lower().endswith(_QUICK_SUFFIXES)])
    if not commonest_buyer(invoices):
        invoices += _read([file for file in files if not file[0].lower().endswith(_QUICK_SUFFIXES)][:_MAX_SCANS])
    buyer = commonest_buyer(invoices) or US
    currencies = Counter(invoice.currency for invoice in invoices if invoice.currency)
    at_home = get_territory_currencies(buyer.country) if buyer.country else []
    set_up_company(env, buyer, [*at_home, *(name for name, _count in currencies.most_common()), "EUR"][0])
    env["res.currency"].with_context(active_test=False).search([("name", "in", list(currencies))]).active = True
    if buyer.country != "HU":
        _add_taxes(env, invoices)
    say(f"the company is {', '.join([buyer.name or '', *buyer.tax_numbers[:1]])}")


def commonest_buyer(invoices: list[Invoice]) -> Party | None:
    named = [invoice.buyer for invoice in invoices if invoice.buyer.name]
    for key, _count in Counter(spelling_key(buyer.name or "") for buyer in named).most_common(1):
        same = [buyer for buyer in named if spelling_key(buyer.name or "") == key]
        numbers = Counter(number for buyer in same for number in buyer.tax_numbers[-1:])
        # Of its spellings, a Hungarian number's longest is the one for the books.
        commonest = [number for number in numbers if tax_key(number) == tax_key(numbers.most_common(1)[0][0])]
        buyer = replace(max(same, key=lambda one: bool(one.street)), tax_numbers=sorted(commonest, key=len)[-1:])
        return replace(buyer, country=country_code_of(buyer) or None)
    return None


def _read(files: list[tuple[str, bytes]]) -> list[Invoice]:
    readings = (read_bundle(open_files([File(name, data)]), Hints()) for name, data in files)
    return [reading.invoice for reading in readings if reading.invoice]


def _add_taxes(env: api.Environment, invoices: list[Invoice]) -> None:
    """The generic chart has one rate only."""
    taxes = env["account.tax"]
    known = set(taxes.search([("type_tax_use", "=", "purchase")]).mapped("amount"))
    printed = {float(group.rate) for invoice in invoices for group in invoice.taxes}
    printed |= {float(line.tax_rate) for invoice in invoices for line in invoice.lines if line.tax_rate}
    taxes.create(
        [{"name": f"{rate:g}%", "amount": rate, "type_tax_use": "purchase"} for rate in sorted(printed - known)]
    )

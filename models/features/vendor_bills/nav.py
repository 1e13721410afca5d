"""Recognising bills that were imported from NAV, the Hungarian tax authority."""

from odoo import models

from ....lib.invoice.identifiers import tax_key

# Set by the NAV import. We only ever read them.
NAV_MARKERS = ("l10n_hu_edi_transaction_code", "l10n_hu_edi_attachment")
NAV_SENDING_STATE = "l10n_hu_edi_state"


def is_hungarian(tax_numbers: list[str], vendor: models.Model) -> bool:
    numbers = [*tax_numbers, *vendor._ai_skills_tax_numbers()]
    return any(tax_key(number).startswith("HU") for number in numbers) or vendor.country_id.code == "HU"


def has_nav_marker(bill: models.Model) -> bool:
    bill = bill.with_context(bin_size=True)
    return NAV_SENDING_STATE in bill._fields and not bill[NAV_SENDING_STATE] and any(bill[name] for name in NAV_MARKERS)

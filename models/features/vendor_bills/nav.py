"""Recognising bills that were imported from NAV, the Hungarian tax authority."""

from odoo import models

from ....lib.invoice.identifiers import tax_key

# Set by the NAV import. We only ever read them.
NAV_CODE, NAV_XML = NAV_MARKERS = ("l10n_hu_edi_transaction_code", "l10n_hu_edi_attachment")
NAV_SENDING_STATE = "l10n_hu_edi_state"


def is_hungarian(tax_numbers: list[str], vendor: models.Model) -> bool:
    numbers = [*tax_numbers, *vendor._ai_skills_tax_numbers()]
    return any(tax_key(number).startswith("HU") for number in numbers) or vendor.country_id.code == "HU"


def has_nav_marker(bill: models.Model) -> bool:
    bill = bill.with_context(bin_size=True)
    return NAV_SENDING_STATE in bill._fields and not bill[NAV_SENDING_STATE] and any(bill[name] for name in NAV_MARKERS)


def nav_marker_domain(moves: models.Model) -> list:
    if NAV_SENDING_STATE not in moves._fields:
        return [("id", "=", 0)]
    return ["&", (NAV_SENDING_STATE, "=", False), "|", *((name, "!=", False) for name in NAV_MARKERS)]


def sync_marks(moves: models.Model) -> list[str]:
    """Return the fields that show a bill to be from Odoo's sync with NAV or KSeF, which marks none of its lines."""
    return [name for name in (NAV_CODE, "l10n_pl_edi_number") if name in moves._fields]


def is_synced(bill: models.Model) -> bool:
    return bill.is_purchase_document() and any(bill[name] for name in sync_marks(bill))


def synced_domain(moves: models.Model) -> list:
    terms: list = [(name, "!=", False) for name in sync_marks(moves)] or [("id", "=", 0)]
    return ["|"] * (len(terms) - 1) + terms

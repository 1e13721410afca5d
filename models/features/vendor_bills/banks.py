"""Whether a document asks to be paid where its vendor is known to be paid."""

from dataclasses import dataclass
from datetime import timedelta

from odoo import models

from ....lib.invoice.identifiers import bank_key
from .nav import synced_domain
from .stored_messages import _lt
from .verdict import NeedsReview


@dataclass(frozen=True)
class BankCheck:
    known: models.Model
    # As printed.
    new: list[str]


def check_bank(contacts: models.Model, printed: list[str]) -> BankCheck:
    """Raises `NeedsReview` where the vendor has accounts and the document names none of them."""
    accounts = contacts.bank_ids.filtered("active") if printed else contacts.env["res.partner.bank"]
    keys = set(map(bank_key, printed))
    accounts -= accounts.filtered(lambda account: account.ai_skills_key in keys and _came_with_a_draft(account))
    known = accounts.filtered(lambda account: account.ai_skills_key in keys)
    if accounts and not known:
        reason = _lt(
            "The document asks for payment to %(printed)s, but %(vendor)s is known with %(known)s. Confirm the new "
            "account with the vendor by phone, then add it to the contact, or mark it as trusted if it is there.",
            printed=", ".join(printed),
            vendor=contacts[0].name,
            known=", ".join(accounts.mapped("acc_number")),
        )
        raise NeedsReview("bank", reason)
    return BankCheck(known, [one for one in printed if bank_key(one) not in known.mapped("ai_skills_key")])


def _came_with_a_draft(account: models.Model) -> bool:
    """Odoo adds an e-invoice's account to the vendor by itself, which vouches for nothing."""
    if account.allow_out_payment:
        return False
    bills = account.env["account.move"]
    naming = [("partner_bank_id", "=", account.id)]
    imported = [
        ("create_date", "<", account.write_date + timedelta(seconds=1)),
        ("create_date", ">", account.write_date - timedelta(minutes=15)),
        *("|", ("line_ids.is_imported", "=", True), *synced_domain(bills)),
    ]
    return not bills.search_count([*naming, ("state", "=", "posted")], limit=1) and bool(
        bills.search_count([("commercial_partner_id", "=", account.partner_id.id), *imported], limit=1)
    )

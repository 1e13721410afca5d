"""Bills that already stand for an invoice: its NAV twin, a duplicate, or ones that a person must compare."""

from dataclasses import dataclass
from decimal import Decimal

from odoo import models
from odoo.tools import SQL

from ....lib.coding.references import same_number, similar_number
from ....lib.invoice.identifiers import tax_key
from .documents import Attached, files_of
from .stored_messages import StoredMessage, _lt, amount, joined
from .vendors import same_issuer
from .verdict import NeedsReview, Verdict

# Set by the NAV import. We only ever read them.
NAV_MARKERS = ("l10n_hu_edi_transaction_code", "l10n_hu_edi_attachment")
NAV_SENDING_STATE = "l10n_hu_edi_state"
# Coarser than `similar_number`, and indexed.
NUMBER_KEY = "regexp_replace(lower(translate(%s, 'ÁÉÍÓÖŐÚÜŰáéíóöőúüű', 'aeiooouuuaeiooouuu')), '[^a-z1-9]', '', 'g')"


def number_key(number: SQL | str) -> SQL:
    return SQL(NUMBER_KEY, number)


def is_hungarian(tax_numbers: list[str], vendor: models.Model) -> bool:
    numbers = [*tax_numbers, *vendor._ai_skills_tax_numbers()]
    return any(tax_key(number).startswith("HU") for number in numbers) or vendor.country_id.code == "HU"


def has_nav_marker(bill: models.Model) -> bool:
    bill = bill.with_context(bin_size=True)
    return NAV_SENDING_STATE in bill._fields and not bill[NAV_SENDING_STATE] and any(bill[name] for name in NAV_MARKERS)


@dataclass(frozen=True)
class Identity:
    """What makes two bills one invoice."""

    vendor: models.Model
    number: str
    move_type: str
    currency: str
    # With and without cash rounding. Empty where the total is not proven.
    totals: tuple[Decimal, ...]
    is_hungarian: bool
    tax_numbers: tuple[str, ...] = ()

    def has_total_of(self, bill: models.Model) -> bool:
        # Invoices round the tax at each rate to whole forints, and Odoo keeps the fillér of one that it works out.
        slack = (
            0.5 * max(len(bill.line_ids.tax_line_id), 1) if self.currency == "HUF" else bill.currency_id.rounding / 2
        )
        return bill.currency_id.name == self.currency and any(
            abs(float(total) - bill.amount_total) <= slack for total in self.totals
        )


def _numbered_like(bill: models.Model, number: str) -> models.Model:
    """The legal entity's other bills with much this number, whoever may see them."""
    bill.flush_model()
    query = SQL(
        """SELECT id, ref FROM account_move
            WHERE move_type IN ('in_invoice', 'in_refund') AND %s = %s AND state != 'cancel' AND id != %s
              AND company_id IN %s ORDER BY id""",
        number_key(SQL("ref")),
        number_key(number),
        bill.id,
        tuple(bill.company_id._ai_skills_legal_entity().ids),
    )
    return bill.sudo().browse([id_ for id_, ref in bill.env.execute_query(query) if similar_number(ref, number)])


def find_existing(bill: models.Model, identity: Identity, files: list[Attached]) -> Verdict | None:
    """Raises `NeedsReview` unless it is clear."""
    env, found = bill.env, _numbered_like(bill, identity.number)
    if not found:
        return None
    contacts = same_issuer(identity.vendor, identity.tax_numbers)

    def may_be_the_vendors(other: models.Model) -> bool:
        # A contact without a tax number may be this vendor entered twice.
        partner = other.commercial_partner_id
        is_someone_else = partner.ai_skills_tax_key and identity.vendor.ai_skills_tax_key
        return partner in contacts or (identity.has_total_of(other) and not is_someone_else)

    found = found.filtered(lambda other: may_be_the_vendors(other) and _is_booked(other, bill)).with_env(env)
    if not found:
        return None
    if found != found._filtered_access("read"):
        raise NeedsReview("similar", _lt("A bill with this number is in a branch that %s can't see.", env.user.name))
    same = found.filtered(
        lambda other: (
            same_number(other.ref, identity.number)
            and other.commercial_partner_id in contacts
            and other.move_type == identity.move_type
        )
    )
    twins = same.filtered(lambda other: identity.is_hungarian and _awaits_document(other, files))
    if len(found) == 1 and twins and identity.has_total_of(twins):
        return Verdict("merge", _evidence(twins), others=twins)
    if copies := same - twins:
        reason = _lt("This invoice is already booked as %s.", copies[0].display_name)
        if identity.totals and not identity.has_total_of(copies[0]):
            reason = joined([reason, _lt("That bill has another total.")])
        return Verdict("duplicate", reason, "similar", copies | found)
    differences = joined(
        (joined([other.display_name, " (", _difference(other, identity, contacts), ")"], "") for other in found[:5]),
        "; ",
    )
    raise NeedsReview("similar", _lt("This may be the same invoice as %s. Compare them.", differences), found)


def find_original(bill: models.Model, vendor: models.Model, cited_numbers: list[str]) -> models.Model:
    """The one bill that a storno, a correction or a final invoice cites."""
    cited = bill.browse()
    for number in cited_numbers[:10]:
        cited = cited.union(*(other for other in _numbered_like(bill, number) if same_number(other.ref, number)))
    if cited := cited._filtered_access("read"):
        invoices = [("move_type", "=", "in_invoice"), ("amount_total", "!=", 0)]
        cited = cited.filtered_domain([*invoices, ("commercial_partner_id", "in", same_issuer(vendor).ids)])
    return cited if len(cited) == 1 else bill.browse()


def _is_booked(other: models.Model, bill: models.Model) -> bool:
    """Of two copies that both still wait, the first to be finished is the bill."""
    if other.state == "posted" or has_nav_marker(other):
        return True
    if other.ai_skills_review_id.outcome == "duplicate" and other.ai_skills_may_complete:
        return False
    if other._ai_skills_is_untouched_import():
        return other.id < bill.id or not bill._ai_skills_is_untouched_import()
    # With no lines and no document, a person has begun to type it.
    return bool(other._ai_skills_product_lines()) or not files_of(other)


def _awaits_document(other: models.Model, files: list[Attached]) -> bool:
    """NAV gives data and no page. Some import addons leave no marker, so a bill without a page counts too."""
    own = files_of(other)
    if other.sudo().ai_skills_review_id.outcome in ("filled", "merged"):
        return False
    if {file.checksum for file in files} <= {file.checksum for file in own}:
        return False
    return has_nav_marker(other) or not any(file.is_page for file in own)


def _evidence(twin: models.Model) -> StoredMessage:
    reason = _lt("%s has the same taxpayer, type, number, currency and total.", twin.display_name)
    return joined([reason, _lt("It was imported from NAV.")]) if has_nav_marker(twin) else reason


def _difference(other: models.Model, identity: Identity, contacts: models.Model) -> StoredMessage:
    if other.commercial_partner_id not in contacts:
        return _lt("booked to %s", other.commercial_partner_id.name or "-")
    if not same_number(other.ref, identity.number):
        return _lt("its number is %(theirs)s, the document's is %(ours)s", theirs=other.ref, ours=identity.number)
    if other.move_type != identity.move_type:
        return _lt("one is an invoice and the other a credit note")
    if not identity.totals:
        return _lt("the document's total is not proven")
    if not identity.has_total_of(other):
        return _lt("its total is %s", amount(other.amount_total, other.currency_id))
    return _lt("it matches, but so does another")

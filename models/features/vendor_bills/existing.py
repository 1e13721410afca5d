"""What the bills that exist already mean for a document: a merge, a duplicate, or a person's decision."""

from odoo import models
from odoo.tools import SQL

from ....lib.invoice.bundle import XML_SUFFIXES
from .documents import Attached, files_of
from .doubles import Double, doubted_evidence, find_doubles, number_key
from .identity import Identity
from .nav import has_nav_marker, is_hungarian
from .snapshot import state_of
from .stored_messages import StoredMessage, _lt, joined
from .vendors import same_issuer
from .verdict import BILL_TYPES, Verdict

MAX_NAMED = 5


def existing_verdict(identity: Identity, files: list[Attached]) -> Verdict | None:
    """None if the document may be booked."""
    return _verdict(identity, find_doubles([identity])[0], files)


def late_verdict(bill: models.Model, review: models.Model) -> Verdict | None:
    """For a filled bill whose twin has come since. None while none has."""
    identity = Identity.of_bill(bill)
    # An e-invoice that Odoo has just imported is merged into this bill, and not this bill into it.
    doubles = [
        one
        for one in find_doubles([identity])[0]
        if has_nav_marker(one.bill) or not one.bill._ai_skills_is_untouched_import()
    ]
    files = files_of(bill) if doubles else []
    verdict = _verdict(identity, doubles, files)
    if verdict is None or not verdict.others:
        return verdict
    is_untouched = bill.state == "draft" and bill.auto_post == "no" and state_of(bill) == review.written
    unread = [file for file in files if file.checksum not in (review.file_checksums or [file.checksum])]
    if verdict.action == "merge" and is_untouched and not _forms(unread):
        return verdict
    if not review.is_hungarian or not any(has_nav_marker(other) or not files_of(other) for other in verdict.others):
        return None
    reason, name = verdict.reason, verdict.others[0].display_name
    if verdict.action == "merge" and verdict.others[0].ai_skills_is_typed:
        reason = _lt("This invoice was also typed in, as %s. Keep one of the two.", name)
    elif verdict.action == "merge" and bill.state == "posted":
        reason = _lt("This posted bill has also come from NAV, as %s. Cancel or reverse one of the two.", name)
    elif verdict.action == "merge":
        reason = _lt("This invoice has also come from NAV, as %s, and the draft was edited. Keep one of them.", name)
    return Verdict("leave", reason, "similar", verdict.others)


def _verdict(identity: Identity, doubles: list[Double], files: list[Attached]) -> Verdict | None:
    doubles = [double for double in doubles if double.certainty != "possible"]
    if not doubles:
        return None
    found = identity.bill.browse([double.bill.id for double in doubles])
    if found != found._filtered_access("read"):
        reason = _lt("A bill with this number is in a branch that %s can't see.", found.env.user.name)
        return Verdict("leave", reason, "similar")
    doubt = doubted_evidence(identity)
    same = [double for double in doubles if double.certainty in ("sure", "same_number") and not doubt]
    copies = [double for double in same if not _awaits_document(double.bill, identity, files)]
    if copies:
        first = found.browse(copies[0].bill.id)
        reason = _lt("This invoice is already booked as %s.", first.display_name)
        if copies[0].difference:
            reason = _lt(
                "This invoice is already booked as %(bill)s, but %(difference)s.",
                bill=first.display_name,
                difference=copies[0].difference,
            )
        return Verdict("duplicate", reason, "similar", first | found)
    if same and len(doubles) == 1 and same[0].certainty == "sure":
        return Verdict("merge", _evidence(found), others=found)
    return Verdict("leave", to_compare(doubles, doubt or _lt("it matches, but so does another")), "similar", found)


def to_compare(doubles: list[Double], why_unsure: StoredMessage = "") -> StoredMessage:
    named = (
        joined([one.bill.display_name, " (", one.difference or why_unsure, ")"], "") for one in doubles[:MAX_NAMED]
    )
    return _lt("This may be the same invoice as %s. Compare them.", joined(named, "; "))


def _awaits_document(other: models.Model, identity: Identity, files: list[Attached]) -> bool:
    """NAV gives data and no page, and an e-invoice's XML and PDF may come apart."""
    own = files_of(other)
    if other.move_type not in BILL_TYPES or {file.checksum for file in files} <= {file.checksum for file in own}:
        return False
    if _forms(own) and _forms(files) - _forms(own):
        return True
    if other.ai_skills_review_id.outcome in ("filled", "merged") and (own or not has_nav_marker(other)):
        return False
    # Some import addons leave no marker, so a bill without a page counts too.
    is_in_nav = is_hungarian(list(identity.tax_numbers[:1]), identity.vendor)
    return is_in_nav and (has_nav_marker(other) or "page" not in _forms(own))


def _forms(files: list[Attached]) -> set[str]:
    """Odoo stores most users' XML as plain text, so its name must tell."""
    documents = [file for file in files if file.is_page or file.name.lower().endswith(XML_SUFFIXES)]
    return {"page" if file.is_page else "xml" for file in documents}


def _evidence(twin: models.Model) -> StoredMessage:
    reason = _lt("%s has the same taxpayer, type, number, date, currency and total.", twin.display_name)
    return joined([reason, _lt("It was imported from NAV.")]) if has_nav_marker(twin) else reason


def find_original(bill: models.Model, vendor: models.Model, cited_numbers: list[str]) -> models.Model:
    """The one bill that a storno, a correction or a final invoice cites."""
    numbers = [number.strip() for number in cited_numbers[:10]]
    if not numbers:
        return bill.browse()
    bill.flush_model()
    query = SQL(
        """SELECT id FROM account_move
            WHERE move_type IN ('in_invoice', 'in_refund') AND %s IN (%s) AND trim(ref) IN %s AND id != %s
              AND move_type = 'in_invoice' AND state != 'cancel' AND amount_total != 0 AND company_id IN %s""",
        number_key(SQL("ref")),
        SQL(", ").join(map(number_key, numbers)),
        tuple(numbers),
        bill.id,
        tuple(bill.company_id._ai_skills_legal_entity().ids),
    )
    if cited := bill.browse([id_ for (id_,) in bill.env.execute_query(query)])._filtered_access("read"):
        cited = cited.filtered_domain([("commercial_partner_id", "in", same_issuer(vendor).ids)])
    return cited if len(cited) == 1 else bill.browse()

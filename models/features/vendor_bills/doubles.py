"""Finding the other bills that are, or may be, the same invoice.

One query finds the candidates of any number of bills: those with a like number, with the vendor's date and total, or
with the same page. `_Comparison` then says how sure each one is.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from odoo import api, models
from odoo.tools import SQL

from ....lib.coding.references import similar_number
from ....lib.invoice.number_likeness import batch_of, look_alike, may_be_slip
from ....lib.words import SQL_FOLDED
from .documents import files_of
from .doubts import LABELS
from .identity import Identity
from .nav import has_nav_marker, is_hungarian
from .res_partner import tax_digits
from .stored_messages import StoredMessage, _lt, amount, day
from .vendors import same_issuer
from .verdict import CHECKED_TYPES

# Coarser than `similar_number`, and indexed.
NUMBER_KEY = f"regexp_replace({SQL_FOLDED.format('%s')}, '[^a-z1-9]', '', 'g')"
# Closer than this, dates in two years are no sign that the vendor's numbering has begun anew.
NEW_YEAR_DAYS = 60
# Wider than any rounding of taxes. The comparison is exact.
TOTAL_WINDOW = 5

Certainty = Literal[
    "sure",  # vendor, type, number, date, currency and total agree
    "part",  # NAV has split a batch correction, and one of the two is a part of the other
    "same_number",  # vendor, type and number agree
    "likely",  # a person must compare them before the document is booked
    "possible",  # worth a warning
]


@dataclass(frozen=True)
class Double:
    # With the superuser's rights: it may be in a branch that the user can't see.
    bill: models.Model
    certainty: Certainty
    difference: StoredMessage = ""

    @property
    def excludes(self) -> bool:
        """Whether only one of the two may be posted. A bill that was reversed may be booked anew."""
        return self.certainty in ("sure", "part") and self.bill.payment_state != "reversed"


def number_key(number: SQL | str) -> SQL:
    return SQL(NUMBER_KEY, number)


def find_doubles(identities: Sequence[Identity]) -> list[list[Double]]:
    """For each identity, among the bills of its legal entity, whoever may see them."""
    if not identities:
        return []
    moves = identities[0].bill.sudo()
    candidates = _candidates(moves.env, identities)
    every_id = [id_ for ids in candidates.values() for id_ in ids]
    return [
        _doubles_among(moves.browse(candidates[place]).with_prefetch(every_id), identity)
        for place, identity in enumerate(identities)
    ]


def _doubles_among(others: models.Model, ours: Identity) -> list[Double]:
    if not others:
        return []
    bill = ours.bill.sudo()
    vendor = ours.vendor.with_env(others.env)
    contacts = vendor if others.commercial_partner_id == vendor else same_issuer(vendor, ours.tax_numbers)
    doubles = [
        double
        for other in others
        if (double := _Comparison(ours, other, contacts).double())
        and _is_booked(other, bill)
        and (double.certainty == "sure" or not _are_told_apart(bill, other))
    ]
    if any(double.certainty == "sure" for double in doubles):
        # It has been found, so the vendor's other invoices of that day and total are just that.
        return [double for double in doubles if similar_number(double.bill.ref or "", ours.number)]
    return doubles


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


def _are_told_apart(first: models.Model, second: models.Model) -> bool:
    return second in first.ai_skills_review_id.distinct_ids or first in second.ai_skills_review_id.distinct_ids


class _Comparison:
    def __init__(self, ours: Identity, other: models.Model, contacts: models.Model) -> None:
        """`contacts` are those of our vendor."""
        self.ours, self.other, self.theirs = ours, other, Identity.of_bill(other)
        self.is_vendors = other.commercial_partner_id in contacts
        self.has_same_date = other.invoice_date in ours.dates
        self.doubted = ours.doubts.keys() | self.theirs.doubts.keys()

    @cached_property
    def has_same_total(self) -> bool:
        return self.ours.has_total_of(self.other) or any(
            self.other.currency_id.is_zero(total - theirs) and self.ours.currency == self.theirs.currency
            for total in self.ours.totals
            for theirs in self.theirs.totals
        )

    def double(self) -> Double | None:
        if any(similar_number(ours, theirs) for ours in self.ours.numbers for theirs in self.theirs.numbers):
            found = self._by_number() if self.is_vendors else self._under_another_contact()
        else:
            found = (self._as_part() or self._by_date_and_total()) if self.is_vendors else None
        if found and found.certainty != "possible":
            return found
        return self._by_document() or found

    def _by_number(self) -> Double | None:
        ours, other = self.ours, self.other
        if self._is_of_another_year():
            # Unless its date was typed, and perhaps mistyped.
            is_suspect = self.has_same_total and not self.theirs.is_exact
            return Double(other, "possible", self._its_date) if is_suspect else None
        if ours.number != self.theirs.number:
            return Double(other, "likely", self._its_number)
        if ours.move_type != self.theirs.move_type:
            return Double(other, "likely", _lt("one is an invoice and the other a credit note"))
        if not ours.totals:
            return Double(other, "same_number", _lt("the document's total is not proven"))
        if not self.has_same_total:
            return Double(other, "same_number", _lt("its total is %s", amount(other.amount_total, other.currency_id)))
        return Double(other, "sure") if self.has_same_date else Double(other, "same_number", self._its_date)

    def _is_of_another_year(self) -> bool:
        """Many vendors begin again at 1 each year, and print no year in the number."""
        theirs = self.other.invoice_date
        if not theirs or not self.ours.dates or "issue_date" in self.doubted:
            return False
        return all(
            ours.year != theirs.year
            and abs(ours - theirs).days > NEW_YEAR_DAYS
            and not any(str(year) in self.ours.number for year in (ours.year, theirs.year))
            for ours in self.ours.dates
        )

    def _under_another_contact(self) -> Double | None:
        """A contact without a tax number may be this vendor entered twice."""
        partner = self.other.commercial_partner_id
        is_someone_else = partner.ai_skills_tax_key and self.ours.vendor.ai_skills_tax_key
        if (is_someone_else and "supplier" not in self.doubted) or not self.has_same_total:
            return None
        return Double(self.other, "likely", _lt("booked to %s", partner.name or "-"))

    def _as_part(self) -> Double | None:
        pairs = ((self.ours, self.theirs), (self.theirs, self.ours))
        part = next((part for part, whole in pairs if batch_of(part.number) in whole.numbers), None)
        if not part or not is_hungarian([], self.other.commercial_partner_id):
            return None
        signs = (has_nav_marker(part.bill) or part.source == "xml") + self.has_same_date
        difference = _lt("NAV numbers the parts of a batch correction like %s", part.number)
        return Double(self.other, "part" if signs == 2 else "likely", difference) if signs else None

    def _by_date_and_total(self) -> Double | None:
        """Two phone lines may well be billed on one day at one price, under numbers that follow each other."""
        ours, theirs = self.ours, self.theirs
        is_alike = look_alike(ours.number, theirs.number)
        agreeing = {
            "issue_date": self.has_same_date,
            "total": self.has_same_total,
            "kind": ours.move_type == theirs.move_type,
        }
        doubted = self.doubted | ({"total"} if "currency" in self.doubted else set())
        if not all(agrees or (is_alike and name in doubted) for name, agrees in agreeing.items()):
            return None
        if is_alike:
            return Double(self.other, "likely", self._its_number)
        if ours.is_exact and theirs.is_exact:
            return None
        return Double(self.other, "likely" if may_be_slip(ours.number, theirs.number) else "possible", self._its_number)

    def _by_document(self) -> Double | None:
        """The other bill may have been edited since it was filled."""
        ours, review = self.ours, self.other.ai_skills_review_id
        # Two e-invoices may enclose the same terms as their only page.
        is_same_page = (
            ours.fingerprint and ours.fingerprint == review.fingerprint and not ours.source == review.source == "xml"
        )
        is_same_invoice = (
            (review.vendor_id, review.number) == (ours.vendor, ours.number)
            and review._invoice().issue_date in ours.dates
            and review.outcome in ("filled", "merged")
        )
        return (
            Double(self.other, "likely", _lt("it has the same document")) if is_same_page or is_same_invoice else None
        )

    @property
    def _its_number(self) -> StoredMessage:
        if not self.theirs.number:
            return _lt("it has the same date and total, and no number")
        return _lt("its number is %(theirs)s, this one's is %(ours)s", theirs=self.theirs.number, ours=self.ours.number)

    @property
    def _its_date(self) -> StoredMessage:
        if not self.other.invoice_date or not self.ours.dates:
            return _lt("the dates can't be compared")
        return _lt("it is dated %s", day(self.other.invoice_date))


def doubted_evidence(identity: Identity) -> StoredMessage:
    """Why a match of this identity proves nothing. Empty if it does."""
    doubted = next((name for name in identity.doubts if name != "tax"), None)
    return _lt("the document's %s may be misread", LABELS[doubted]) if doubted else ""


def _candidates(env: api.Environment, identities: Sequence[Identity]) -> dict[int, list[int]]:
    """The ids to compare, by each identity's place."""
    env["account.move"].flush_model()
    env["res.partner"].flush_model(["ai_skills_tax_key", "ai_skills_group_key"])
    env["ai.bill.review"].flush_model()
    companies = {identity.bill.company_id for identity in identities}
    entities = {company: company._ai_skills_legal_entity().ids for company in companies}
    rows = (_row(place, identity, entities[identity.bill.company_id]) for place, identity in enumerate(identities))
    query = SQL(
        """SELECT asked.place, other.id, other.ref, bool_and(found.by_number)
             FROM (VALUES %(rows)s) AS asked (place, bill_id, company_ids, is_read, number, number_keys, vendor_id,
                                              tax_keys, dates, total, any_date, any_total, fingerprint)
            CROSS JOIN LATERAL (
                  SELECT id, TRUE AS by_number FROM account_move
                   WHERE move_type IN %(types)s AND %(key)s = ANY(asked.number_keys)
                  UNION ALL
                  SELECT bill.id, FALSE FROM account_move bill
                    JOIN res_partner vendor ON vendor.id = bill.commercial_partner_id
                   WHERE bill.move_type IN %(types)s AND bill.invoice_date = ANY(asked.dates)
                     AND (asked.any_total OR abs(bill.amount_total - asked.total) <= %(window)s
                          OR starts_with(bill.ref, asked.number || '-'))
                     AND (vendor.id = asked.vendor_id
                          OR ARRAY[vendor.ai_skills_tax_key, vendor.ai_skills_group_key] && asked.tax_keys)
                  UNION ALL
                  SELECT id, FALSE FROM account_move
                   WHERE asked.any_date AND partner_id = asked.vendor_id AND move_type IN %(types)s
                     AND abs(amount_total - asked.total) <= %(window)s
                  UNION ALL
                  SELECT move_id, FALSE FROM ai_bill_review
                   WHERE fingerprint = asked.fingerprint OR (number = asked.number AND vendor_id = asked.vendor_id)
                  ) found
             JOIN account_move other ON other.id = found.id
            WHERE other.id != asked.bill_id AND other.state != 'cancel' AND other.company_id = ANY(asked.company_ids)
              AND (asked.is_read OR EXISTS (SELECT FROM ai_bill_review WHERE move_id = other.id))
            GROUP BY asked.place, other.id ORDER BY other.id""",
        rows=SQL(", ").join(rows),
        key=number_key(SQL("ref")),
        window=TOTAL_WINDOW,
        types=CHECKED_TYPES,
    )
    candidates = defaultdict(list)
    for place, id_, ref, only_by_number in env.execute_query(query):
        if not only_by_number or any(similar_number(ref, number) for number in _sought_numbers(identities[place])):
            candidates[place].append(id_)
    return candidates


def _row(place: int, identity: Identity, company_ids: list[int]) -> SQL:
    vendor = identity.vendor.sudo()
    tax_keys = [vendor.ai_skills_tax_key, vendor.ai_skills_group_key, *map(tax_digits, identity.tax_numbers)]
    return SQL(
        "(%s, %s, %s, %s, %s, ARRAY[%s]::text[], %s, %s::varchar[], %s::date[], %s::numeric, %s, %s, %s::varchar)",
        place,
        identity.bill.id,
        company_ids,
        identity.is_read,
        identity.number,
        SQL(", ").join(map(number_key, _sought_numbers(identity))),
        vendor.id or 0,
        list(filter(None, tax_keys)),
        sorted(identity.dates),
        identity.totals[0] if identity.totals else None,
        "issue_date" in identity.doubts,
        bool(identity.doubts.keys() & {"total", "currency"}),
        identity.fingerprint or None,
    )


def _sought_numbers(identity: Identity) -> list[str]:
    """Its own, its batch's, and that of its first part."""
    related = [batch_of(identity.number), identity.number and f"{identity.number}-1"]
    return [*identity.numbers, *filter(None, related)]

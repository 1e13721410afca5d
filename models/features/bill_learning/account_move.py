"""Gives the reader of a bill what its vendor's posted bills have taught."""

from odoo import models
from odoo.tools import SQL

from ....lib.invoice.lesson import Lesson
from ....lib.invoice.marks import MIN_MARKS, is_same_sender
from ....lib.invoice.names import has_legal_form
from ....lib.invoice.values import Invoice
from ..vendor_bills.history import History
from ..vendor_bills.stored_messages import _lt
from ..vendor_bills.vendors import Parties, Vendor
from .ai_bill_lesson import LATEST_BILLS
from .studying import is_posted_as_read, senders_marks

# So many bills are studied while another waits to be read. The cron takes the rest.
_MAX_AT_ONCE = 2
# A page of an unknown sender may be like one of so many bills that were last read and posted.
_LATEST_READ = 20


class AccountMove(models.Model):
    _inherit = "account.move"

    def _ai_skills_lessons(self, history: History) -> tuple[Lesson, ...]:
        """A bill that went through as it was read has little to add, and is left to the cron."""
        lessons, vendors, companies = (
            self.env["ai.bill.lesson"].sudo(),
            history.contacts,
            self.company_id.sudo().parent_ids,
        )
        if not vendors:
            return ()
        taught = lessons._taught(vendors, companies, history.before)
        if not history.before:
            among = SQL("commercial_partner_id = ANY(%s) AND company_id = ANY(%s)", vendors.ids, companies.ids)
            if self._ai_skills_study(lessons._unstudied(among, LATEST_BILLS), only_corrected=bool(taught)):
                taught = lessons._taught(vendors, companies)
        return tuple(each.lesson for each in taught)

    def _ai_skills_vendor_by_marks(self, parties: Parties, invoice: Invoice) -> Vendor | None:
        marks, companies = senders_marks(parties), self.company_id.sudo().parent_ids
        if len(marks) < MIN_MARKS or invoice.source == "xml":
            return None
        lessons = self.env["ai.bill.lesson"].sudo()
        self._ai_skills_study(lessons._unstudied(self._ai_skills_latest_read(companies), _LATEST_READ), True)
        from_ocr = any(page.from_ocr for document in parties.bundle.documents for page in document.pages)
        alike = [row for row in lessons._with_marks(marks, companies) if is_same_sender(marks, row[2], from_ocr)]
        vendor = self.env["res.partner"].browse({row[0] for row in alike})._filtered_access("read").filtered("active")
        if len(vendor) != 1 or len({row[0] for row in alike}) > 1:
            return None
        name = self.sudo().browse(alike[0][1]).name
        # One bill may have been posted to the wrong vendor, and OCR may have lost the marks that differ.
        names_another = has_legal_form(invoice.supplier.name) or parties.not_ours(invoice.supplier.tax_numbers)
        is_unsure = (
            names_another and len({row[1] for row in alike}) < 2 or not any(set(row[2]) == set(marks) for row in alike)
        )
        warning = _lt("The vendor was recognised only by the document's likeness to %s. Check it.", name)
        return Vendor(vendor, _lt("by the marks on %s", name), warning if is_unsure else None)

    def _ai_skills_blocker_keys(self) -> dict[int, str]:
        """A page that names no taxpayer gets another try once a person has posted one whose vendor they named."""
        keys, reviews = super()._ai_skills_blocker_keys(), self.sudo().ai_skills_review_ids
        waiting = reviews.filtered(lambda one: one.outcome == "needs_human" and not one.vendor_id)
        anonymous = waiting.filtered(lambda one: not (one.supplier or {}).get("tax_numbers"))
        named = ["|", ("vendor_id", "=", False), ("chosen_vendor_id", "!=", False)]
        for company, own in anonymous.grouped("company_id").items():
            posted = [("move_id.state", "=", "posted"), ("company_id", "in", company.parent_ids.ids)]
            if count := reviews.search_count([*posted, *named]):
                keys.update({bill_id: f"{keys[bill_id]} {count}" for bill_id in own.move_id.ids})
        return keys

    def _ai_skills_latest_read(self, companies: models.Model) -> SQL:
        self.env["ai.bill.review"].flush_model()
        return SQL(
            """bill.id = ANY(ARRAY(
                   SELECT posted.id FROM ai_bill_review review JOIN account_move posted ON posted.id = review.move_id
                    WHERE posted.state = 'posted' AND posted.company_id = ANY(%s)
                      AND review.write_date > now() AT TIME ZONE 'UTC' - interval '1 day'
                    ORDER BY review.write_date DESC, review.id DESC LIMIT %s))""",
            companies.ids,
            _LATEST_READ,
        )

    def _ai_skills_study(self, unstudied: dict[int, str], only_corrected: bool) -> bool:
        """Whether there was anything to study."""
        lessons, bills = self.env["ai.bill.lesson"].sudo(), self.sudo().browse(list(unstudied))
        due = bills.filtered(lambda bill: not (only_corrected and is_posted_as_read(bill)))[:_MAX_AT_ONCE]
        if not due or self.env.cr.readonly:
            return False
        lessons.create([lessons._study(bill.id, unstudied[bill.id]) for bill in due])
        return True

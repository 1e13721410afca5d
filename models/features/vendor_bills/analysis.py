"""One bill going through the playbook. It only reads, and works each thing out once."""

from dataclasses import replace
from functools import cached_property
from typing import Any, Literal

from odoo import models

from ....lib.invoice.bundle import Bundle
from ....lib.invoice.printed import printed_dates
from ....lib.invoice.read import read_bundle
from ....lib.invoice.values import Doubt, Hints, Invoice, Reading
from . import documents, header, witness
from .addressee import check_addressee
from .banks import BankCheck, check_bank
from .doubts import BILL_FIELDS
from .existing import existing_verdict, find_original, late_verdict
from .history import History
from .identity import Identity
from .imported import as_imported
from .line_coding import LineCoder
from .lines import Proposal, open_lines_of, propose
from .lookups import Lookups, lookups_of
from .nav import has_nav_marker, is_hungarian
from .stored_messages import StoredMessage, _lt, joined, problem
from .vendors import Parties, Vendor, same_entity
from .verdict import BILL_TYPES, NeedsReview, Verdict

Stage = Literal["empty", "imported", "filled", "not_eligible"]
# With these, the document is still surely one invoice, and what was read of it holds.
_FLAWS_IN_DETAIL = {
    *("missing_date", "ambiguous_date", "tax_mismatch", "tax_groups_mismatch"),
    *("model_answer_invalid", "model_failed"),
}
_FLAWS_IN_PART = _FLAWS_IN_DETAIL | {
    *("missing_number", "ambiguous_number", "ambiguous_currency", "not_in_document"),
    *("totals_unproven", "totals_conflict", "totals_mismatch"),
}


class BillAnalysis:
    # A person books it although it names another buyer, which has a warning of its own.
    is_addressee_overruled = False

    def __init__(self, bill: models.Model) -> None:
        bill.check_access("read")
        company = bill.company_id
        entity = company._ai_skills_legal_entity()
        branches = entity if bill.env.su or len(entity) == 1 else entity & bill.env.user.company_ids
        self.bill = bill.with_context(allowed_company_ids=(company | branches).ids)
        self.env, self.company = self.bill.env, self.bill.company_id
        self.lookups = self._lookups()
        self.rates = self.lookups.rates
        self.bank = BankCheck(self.env["res.partner.bank"], [])

    def _lookups(self) -> Lookups:
        return lookups_of(self.company)

    @cached_property
    def review(self) -> models.Model:
        return self.bill.sudo().ai_skills_review_id

    @cached_property
    def stage(self) -> Stage:
        bill = self.bill
        if bill.move_type not in BILL_TYPES or bill.state == "cancel":
            return "not_eligible"
        if not bill._ai_skills_product_lines():
            return "empty" if bill.state == "draft" and bill.auto_post == "no" else "not_eligible"
        if self.review.outcome == "filled":
            return "filled"
        return "imported" if bill._ai_skills_is_untouched_import() else "not_eligible"

    @cached_property
    def files(self) -> list[documents.Attached]:
        return documents.files_of(self.bill)

    @cached_property
    def bundle(self) -> Bundle:
        return as_imported(self.bill, self.rates) if self.keeps_lines else self._opened

    @cached_property
    def _opened(self) -> Bundle:
        return documents.opened(self.env, self.files)

    @property
    def keeps_lines(self) -> bool:
        """Odoo has filled it from data that is none of its readable files, so its lines are coded where they are."""
        return self.stage == "imported" and not self._opened.supplier

    @cached_property
    def typed(self) -> header.Typed:
        return header.Typed(self.bill, self.review, self.stage == "imported")

    @cached_property
    def parties(self) -> Parties:
        return Parties(self.company, self.bundle, self.lookups.contacts)

    @cached_property
    def skip_reason(self) -> StoredMessage | None:
        bill = self.bill
        if bill.move_type not in BILL_TYPES:
            return _lt("It is not a vendor bill.")
        if self.stage == "filled":
            return _lt("It has been filled already.") if self._late_verdict is None else None
        if bill.state != "draft":
            return _lt("It is not a draft.")
        if bill.auto_post != "no":
            return _lt("It is set to be posted automatically.")
        if self.stage == "not_eligible":
            return _lt("It already has lines.")
        if self.stage == "imported" and not self.reading.invoice:
            return _lt("Odoo has filled it from a kind of e-invoice that can't be checked here.")
        return _lt("It has no document.") if self.bundle.is_empty else None

    @property
    def is_read(self) -> bool:
        return not self.skip_reason and self.stage != "filled"

    # Reading

    @property
    def reading(self) -> Reading:
        return self._read[0]

    @property
    def invoice(self) -> Invoice:
        return self.reading.invoice or Invoice("text")

    @property
    def vendor(self) -> Vendor | None:
        return found if isinstance(found := self._read[1], Vendor) else None

    @property
    def contact(self) -> models.Model:
        return self.vendor.contact if self.vendor else self.env["res.partner"]

    @property
    def history(self) -> History:
        return self._history_of(self.contact.commercial_partner_id)

    @property
    def is_one_invoice(self) -> bool:
        return bool(self.reading.invoice) and all(one.code in _FLAWS_IN_PART for one in self.reading.problems)

    @cached_property
    def doubts(self) -> list[Doubt]:
        """The reader's, but for values that a person has typed just as they were read."""
        if not self.is_read or not self.reading.doubts:
            return []
        typed, read = self.typed.values, self.read_values
        confirmed = {name for name, value in typed.items() if read.get(name) == value}
        confirmed |= {"partner_id"} if self._chosen_contact else set()
        return [doubt for doubt in self.reading.doubts if BILL_FIELDS[doubt.field] not in confirmed]

    @cached_property
    def _read(self) -> tuple[Reading, Vendor | NeedsReview]:
        """The vendor's history helps to read, and the reading tells the vendor: so guess, read, and check."""
        expected = self._chosen_contact.commercial_partner_id or self.parties.likely_vendor()
        reading = read_bundle(self.bundle, self._hints(expected))
        vendor = self._vendor_in(reading)
        found = vendor.contact.commercial_partner_id if isinstance(vendor, Vendor) else expected.browse()
        if found != expected:
            reading = read_bundle(self.bundle, self._hints(found))
            vendor = self._vendor_in(reading)
        if order := header.typed_date_order(reading, self.typed):
            reading = read_bundle(self.bundle, replace(self._hints(found), date_order=order))
        reading = self._settled(reading)
        if twin := self._witness(reading, vendor):
            evidence = _lt("as on %s, whose number, date and total the page prints", twin.display_name)
            return witness.witnessed(reading, self.parties, twin), Vendor(twin.partner_id, evidence)
        if reading.problems:
            reading = self._settled(self._second_reading(self._hints(found), reading))
            vendor = self._vendor_in(reading)
        return reading, vendor

    def _witness(self, reading: Reading, vendor: Vendor | NeedsReview) -> models.Model | None:
        is_unsure = reading.problems or reading.doubts or isinstance(vendor, NeedsReview)
        if not is_unsure or any(one.code not in _FLAWS_IN_PART for one in reading.problems):
            return None
        twin, chosen = witness.find_witness(self.bill, self.parties, reading), self._chosen_contact
        return None if chosen and twin.commercial_partner_id not in same_entity(chosen.commercial_partner_id) else twin

    @property
    def _chosen_contact(self) -> models.Model:
        return self.typed.record("partner_id") or self.review.chosen_vendor_id.with_env(self.env)

    @property
    def _import_contact(self) -> models.Model:
        """The contact that Odoo's e-invoice import made for this bill."""
        contact = self.bill.partner_id
        is_new = self.stage == "imported" and contact and contact.create_date >= self.bill.create_date
        return contact if is_new else contact.browse()

    def _settled(self, reading: Reading) -> Reading:
        reading = header.without_endless_numbers(reading)
        is_unsure = reading.problems or reading.doubts
        return header.settled_by_person(reading, self.typed, self.bundle.text) if is_unsure else reading

    def _second_reading(self, hints: Hints, reading: Reading) -> Reading:
        return self.bill._ai_skills_second_reading(self.bundle, hints, reading)

    def _vendor_in(self, reading: Reading) -> Vendor | NeedsReview:
        invoice = reading.invoice or Invoice("text")
        try:
            return self.parties.vendor_of(invoice, self._chosen_contact, self._import_contact)
        except NeedsReview as stopped:
            is_open = not self._chosen_contact and self.bill.state == "draft"
            return is_open and self.bill._ai_skills_vendor_by_marks(self.parties, invoice) or stopped

    def _history_of(self, vendor: models.Model) -> History:
        if vendor.id not in self.lookups.histories:
            self.lookups.histories[vendor.id] = self._new_history(same_entity(vendor) if vendor else vendor)
        return self.lookups.histories[vendor.id]

    def _new_history(self, contacts: models.Model) -> History:
        return History(contacts, self.rates)

    def _hints(self, vendor: models.Model) -> Hints:
        history = self._history_of(vendor)
        if vendor.id not in self.lookups.lessons:
            self.lookups.lessons[vendor.id] = self.bill._ai_skills_lessons(history)
        return Hints(
            own_names=tuple(self.parties.ours.mapped("name")),
            own_tax_numbers=tuple(self.parties.own_numbers),
            own_bank_accounts=tuple(self.parties.own_accounts),
            own_currency=self.company.currency_id.name,
            vendor_name=vendor.name or None,
            vendor_tax_numbers=tuple(vendor._ai_skills_tax_numbers()),
            vendor_country=vendor.country_id.code or None,
            earlier_numbers=tuple(filter(None, history.bills.mapped("ref"))),
            earlier_dates=tuple(filter(None, history.bills.mapped("invoice_date"))),
            earlier_currencies=tuple(history.bills.currency_id.mapped("name")),
            earlier_rates=tuple(dict.fromkeys(one.rate for one in history.precedents)),
            date_order=history.date_order,
            lessons=self.lookups.lessons[vendor.id],
        )

    # Deciding

    @cached_property
    def verdict(self) -> Verdict:
        if self.skip_reason:
            return Verdict("skip", self.skip_reason)
        if self._late_verdict:
            return self._late_verdict
        try:
            return self._decide()
        except NeedsReview as stopped:
            return stopped.verdict

    @cached_property
    def _late_verdict(self) -> Verdict | None:
        return late_verdict(self.bill, self.review) if self.stage == "filled" else None

    def _decide(self) -> Verdict:
        flaws = joined(map(problem, self.reading.problems))
        if not self.is_one_invoice:
            raise NeedsReview("document", flaws)
        check_addressee(self.parties, self.invoice, self.history.contacts)
        if isinstance(stopped := self._read[1], NeedsReview):
            return replace(stopped.verdict, reason=joined([stopped.verdict.reason, flaws]))
        existing = self._existing()
        if existing and existing.action != "merge":
            # The draft is likely to be cancelled, with all its files.
            unread = [problem(one) for one in self.reading.warnings if one.code == "file_not_read"]
            return replace(existing, reason=joined([existing.reason, *unread])) if unread else existing
        if not existing and self.vendor and not self._chosen_contact:
            self._check_group_member(self.vendor)
        self.bank = check_bank(self.history.contacts, self.invoice.bank_accounts)
        if existing:
            return existing
        if flaws:
            raise NeedsReview("document", joined([flaws, header.typing_advice(self.reading, self.typed)]))
        if self.typed.values.get("move_type", self.move_type) != self.move_type:
            raise NeedsReview("other", _lt("The draft is a refund, but the document is an invoice."))
        self._check_open_orders()
        if (count := len(self.proposal.lines)) == 1:
            return Verdict("fill", _lt("Filled with one line, ready for review."))
        return Verdict("fill", _lt("Filled with %s lines, ready for review.", count))

    def _check_group_member(self, vendor: Vendor) -> None:
        try:
            self.parties.check_group_member(self.invoice, vendor)
        except NeedsReview as stopped:
            # The bill then waits with no vendor.
            self._read = self.reading, stopped
            raise

    @property
    def move_type(self) -> str:
        return header.move_type_of(self.invoice)

    @property
    def is_hungarian(self) -> bool:
        return is_hungarian(self.invoice.supplier.tax_numbers[:1], self.contact.commercial_partner_id)

    @property
    def fingerprint(self) -> str:
        return self.bundle.fingerprint

    def _existing(self) -> Verdict | None:
        if self.stage == "imported" and has_nav_marker(self.bill):
            # Our own drafts give way to NAV's bill, and its status names any double.
            return None
        invoice, vendor = self.invoice, self.contact.commercial_partner_id
        is_proven = all(one.code in _FLAWS_IN_DETAIL for one in self.reading.problems)
        read = Identity.of_document(self.bill, vendor, invoice, self.doubts, self.fingerprint)
        read = replace(
            read,
            currency=invoice.currency or self.currency.name,
            totals=read.totals if is_proven else (),
            dates=read.dates or frozenset(printed_dates(self.bundle.text, None)[1]),
            tax_numbers=tuple(self.parties.not_ours(invoice.supplier.tax_numbers)),
        )
        verdict, typed = existing_verdict(read, self.files), self.typed.values.get("ref", "").strip()
        if (
            verdict
            and verdict.others
            and verdict.action == "leave"
            and is_proven
            and witness.is_misread_page(invoice, verdict.others)
        ):
            reason = _lt("The page of %s prints this taxpayer, number, date and total.", verdict.others.display_name)
            return Verdict("merge", reason, others=verdict.others)
        if verdict or typed in ("", read.number):
            return verdict
        # Only the document's own number can prove a twin.
        return existing_verdict(replace(read, number=typed, totals=(), source=""), self.files)

    @cached_property
    def currency(self) -> models.Model:
        return header.currency_of(self.invoice, self.typed, self.history.bills)

    @cached_property
    def original(self) -> models.Model:
        cited = find_original(self.bill, self.contact.commercial_partner_id, self.invoice.cited_numbers)
        return self.typed.record("reversed_entry_id") or cited

    def _check_open_orders(self) -> None:
        self.coder.check_orders()

    @cached_property
    def coder(self) -> LineCoder:
        position = self.typed.record("fiscal_position_id") or self.contact.property_account_position_id
        coder = LineCoder(self.invoice, self.history, self.original, self.review, position)
        return self.bill._ai_skills_line_coder(self, coder)

    @cached_property
    def proposal(self) -> Proposal:
        return propose(self.invoice, self.currency, self.coder)

    @cached_property
    def open_lines(self) -> list[dict[str, Any]]:
        """Those for which a person must choose an account or a tax, as a review keeps them."""
        if self.verdict.blocker not in ("coding", "new_vendor") or self.reading.problems:
            return []
        currency = self.env["res.currency"].browse(self.read_values.get("currency_id")) or self.company.currency_id
        return [line.stored() for line in open_lines_of(self.invoice, currency, self.coder)]

    @cached_property
    def read_values(self) -> dict[str, Any]:
        """The header as the document proves it."""
        try:
            is_known = self.invoice.currency or not self.reading.problems
            currency = self.currency if is_known else self.env["res.currency"]
        except NeedsReview:
            currency = self.env["res.currency"]
        return header.read_values(self.invoice, self.contact, currency, self.typed)

    @cached_property
    def header_values(self) -> dict[str, Any]:
        values = dict(self.read_values)
        if self.verdict.action == "fill" and self.move_type == "in_refund" and self.original:
            values["reversed_entry_id"] = self.original.id
        elif self.verdict.action == "fill" and self.move_type == "in_invoice":
            own = self.bank.known.filtered(lambda account: account.partner_id == self.contact.commercial_partner_id)
            values.update({"partner_bank_id": own[0].id} if own else {})
        return header.to_write(values, self.invoice, self.contact, self.typed)

"""Applies a person's answers to one draft, with that person's rights."""

from dataclasses import asdict
from decimal import Decimal
from typing import Any

from odoo import Command, models

from ....lib.coding.topics import is_no_cost
from ....lib.invoice.identifiers import bank_key
from ....lib.invoice.stored import from_json, to_json
from ....lib.invoice.values import Reading
from ..vendor_bills import decisions, new_vendors
from ..vendor_bills.documents import files_of
from ..vendor_bills.doubts import LABELS
from ..vendor_bills.filling import write_draft
from ..vendor_bills.header import Typed
from ..vendor_bills.nav import has_nav_marker
from ..vendor_bills.playbook import Playbook
from ..vendor_bills.snapshot import lines_of
from ..vendor_bills.stored_messages import render
from ..vendor_bills.suggestions import Offer, Suggestions
from .analysis import HEADER_FIELDS, AnsweredAnalysis
from .answers import Answers


def open_line_key(line: dict[str, Any]) -> str:
    return f"open {line['rate']} {line['regime']} {line['label']}"


def keyed_lines(bill: models.Model) -> dict[str, models.Model]:
    """A line's id is new with each preview, so its place and label name it."""
    return {f"{place} {line.name}": line for place, line in enumerate(bill._ai_skills_product_lines())}


class AnsweredBill:
    def __init__(self, bill: models.Model, answers: Answers) -> None:
        self.bill, self.answers, self.env = bill, answers, bill.env
        self.review = review = bill.sudo().ai_skills_review_id
        # Lines that no earlier bill settles, each with the person's choice or a suggestion.
        self.open_lines: list[tuple[dict[str, Any], Offer]] = []
        self.was_empty = bill.ai_skills_may_complete
        self.may_refill = self.was_empty or (
            review.outcome == "filled"
            and lines_of(bill) == review.written["lines"]
            and not (has_nav_marker(bill) or any(bill.invoice_line_ids.mapped("is_imported")))
        )
        self._earlier = self._earlier_reading()
        self.analysis = self._analyse()

    def apply(self) -> None:
        """Fills the draft if the answers allow it. A merge is left to `merge`."""
        before = self.review.before
        is_refill = self.may_refill and not self.bill.ai_skills_may_complete and self._changes_the_reading()
        if is_refill:
            write_draft(self.bill, {}, [Command.delete(line.id) for line in self.bill._ai_skills_product_lines()])
        if self.bill.ai_skills_may_complete:
            self._complete()
        else:
            self._edit_header()
        if is_refill:
            self.review.before = before
        if not self.bill.ai_skills_may_complete:
            self.bill._ai_skills_answer_panels(self.answers.panels)
            self._recode_lines()
            self._set_exchange_rate()
            self._note_values()
            if "similar" in self.answers.accepted:
                decisions.tell_apart(self.bill)

    def merge(self) -> models.Model:
        """Gives the bill that the document has gone to."""
        if self.bill.ai_skills_may_complete and (verdict := self.analysis.verdict).action == "merge":
            Playbook(self.analysis).merge(verdict)
            return verdict.others
        return decisions.merge_into_double(self.bill)

    def _earlier_reading(self) -> Reading | None:
        review = self.review
        holds_more = review.outcome == "filled" or (review.source == "model" and review.blocker != "document")
        has_same_files = review.file_checksums == [file.checksum for file in files_of(self.bill)]
        return from_json(review.reading) if review.reading and holds_more and has_same_files else None

    def _analyse(self) -> AnsweredAnalysis:
        return AnsweredAnalysis(self.bill, self.answers, self._earlier)

    def _changes_the_reading(self) -> bool:
        answers, invoice = self.answers, self.review._invoice()
        is_new_value = any(getattr(invoice, name) != value for name, value in answers.values.items())
        typed = Typed(self.bill, self.review, False).values
        is_retyped = any(HEADER_FIELDS.get(name) in typed for name in answers.values)
        is_new_vendor = answers.new_vendor or answers.vendor not in (self.bill.partner_id, answers.vendor.browse())
        return bool(is_new_value or is_retyped or is_new_vendor or answers.like_last_bill)

    # A draft without lines of its own

    def _complete(self) -> None:
        answers = self.answers
        if vendor := answers.vendor or (answers.new_vendor and self._add_vendor()):
            self.review.chosen_vendor_id = vendor
        self.analysis = self._analyse()
        # In the order in which the playbook meets them.
        for blocker, settle in (("similar", self._tell_apart), ("bank", self._add_bank_account)):
            if self.analysis.verdict.blocker == blocker and blocker in answers.accepted:
                settle()
                self.analysis = self._analyse()
        if self.analysis.verdict.blocker == "coding" and self._choose_codings():
            self.analysis = self._analyse()
        if self.analysis.verdict.action == "merge":
            return
        Playbook(self.analysis).carry_out(["fill"])
        if self.analysis.verdict.action == "fill" and (warnings := list(self.analysis.warnings())):
            self.review.warning_words = [*(self.review.warning_words or []), *warnings]

    def _note_values(self) -> None:
        names = [render(self.env, label) for name, label in LABELS.items() if name in self.answers.values]
        if names:
            self.bill._message_log(body=self.env._("Set or confirmed on the review screen: %s.", ", ".join(names)))

    def _add_vendor(self) -> models.Model:
        self._keep_supplier()
        values = {**new_vendors.printed_values(self.review), "name": self.answers.new_vendor}
        company = self.bill.company_id
        return new_vendors.existing_contact(company, values["name"], values["vat"]) or new_vendors.add_contact(
            company, values
        )

    def _keep_supplier(self) -> None:
        invoice = self.analysis.invoice
        self.review.supplier = {**asdict(invoice.supplier), "bank_accounts": invoice.bank_accounts}

    def _tell_apart(self) -> None:
        # The doubles are found by what the review has read.
        Playbook(self.analysis).carry_out([])
        decisions.tell_apart(self.bill)

    def _add_bank_account(self) -> None:
        vendor, number = self.analysis.contact.commercial_partner_id, self.analysis.invoice.bank_accounts[0]
        if bank_key(number) not in vendor.with_context(active_test=False).bank_ids.mapped("ai_skills_key"):
            vendor.bank_ids.create({"partner_id": vendor.id, "acc_number": number})
            self.bill._message_log(body=self.env._("The bank account %s was confirmed with the vendor.", number))

    def _choose_codings(self) -> bool:
        """Whether each open line now has an account and a tax."""
        review, lines = self.review, self.analysis.open_lines
        if not lines:
            return False
        self._keep_supplier()
        review.open_lines = lines
        vendor = self.analysis.contact.commercial_partner_id
        self.open_lines = list(zip(lines, Suggestions(self.bill.company_id).for_lines(review, vendor), strict=True))
        for line, offer in self.open_lines:
            chosen = self.answers.lines.get(open_line_key(line), {})
            if "account" in chosen:
                offer.account, offer.account_source = chosen["account"].id, "person"
            if "taxes" in chosen:
                offer.taxes, offer.tax_source = tuple(chosen["taxes"].ids), "person"
        self._follow_main_line()
        if not all(self._is_coded(line, offer) for line, offer in self.open_lines):
            return False
        choices = [{**line, "account": offer.account, "taxes": list(offer.taxes)} for line, offer in self.open_lines]
        review.chosen_lines = [*(review.chosen_lines or []), *choices]
        return True

    def _follow_main_line(self) -> None:
        """A line with no suggestion goes where the largest one with an account does. Only costs take part."""
        costs = [pair for pair in self.open_lines if not (pair[0]["is_advance"] or is_no_cost(pair[0]["label"]))]
        if coded := [(abs(line["amount"]), offer.account) for line, offer in costs if offer.account]:
            for offer in (offer for _line, offer in costs if not offer.account):
                offer.account, offer.account_source = max(coded)[1], "other_lines"

    def _is_coded(self, line: dict[str, Any], offer: Offer) -> bool:
        return bool(offer.account) and self.analysis.rates.of(offer.taxes) == Decimal(line["rate"])

    # A draft whose lines stay

    def _edit_header(self) -> None:
        """As on the bill's form: what then differs from the document is a warning. An equal value ends its doubt."""
        bill, review, answers = self.bill, self.review, self.answers
        editable = ("number", "issue_date", "due_date")
        values = {HEADER_FIELDS[name]: value for name, value in answers.values.items() if name in editable}
        values.update({"partner_id": answers.vendor} if answers.vendor else {})
        if changed := {name: value for name, value in values.items() if bill[name] != value}:
            bill.update({**changed, **({"invoice_payment_term_id": False} if "invoice_date_due" in changed else {})})
        invoice = review._invoice()
        confirmed = {name for name, value in answers.values.items() if getattr(invoice, name) == value}
        confirmed |= {"supplier"} if answers.vendor else set()
        if review.reading and confirmed:
            review.reading = to_json(invoice, [one for one in review._doubts() if one.field not in confirmed])

    def _set_exchange_rate(self) -> None:
        if (rate := self.answers.exchange_rate) and self.bill.currency_id != self.bill.company_currency_id:
            self.bill.invoice_currency_rate = float(1 / rate)

    def _recode_lines(self) -> None:
        for key, line in keyed_lines(self.bill).items():
            if chosen := self.answers.lines.get(key):
                values = {"account_id": chosen.get("account", line.account_id).id, "ai_skills_basis": "person"}
                taxes = chosen.get("taxes", line.tax_ids)
                line.write({**values, "ai_skills_source_id": False, "tax_ids": [Command.set(taxes.ids)]})

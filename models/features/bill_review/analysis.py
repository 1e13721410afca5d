"""The playbook's analysis of a bill, with a person's answers in place of what the reader could not settle."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from functools import cached_property
from typing import Any

from odoo import models

from ....lib.coding.match import line_labelled
from ....lib.invoice.corrections import ambiguous_fields, corrected, overruled_by_booking, with_lines_like
from ....lib.invoice.pointing import AMOUNTS
from ....lib.invoice.printed import printed_amounts, printed_dates, prints_number
from ....lib.invoice.read import read_bundle
from ....lib.invoice.values import Hints, Invoice, Line, Party, Reading
from ..vendor_bills import header
from ..vendor_bills.analysis import BillAnalysis
from ..vendor_bills.doubts import LABELS
from ..vendor_bills.lines import as_decimal
from ..vendor_bills.stored_messages import StoredMessage, _lt, joined, problem
from ..vendor_bills.vendors import Vendor
from ..vendor_bills.verdict import NeedsReview, Verdict
from .answers import Answers

HEADER_FIELDS = {
    "number": "ref",
    "issue_date": "invoice_date",
    "due_date": "invoice_date_due",
    "kind": "move_type",
    "currency": "currency_id",
}


class AnsweredAnalysis(BillAnalysis):
    def __init__(self, bill: models.Model, answers: Answers, earlier: Reading | None = None) -> None:
        """`earlier` is a reading that holds more than the page alone gives, such as a model's or a person's."""
        super().__init__(bill)
        self.answers, self.earlier = answers, earlier
        # The reader's own, before the answers.
        self.unanswered = Reading(None)
        self.has_last_lines = False
        self._last_hints = Hints()
        self._overruled: list[StoredMessage] = []

    @cached_property
    def typed(self) -> header.Typed:
        """An answer replaces what was typed on the draft."""
        typed, answers = super().typed, self.answers
        names = [HEADER_FIELDS.get(name) for name in answers.values]
        names += ["partner_id"] if answers.vendor or answers.new_vendor else []
        names += ["invoice_payment_term_id"] if "due_date" in answers.values else []
        typed.values = {name: value for name, value in typed.values.items() if name not in names}
        return typed

    @cached_property
    def given(self) -> dict[str, Any]:
        answered, invoice = self.answers.values, self.earlier and self.earlier.invoice
        names = [*HEADER_FIELDS, *(() if answered.keys() & {*AMOUNTS} else ("tax", "total"))]
        names += ["total"] if len(answered.keys() & {*AMOUNTS}) == 1 else []
        kept = {name: value for name in names if invoice and (value := getattr(invoice, name)) is not None}
        return {**kept, **answered}

    @cached_property
    def printed_amounts(self) -> set[Decimal]:
        return printed_amounts(self.bundle.text)

    @property
    def is_forced(self) -> bool:
        return "document" in self.answers.accepted or bool(self.earlier)

    @cached_property
    def fields_to_confirm(self) -> set[str]:
        """Those in doubt, and those whose value must be chosen before the bill can be filled."""
        names = {doubt.field for doubt in self.doubts} | ambiguous_fields(self.reading)
        if self.typed.values.get("move_type", self.move_type) != self.move_type:
            names.add("kind")
        try:
            header.currency_of(self.invoice, self.typed, self.history.bills)
        except NeedsReview:
            names.add("currency")
        return names

    def warnings(self) -> Iterator[StoredMessage]:
        """What keeps the filled bill from "No Warning", because only a person's word stands behind it."""
        overruled = [*map(problem, overruled_by_booking(self.unanswered))] if self.is_forced else []
        if reasons := joined([*overruled, *self._overruled]):
            yield _lt("Booked on a person's decision, in spite of this: %s", reasons)
        if self.has_last_lines:
            yield _lt("The lines follow the vendor's last bill, and were not read from the document.")
        read = self.unanswered.invoice or Invoice("text")
        unsure = {doubt.field for doubt in self.unanswered.doubts}
        unsure |= {"kind", "tax", "total"} if self.unanswered.problems else set()
        for name in ("kind", "number", "issue_date", "currency", "tax", "total"):
            value, own = getattr(self.invoice, name), getattr(read, name)
            if value is None or value == own:
                continue
            if not self._is_printed(name, value):
                yield _lt("A person entered the %s, and it was not found on the document.", LABELS[name])
            elif own is not None and name not in unsure:
                yield _lt("A person changed the %s, which the document seemed to give clearly.", LABELS[name])

    def _is_printed(self, name: str, value: Any) -> bool:
        if name == "number":
            return prints_number(self.bundle.text, value)
        if name == "issue_date":
            return value in printed_dates(self.bundle.text, None)[1]
        if name == "tax":
            return not value or not self.printed_amounts.isdisjoint({value, self.invoice.net})
        return name != "total" or value in self.printed_amounts

    def _hints(self, vendor: models.Model) -> Hints:
        self._last_hints = super()._hints(vendor)
        return self._last_hints

    def _settled(self, reading: Reading) -> Reading:
        reading = self.unanswered = super()._settled(reading)
        if not (self.given or self.is_forced or self.answers.like_last_bill):
            return reading
        settled = self._corrected(self._reread(reading), self.rates.of_purchase_taxes())
        if self.earlier:
            open_doubts = [one for one in self.earlier.doubts if one.field not in self.answers.values]
            settled = replace(settled, doubts=open_doubts)
        return settled

    def _second_reading(self, hints: Hints, reading: Reading) -> Reading:
        """No model is asked while a person waits."""
        return self.unanswered

    def _reread(self, reading: Reading) -> Reading:
        """The reader finds the lines and rates of a total that it had among its candidates."""
        hints = self._last_hints
        if self.is_forced and overruled_by_booking(reading):
            hints = replace(hints, booked_as=self.given.get("kind", "invoice"))
            reading = BillAnalysis._settled(self, read_bundle(self.bundle, hints))
        wanted = {name: self.given[name] for name in AMOUNTS if name in self.given}
        for candidate in reading.candidates.get("total", ()) if "total" in wanted else ():
            if all(getattr(candidate.value, name) == value for name, value in wanted.items()):
                hints = replace(hints, chosen={**hints.chosen, "total": str(candidate.value)})
                return BillAnalysis._settled(self, read_bundle(self.bundle, hints))
        return reading

    def _corrected(self, reading: Reading, rates: set[Decimal]) -> Reading:
        """Where it is asked for, the last bill gives the lines, and the amounts too if nothing else does."""
        settled = corrected(reading, self.given, self.printed_amounts, rates, self.is_forced)
        last = self.answers.like_last_bill and self._history_of(self._vendor_of(settled)).bills[:1]
        if not (last and settled.invoice):
            return settled
        if settled.invoice.tax is None:
            total = settled.invoice.total or as_decimal(last.amount_total)
            tax = as_decimal(last.currency_id.round(float(total) * last.amount_tax / (last.amount_total or 1)))
            given = {**self.given, "total": total, "tax": tax}
            settled = corrected(reading, given, self.printed_amounts, rates, self.is_forced)
        copied = with_lines_like(settled, self._lines_of(last))
        self.has_last_lines = copied is not settled
        return copied

    def _vendor_of(self, reading: Reading) -> models.Model:
        found = self._vendor_in(reading)
        return found.contact.commercial_partner_id if isinstance(found, Vendor) else self.env["res.partner"]

    def _lines_of(self, bill: models.Model) -> list[Line]:
        return [
            line_labelled(line.name or "", self.rates.of(line.tax_ids.ids), as_decimal(line.price_subtotal))
            for line in bill._ai_skills_product_lines()
            if line.ai_skills_basis != "rounding"
        ]

    def _vendor_in(self, reading: Reading) -> Vendor | NeedsReview:
        found, chosen = super()._vendor_in(reading), self._chosen_contact
        if isinstance(found, NeedsReview) and chosen and "vendor" in self.answers.accepted:
            return Vendor(chosen, _lt("chosen by a person"), found.verdict.reason)
        return found

    def _decide(self) -> Verdict:
        invoice = self.invoice
        if "addressee" in self.answers.accepted and (invoice.buyer.name or invoice.buyer.tax_numbers):
            addressee = ", ".join(filter(None, [invoice.buyer.name, *invoice.buyer.tax_numbers]))
            self._overruled.append(_lt("The document is addressed to another taxpayer: %s.", addressee))
            invoice.buyer, self.is_addressee_overruled = Party(), True
        return super()._decide()

    def _check_open_orders(self) -> None:
        try:
            super()._check_open_orders()
        except NeedsReview as stopped:
            if "order" not in self.answers.accepted:
                raise
            self._overruled.append(stopped.verdict.reason)

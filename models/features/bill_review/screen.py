"""The requests of the review screen. Each runs with the caller's own rights, in the bill's company."""

import hashlib
import json
import time
from collections.abc import Sequence
from contextlib import closing
from typing import Any

from odoo import api, models
from odoo.exceptions import UserError

from ....lib.invoice.pointing import values_in
from ..vendor_bills import decisions, new_vendors, posting
from ..vendor_bills.documents import files_of
from ..vendor_bills.locking import lock_bills
from ..vendor_bills.other_companies import company_addressed_in, hand_over
from ..vendor_bills.snapshot import state_of
from ..vendor_bills.splitting import split_at
from .answered_bill import AnsweredBill
from .answers import Answers
from .pages import Pages
from .presentation import Presentation, value_label
from .retrying import doubt_unproven_values, drop_settled_doubts, related_bills

_TO_REVIEW = ("check", "waiting", "duplicate")
# How long the vendor's other bills, and the parts of a file, are tried here. The workers fill the rest.
_RETRY_SECONDS, _SPLIT_SECONDS = 2, 8
_MAX_TEXT = 2000


class AiBillReviewScreen(models.AbstractModel):
    _name = "ai.bill.review.screen"
    _description = "Bill Review Screen"

    @api.model
    def get_queue(self) -> list[int]:
        """The drafts that are To Check, Waiting or Duplicate, oldest first."""
        moves = self.env["account.move"]
        moves._ai_skills_check_caller()
        return moves._ai_skills_with_status(_TO_REVIEW)

    @api.model
    def get_bill(self, bill_id: int, answers: dict[str, Any]) -> dict[str, Any] | None:
        """The bill as it would be with these answers. It changes nothing. None once it is no draft to review."""
        if not (bill := self._draft(bill_id)):
            return None
        version = _version(bill)
        with closing(self.env.cr.savepoint()):
            shown = Presentation(_with_answers(bill, answers))
            return {**shown.screen(), "id": bill.id, "version": version, "seen": _digest([version, shown.outcome])}

    @api.model
    def get_page(self, bill_id: int, number: int) -> dict[str, Any]:
        self.env["account.move"]._ai_skills_check_caller()
        return Pages(self.env["account.move"].browse(bill_id).exists() or self._raise_gone()).shown(number)

    @api.model
    def read_text(self, bill_id: int, field: str, text: str, span: list[int] | None = None) -> list[dict[str, Any]]:
        """What typed text, or a span of a page's text, may mean as this field."""
        bill = self._draft(bill_id) or self._raise_gone()
        values = values_in(field, text[:_MAX_TEXT], *(span or ()))
        if field != "supplier":
            return [{"label": value_label(self.env, field, value), "answers": {field: value}} for value in values]
        name = "".join(values)
        known = [
            {"label": contact.display_name, "answers": {"vendor": contact.id, "new_vendor": ""}}
            for contact in new_vendors.contacts_named(bill.company_id, name).filtered("active")
        ]
        new = {"label": self.env._("Add %s", name), "answers": {"vendor": False, "new_vendor": name}, "asks": True}
        return known or [new] * bool(name)

    @api.model
    def settle(self, bill_id: int, answers: dict[str, Any], seen: str, action: str) -> dict[str, Any]:
        """Keep the answers, and post, save, merge, move or cancel. `seen` is from `get_bill`.

        Gives `is_stale`, with nothing changed, where the result is no longer the one that the person saw, and
        `is_gone` too where the bill is no longer a draft.
        """
        if not (bill := self._draft(bill_id)):
            return {"is_stale": True, "is_gone": True}
        lock_bills(bill)
        version, alike = _version(bill), related_bills(bill)
        with self.env.cr.savepoint() as savepoint:
            answered = _with_answers(bill, answers)
            if seen != _digest([version, Presentation(answered).outcome]):
                savepoint.rollback()
                return {"is_stale": True}
            if action == "cancel":
                # A draft that is thrown away adds no vendor and no bank account.
                savepoint.rollback()
            self._act(answered, action)
        if action in ("post", "save"):
            return {"undo": action == "post" and _version(bill), "alike": (alike | related_bills(bill)).ids}
        may_undo = action == "cancel" and bill.exists() and bill.sudo().ai_skills_review_id.outcome != "replaced"
        return {"undo": may_undo and _version(bill), "alike": []}

    @api.model
    def split(self, bill_id: int, version: str, first_pages: list[int]) -> dict[str, Any]:
        """Start a new draft at each of these pages. Gives the number of bills, and those that need a person."""
        bill = self._draft(bill_id) or self._raise_gone()
        lock_bills(bill)
        if _version(bill) != version or not bill.ai_skills_may_complete:
            self._raise_gone()
        bills = bill.union(*(split_at(bill, file, ranges) for file, ranges in Pages(bill).parts(first_pages)))
        if bills == bill:
            raise UserError(self.env._("First mark the page on which the second invoice starts."))
        bills._ai_skills_complete_until(time.monotonic() + _SPLIT_SECONDS)
        return {"count": len(bills), "to_review": _to_review(bills).ids}

    @api.model
    def retry(self, bill_ids: list[int]) -> list[int]:
        """Try these waiting or doubted bills again. Gives those that need nobody now."""
        bills = self.env["account.move"].browse(bill_ids).exists()
        bills._ai_skills_check_caller()
        bills._ai_skills_check_person()
        waiting = bills.filtered("ai_skills_may_complete").sorted(lambda bill: (str(bill.invoice_date), bill.id))
        waiting._ai_skills_complete_until(time.monotonic() + _RETRY_SECONDS)
        deadline = time.monotonic() + _RETRY_SECONDS
        for bill in bills - waiting:
            if time.monotonic() < deadline:
                drop_settled_doubts(bill)
        return (bills - _to_review(bills)).ids

    @api.model
    def undo(self, bill_id: int, version: str, alike: Sequence[int] = ()) -> None:
        """Make a draft again of a bill that was posted or cancelled here. `alike` is from `settle`."""
        bill = self._bill(bill_id) or self._raise_gone()
        if _version(bill) != version:
            raise UserError(
                self.env._("%s has been paid or changed since, so it was left as it is.", bill.display_name)
            )
        bill.button_draft()
        for other in bill.browse(alike).exists():
            other._ai_skills_check_person()
            doubt_unproven_values(other)

    def _act(self, answered: AnsweredBill, action: str) -> None:
        bill = answered.bill
        if action == "merge":
            answered.merge()
        elif action == "move" and (company := company_addressed_in(answered.review.with_env(bill.env))):
            hand_over(bill, company).ai_complete_bills()
        elif action == "cancel":
            if bill.ai_skills_status == "duplicate":
                decisions.cancel_waiting(bill)
            bill.exists().filtered(lambda draft: draft.state == "draft").button_cancel()
        elif action not in ("post", "save") or bill.ai_skills_may_complete:
            raise UserError(self.env._("The bill is not complete yet."))
        elif action == "post":
            # The person has every warning before them.
            context = {posting.ANSWERED: True, "disable_abnormal_invoice_detection": True, "validate_analytic": True}
            bill.with_context(**context).action_post()

    def _bill(self, bill_id: int) -> models.Model:
        """One that the playbook has read. Empty if it is gone."""
        bill = self.env["account.move"].browse(bill_id).exists()
        bill._ai_skills_check_caller()
        bill._ai_skills_check_person()
        return bill.with_company(bill.company_id).filtered("ai_skills_is_read")

    def _draft(self, bill_id: int) -> models.Model:
        return self._bill(bill_id).filtered("ai_skills_status")

    def _raise_gone(self) -> models.Model:
        raise UserError(self.env._("Someone has dealt with this bill meanwhile."))


def _with_answers(bill: models.Model, answers: dict[str, Any]) -> AnsweredBill:
    answered = AnsweredBill(bill, Answers.parse(bill, answers))
    answered.apply()
    return answered


def _to_review(bills: models.Model) -> models.Model:
    return bills.exists().filtered(lambda bill: bill.ai_skills_status in _TO_REVIEW)


def _version(bill: models.Model) -> str:
    return _digest([bill.state, bill.payment_state, state_of(bill), files_of(bill)])


def _digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()

"""What a person or a program can ask of a bill, and who may."""

from collections.abc import Sequence
from typing import Any

from odoo import api, models
from odoo.exceptions import AccessError, UserError

from .... import compat
from . import completing, decisions
from .undo import undo_fill


class AccountMove(models.Model):
    _inherit = "account.move"

    @api.model
    def _get_view(self, view_id: int | None = None, view_type: str = "form", **options: Any) -> tuple:
        """Let our buttons be pressed on a bill without a date, which Odoo 19 would ask for first."""
        arch, view = super()._get_view(view_id, view_type, **options)
        for node in arch.xpath("/form[field[@name='ai_skills_fill_stamp']]//field[@name='invoice_date'][@required]"):
            node.set("required", f"({node.get('required')}) and not ai_skills_may_complete")
        return arch, view

    @api.model
    def _ai_skills_offer_list_action(self) -> None:
        """To AI users only. XML can't say so, since Odoo 18 and 19 name the field differently."""
        action = self.env.ref("ai_skills.action_complete_bills")
        action[compat.USER_GROUPS] = self.env.ref("ai_skills.group_ai_user")

    def ai_complete_bills(self) -> list[dict[str, Any]]:
        """Run the playbook on these bills now, as the caller's own request. What can't end in time is queued."""
        self._ai_skills_check_caller()
        return completing.complete(self)

    def action_ai_skills_complete(self) -> dict[str, Any]:
        self._ai_skills_check_caller()
        return completing.complete_and_report(self)

    def action_ai_skills_undo(self) -> None:
        self.check_access("write")
        for bill in self:
            if bill.state != "draft" or not bill.ai_skills_is_filled:
                raise UserError(self.env._("Only a draft that AI has filled can be undone."))
            undo_fill(bill)
            is_empty = not bill.invoice_line_ids.filtered("ai_skills_basis")
            kept = self.env._("The AI fill was undone, but for the lines that were changed since.")
            bill._message_log(body=self.env._("The AI fill was undone.") if is_empty else kept)

    def action_ai_skills_same(self) -> dict[str, Any]:
        self._ai_skills_check_person()
        return {**decisions.merge_into_double(self.ensure_one())._get_records_action(), "target": "main"}

    def action_ai_skills_not_same(self) -> dict[str, Any] | None:
        self._ai_skills_check_person()
        decisions.tell_apart(self)
        waiting = self.filtered("ai_skills_may_complete")
        return waiting.action_ai_skills_complete() if waiting else None

    def action_ai_skills_cancel_waiting(self, copy_ids: Sequence[int] = ()) -> dict[str, Any]:
        """`copy_ids` are those that the person was shown as duplicates."""
        self._ai_skills_check_person()
        return decisions.cancel_waiting(self, copy_ids)

    def _ai_skills_complete_until(self, deadline: float) -> list[dict[str, Any]]:
        return completing.complete_until(self, deadline)

    def _ai_skills_check_caller(self) -> None:
        if not self.env.user._is_superuser() and not self.env.user.has_group("ai_skills.group_ai_user"):
            raise AccessError(self.env._("You need the AI: User right. Ask an administrator for it."))
        self.browse().check_access("write")

    def _ai_skills_check_person(self) -> None:
        self.check_access("write")
        if not self.env.su and self._ai_skills_is_only_agent():
            raise AccessError(self.env._("Only an accountant can decide this."))

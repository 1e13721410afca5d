"""The playbook's steps for a draft whose files hold several invoices, and what is kept of a split."""

from typing import Any

from odoo import api, fields, models
from odoo.exceptions import UserError

from ....lib.message import _lt
from ....lib.toolspec import tool
from ...core.runs.ai_worker import checkpoint
from ...core.runs.calls import current_call
from ...runs.preview import Preview, Table
from . import splitting
from .report import result_in, with_others
from .tools import BillId

# After so many, a worker commits, and hands the rest on if its time is up.
_BILLS_A_STEP = 5


class AiToolbox(models.AbstractModel):
    _inherit = "ai.toolbox"

    @tool("write", label=_lt("Giving each invoice a bill"), offered=False, draft_only=True)
    def _split_bill_files(self, move_id: BillId) -> dict[str, Any]:
        """Unpack a draft's zips and mails, and move each further invoice in its files to a new draft."""
        analysis = self._playbook(move_id).analysis
        bills = splitting.planned_bills(analysis)
        return {"bill_ids": splitting.split_as_planned(analysis, bills).ids if bills else []}

    def _split_bill_files_preview(self, move_id: int) -> Preview:
        analysis = self._playbook(move_id).analysis
        splitting.check_may_split(analysis.bill)
        bills = splitting.planned_bills(analysis)
        rows = [[str(at + 1), ", ".join(map(splitting.name_of, documents))] for at, documents in enumerate(bills)]
        table = Table(self.env._("Bills"), [self.env._("Bill"), self.env._("Files")], rows)
        title = self.env._("Give each invoice in the draft's files a bill of its own")
        return Preview(title, analysis.bill._name, move_id, tables=[table], fingerprint=repr(analysis.files))

    @tool("read", label=_lt("Completing the other bills"), offered=False, composite=True)
    def _complete_split_bills(self, bill_ids: list[int]) -> dict[str, Any]:
        """Run this plan on the drafts that were split off a bill. Each of their steps is checked on its own."""
        call, results = current_call.get(), []
        if not call.skill:
            raise UserError(self.env._("This tool works only as a step of a plan."))
        for bill_id in bill_ids:
            key, arguments = f"{call.key}.{bill_id}", {"code": call.skill.sudo().code, "inputs": {"move_id": bill_id}}
            earlier = self.env["ai.run.step"]._earlier_reply(call.run, key)
            is_done = earlier and earlier.status != "waiting"
            reply = earlier if is_done else self.env["ai.gate"]._call(call.run, key, "use_skill", arguments, call.skill)
            results.append(
                {"move_id": bill_id, "bill_id": bill_id, "doubts": [], **result_in(self.env, reply, bill_id)}
            )
            if not is_done and len(results) % _BILLS_A_STEP == 0:
                checkpoint()
        return {"bills": with_others(results)}


class IrAttachment(models.Model):
    _inherit = "ir.attachment"

    ai_skills_original_id = fields.Many2one("ir.attachment", "Taken From", index="btree_not_null", copy=False)
    ai_skills_is_original = fields.Boolean(
        "Split into Bills", copy=False, help="Its invoices are attached one by one, so it is no longer read itself."
    )


class AccountMove(models.Model):
    _inherit = "account.move"

    @api.ondelete(at_uninstall=False)
    def _ai_skills_pass_on_originals(self) -> None:
        """An original would be deleted with its draft, so it moves to another bill that was taken from it."""
        attachments, of_bills = self.env["ir.attachment"].sudo(), ("res_model", "=", self._name)
        for original in attachments.search(
            [of_bills, ("res_id", "in", self.ids), ("ai_skills_is_original", "=", True)]
        ):
            elsewhere = [of_bills, ("res_id", "not in", self.ids), ("ai_skills_original_id", "=", original.id)]
            if heir := attachments.search(elsewhere, order="id", limit=1):
                original.write({"res_id": heir.res_id, "company_id": heir.company_id.id})

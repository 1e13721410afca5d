"""The vendor-bill playbook: as one tool, and as the steps of its plan."""

from collections.abc import Sequence
from typing import Annotated, Any

from odoo import models
from odoo.exceptions import MissingError

from ....lib.message import _lt
from ....lib.toolspec import Id, tool
from ...core.runs.batches import Deferred, may_defer
from ...core.runs.calls import current_call
from ...runs.preview import Preview
from .ai_guard import shared_analyses
from .analysis import BillAnalysis
from .lookups import with_its_slice
from .pending import PendingFill
from .playbook import Playbook, fill_together
from .previews import preview
from .splitting import planned_bills
from .stored_messages import problem, render

BillId = Annotated[Id, "The id of the vendor bill (account.move)."]
MAX_LISTED_LINES = 20


class AiToolbox(models.AbstractModel):
    _inherit = "ai.toolbox"

    @tool("write", label=_lt("Completing the bill"), draft_only=True)
    def _complete_vendor_bill(self, move_id: BillId) -> dict[str, Any]:
        """Complete a draft vendor bill from its attached document: merge it into its NAV twin, report a duplicate,
        fill it like the vendor's earlier bills, or leave it with a reason. Never posts or pays."""
        playbook = self._playbook(move_id)
        if planned_bills(playbook.analysis):
            bill_ids = [move_id, *self._split_bill_files(move_id)["bill_ids"]]
            return {"bill_ids": bill_ids, "next": "Each invoice in its files now has a draft. Call this tool for each."}
        return playbook.carry_out(["merge", "fill"])

    def _complete_vendor_bill_preview(self, move_id: int) -> Preview:
        playbook = self._playbook(move_id)
        if planned_bills(playbook.analysis):
            return self._split_bill_files_preview(move_id)
        return preview(playbook, ["merge", "fill"])

    @tool("read", label=_lt("Reading the document"), offered=False)
    def _read_bill_document(self, move_id: BillId) -> dict[str, Any]:
        """Read a draft vendor bill's document. Gives an outcome if the bill is not one for the playbook."""
        playbook = self._playbook(move_id)
        analysis = playbook.analysis
        if analysis.skip_reason:
            return playbook.result(analysis.verdict)
        if not analysis.is_read:
            return {"number": analysis.bill.ref, "problems": []}
        invoice = analysis.invoice
        return {
            **{name: getattr(invoice, name) for name in ("kind", "number", "issue_date", "currency", "tax", "total")},
            "problems": [render(analysis.env, problem(one)) for one in analysis.reading.problems],
            "to_split": bool(planned_bills(analysis)),
        }

    @tool("read", label=_lt("Finding the vendor"), offered=False)
    def _find_bill_vendor(self, move_id: BillId) -> dict[str, Any]:
        """Find the contact who sent a bill's document: by tax number, then bank account, then name."""
        analysis = self._playbook(move_id).analysis
        contact = analysis.contact if analysis.is_read else analysis.bill.partner_id
        return {"found": bool(contact), "id": contact.id or None, "name": contact.name or None}

    @tool("read", label=_lt("Looking for the bill that it belongs to"), offered=False)
    def _find_nav_twin(self, move_id: BillId) -> dict[str, Any]:
        """Find the one NAV bill that a Hungarian vendor's document can be merged into."""
        verdict = self._playbook(move_id).verdict(["merge"])
        twin = verdict.others if verdict.action == "merge" else None
        return {"found": bool(twin), "bill_id": twin and twin.id}

    @tool("read", label=_lt("Looking for a duplicate"), offered=False)
    def _find_duplicate_bill(self, move_id: BillId) -> dict[str, Any]:
        """Find bills of the same vendor with this document's number, or with one much like it."""
        verdict = self._playbook(move_id).analysis.verdict
        return {"found": verdict.action == "duplicate", "bill_ids": verdict.others.ids if verdict.others else []}

    @tool("read", label=_lt("Coding the lines"), offered=False)
    def _propose_bill_lines(self, move_id: BillId) -> dict[str, Any]:
        """Work out a bill's lines from the vendor's earlier bills. Gives an outcome if nothing is left to change."""
        playbook = self._playbook(move_id)
        verdict = playbook.verdict(["merge", "fill"])
        if verdict.action == "skip" or playbook.is_already_told(verdict):
            return playbook.result(verdict)
        lines = playbook.analysis.proposal.lines[:MAX_LISTED_LINES] if verdict.action == "fill" else []
        listed = [{"label": one.label, "amount": one.amount, "account_id": one.match.coding.account} for one in lines]
        return {"ready": verdict.action == "fill", "lines": listed}

    @tool("write", label=_lt("Merging the document into its bill"), offered=False, draft_only=True)
    def _merge_bill_into_twin(self, move_id: BillId) -> dict[str, Any]:
        """Move a draft's files and mail to its NAV twin and remove the draft, if exactly one twin is clear."""
        return self._playbook(move_id).carry_out(["merge"])

    def _merge_bill_into_twin_preview(self, move_id: int) -> Preview:
        return preview(self._playbook(move_id), ["merge"])

    @tool("write", label=_lt("Filling the bill"), offered=False, draft_only=True)
    def _fill_vendor_bill(self, move_id: BillId) -> dict[str, Any] | Deferred:
        """Fill a draft's header and lines and schedule its review, if every check holds."""
        playbook = self._playbook(move_id)
        if may_defer(current_call.get()) and (pending := PendingFill.of(playbook)):
            return Deferred(pending)
        return playbook.carry_out(["fill"])

    def _fill_vendor_bill_batch(self, fills: Sequence[PendingFill]) -> list[dict[str, Any]]:
        return fill_together([one.playbook for one in fills])

    def _fill_vendor_bill_preview(self, move_id: int) -> Preview:
        return preview(self._playbook(move_id), ["fill"])

    @tool("write", label=_lt("Leaving the bill for a person"), offered=False, draft_only=True)
    def _leave_bill_for_person(self, move_id: BillId) -> dict[str, Any]:
        """Note on a draft why it waits, and keep what its document proved."""
        return self._playbook(move_id).carry_out([])

    def _leave_bill_for_person_preview(self, move_id: int) -> Preview:
        return preview(self._playbook(move_id), [])

    def _playbook(self, move_id: int) -> Playbook:
        shared = shared_analyses.get()
        analyses = {} if shared is None else shared
        if move_id not in analyses:
            bill = self.env["account.move"].browse(move_id).exists()
            if not bill:
                raise MissingError(self.env._("The bill does not exist."))
            analyses[move_id] = BillAnalysis(with_its_slice(bill))
        return Playbook(analyses[move_id], current_call.get().run)

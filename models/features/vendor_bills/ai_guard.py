from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from odoo import models

from ....lib.hooks import hook
from ...core.records.access_scope import AccessScope
from ...core.runs.batches import Postponed, deferred_items
from ...core.runs.calls import Call, Refusal
from .analysis import BillAnalysis
from .lookups import forget_lookups
from .pending import PendingFill, depends_on
from .posting import draft_bills
from .status import standings
from .stored_messages import render

# By bill. Set only while a plan is under way, which never outlasts its transaction.
shared_analyses: ContextVar[dict[int, BillAnalysis] | None] = ContextVar("shared_analyses", default=None)
# Any other write may change what is known of a vendor: a merge gives a posted bill a page to learn from.
_KEEPING_LOOKUPS = ("fill_vendor_bill", "leave_bill_for_person")


class AiGuard(models.AbstractModel):
    _inherit = "ai.guard"

    @hook("check_call")
    def _check_bill_may_be_posted(self, call: Call) -> None:
        """A person who posts a warned bill has its warnings and its page before them. An approver has neither."""
        arguments = call.arguments
        if call.tool.name != "call_action" or (arguments["model"], arguments["method"]) != (
            "account.move",
            "action_post",
        ):
            return
        scope = AccessScope(self.env, "read")
        bill = draft_bills(scope.records("account.move", [arguments["id"]]))
        if bill and (warnings := standings(bill)[bill].warnings):
            is_open = scope.has_field(bill._fields["ai_skills_alert"]) and self.env["ai.bill.review"].has_access("read")
            reasons = " ".join(dict.fromkeys(render(self.env, warning) for warning in warnings)) if is_open else ""
            refusal = self.env._("This bill has a warning, so a person must post it from its form.")
            raise Refusal(f"{refusal} {reasons}".strip())

    @hook("check_call")
    def _wait_for_pending_fills(self, call: Call) -> None:
        """A plan may read its document. It goes further only with a bill that those fills can't affect."""
        fills = [item for item in deferred_items() if isinstance(item, PendingFill)]
        if not fills or not call.parent or call.tool.name == "read_bill_document":
            return
        analysis = (shared_analyses.get() or {}).get(call.arguments.get("move_id", 0))
        # The To-Dos of fills that are written together all go to one person.
        is_for_another = call.run.supervisor_id != fills[0].playbook.run.supervisor_id
        if not analysis or is_for_another or depends_on(analysis, fills):
            raise Postponed

    @hook("around_tool")
    @contextmanager
    def _share_bill_analyses(self, call: Call) -> Iterator[None]:
        """A plan's steps share what they find out about a bill, until one of them changes anything."""
        outer = shared_analyses.get()
        token = shared_analyses.set({}) if call.tool.composite else None
        try:
            yield
        finally:
            if token:
                shared_analyses.reset(token)
            if outer and (call.tool.composite or call.tool.has_side_effects):
                outer.clear()
            if call.tool.has_side_effects and call.tool.name not in _KEEPING_LOOKUPS:
                forget_lookups()

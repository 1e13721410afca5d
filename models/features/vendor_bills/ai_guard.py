from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from odoo import models

from ....lib.hooks import hook
from ...core.runs.calls import Call
from .analysis import BillAnalysis

# By bill. Set only while a plan is under way, which never outlasts its transaction.
shared_analyses: ContextVar[dict[int, BillAnalysis] | None] = ContextVar("shared_analyses", default=None)


class AiGuard(models.AbstractModel):
    _inherit = "ai.guard"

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

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from odoo import models
from odoo.exceptions import AccessError

from ....lib.hooks import hook
from ...core.runs.calls import Reply
from .lookups import sharing_lookups
from .report import AT_WORK, report, result_in


class AiRun(models.Model):
    _inherit = "ai.run"

    def _may_merge(self) -> bool:
        """Whether this run may move a document to its NAV twin, which can't always be taken back."""
        task = self._outermost().task_id
        return task.may_merge if task else True

    @hook("ended")
    def _discard_unworked_drafts(self) -> None:
        if self.kind == "chat" and self.state != "done":
            self.turn_ids._discard_unworked_drafts()

    def get_bill_progress(self) -> dict[str, Any]:
        """Of the caller's own bills in the background: how many are left, and at the end what became of them."""
        self.check_access("read")
        if not self or any(run.user_id != self.env.user or run.origin != "button" for run in self):
            raise AccessError(self.env._("Only the run's owner sees the contents of its steps."))
        if left := self.search_count([("id", "in", self.ids), ("state", "in", AT_WORK)]):
            return {"left": left}
        return {"left": 0, "report": report(self.env, [run._bill_result() for run in self])["params"]}

    def _bill_result(self) -> dict[str, Any]:
        reply = self.env["ai.run.step"]._earlier_reply(self, "1") or Reply("error")
        return result_in(self.env, reply, self._bill_id())

    def _bill_id(self) -> int:
        move_id = json.loads(self.sudo().arguments or "{}").get("inputs", {}).get("move_id")
        return move_id if type(move_id) is int else 0

    @contextmanager
    def _sharing_lookups(self) -> Iterator[None]:
        with super()._sharing_lookups(), sharing_lookups([bill_id for run in self if (bill_id := run._bill_id())]):
            yield

from typing import Annotated, Any

from odoo import models

from ....lib.message import _lt
from ....lib.toolspec import Id, tool
from ...runs.preview import Change, Preview
from ..runs.calls import current_call

MAX_IDS = 1000


class AiToolbox(models.AbstractModel):
    _inherit = "ai.toolbox"

    @tool("read", label=_lt("Queueing work"), writes=True)
    def _queue_work_items(
        self,
        model: str,
        ids: Annotated[list[Id], {"maxItems": MAX_IDS}],
        skill: Annotated[str, "The code of the skill to use on each record."],
    ) -> dict[str, Any]:
        """Have a skill used on many records in the background, one work item each. It returns before they are done.

        A record is passed over if it has an open item, or has not changed since this task last worked on it.
        """
        records, chosen = self._work_to_queue(model, ids, skill)
        items = self.env["ai.work.item"]
        queued = len(items._queue(records, chosen, items._values_inherited_from(current_call.get().run)))
        return {"queued": queued, "passed_over": len(set(ids)) - queued}

    def _queue_work_items_preview(self, model: str, ids: list[int], skill: str) -> Preview:
        records, chosen = self._work_to_queue(model, ids, skill)
        changes = [Change(self.env._("Skill"), "", chosen.name), Change(self.env._("Records"), "", str(len(records)))]
        return Preview(self.env._("Queue work items"), changes=changes, only_creates=True)

    def _work_to_queue(self, model: str, ids: list[int], code: str) -> tuple[models.Model, models.Model]:
        current_call.get().run._check_may_queue()
        skill = self.env["ai.skill"]._usable_with_code(code)
        self.env["ai.work.item"]._check_skill_fits(skill, model)
        self.env[model].check_access("read")
        records = self.env[model].browse(ids).exists()
        records.check_access("read")
        return records, skill

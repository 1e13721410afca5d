"""Scouting with a saved filter, and no model."""

import json

from odoo import fields, models
from odoo.exceptions import UserError

from .... import compat

# One transaction's worth.
FOUND_AT_ONCE = 250


class AiRun(models.Model):
    _inherit = "ai.run"

    kind = fields.Selection(selection_add=[("scout", "Looking for work")], ondelete={"scout": "cascade"})

    def _advance_scout(self) -> None:
        task, place = self.task_id, json.loads(self.arguments)
        wanted = [("id", ">", place["after"]), *([] if place["ids"] is None else [("id", "in", place["ids"])])]
        try:
            ids = task._found(wanted, FOUND_AT_ONCE)
            # A start that finds nothing new makes no call, and so leaves the audit log alone.
            found = self.env[task.res_model].browse(ids)
            due, _outdated = self.env["ai.work.item"]._due_among(found, task.skill_id, self._values_for_items())
            if due:
                arguments = {"model": task.res_model, "ids": due.ids, "skill": task.skill_id.code}
                self._gate()._call(self, f"from_{ids[0]}", "queue_work_items", arguments).result_or_raise()
        except UserError as error:
            self._end("failed", error.args[0])
            return
        if len(ids) == FOUND_AT_ONCE:
            self.write({"arguments": json.dumps({**place, "after": ids[-1]})})
            return
        if self.scouts_all:
            task._notice_settled_items()
        self._end("done")


class AiTask(models.Model):
    _inherit = "ai.task"

    def _found(self, also: list, limit: int | None = None) -> list[int]:
        """The records that pass the filter and these conditions, as the agent sees them."""
        env = self.env["ai.run"].new(self._run_values("schedule"))._acting_env()
        try:
            return env[self.res_model].search(compat.all_of([self._saved_domain(), also]), order="id", limit=limit).ids
        except (KeyError, ValueError) as error:
            raise UserError(self.env._("The task's filter names a model or field that no longer exists.")) from error

    def _notice_settled_items(self) -> None:
        """An item no longer waits for a person once its record has changed and left the filter."""
        items = self.env["ai.work.item"].search(
            [("task_id", "=", self.id), ("res_model", "=", self.res_model), ("state", "in", ("left", "failed"))]
        )
        found = set(self._found([("id", "in", items.mapped("res_id"))]))
        items.filtered(lambda item: item.res_id not in found)._changed_since().state = "settled"

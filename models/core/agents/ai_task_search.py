"""Finding a task's records with a saved filter, and no model."""

import json

from odoo import models
from odoo.exceptions import UserError

from .... import compat

# One transaction's worth.
FOUND_AT_ONCE = 250


class AiTask(models.Model):
    _inherit = "ai.task"

    def _queue_next_records(self, run: models.Model) -> None:
        """One transaction's share of the search. The run's arguments say how far it has got."""
        progress = json.loads(run.arguments)
        wanted = [("id", ">", progress["after"]), *([] if progress["ids"] is None else [("id", "in", progress["ids"])])]
        try:
            ids = self._found(wanted, FOUND_AT_ONCE)
            # A start that finds nothing new makes no call, and so leaves the audit log alone.
            found = self.env[self.res_model].browse(ids)
            due, _outdated = self.env["ai.work.item"]._due_among(found, self.skill_id, self._run_values(run.origin))
            if due:
                arguments = {"model": self.res_model, "ids": due.ids, "skill": self.skill_id.code}
                run._gate()._call(run, f"from_{ids[0]}", "queue_work_items", arguments).result_or_raise()
        except UserError as error:
            run._end("failed", error.args[0])
            return
        if len(ids) == FOUND_AT_ONCE:
            run.write({"arguments": json.dumps({**progress, "after": ids[-1]})})
            return
        if run.scouts_all:
            self._notice_settled_items()
        run._end("done")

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

"""Runs that belong to a task or a work item."""

import json
import math
from typing import Any

from odoo import api, fields, models
from odoo.exceptions import UserError
from odoo.tools.sql import create_index

from ..runs.ai_run import BACKGROUND, OPEN_STATES
from ..runs.calls import Refusal, Reply

# A scout goes before the items of other tasks. No worker takes a parked run, whose task is paused.
FINDING, PARKED = BACKGROUND - 5, BACKGROUND + 90


class AiRun(models.Model):
    _inherit = "ai.run"

    task_id = fields.Many2one("ai.task")
    work_item_id = fields.Many2one("ai.work.item", index="btree_not_null")
    scouts_all = fields.Boolean(help="It looks for all of its task's records, not only for some.")
    is_retried = fields.Boolean(help="Its work item has been given a new run.")

    def init(self) -> None:
        super().init()
        columns = ["task_id", "state", "end_date"]
        create_index(self.env.cr, "ai_run_task_index", self._table, columns, where="task_id IS NOT NULL")

    @api.model
    def _prepare_items(self, items: models.Model, shared: dict[str, Any]) -> models.Model:
        """A run for each item, in the company of its record alone."""
        runs, calls = self.browse(), []
        for item in items:
            skill, company = item.skill_id, item.company_id.id
            values = {**shared, "work_item_id": item.id, "skill_id": skill.id}
            values.update(company_id=company, allowed_companies=[company])
            if skill._executes():
                inputs = skill._inputs_for(self.env[item.res_model].browse(item.res_id))
                arguments = json.dumps({"code": skill.code, "inputs": inputs})
                calls.append({**values, "tool": "use_skill", "arguments": arguments})
            else:
                runs += self._prepare_turn(self._request_for(item), **values)
        runs += self._create_as_given(calls)
        runs.flush_recordset()
        return runs

    def _request_for(self, item: models.Model) -> str:
        return (
            f"Load the skill “{item.skill_id.code}” with use_skill, and follow it for the {item.res_model} record "
            f"with the id {item.res_id}, and for no other. Nobody is watching, so ask no questions. End by saying "
            f"what you did, or why you could not.\n\n{item.task_id.instruction or ''}"
        )

    def _on_claimed(self) -> None:
        super()._on_claimed()
        # In SQL, since this transaction needs nothing else of the run or its item.
        self.env.cr.execute("UPDATE ai_work_item SET state = 'running' WHERE run_id = %s", [self.id])

    def _advance(self) -> None:
        task, item = self.task_id, self.work_item_id
        # A plan that a person has decided on goes on, as it does when there is time for it in their request.
        if task and task._is_halted() and not (self.was_held and self.kind == "tool"):
            self._move_to("queued", priority=PARKED)
        elif fault := self._agent_fault():
            self._end("failed", fault)
        elif item and not item._record() and not self._has_begun():
            self._end("stopped", self.env._("The record has been deleted."))
        elif item and self.kind == "chat" and (fault := self._skill_fault()):
            self._end("failed", fault)
        else:
            if task and (self.write_mode, self.supervisor_id) != (task.write_mode, task.supervisor_id):
                # A stricter mode must also hold for the thousands that are queued already.
                self.write({"write_mode": task.write_mode, "supervisor_id": task.supervisor_id.id})
            super()._advance()

    def _has_begun(self) -> bool:
        """Then its own work, such as a merge, may be what deleted the record."""
        return bool(self.env["ai.run.step"].search_count([("run_id", "=", self.id)], limit=1))

    def _skill_fault(self) -> str | None:
        """A model that can't load its skill would only say so, and the item would count as done."""
        env = self._acting_env()
        try:
            env["ai.skill"]._usable_with_code(self.skill_id.code, self.assistant_id)
        except UserError:
            return env._("The skill “%s” is not published, or the assistant may not use it.", self.skill_id.name)
        return None

    def _agent_fault(self) -> str | None:
        if not self.task_id:
            return None
        agent = self.task_id.assistant_id
        if self.user_id != agent.user_id:
            return agent._agent_fault() or self.env._("The task's agent or its user changed after this was queued.")
        return agent._agent_fault()

    def _move_to(self, state: str, **values: Any) -> None:
        super()._move_to(state, **values)
        if state in OPEN_STATES and (items := self.work_item_id):
            items.state = state

    def _end_with(self, reply: Reply) -> None:
        if self.work_item_id and reply.status == "ok" and "output" not in reply.result:
            # It only gave its instructions.
            unfit = self._acting_env()["ai.work.item"]._unfit_in_words
            reply = Reply("error", message=unfit(self.skill_id, self.work_item_id.res_model))
        super()._end_with(reply)

    def _end(self, state: str, failure: str = "", result: Any = None) -> None:
        super()._end(state, failure, result)
        if self.work_item_id.run_id == self:
            self.work_item_id._follow(self, result)
        if state == "failed" and self.task_id:
            self.task_id._after_failure(self)

    def _latest_request(self) -> models.Model:
        return self.approval_ids.sorted("id")[-1:]

    def _whole_cost(self) -> float:
        return self.cost

    def _check_may_queue(self) -> None:
        if self.work_item_id:
            raise Refusal(self.env._("A work item can't queue further ones."))

    def _values_for_items(self) -> dict[str, Any]:
        """What the items that this run queues inherit. Those of a person run as that person."""
        if self.task_id:
            return self.task_id._run_values(self.origin)
        links = {name: self[name].id for name in ("user_id", "company_id", "assistant_id", "supervisor_id")}
        return {**links, "origin": self.origin, "write_mode": self.write_mode}

    def _time_budget(self) -> float:
        if self.work_item_id and self.task_id:
            return self.task_id.time_budget or math.inf
        return super()._time_budget()

    def _token_budget(self) -> int:
        return (self.work_item_id and self.task_id.token_budget) or super()._token_budget()

    def _cost_budget(self) -> float:
        return (self.work_item_id and self.task_id.cost_budget) or super()._cost_budget()

    def _may_merge(self) -> bool:
        return self.task_id.may_merge if self.task_id else super()._may_merge()

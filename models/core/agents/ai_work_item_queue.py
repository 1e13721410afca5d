"""Which records get a work item, and how long items are kept."""

import json
from datetime import timedelta
from typing import Any

from odoo import api, fields, models
from odoo.exceptions import UserError
from odoo.tools import SQL

from ..runs.ai_run import BACKGROUND, OPEN_STATES
from ..runs.ai_run_contents import CLEANED_AT_ONCE

RETRIED_STATES = ("left", "failed", "rejected", "stopped")


class AiWorkItem(models.Model):
    _inherit = "ai.work.item"

    @api.model
    def _can_work_on(self, model: str) -> bool:
        records = self.env.get(model)
        return records is not None and records._auto and not records._transient and records._log_access

    @api.model
    def _check_skill_fits(self, skill: models.Model, model: str) -> None:
        if not self._can_work_on(model):
            raise UserError(self.env._("There are no records of the kind “%s” to work on.", model[:100]))
        given = skill._inputs_for(self.env[model].browse(1))
        if skill._executes() and not (given and given.keys() >= set(skill._input_schema()["required"])):
            raise UserError(self._unfit_in_words(skill, model))

    def _unfit_in_words(self, skill: models.Model, model: str) -> str:
        return self.env._(
            "The skill “%(skill)s” must take a record of %(model)s as an input, and need no other.",
            skill=skill.name,
            model=model,
        )

    @api.model
    def _queue(self, records: models.Model, skill: models.Model, run_values: dict[str, Any]) -> models.Model:
        """New items for the records that have none, or have changed since their last. Checks no rights."""
        items = self.with_env(self.env(context={}, su=True))
        due, outdated = items._due_among(records, skill, run_values)
        outdated.active = False
        new = items._insert(due, skill, run_values)
        if helped := set(outdated.filtered("needed_person").mapped("res_id")):
            new.filtered(lambda item: item.res_id in helped).needed_person = True
        new._start_runs(run_values)
        return new

    def _due_among(
        self, records: models.Model, skill: models.Model, run_values: dict[str, Any]
    ) -> tuple[models.Model, models.Model]:
        """The records that need a new item, and the items that those would supersede."""
        task_id = run_values.get("task_id") or False
        records = records.with_env(self.env).browse(dict.fromkeys(records.ids)).exists()
        owner = [] if task_id else [("user_id", "=", run_values["user_id"]), ("skill_id", "=", skill.id)]
        latest = self.search(
            [("task_id", "=", task_id), *owner, ("res_model", "=", records._name), ("res_id", "in", records.ids)]
        )
        ended = latest.filtered(lambda item: item.state not in OPEN_STATES)
        outdated = ended.filtered(lambda item: item._is_due_anyway()) | ended._changed_since()
        passed_over = set((latest - outdated).mapped("res_id"))
        return records.filtered(lambda record: record.id not in passed_over), outdated

    def _is_due_anyway(self) -> bool:
        """Without a task, a person has asked for it again."""
        days = self.task_id.repeat_days
        return not self.task_id or bool(days and self.end_date + timedelta(days=days) <= fields.Datetime.now())

    def _changed_since(self) -> models.Model:
        """Of these ended items of one model, those whose record, or what blocked it, has changed."""
        keys = self._change_keys()
        return self.filtered(lambda item: item.change_key != keys.get(item.res_id, False))

    def _change_keys(self) -> dict[int, str]:
        if not self or self[0].res_model not in self.env:
            return {}
        records = self.env[self[0].res_model].sudo().browse(self.mapped("res_id")).exists()
        records.flush_recordset()
        return self._change_keys_of(records)

    def _change_keys_of(self, records: models.Model) -> dict[int, str]:
        """By id, a text that changes whenever working on the record again could end differently."""
        return {record.id: str(record.write_date) for record in records}

    def _insert(self, records: models.Model, skill: models.Model, run_values: dict[str, Any]) -> models.Model:
        """In SQL, where a clash with another transaction's item is a conflict that is retried, not an error."""
        self.flush_model()
        query = SQL(
            """INSERT INTO ai_work_item (res_id, company_id, res_model, task_id, skill_id, user_id, state, active,
                                         is_reported, cost, create_uid, write_uid, create_date, write_date)
               SELECT record, company, %(model)s, %(task)s, %(skill)s, %(user)s, 'queued', TRUE,
                      FALSE, 0, %(author)s, %(author)s, %(now)s, %(now)s
                 FROM unnest(%(records)s::int[], %(companies)s::int[]) AS new (record, company)
                   ON CONFLICT DO NOTHING RETURNING id""",
            model=records._name,
            task=run_values.get("task_id") or None,
            skill=skill.id,
            user=run_values["user_id"],
            author=self.env.uid,
            now=self.env.cr.now(),
            records=records.ids,
            companies=[company_of(record) or run_values["company_id"] for record in records],
        )
        self.env.cr.execute(query, log_exceptions=False)
        items = self.browse([row[0] for row in self.env.cr.fetchall()])
        self.env["ai.task"].invalidate_model(["item_ids"])
        return items

    def _start_runs(self, run_values: dict[str, Any]) -> None:
        if not self:
            return
        runs = self._prepare_runs({**run_values, "priority": BACKGROUND})
        self.env.cr.execute(
            "UPDATE ai_work_item item SET run_id = run.id FROM ai_run run "
            "WHERE run.id = ANY(%s) AND item.id = run.work_item_id",
            [runs.ids],
        )
        self.invalidate_recordset(["run_id"])
        self.env["ai.worker"]._wake(runs)

    def _prepare_runs(self, shared: dict[str, Any]) -> models.Model:
        """A run for each item, in the company of its record alone."""
        runs, calls = self.env["ai.run"], []
        for item in self:
            skill, company = item.skill_id, item.company_id.id
            values = {**shared, "work_item_id": item.id, "skill_id": skill.id}
            values.update(company_id=company, allowed_companies=[company])
            if skill._executes():
                inputs = skill._inputs_for(self.env[item.res_model].browse(item.res_id))
                arguments = json.dumps({"code": skill.code, "inputs": inputs})
                calls.append({**values, "tool": "use_skill", "arguments": arguments})
            else:
                runs += runs._prepare_turn(item._request_to_model(), **values)
        runs += runs._create_as_given(calls)
        runs.flush_recordset()
        return runs

    def _request_to_model(self) -> str:
        return (
            f"Load the skill “{self.skill_id.code}” with use_skill, and follow it for the {self.res_model} record "
            f"with the id {self.res_id}, and for no other. Nobody is watching, so ask no questions. End by saying "
            f"what you did, or why you could not.\n\n{self.task_id.instruction or ''}"
        )

    @api.model
    def _values_inherited_from(self, run: models.Model) -> dict[str, Any]:
        """For the runs of the items that this run queues. Those of a person run as that person."""
        if run.task_id:
            return run.task_id._run_values(run.origin)
        links = {name: run[name].id for name in ("user_id", "company_id", "assistant_id", "supervisor_id")}
        return {**links, "origin": run.origin, "write_mode": run.write_mode}

    def _retry(self) -> models.Model:
        items = self.with_env(self.env(context={})).filtered(
            lambda item: item.active and item.state in RETRIED_STATES and (item.task_id or item.run_id)
        )
        items.run_id.is_retried = True
        items.write({"state": "queued", "outcome": False, "reason": False, "end_date": False, "is_reported": False})
        for (task, origin), alike in items.grouped(lambda item: (item.task_id, item.run_id.origin)).items():
            if not task:
                for item in alike:
                    item._start_runs(self._values_inherited_from(item.run_id))
            elif fault := task.assistant_id._agent_fault():
                raise UserError(fault)
            else:
                alike._start_runs(task._run_values(origin or "schedule"))
        return items

    @api.autovacuum
    def _gc_old_items(self) -> None:
        """A record's latest item stays while its task would otherwise take the record up again."""
        old = [("end_date", "<", self.env["ai.run"]._kept_since())]
        items = self.sudo().with_context(active_test=False).search(old, order="id")
        for task, own in items.grouped("task_id").items():
            (own - own._still_needed(task))[:CLEANED_AT_ONCE].unlink()
        self.env["ai.run"]._delete_old()

    def _still_needed(self, task: models.Model) -> models.Model:
        latest = self.filtered(lambda item: task and item.active)
        if not latest or not task.assistant_id.user_id:
            return latest
        try:
            found = set(task._found([("id", "in", latest.mapped("res_id"))]))
        except UserError:
            return latest
        return latest.filtered(
            lambda item: (
                (item.res_model == task.res_model and item.res_id in found) or (item.state == "left" and item._record())
            )
        )


def company_of(record: models.Model) -> int | None:
    if record._name == "res.company":
        return int(record.id)
    field = record._fields.get("company_id")
    return record.company_id.id if field and field.type == "many2one" and field.comodel_name == "res.company" else None

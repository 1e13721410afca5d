"""How far a task has got, and when it pauses."""

from collections import Counter
from itertools import takewhile

from markupsafe import Markup

from odoo import api, fields, models
from odoo.tools import SQL

from .... import compat
from ..runs.ai_run import BACKGROUND, FINDING, PARKED
from .ai_work_item import BUSY_STATES

FAILURES_BEFORE_PAUSE = 5


class AiTask(models.Model):
    _inherit = "ai.task"

    resume_date = fields.Datetime(readonly=True, copy=False, default=fields.Datetime.now)
    last_failure = fields.Text("Latest Failure", compute="_compute_last_failure")
    is_busy = fields.Boolean(compute="_compute_counts")
    progress = fields.Float(compute="_compute_counts", help="Of the present batch, in percent.")
    busy_count = fields.Integer("Queued", compute="_compute_counts")
    waiting_count = fields.Integer("Waiting for Approval", compute="_compute_counts")
    left_count = fields.Integer("Left for a Person", compute="_compute_counts")
    failed_count = fields.Integer("Failed", compute="_compute_counts")
    done_count = fields.Integer("Done", compute="_compute_counts")

    def _compute_counts(self) -> None:
        groups = self.env["ai.work.item"]._read_group(
            [("task_id", "in", self.ids)], ["task_id", "state", "is_reported"], ["__count"]
        )
        busy_tasks = self._busy()
        for task in self:
            counts, batch = Counter[str](), 0
            for owner, state, is_reported, count in groups:
                if owner == task:
                    counts["busy" if state in BUSY_STATES else state] += count
                    batch += count if state in BUSY_STATES or not is_reported else 0
            task.update({f"{name}_count": counts[name] for name in ("busy", "waiting", "left", "failed", "done")})
            task.progress = 100 * (1 - counts["busy"] / batch) if batch else 0
            task.is_busy = task in busy_tasks and not task._is_halted()

    @api.depends_context("uid")
    def _compute_last_failure(self) -> None:
        for task in self:
            failed = [("task_id", "in", task.ids), ("state", "=", "failed"), ("end_date", ">=", task.resume_date)]
            items = self.env["ai.work.item"]
            task.last_failure = task.pause_reason and items.search(failed, order="end_date desc", limit=1).reason_shown

    def _busy(self) -> models.Model:
        runs = self.env["ai.run"].sudo()
        return self.filtered(
            lambda task: runs.search_count([("task_id", "in", task.ids), ("state", "in", BUSY_STATES)], limit=1)
        )

    # Pausing

    def action_pause(self) -> None:
        self._check_may_control()
        self.sudo().write({"state": "paused", "pause_reason": False})

    def action_resume(self) -> None:
        """Also tries again the items whose failures paused it."""
        self._check_may_control()
        for task in self.sudo().filtered(lambda task: task.state == "paused"):
            failed = task._failures_in_a_row(of_items=True).work_item_id if task.pause_reason else None
            task.write({"state": "on", "pause_reason": False, "resume_date": fields.Datetime.now()})
            task.activity_unlink(["mail.mail_activity_data_warning"])
            task._unpark()
            if failed:
                failed._retry()

    def _is_halted(self) -> bool:
        return not self.active or self.state == "paused"

    def _pause(self, reason: str) -> None:
        if self.state == "paused":
            return
        self.write({"state": "paused", "pause_reason": reason})
        administrators = self.env.ref("ai_skills.group_ai_admin")[compat.GROUP_MEMBERS]
        if person := (self.supervisor_id | administrators).filtered("active")[:1]:
            self.activity_schedule(
                "mail.mail_activity_data_warning",
                summary=self.with_context(lang=person.lang).env._("The agent has paused this task"),
                note=Markup("<p>%s</p>") % reason,
                user_id=person.id,
            )

    def _unpark(self) -> None:
        runs = self.env["ai.run"].sudo()
        runs.flush_model()
        query = SQL(
            """UPDATE ai_run SET priority = CASE WHEN work_item_id IS NULL THEN %s ELSE %s END
                WHERE task_id = ANY(%s) AND state = 'queued' AND priority = %s RETURNING id""",
            FINDING,
            BACKGROUND,
            self.ids,
            PARKED,
        )
        if ids := [run_id for (run_id,) in self.env.execute_query(query)]:
            runs.invalidate_model(["priority"])
            self.env["ai.worker"]._wake(runs.browse(ids[:100]))

    def _after_failure(self, run: models.Model) -> None:
        if fault := self.assistant_id._agent_fault():
            self._pause(fault)
        elif len(self._failures_in_a_row(of_items=bool(run.work_item_id))) >= FAILURES_BEFORE_PAUSE:
            reason = self.env._("It failed %s times in a row.", FAILURES_BEFORE_PAUSE)
            # An item's own reason may tell of a record that not every reader of the task may see.
            why = self.env._("Its work items say why.") if run.work_item_id else run.failure
            self._pause(f"{reason} {why}")

    def _failures_in_a_row(self, of_items: bool) -> models.Model:
        """Counted from the runs, since workers that all wrote a counter on the task would block each other."""
        runs = self.env["ai.run"].sudo()
        latest = runs.search(
            [
                ("task_id", "=", self.id),
                ("work_item_id", "!=" if of_items else "=", False),
                ("state", "in", ("done", "failed")),
                ("end_date", ">=", self.resume_date),
                ("is_retried", "=", False),
                # A request that was rejected, overtaken or left to expire shows no fault of the task's.
                ("was_held", "=", False),
            ],
            order="end_date desc, id desc",
            limit=10 * FAILURES_BEFORE_PAUSE,
        )
        return runs.union(*takewhile(lambda run: run.state == "failed", latest))

import json
from contextlib import suppress
from typing import Any

from odoo import SUPERUSER_ID, api, fields, models
from odoo.exceptions import AccessError
from odoo.tools import SQL
from odoo.tools.sql import create_index

from .... import compat
from ....lib.hooks import hooked
from ....lib.outside import Finished, Suspended, suspending
from .calls import ApprovalRequired, Reply

OPEN_STATES = ("queued", "running", "waiting")
# Lower goes first. A person who watches must not wait behind a batch, nor a search for records behind other tasks'
# items. No worker takes a parked run, whose task is paused.
INTERACTIVE, FINDING, BACKGROUND, PARKED = 0, 5, 10, 100
# An isolated skill's run may follow the deepest sub-agent's.
MAX_SUBAGENT_DEPTH = 3


class AiRun(compat.NoOnchangeWithoutWriteAccess, models.Model):
    """One execution: a sequence of committed steps. Only code writes it, with the superuser's rights.

    A sub-agent has a run of its own. No worker takes that: its caller advances it, and pauses whenever it does.
    """

    _name = "ai.run"
    _description = "AI Run"
    _order = "id desc"

    name = fields.Char(compute="_compute_name")
    kind = fields.Selection(
        [("tool", "Tool or plan"), ("chat", "Assistant's turn"), ("scout", "Looking for work")],
        required=True,
        default="tool",
    )
    origin = fields.Selection(
        [
            ("direct", "Direct call"),
            ("button", "Button"),
            ("chat", "Chat"),
            ("schedule", "Schedule"),
            ("webhook", "Webhook"),
        ],
        "Started By",
        required=True,
        default="direct",
    )
    state = fields.Selection(
        [
            ("queued", "Queued"),
            ("running", "Running"),
            ("waiting", "Waiting for approval"),
            ("done", "Done"),
            ("failed", "Failed"),
            ("stopped", "Stopped"),
        ],
        required=True,
        default="queued",
    )
    user_id = fields.Many2one("res.users", "Acting User", required=True, index=True, ondelete="cascade")
    company_id = fields.Many2one("res.company", required=True, ondelete="cascade")
    allowed_companies = fields.Json(help="The ids of the companies that it may see, its own first.")
    assistant_id = fields.Many2one("ai.assistant", index="btree_not_null")
    own_request = fields.Boolean(help="The person asked for exactly this, with no model in between.")
    is_trial = fields.Boolean("Trial", help="An administrator tried the skill's working copy.")
    step_ids = fields.One2many("ai.run.step", "run_id")
    end_date = fields.Datetime("Ended On")
    failure = fields.Text(groups=fields.NO_ACCESS)
    failure_shown = fields.Text("Reason", compute="_compute_failure_shown", compute_sudo=True)
    tokens = fields.Integer(readonly=True)
    cost = fields.Float("Cost (USD)", digits=(16, 6), readonly=True)

    # What a run of kind "tool" calls. The arguments are kept only while it may go on.
    tool = fields.Char()
    skill_id = fields.Many2one("ai.skill", index="btree_not_null")
    arguments = fields.Text(groups=fields.NO_ACCESS)
    # A run of kind "chat" has one.
    turn_ids = fields.One2many("ai.turn", "run_id", groups=fields.NO_ACCESS)

    # An unattended run's task, and that task's settings.
    task_id = fields.Many2one("ai.task")
    work_item_id = fields.Many2one("ai.work.item", index="btree_not_null")
    supervisor_id = fields.Many2one("res.users", index="btree_not_null")
    write_mode = fields.Selection([("confirm", "Confirm"), ("hybrid", "Hybrid"), ("auto", "Auto")])
    scouts_all = fields.Boolean(help="It looks for all of its task's records, not only for some.")
    is_retried = fields.Boolean(help="Its work item has been given a new run.")

    caller_id = fields.Many2one("ai.run", "Called By", index="btree_not_null", ondelete="cascade")
    caller_key = fields.Char(help="Of the step that called it.")
    delegate_ids = fields.One2many("ai.run", "caller_id", "Sub-agents' Runs")
    has_delegates = fields.Boolean(help="Most runs have none, and need not look.")

    approval_ids = fields.One2many("ai.approval", "run_id", "Approvals")
    was_held = fields.Boolean(help="It has a request. Most runs have none, and need not look.")
    holds_secrets = fields.Boolean(help="A step's result has a secret, which is kept only while the run may go on.")

    priority = fields.Integer(default=INTERACTIVE, aggregator=None)
    not_before = fields.Datetime()
    claim_count = fields.Integer(default=0, help="How often a worker has claimed it.")
    fault_count = fields.Integer(default=0, help="How often it was cut short by a transient error or a dead worker.")
    worked_seconds = fields.Float(help="How long workers have spent on it. Waiting in the queue does not count.")

    def init(self) -> None:
        create_index(self.env.cr, "ai_run_queue_index", self._table, ["priority", "id"], where="state = 'queued'")
        create_index(self.env.cr, "ai_run_running_index", self._table, ["id"], where="state = 'running'")
        columns = ["task_id", "state", "end_date"]
        create_index(self.env.cr, "ai_run_task_index", self._table, columns, where="task_id IS NOT NULL")

    @api.depends("skill_id", "tool", "kind")
    def _compute_name(self) -> None:
        kinds = dict(self._fields["kind"]._description_selection(self.env))
        for run in self:
            tool = run.tool and self.env["ai.toolbox"]._label_of(run.tool)
            run.name = run.sudo().skill_id.name or tool or kinds[run.kind]

    @api.depends_context("uid")
    @api.depends("failure")
    def _compute_failure_shown(self) -> None:
        for run in self:
            run.failure_shown = run._shows_contents_to(self.env.user) and run.failure

    def _shows_contents_to(self, user: models.Model) -> bool:
        return user in (self.user_id, self.supervisor_id)

    def action_stop(self) -> None:
        self.check_access("read")
        if not self.env.user.has_group("ai_skills.group_ai_admin") and not all(
            run._shows_contents_to(self.env.user) for run in self.sudo()
        ):
            raise AccessError(self.env._("Only its owner, its supervisor or an AI Administrator can stop a run."))
        self.sudo()._stop()

    # Starting

    @api.model
    def _values_for_caller(self) -> dict[str, Any]:
        companies = (self.env.company | self.env.companies).ids
        return {"user_id": self.env.uid, "company_id": companies[0], "allowed_companies": companies}

    @api.model
    def _prepare(self, **values: Any) -> models.Model:
        """A queued run, by default for the calling user. No worker knows of it until `_enqueue`."""
        return self._create_as_given([{**self._values_for_caller(), **values}])

    @api.model
    def _prepare_turn(self, text: str, **values: Any) -> models.Model:
        """A queued run in which a model works on this text, with no conversation. Its result is the answer's text."""
        run = self._prepare(**{"assistant_id": self.env.ref("ai_skills.default_assistant").id, **values}, kind="chat")
        run.env["ai.turn"].create({"run_id": run.id, "text": text})
        return run

    @api.model
    def _create_as_given(self, vals_list: list[dict[str, Any]]) -> models.Model:
        """Create without the caller's context and personal defaults, either of which could set any field."""
        runs = self.with_env(self.env(user=SUPERUSER_ID, context={})).create(vals_list)
        return runs.with_env(self.env(context={}, su=True))

    @api.model
    def _call_now(self, tool: str, arguments: Any, finished: Finished | None = None, **values: Any) -> Reply:
        """Call a tool in the caller's transaction.

        With `finished={}`, a call that meets slow work is left to a worker, and the reply is "waiting".
        """
        if not self.env.user._is_superuser() and not self.env.user.has_group("ai_skills.group_ai_user"):
            return Reply("refused", message=self.env._("You need the AI: User right. Ask an administrator for it."))
        known = isinstance(tool, str) and tool in self.env["ai.toolbox"]._tools()
        with suspending(finished):
            return self._prepare(tool=known and tool, state="running", **values)._call_here(tool, arguments)

    def _enqueue(self) -> None:
        """Hand new, approved or interrupted runs to the workers."""
        self._move_to("queued")
        self.env["ai.worker"]._wake(self)

    def _resume(self) -> None:
        """Go on after a person's decision: here and now as far as that is quick, and otherwise in a worker."""
        run = self._outermost()
        if run.state != "waiting":
            return
        run._move_to("running")
        with suppress(Suspended), suspending({}):
            run._advance()
        if run.state == "running":
            run._enqueue()

    # Running

    def _acting_env(self) -> api.Environment:
        env = self.env(user=self.user_id.id, context={}, su=False)
        # Odoo caches these, where the user's fields would cost two wide queries in each transaction.
        own = env["res.users"].sudo().context_get()
        companies = self.allowed_companies or self.company_id.ids
        return env(context={"allowed_company_ids": companies, "lang": own["lang"], "tz": own["tz"]})

    def _gate(self) -> models.AbstractModel:
        return self._acting_env()["ai.gate"]

    def _lock_if_claimed(self, claim: int) -> bool:
        """Lock the run for its worker. False once it was stopped, or given to another worker."""
        query = SQL(
            "SELECT id FROM ai_run WHERE id = %s AND state = 'running' AND claim_count = %s FOR NO KEY UPDATE",
            self.id,
            claim,
        )
        self.flush_recordset()
        self.env.cr.execute(query, log_exceptions=False)
        return bool(self.env.cr.rowcount)

    def _advance(self) -> None:
        """Do one unit of work for a worker, who commits it and calls again while the run is still running.

        Each kind has a method of its own, which ends the run or lets `ApprovalRequired` or `Suspended` through.
        """
        task, item = self.task_id, self.work_item_id
        # A plan that a person has decided on goes on even while its task is paused.
        if task and task._is_halted() and not (self.was_held and self.kind == "tool"):
            self._move_to("queued", priority=PARKED)
        elif problem := self._agent_fault():
            self._end("failed", problem)
        elif item and not item._record() and not self._has_begun():
            self._end("stopped", self.env._("The record has been deleted."))
        elif item and self.kind == "chat" and (problem := self._skill_fault()):
            self._end("failed", problem)
        else:
            if task and (self.write_mode, self.supervisor_id) != (task.write_mode, task.supervisor_id):
                # A stricter mode must also hold for the thousands that are queued already.
                self.write({"write_mode": task.write_mode, "supervisor_id": task.supervisor_id.id})
            try:
                getattr(self, f"_advance_{self.kind}")()
            except ApprovalRequired:
                self._move_to("waiting")

    def _advance_tool(self) -> None:
        self._end_with(self._gate()._call(self, "1", self.tool, json.loads(self.arguments)))

    def _advance_chat(self) -> None:
        self.env["ai.turn"]._load([("run_id", "=", self.id)])._advance()

    def _advance_scout(self) -> None:
        self.task_id._queue_next_records(self)

    def _has_begun(self) -> bool:
        """Whether it has taken a step, which may be what deleted its record."""
        return bool(self.env["ai.run.step"].search_count([("run_id", "=", self.id)], limit=1))

    def _call_here(self, tool: str, arguments: Any) -> Reply:
        """For a run that was made in this transaction."""
        try:
            reply = self._gate()._call(self, "1", tool, arguments, is_new=True)
        except ApprovalRequired as request:
            self._move_to("waiting", arguments=json.dumps(arguments))
            return Reply("waiting", message=request.message, approval_id=request.approval_id)
        except Suspended:
            self.arguments = json.dumps(arguments)
            self._enqueue()
            return Reply("waiting", message=self._acting_env()._("This takes a while, and goes on in the background."))
        self._end_with(reply)
        return reply

    def _move_to(self, state: str, **values: Any) -> None:
        """Set the state, and tell the work item and the chat. Every change but a worker's claim passes here."""
        self.write({"state": state, **values})
        if state in OPEN_STATES and (items := self.work_item_id):
            items.state = state
        self._notify_chat()

    # Ending

    def _stop(self) -> None:
        for run in self.filtered(lambda run: run.state in OPEN_STATES):
            run._end("stopped")

    def _end_with(self, reply: Reply) -> None:
        if self.work_item_id and reply.status == "ok" and "output" not in reply.result:
            # The skill only gave its instructions.
            unfit = self._acting_env()["ai.work.item"]._unfit_in_words
            reply = Reply("error", message=unfit(self.skill_id, self.work_item_id.res_model))
        self._end("done" if reply.status == "ok" else "failed", reply.message, reply.result)

    def _end(self, state: str, failure: str = "", result: Any = None) -> None:
        """Every run ends here. A feature acts on that with the hook `ended`, which takes no arguments."""
        self.ensure_one()
        was_waiting = self.state == "waiting"
        if self.was_held:
            ended = failure or self._acting_env()._("The run ended before this was done.")
            self.sudo().approval_ids._close_unfinished(ended, was_stopped=state == "stopped")
        if self.holds_secrets:
            self.sudo().step_ids._mask_results()
        if state != "done":
            self.step_ids.filtered(lambda step: step.state in OPEN_STATES).state = "stopped"
        self._move_to(state, failure=failure or False, arguments=False, end_date=fields.Datetime.now())
        for act in hooked(self, "ended"):
            act()
        if self.work_item_id.run_id == self:
            self.work_item_id._follow(self, result)
        if state == "failed" and self.task_id:
            self.task_id._after_failure(self)
        self.filtered("has_delegates").delegate_ids._stop()
        if was_waiting and self.caller_id:
            self.caller_id._resume()

    # Sub-agents

    def _callers(self) -> models.Model:
        """The runs that have delegated to this one, nearest first."""
        return self.caller_id and self.caller_id + self.caller_id._callers()

    def _outermost(self) -> models.Model:
        """The run that a worker holds, and that knows the task and the work item."""
        return (self + self._callers())[-1]

    def _delegates(self) -> models.Model:
        direct = self.filtered("has_delegates").delegate_ids
        return direct and direct + direct._delegates()

import json
import math
from typing import Any

from odoo import SUPERUSER_ID, api, fields, models
from odoo.exceptions import AccessError
from odoo.tools import SQL
from odoo.tools.sql import create_index

from ....lib.outside import Finished, Suspended, suspending
from .calls import ApprovalRequired, Reply

OPEN_STATES = ("queued", "running", "waiting")
# Lower goes first: a person who watches must not wait behind a batch.
INTERACTIVE, BACKGROUND = 0, 10


class AiRun(models.Model):
    """One execution: a sequence of committed steps. Only code writes it, with the superuser's rights."""

    _name = "ai.run"
    _description = "AI Run"
    _order = "id desc"

    name = fields.Char(compute="_compute_name")
    kind = fields.Selection([("tool", "Tool or plan")], required=True, default="tool")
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
    # An unattended run's own settings, as they were when it began.
    supervisor_id = fields.Many2one("res.users", index="btree_not_null")
    write_mode = fields.Selection([("confirm", "Confirm"), ("hybrid", "Hybrid"), ("auto", "Auto")])
    own_request = fields.Boolean(help="The person asked for exactly this, with no model in between.")
    step_ids = fields.One2many("ai.run.step", "run_id")
    end_date = fields.Datetime("Ended On")

    # What a run of kind "tool" calls. The arguments are kept only while it may go on.
    tool = fields.Char()
    skill_id = fields.Many2one("ai.skill", index="btree_not_null")
    arguments = fields.Text(groups=fields.NO_ACCESS)
    failure = fields.Text(groups=fields.NO_ACCESS)
    failure_shown = fields.Text("Reason", compute="_compute_failure_shown", compute_sudo=True)

    priority = fields.Integer(default=INTERACTIVE, aggregator=None)
    not_before = fields.Datetime()
    claim_count = fields.Integer(default=0, help="How often a worker has taken it up.")
    fault_count = fields.Integer(default=0, help="How often it was cut short by a passing fault or a dead worker.")
    worked_seconds = fields.Float(help="How long workers have had it in hand. Waiting in the queue does not count.")

    def init(self) -> None:
        create_index(self.env.cr, "ai_run_queue_index", self._table, ["priority", "id"], where="state = 'queued'")
        create_index(self.env.cr, "ai_run_running_index", self._table, ["id"], where="state = 'running'")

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

    def action_stop(self) -> None:
        self.check_access("read")
        if not self.env.user.has_group("ai_skills.group_ai_admin") and not all(
            run._shows_contents_to(self.env.user) for run in self.sudo()
        ):
            raise AccessError(self.env._("Only its owner, its supervisor or an AI Administrator can stop a run."))
        for run in self.sudo().filtered(lambda run: run.state in OPEN_STATES):
            run._end("stopped")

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
    def _create_as_given(self, vals_list: list[dict[str, Any]]) -> models.Model:
        """Without the caller's context and personal defaults, either of which could set any field."""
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
        run = self._prepare(tool=known and tool, state="running", **values)
        reply = run._call_here(tool, arguments, finished)
        if run.state in OPEN_STATES:
            run.arguments = json.dumps(arguments)
        return reply

    def _enqueue(self) -> None:
        """Hand new, approved or interrupted runs to the workers."""
        self._move_to("queued")
        self.env["ai.worker"]._wake(self)

    def _resume(self) -> None:
        """Go on after a person's decision: here and now as far as that is quick, and otherwise in a worker."""
        self.ensure_one()
        if self.state != "waiting":
            return
        if self.kind == "tool":
            self._call_here(self.tool, json.loads(self.arguments), finished={})
        else:
            self._enqueue()

    # Running

    def _acting_env(self) -> api.Environment:
        env = self.env(user=self.user_id.id, context={}, su=False)
        # Odoo caches these, where the user's fields would cost two wide queries in each transaction.
        own = env["res.users"].sudo().context_get()
        companies = self.allowed_companies or self.company_id.ids
        return env(context={"allowed_company_ids": companies, "lang": own["lang"], "tz": own["tz"]})

    def _gate(self) -> models.AbstractModel:
        return self._acting_env()["ai.gate"]

    def _on_claimed(self) -> None:
        """A worker has claimed it. This is committed before any of the work, so it must not fail."""

    def _time_budget(self) -> float:
        """The most seconds that workers may spend on it."""
        return math.inf

    def _advance(self) -> None:
        """Do one unit of work for a worker, who commits it and calls again while the run is still running.

        Each kind has a method of its own, which ends the run with `_end` or lets `ApprovalRequired` or `Suspended` through.
        """
        try:
            getattr(self, f"_advance_{self.kind}")()
        except ApprovalRequired:
            self._move_to("waiting")

    def _advance_tool(self) -> None:
        self._end_with(self._gate()._call(self, "1", self.tool, json.loads(self.arguments)))

    def _call_here(self, tool: str, arguments: Any, finished: Finished | None) -> Reply:
        try:
            with suspending(finished):
                reply = self._gate()._call(self, "1", tool, arguments)
        except ApprovalRequired as held:
            self._move_to("waiting")
            return Reply("waiting", message=held.message, approval_id=held.approval_id)
        except Suspended:
            self._enqueue()
            return Reply("waiting", message=self._acting_env()._("This takes a while, and goes on in the background."))
        self._end_with(reply)
        return reply

    def _end_with(self, reply: Reply) -> None:
        self._end("done" if reply.status == "ok" else "failed", reply.message, reply.result)

    def _end(self, state: str, failure: str = "", result: Any = None) -> None:
        """Every run ends here. Extend it to act on the result."""
        self.ensure_one()
        if state != "done":
            self.step_ids.filtered(lambda step: step.state in OPEN_STATES).state = "stopped"
        self._move_to(state, failure=failure or False, arguments=False, end_date=fields.Datetime.now())

    def _move_to(self, state: str, **values: Any) -> None:
        """Every change of state but a worker's claim passes here. Extend it to tell those who watch."""
        self.write({"state": state, **values})

    def _lock_if_claimed(self, claim: int) -> bool:
        """False once the run was stopped, or given to another worker."""
        query = SQL(
            "SELECT id FROM ai_run WHERE id = %s AND state = 'running' AND claim_count = %s FOR NO KEY UPDATE",
            self.id,
            claim,
        )
        self.flush_recordset()
        self.env.cr.execute(query, log_exceptions=False)
        return bool(self.env.cr.rowcount)

    # For the parts that build on runs

    def _is_attended(self) -> bool:
        return self.origin not in ("schedule", "webhook")

    def _shows_contents_to(self, user: models.Model) -> bool:
        return user in (self.user_id, self.supervisor_id)

    def _prompt_notes(self, text: str) -> list[str]:
        """What a model should know for the turn that this text begins. Called once a turn."""
        return []

    def _chat_extras(self) -> dict[str, Any]:
        """What the chat shows with this run's answer, by the key of a component in `ai_skills.run_extras`."""
        return {}

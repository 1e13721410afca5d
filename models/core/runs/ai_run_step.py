import json
from datetime import datetime
from functools import cache
from typing import Any

from odoo import api, fields, models

from .... import compat
from ....lib.masking import masked, secrets_in, without
from .calls import Call, Reply

FINAL_STATES = ("ok", "error", "refused")


class AiRunStep(models.Model):
    _name = "ai.run.step"
    _description = "AI Run Step"
    _order = "run_id, start_date, id"
    _log_access = False

    run_id = fields.Many2one("ai.run", required=True, ondelete="cascade")
    key = fields.Char(required=True)
    name = fields.Char("Step", compute="_compute_name")
    tool = fields.Char()
    capability = fields.Char()
    skill_id = fields.Many2one("ai.skill", index="btree_not_null")
    skill_version = fields.Integer(aggregator=None)
    state = fields.Selection(
        [
            ("running", "Running"),
            ("waiting", "Waiting for approval"),
            ("ok", "Done"),
            ("error", "Failed"),
            ("refused", "Refused"),
            ("stopped", "Stopped"),
        ],
        required=True,
    )
    # Set on the steps that call a model.
    model = fields.Char()
    tokens = fields.Integer()
    start_date = fields.Datetime("Started On", required=True)
    duration = fields.Integer("Milliseconds")
    # The contents are private, so clients get them only through `details`.
    arguments = fields.Text(groups=fields.NO_ACCESS)
    result = fields.Text(groups=fields.NO_ACCESS)
    masked_result = fields.Text(groups=fields.NO_ACCESS, help="Takes the result's place when the run ends.")
    message = fields.Text(groups=fields.NO_ACCESS)
    setup_action = fields.Text(groups=fields.NO_ACCESS, help="Leads to the credential that the step lacked.")
    details = fields.Text(compute="_compute_details", compute_sudo=True)
    card = fields.Json(compute="_compute_card", compute_sudo=True)

    _key_unique = compat.Constraint("UNIQUE (run_id, key)", "A run takes each step once.")

    @api.depends("tool", "model")
    def _compute_name(self) -> None:
        for step in self:
            if step.model:
                step.name = self.env._("Ask %s", step.model)
            elif step.tool == "use_skill" and step.skill_id:
                skill = step.skill_id.sudo()._live()
                step.name = skill._shown(skill.action_message or skill.name)
            else:
                step.name = self.env["ai.toolbox"]._label_of(step.tool or "")

    @api.depends_context("uid", "lang")
    def _compute_card(self) -> None:
        for step in self:
            # As it is stored, since an onchange can name any other run.
            stored = step._origin
            if not stored.run_id._shows_contents_to(self.env.user):
                step.card = {"is_hidden": True}
                continue
            texts = (stored.arguments, stored.masked_result or stored.result)
            arguments, result = (masked(json.loads(text or "null")) for text in texts)
            step.card = self.env["ai.previewer"]._card_of_ended(arguments, result, stored.message)

    @api.depends_context("uid")
    @api.depends("arguments", "result", "message")
    def _compute_details(self) -> None:
        for step in self:
            # The stored run, since an onchange can name any other.
            if not step._origin.run_id._shows_contents_to(self.env.user):
                step.details = self.env._("Only the run's owner sees the contents of its steps.")
                continue
            shown = [
                json.dumps(masked(json.loads(text)), indent=2, ensure_ascii=False)
                for text in (step.arguments, step.masked_result or step.result)
                if text
            ]
            step.details = "\n\n".join(filter(None, [step.message, *shown]))

    def _mask_results(self) -> None:
        for step in self.filtered("masked_result"):
            step.result = step.masked_result
        self.flush_model()

    # A plan takes many steps a record, so these two go straight to the table.

    @api.model
    def _earlier_reply(self, run: models.Model, key: str) -> Reply | None:
        """The reply on record for this key. None for a new step, and "waiting" for one that has not ended."""
        self.env.cr.execute(
            "SELECT state, result, message FROM ai_run_step WHERE run_id = %s AND key = %s", [run.id, key]
        )
        row = self.env.cr.fetchone()
        if row and row[0] in FINAL_STATES:
            return Reply(row[0], json.loads(row[1] or "null"), row[2] or "")
        return row and Reply("waiting")

    @api.model
    def _record(self, call: Call, state: str, started: datetime, reply: Reply | None = None) -> None:
        unrecorded, secrets = call.tool.unrecorded, secrets_in(call.arguments)
        result = without(reply and reply.result, unrecorded)
        values = {
            "tool": call.tool.name,
            "capability": call.tool.capability,
            "skill_id": call.nearest_skill.id or None,
            "skill_version": call.nearest_skill.version or None,
            "arguments": _as_json(masked(without(call.arguments, unrecorded), secrets)),
            "result": _as_json(result),
            "message": reply and reply.message,
            "setup_action": _as_json(call.findings.setup_action),
        }
        # A resumed run needs the result as it was. The tools that read Odoo leave out its secrets by themselves.
        if (secrets or call.tool.acts or call.tool.composite) and (shown := masked(result, secrets)) != result:
            values["masked_result"] = _as_json(shown)
            call.run.holds_secrets = True
        self._store(call.run, call.key, state, started, values)

    @api.model
    def _store(self, run: models.Model, key: str, state: str, started: datetime, values: dict[str, Any]) -> None:
        """Add the step, or bring it up to date. It keeps its first start."""
        values = {**values, "state": state}
        duration = round((datetime.now() - started).total_seconds() * 1000)
        self.env.cr.execute(_upsert(tuple(values)), [(run.id, key, started, duration, *values.values())])
        self.invalidate_model(flush=False)


@cache
def _upsert(names: tuple[str, ...]) -> str:
    """The names are our own fields'."""
    updates = ", ".join(f"{name} = EXCLUDED.{name}" for name in names)
    return f"""INSERT INTO ai_run_step AS step (run_id, key, start_date, duration, {", ".join(names)}) VALUES %s
               ON CONFLICT (run_id, key) DO UPDATE SET duration = step.duration + EXCLUDED.duration, {updates}"""


def _as_json(value: Any) -> str | None:
    return None if value is None else json.dumps(value)

import json
from typing import Any

from markupsafe import Markup

from odoo import Command, api, fields, models
from odoo.exceptions import AccessError, UserError

from ...lib import markdown
from ...lib.words import words_of


class AiSkillTrial(models.TransientModel):
    _name = "ai.skill.trial"
    _description = "Try an AI Skill"

    skill_id = fields.Many2one("ai.skill", required=True, ondelete="cascade")
    assistant_id = fields.Many2one(
        "ai.assistant",
        "As Assistant",
        default=lambda self: self.env["ai.assistant"].search([], limit=1),
        help="Its model, capabilities and credentials apply.",
    )
    input_ids = fields.One2many(
        "ai.skill.trial.input", "trial_id", compute="_compute_input_ids", store=True, readonly=False
    )
    run_id = fields.Many2one("ai.run", readonly=True)
    run_state = fields.Selection(related="run_id.state")
    failure = fields.Text(related="run_id.failure_shown", related_sudo=False)
    # Markdown without raw HTML.
    output = fields.Html(compute="_compute_output", sanitize=False)
    extras = fields.Json(compute="_compute_output", help="The cards that a chat would show, such as an approval.")

    @api.depends("skill_id")
    def _compute_input_ids(self) -> None:
        for trial in self:
            inputs = (Command.create({"input_id": item.id}) for item in trial.skill_id._origin.input_ids)
            trial.input_ids = [Command.clear(), *inputs]

    @api.depends("run_id.state")
    def _compute_output(self) -> None:
        for trial in self:
            run = trial.run_id.sudo().filtered(lambda run: run.user_id == self.env.user)
            trial.extras = bool(run) and run.sudo(False)._chat_extras()
            step = run.step_ids.filtered(lambda step: step.key == "1" and step.state == "ok")
            if not step:
                trial.output = False
                continue
            result = json.loads(step.result or "{}")
            trial.output = Markup(
                markdown.to_html(markdown.described(result.get("output", result.get("instructions"))))
            )

    def action_run(self) -> dict[str, Any]:
        """The working copy, through the gate, with its real effects."""
        self.ensure_one()
        if not self.skill_id.has_access("write"):
            raise AccessError(self.env._("Only an AI Administrator can try a skill."))
        skill = self.skill_id
        self.env[f"ai.skill.type.{skill.skill_type}"]._check_complete(skill)
        inputs = {line.input_id.name: line._typed_value() for line in self.input_ids}
        run = self.env["ai.run"]._prepare(
            tool="use_skill",
            arguments=json.dumps({"code": skill.code, "inputs": inputs}),
            state="waiting",
            origin="button",
            is_trial=True,
            skill_id=skill.id,
            **self._run_values(),
        )
        run._resume()
        self.run_id = run.id
        return self._get_records_action(target="new", name=self.env._("Try “%s”", skill.name))

    def _run_values(self) -> dict[str, Any]:
        return {"assistant_id": self.assistant_id.id}


class AiSkillTrialInput(models.TransientModel):
    _name = "ai.skill.trial.input"
    _description = "Sample Input for an AI Skill"

    trial_id = fields.Many2one("ai.skill.trial", required=True, ondelete="cascade")
    input_id = fields.Many2one("ai.skill.input", required=True, ondelete="cascade")
    type = fields.Selection(related="input_id.type")
    description = fields.Char(related="input_id.description")
    value = fields.Text(help="For a record, its id. For a list or an object, JSON.")

    def _typed_value(self) -> Any:
        text, name = (self.value or "").strip(), self.input_id.name
        if not text and self.input_id.required:
            raise UserError(self.env._("Give a value for “%s”.", name))
        if not text or self.type in ("string", "date"):
            return text or None
        if self.type == "boolean":
            text = {"yes": "true", "no": "false"}.get(" ".join(words_of(text)), text.lower())
        try:
            return json.loads(text)
        except (ValueError, RecursionError) as error:
            kind = dict(self._fields["type"]._description_selection(self.env))[self.type]
            raise UserError(self.env._("“%(name)s” must be: %(kind)s.", name=name, kind=kind)) from error

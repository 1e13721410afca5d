import json
import logging
from collections.abc import Iterator
from datetime import datetime, time, timedelta
from typing import Any

import pytz
from markupsafe import Markup

from odoo import SUPERUSER_ID, api, fields, models
from odoo.exceptions import AccessError, UserError, ValidationError

from ....lib.markdown import to_mail_html
from ....lib.schedule import next_time
from ...core.chat.limits import MAX_CHARACTERS
from ...core.runs.ai_run import BACKGROUND, OPEN_STATES
from ...core.runs.calls import RETRYABLE_ERRORS

_logger = logging.getLogger(__name__)

MAX_FOR_A_USER = 50
SATURDAY = 5
TODO = "mail.mail_activity_data_todo"


class AiScheduledAnswer(models.Model):
    _name = "ai.scheduled.answer"
    _inherit = ["mail.thread", "mail.activity.mixin", "ai.checked"]
    _description = "Scheduled AI Answer"
    _order = "next_date, id"

    name = fields.Char(compute="_compute_name")
    active = fields.Boolean(default=True)
    user_id = fields.Many2one(
        "res.users", "Owner", required=True, index=True, ondelete="cascade", default=lambda self: self.env.uid
    )
    company_id = fields.Many2one(
        "res.company", required=True, ondelete="cascade", default=lambda self: self.env.company
    )
    assistant_id = fields.Many2one(
        "ai.assistant",
        required=True,
        ondelete="cascade",
        default=lambda self: self.env["ai.conversation"]._open_assistants()[:1],
    )
    skill_id = fields.Many2one("ai.skill", ondelete="restrict", domain=[("state", "=", "published")])
    question = fields.Text()
    repeat = fields.Selection(
        [("workdays", "Monday to Friday"), ("days", "Every day"), ("weeks", "Every week"), ("months", "Every month")],
        required=True,
        default="weeks",
    )
    first_date = fields.Datetime(
        "Starting",
        required=True,
        default=lambda self: self._next_monday_morning(),
        help="Gives the time of day, and the day of the week or month.",
    )
    next_date = fields.Datetime("Next Answer", compute="_compute_next_date", store=True)
    run_ids = fields.One2many("ai.run", "scheduled_answer_id", groups=fields.NO_ACCESS)

    def _next_monday_morning(self) -> datetime:
        today = fields.Date.context_today(self)
        local = datetime.combine(today + timedelta(days=7 - today.weekday()), time(7))
        return pytz.timezone(self.env.user.tz or "UTC").localize(local).astimezone(pytz.utc).replace(tzinfo=None)

    @api.depends("skill_id", "question")
    def _compute_name(self) -> None:
        for schedule in self:
            skill, question = schedule.skill_id, " ".join((schedule.question or "").split())
            schedule.name = question[:80] or (skill and skill._shown(skill.name)) or self.env._("New")

    @api.depends("repeat", "first_date", "active")
    def _compute_next_date(self) -> None:
        for schedule in self:
            is_whole = schedule.active and schedule.repeat and schedule.first_date
            schedule.next_date = is_whole and schedule._time_after(fields.Datetime.now())

    def _time_after(self, moment: datetime) -> datetime:
        zone, only_workdays = self.user_id.tz or "UTC", self.repeat == "workdays"
        moment = next_time(self.first_date, 1, "days" if only_workdays else self.repeat, zone, moment)
        is_weekend = pytz.timezone(zone).fromutc(moment).weekday() >= SATURDAY
        return self._time_after(moment) if only_workdays and is_weekend else moment

    def write(self, vals: dict[str, Any]) -> bool:
        if not self.env.su and vals.get("user_id", self.env.uid) != self.env.uid:
            raise AccessError(self.env._("A scheduled answer runs with its owner's rights, so it keeps its owner."))
        return super().write(vals)

    @api.constrains("user_id", "company_id", "assistant_id", "skill_id", "question")
    def _check_can_be_asked(self) -> None:
        for schedule in self:
            if not schedule.skill_id and not (schedule.question or "").strip():
                raise ValidationError(self.env._("Write a question, or choose a skill."))
            if len(schedule.question or "") > MAX_CHARACTERS:
                raise ValidationError(self.env._("A question can have at most %s characters.", MAX_CHARACTERS))
            if self.sudo().search_count([("user_id", "=", schedule.user_id.id)]) > MAX_FOR_A_USER:
                raise ValidationError(self.env._("One person can have %s scheduled answers.", MAX_FOR_A_USER))
            if schedule.assistant_id not in schedule._owners_env()["ai.conversation"]._open_assistants():
                raise ValidationError(self.env._("This assistant is not available to you."))
            if schedule.skill_id:
                schedule._owners_env()["ai.skill"]._usable_with_code(schedule.skill_id.code, schedule.assistant_id)
                schedule._check_has_inputs()

    def _check_has_inputs(self) -> None:
        """No record is on screen, so only the question can fill them."""
        needed = self.skill_id.sudo()._published().input_ids.filtered("required")
        if needed and not (self.question or "").strip():
            names = ", ".join(needed.mapped("name"))
            raise ValidationError(self.env._("This skill needs an input (%s). Give it in the question.", names))

    def _owners_env(self) -> api.Environment:
        values = {"user_id": self.user_id.id, "company_id": self.company_id.id}
        return self.env["ai.run"].sudo().new(values)._acting_env()

    def action_run_now(self) -> dict[str, Any]:
        self.ensure_one().check_access("write")
        self.sudo()._ask()
        message = self.env._("The answer is being prepared. You get it as a message.")
        return {"type": "ir.actions.client", "tag": "display_notification", "params": {"message": message}}

    @api.model
    def _ask_those_due(self) -> None:
        """The cron's entry. Times that were missed make one answer, not many."""
        if self.env["ir.config_parameter"].get_param("database.is_neutralized"):
            return
        worker = self.env["ai.worker"]
        for schedule in self.search([("next_date", "<=", fields.Datetime.now()), ("user_id.active", "=", True)]):
            try:
                schedule._ask_or_tell_why_not()
                schedule._compute_next_date()
                worker._commit()
            except RETRYABLE_ERRORS:
                worker._roll_back()
            except Exception:
                _logger.exception("Scheduled answer %s did not start", schedule.id)
                worker._roll_back()

    def _ask_or_tell_why_not(self) -> None:
        try:
            with self.env.cr.savepoint():
                self._ask()
        except UserError as error:
            self._notify_owner(self._failure_text(error.args[0]))

    def _ask(self) -> None:
        env, last = self._owners_env(), self.run_ids.sorted("id")[-1:]
        if last.state in ("queued", "running"):
            raise UserError(env._("The last answer is still being prepared."))
        # Its answer is in the chatter. The chat's history keeps only those that the owner has gone on with.
        if last.state not in OPEN_STATES and len(last.turn_ids.conversation_id.turn_ids) == 1:
            last.turn_ids.conversation_id.unlink()
        chat = env["ai.conversation"].create({"assistant_id": self.assistant_id.id, "user_id": self.user_id.id})
        chat.send_message(self.question or "", skill=self.skill_id.code or None)
        unattended = {"origin": "schedule", "write_mode": "confirm", "supervisor_id": self.user_id.id}
        chat.sudo().turn_ids.run_id.write({**unattended, "priority": BACKGROUND, "scheduled_answer_id": self.id})

    def _send(self, run: models.Model) -> None:
        if run.state != "done":
            self._notify_owner(self._failure_text(run.failure))
            return
        # With the owner's rights, since a tool's result can name any file.
        files = run._acting_env()["ir.attachment"].search([("id", "in", self._ids_of_files_made(run))], order="id")
        self._notify_owner(Markup(to_mail_html(run.turn_ids.answer or "")), [(file.name, file.raw) for file in files])

    def _ids_of_files_made(self, run: models.Model) -> list[int]:
        results = (json.loads(step.result) for step in (run + run._delegates()).step_ids if step.result)
        named = self.env["ir.attachment"].browse([found for result in results for found in _attachment_ids(result)])
        # Those that it only read are older.
        return named.exists().filtered(lambda file: file.create_date >= run.create_date).ids

    def _failure_text(self, cause: str) -> Markup:
        return Markup("<p>%s</p>") % self._owners_env()._("There is no answer this time. %s", cause)

    def _notify_owner(self, body: Markup, files: list[tuple[str, bytes]] | None = None) -> None:
        owner = self.user_id
        schedule = self.with_env(self.env(user=SUPERUSER_ID, context={"lang": owner.lang, "tz": owner.tz}))
        recipients = owner.partner_id if owner._ai_skills_gets_notifications() else owner.partner_id.browse()
        schedule.message_post(body=body, subject=schedule.name, attachments=files, partner_ids=recipients.ids)
        if not recipients:
            schedule.activity_unlink([TODO])
            summary = schedule.env._("Read the new answer")
            schedule.with_context(mail_activity_quick_update=True).activity_schedule(
                TODO, None, summary, user_id=owner.id
            )


def _attachment_ids(value: Any) -> Iterator[int]:
    if isinstance(value, dict):
        if type(found := value.get("attachment_id")) is int and 0 < found < 2**31:
            yield found
        value = list(value.values())
    for part in value if isinstance(value, list) else ():
        yield from _attachment_ids(part)

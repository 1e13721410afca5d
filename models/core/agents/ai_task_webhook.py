import time
from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from odoo import api, fields, models
from odoo.exceptions import ValidationError
from odoo.tools import SQL

from .... import compat
from ....lib import webhook
from ..providers.ai_secret import write_only

# Senders repeat a call for a few days, with the same id and a new timestamp.
DELIVERIES_KEPT = timedelta(days=7)


class AiTaskDelivery(models.Model):
    _name = "ai.task.delivery"
    _description = "AI Webhook Delivery"
    _log_access = False

    task_id = fields.Many2one("ai.task", required=True, ondelete="cascade")
    name = fields.Char("Sender's ID", required=True)
    timestamp = fields.Char("Sender's Timestamp")
    date = fields.Datetime(required=True, index=True)
    # Two calls that count at the same moment take the same number, and one of them has to count again.
    number = fields.Integer(required=True)

    _name_unique = compat.Constraint("UNIQUE (task_id, name)", "A call is accepted once.")
    _number_unique = compat.Constraint("UNIQUE (task_id, number)", "Calls are numbered.")

    @api.model
    def _is_repeated(self, task: models.Model, name: str, timestamp: str) -> bool:
        """A sender that missed our answer signs the call anew, and keeps at it until it hears of a success."""
        earlier = self.search([("task_id", "=", task.id), ("name", "=", name)])
        if earlier.timestamp == timestamp:
            raise webhook.Rejected(409, "This very call has been accepted already.")
        return bool(earlier)

    @api.model
    def _admit(self, task: models.Model, name: str, timestamp: str) -> None:
        now, own = fields.Datetime.now(), [("task_id", "=", task.id)]
        if self.search_count([*own, ("date", ">", now - timedelta(minutes=1))]) >= task.webhook_rate:
            raise webhook.Rejected(429, f"This task takes {task.webhook_rate} calls a minute.")
        # A clash with a call that we can't see yet is a conflict, after which Odoo runs the request again.
        query = SQL(
            """INSERT INTO ai_task_delivery (task_id, name, timestamp, date, number)
               SELECT %(task)s, %(name)s, %(timestamp)s, %(now)s, coalesce(max(number), 0) + 1
                 FROM ai_task_delivery WHERE task_id = %(task)s ON CONFLICT DO NOTHING""",
            task=task.id,
            name=name,
            timestamp=timestamp,
            now=now,
        )
        self.env.cr.execute(query, log_exceptions=False)

    @api.autovacuum
    def _gc_old_deliveries(self) -> None:
        self.env.cr.execute("DELETE FROM ai_task_delivery WHERE date < %s", [fields.Datetime.now() - DELIVERIES_KEPT])


class AiTask(models.Model):
    _name = "ai.task"
    _inherit = ["ai.task", "ai.secret.holder"]
    _secret_fields = {"webhook_secret": ()}

    on_webhook = fields.Boolean(
        "By Webhook", copy=False, tracking=True, help="Another system starts it with a signed call."
    )
    webhook_url = fields.Char("Address", compute="_compute_webhook")
    webhook_secret = write_only("Secret")
    has_webhook_secret = fields.Boolean(compute="_compute_webhook")
    webhook_rate = fields.Integer("Calls a Minute", default=60)

    def _compute_webhook(self) -> None:
        for task in self:
            saved = task._origin
            task.webhook_url = saved.id and f"{saved.get_base_url()}/ai_skills/webhook/{saved.id}"
            task.has_webhook_secret = bool(saved and saved._has_secret("webhook_secret"))

    @api.constrains("on_webhook", "webhook_rate")
    def _check_webhook(self) -> None:
        for task in self.filtered("on_webhook"):
            if task.webhook_rate < 1:
                raise ValidationError(self.env._("A webhook must take at least one call a minute."))
            task._check_can_run()

    def _origins(self) -> list[str]:
        return [*super()._origins(), *(["webhook"] if self.on_webhook else [])]

    def _set_secret(self, name: str, value: object) -> None:
        if value and not webhook.is_secret(str(value).strip()):
            raise ValidationError(self.env._("A webhook's secret is “whsec_” and 24 to 64 bytes in Base64."))
        super()._set_secret(name, value)

    def action_new_webhook_secret(self) -> dict[str, Any]:
        self.ensure_one()
        secret = webhook.new_secret()
        self.write({"webhook_secret": secret})
        self.message_post(body=self.env._("The webhook has a new secret."))
        return {
            "type": "ir.actions.act_window",
            "name": self.env._("The Webhook's Secret"),
            "res_model": "ai.task.secret",
            "views": [(False, "form")],
            "target": "new",
            "context": {"default_secret": secret},
        }

    def _receive_webhook(self, headers: Mapping[str, str], body: bytes) -> bool:
        """False for a call that an earlier attempt has delivered."""
        secret = self._secret("webhook_secret") if self.exists().on_webhook and self.active else ""
        delivery = webhook.verified_delivery(secret, headers, body, time.time())
        if self.env["ai.task.delivery"]._is_repeated(self, *delivery):
            return False
        ids = webhook.ids_in(body)
        if self._is_halted() or self.assistant_id._agent_fault():
            raise webhook.Rejected(503, "The task is paused, or its agent can't work. Call again later.")
        self.env["ai.task.delivery"]._admit(self, *delivery)
        self._start("webhook", ids, body.decode())
        return True

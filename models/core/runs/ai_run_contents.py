"""What a run shows to its owner, and how long it is kept."""

import json
from datetime import datetime, timedelta
from typing import Any

from odoo import api, fields, models

from .ai_run import OPEN_STATES
from .calls import Reply

DEFAULT_KEPT_DAYS, MAX_KEPT_DAYS = 90, 36_500
CLEANED_AT_ONCE = 20_000


class AiRun(models.Model):
    _inherit = "ai.run"

    def _reply_to(self, key: str) -> Reply:
        """What the call with this key has come to by now."""
        reply = self.env["ai.run.step"]._earlier_reply(self, key)
        if reply and reply.status != "waiting":
            return reply
        if self.state not in OPEN_STATES:
            return Reply("refused", message=str(self.failure or self.env._("The run was stopped.")))
        pending = self._pending_approvals()[:1]
        return Reply("waiting", message=pending.explanation or "", approval_id=pending.id or None)

    def _pending_approvals(self) -> models.Model:
        return (self + self._delegates()).approval_ids.filtered(lambda approval: approval.state == "pending")

    def _prompt_notes(self, text: str) -> list[str]:
        """What a model should know for the turn that this text begins. Features add to it, once a turn."""
        return []

    def _chat_extras(self) -> dict[str, Any]:
        """The cards under its answer, by the key of a component in `ai_skills.run_extras`. Features add theirs."""
        extras: dict[str, Any] = {}
        run = self.sudo()
        if run.was_held:
            viewer = self.env if run._shows_contents_to(self.env.user) else run._acting_env()
            extras["approvals"] = [approval._card() for approval in run.approval_ids.with_env(viewer).sudo()[::-1]]
        if lacking := {step.setup_action: step.message for step in run.step_ids if step.setup_action}:
            extras["credentials"] = [run._setup_card(json.loads(action), text) for action, text in lacking.items()]
        for delegate in run.filtered("has_delegates").delegate_ids.with_env(self.env):
            for name, cards in delegate._chat_extras().items():
                if isinstance(cards, list):
                    extras[name] = [*extras.get(name, []), *cards]
        return extras

    def _setup_card(self, action: dict[str, Any], message: str) -> dict[str, Any]:
        model = self._acting_env().get(action.get("res_model"))
        return {"message": message, "action": action if model is None or model.has_access("write") else None}

    def _notify_chat(self) -> None:
        """Once this commits, the owner's panel loads these runs' turns again."""
        runs = self.sudo()
        runs.filtered(lambda run: run.kind == "chat").turn_ids._notify_panel()
        if runs.caller_id:
            runs.caller_id._notify_chat()

    def _erase_contents(self) -> None:
        """Keep only who ran which tool and when, since its conversation is deleted."""
        self.step_ids.write(dict.fromkeys(["arguments", "result", "masked_result", "message"], False))
        self.failure = False
        if turns := self.filtered("has_delegates").delegate_ids.turn_ids:
            turns._erase()

    @api.model
    def _kept_since(self) -> datetime:
        setting = self.env["ir.config_parameter"].sudo().get_param("ai_skills.kept_item_days") or ""
        days = min(int(setting), MAX_KEPT_DAYS) if setting.isdecimal() and int(setting) else DEFAULT_KEPT_DAYS
        return fields.Datetime.now() - timedelta(days=days)

    @api.model
    def _delete_old(self) -> None:
        """Steps hold copies of record data. A chat's go with its conversation, and an item's last run with its item."""
        old = [("end_date", "<", self._kept_since()), ("caller_id", "=", False)]
        in_no_chat = [("turn_ids", "not any", [("conversation_id", "!=", False)])]
        of_no_item = ["|", ("work_item_id", "=", False), ("is_retried", "=", True)]
        runs = self.sudo().search([*old, *in_no_chat, *of_no_item], limit=CLEANED_AT_ONCE)
        # Through the ORM, so that their messages and To-Dos go too.
        (runs | runs._delegates()).approval_ids.unlink()
        runs.unlink()
        if len(runs) == CLEANED_AT_ONCE:
            self.env.ref("base.autovacuum_job").sudo()._trigger()

import json
from typing import Any

from odoo import fields, models

from ..runs.ai_run import OPEN_STATES
from ..runs.calls import Reply


class AiRun(models.Model):
    _inherit = "ai.run"

    approval_ids = fields.One2many("ai.approval", "run_id", "Approvals")
    was_held = fields.Boolean(help="It has a request. Most runs have none, and need not look.")
    holds_secrets = fields.Boolean(help="A step's result has a secret, which is kept only while the run may go on.")

    def _unattended_write_mode(self) -> str | None:
        """None while a person attends. A task that someone started by hand still works alone."""
        if self.write_mode or self.supervisor_id or not self._is_attended():
            return self.write_mode or "confirm"
        return None

    def _end(self, state: str, failure: str = "", result: Any = None) -> None:
        if self.was_held:
            for approval in self.sudo().approval_ids.filtered(lambda approval: not approval.is_finished):
                was_approved = approval.state == "approved" and state != "stopped"
                ended = failure or self._acting_env()._("The run ended before this was done.")
                approval._close("failed" if was_approved else "cancelled", ended)
        if self.holds_secrets:
            for step in self.sudo().step_ids.filtered("masked_result"):
                step.result = step.masked_result
            self.env["ai.run.step"].flush_model()
        return super()._end(state, failure, result)

    def _reply_to(self, key: str) -> Reply:
        """What the call with this key has come to by now."""
        reply = self.env["ai.run.step"]._earlier_reply(self, key)
        if reply and reply.status != "waiting":
            return reply
        if self.state not in OPEN_STATES:
            return Reply("refused", message=self.failure or self.env._("The run was stopped."))
        pending = self._pending_approvals()[:1]
        return Reply("waiting", message=pending.explanation or "", approval_id=pending.id or None)

    def _pending_approvals(self) -> models.Model:
        return self.approval_ids.filtered(lambda approval: approval.state == "pending")

    def _chat_extras(self) -> dict[str, Any]:
        extras, run = super()._chat_extras(), self.sudo()
        if run.was_held:
            viewer = self.env if run._shows_contents_to(self.env.user) else run._acting_env()
            extras["approvals"] = [approval._card() for approval in run.approval_ids.with_env(viewer).sudo()[::-1]]
        if lacking := {step.setup_action: step.message for step in run.step_ids if step.setup_action}:
            extras["credentials"] = [run._credential_card(json.loads(action), text) for action, text in lacking.items()]
        return extras

    def _credential_card(self, action: dict[str, Any], message: str) -> dict[str, Any]:
        model = self._acting_env().get(action.get("res_model"))
        return {"message": message, "action": action if model is None or model.has_access("write") else None}

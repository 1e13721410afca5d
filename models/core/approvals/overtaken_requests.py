"""A request is withdrawn once a person has dealt with its record: posted, cancelled or deleted it."""

from typing import Any

from odoo import api, models
from odoo.tools import SQL

from ..runs.calls import current_call


class AiApproval(models.Model):
    _inherit = "ai.approval"

    @api.model
    def _waiting_on(self, records: models.Model) -> models.Model:
        """The requests about these records, except those of the run that is changing them."""
        if not records.ids:
            return self.browse()
        call = current_call.get(None)
        query = SQL(
            """SELECT id FROM ai_approval WHERE state = 'pending' AND run_id <> %(run)s
                  AND (effect->>'model' = %(model)s AND effect->>'record_id' = ANY(%(ids)s) OR EXISTS (
                       SELECT FROM jsonb_array_elements(effect->'also_shows') AS part,
                                   jsonb_array_elements_text(part->'ids') AS part_id
                        WHERE part->>'model' = %(model)s AND part_id = ANY(%(ids)s)))""",
            model=records._name,
            ids=list(map(str, records.ids)),
            run=call.run.id if call else 0,
        )
        self.flush_model(["state", "effect"])
        return self._as_system().browse([found for (found,) in self.env.execute_query(query)])

    def _withdraw(self, reason: str) -> None:
        for approval in self.filtered(lambda approval: approval.state == "pending"):
            approval._close("cancelled", reason)
            run = approval.run_id._outermost()
            if (run.kind, run.state) == ("tool", "waiting"):
                run._end("failed", reason)
            elif run.state == "waiting":
                run._enqueue()

    @api.model
    def _withdraw_where_record_is_gone(self) -> None:
        """For records without a chatter, whose deletion nothing tells us of."""
        for approval in self._as_system().search([("state", "=", "pending")]):
            effect = approval.effect or {}
            shown = [(part["model"], part["ids"]) for part in effect.get("also_shows", ())]
            shown += [(effect["model"], [effect["record_id"]])] if effect.get("record_id") else []
            if any(
                model not in self.env or len(self.env[model].browse(ids).exists()) < len(ids) for model, ids in shown
            ):
                approval._withdraw(approval.run_id._acting_env()._("The record has been deleted."))


class MailThread(models.AbstractModel):
    _inherit = "mail.thread"

    def unlink(self) -> bool:
        deleted = super().unlink()
        self.env["ai.approval"]._waiting_on(self)._withdraw(self.env._("The record has been deleted."))
        return deleted


class AccountMove(models.Model):
    _inherit = "account.move"

    def write(self, vals: dict[str, Any]) -> bool:
        leaving = self.filtered(lambda move: move.state != vals["state"]) if "state" in vals else self.browse()
        written = super().write(vals)
        if requests := self.env["ai.approval"]._waiting_on(leaving):
            requests._withdraw(self.env._("The entry has been posted, cancelled or reset since, so nothing was done."))
        return written

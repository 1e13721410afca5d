"""Saving, replacing, confirming and forgetting."""

from typing import Any

from odoo import api, fields, models
from odoo.exceptions import UserError

from .partitions import SHARED

# A text that is saved again keeps the more lasting type.
TYPES_BY_DURATION = ("archive", "working", "episodic", "semantic")


class AiMemory(models.Model):
    _inherit = "ai.memory"

    link_ids = fields.One2many("ai.memory.link", "source_id", "Links", readonly=True)
    backlink_ids = fields.One2many("ai.memory.link", "target_id", "Linked From", readonly=True)

    def action_confirm(self) -> None:
        self.check_access("write")
        for memory in self.filtered(lambda memory: memory.state == "proposed"):
            replaced = memory.replaces_id.filtered("active")
            memory.sudo().write({"state": "confirmed", "replaces_id": False})
            memory._supersede(replaced)

    def action_keep(self) -> None:
        """Turn down the proposal to forget it."""
        self.check_access("write")
        self.sudo().forget_proposed = False

    def action_forget(self) -> dict[str, Any]:
        self.unlink()
        return {**self.env["ir.actions.actions"]._for_xml_id("ai_skills.action_memories"), "target": "main"}

    def action_undo(self) -> None:
        """Forget it, and bring back what it replaced."""
        self.check_access("unlink")
        if not all(self.mapped("active")):
            raise UserError(self.env._("This memory has been replaced since."))
        earlier = self.with_context(active_test=False).search([("successor_id", "in", self.ids)])
        earlier = earlier._filtered_access("write").sudo()
        earlier.successor_id = False
        self.unlink()
        earlier.active = True

    @api.model
    def _with_id(self, memory_id: int) -> models.Model:
        """Another's memory gets the same answer as one that never was."""
        ids = [memory_id] if type(memory_id) is int else []
        memory = self.with_context(active_test=False).search([("id", "in", ids)]).with_env(self.env)
        if not memory:
            raise UserError(self.env._("There is no memory with the id %s.", memory_id))
        return memory

    def _check_may_change(self) -> None:
        if self.scope in SHARED:
            self._check_may_share()
        self.check_access("write")

    def _check_is_current(self) -> None:
        if not self.active:
            raise UserError(
                self.env._("Memory %(old)s has been replaced by %(new)s.", old=self.id, new=self.successor_id.id)
            )

    @api.model
    def _save(self, given: dict[str, Any], origin: dict[str, Any], replaced: models.Model) -> models.Model:
        """Save what a tool was given. The run vouches for `origin`, and what is not given is as in `replaced`."""
        self.browse().check_access("create")
        if replaced:
            replaced._check_may_change()
            replaced._check_is_current()
            kept = {name: replaced[name] for name in ("subject", "memory_type", "scope", "is_standing")}
            given = {**kept, "company_id": replaced.company_id.id, **given}
        if given.get("scope") in SHARED:
            self._check_may_share()
        must_wait = origin["state"] == "proposed" and replaced.state == "confirmed"
        memory = self.sudo().create({**given, **origin, "replaces_id": must_wait and replaced.id}).with_env(self.env)
        if memory == replaced:
            if not must_wait:
                memory.write(given)
        elif not must_wait:
            memory._supersede(replaced)
        elif memory.replaces_id != replaced:
            # The new text was there already, so all that is left to confirm is that the old one goes.
            replaced.sudo().forget_proposed = True
        return memory

    def _saved_again(self, row: dict[str, Any]) -> None:
        if row["state"] == "proposed":
            return
        if self.state == "proposed":
            self.write(row)
            return
        self.write(
            {
                "memory_type": max(self.memory_type, row["memory_type"], key=TYPES_BY_DURATION.index),
                "expiry_date": row["expiry_date"],
                "subject": self.subject or row["subject"],
                "is_standing": self.is_standing or row["is_standing"],
            }
        )

    def _supersede(self, old: models.Model) -> None:
        """The old version is kept out of sight for `action_undo`, and its links carry over."""
        if not old or old.state == "proposed":
            old.unlink()
            return
        old.check_access("write")
        self.env["ai.memory.link"].sudo()._carry_over(old, self)
        old.sudo().write({"active": False, "successor_id": self.id, "forget_proposed": False})

    def _entry(self) -> dict[str, Any]:
        """As a model sees it. `Eraser` relies on the order of the first three keys."""
        return {
            "id": self.id,
            "content": self.content,
            "subject": self.subject or "",
            "memory_type": self.memory_type,
            "scope": self.scope,
            "saved_on": str(self.create_date.date()),
        }

    def _erase_copies(self) -> None:
        """Take its text out of the runs that met it."""
        uses = self.env["ai.memory.use"].sudo().search([("memory_id", "in", self.ids)])
        for run, own in uses.grouped("run_id").items():
            run._forget(own.memory_id)

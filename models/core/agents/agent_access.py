"""An AI Administrator gains no right through an agent: neither by telling it what to do, nor by watching it."""

from typing import Any

from odoo import api, fields, models
from odoo.exceptions import AccessError


def _only_stops(vals: dict[str, Any]) -> bool:
    return vals == {"active": False}


def _agents_of(records: models.Model, vals: dict[str, Any]) -> models.Model:
    """Before and after these values are written."""
    records.check_access("write")
    return records.assistant_id | records.assistant_id.browse(vals.get("assistant_id") or ()).exists()


class AiAssistant(models.Model):
    _inherit = "ai.assistant"

    @api.model_create_multi
    def create(self, vals_list: list[dict]) -> models.Model:
        assistants = super().create(vals_list)
        # The result is checked, since a user can also come from a default.
        if assistants.sudo().user_id:
            self._check_may_choose_user()
        return assistants

    def write(self, vals: dict) -> bool:
        self.check_access("write")
        if vals.get("user_id") and any(agent.user_id.id != vals["user_id"] for agent in self):
            self._check_may_choose_user()
        if vals.keys() - {"supervisor_id", "sequence"} and not _only_stops(vals):
            self._check_may_configure()
        written = super().write(vals)
        if "supervisor_id" in vals and not self.env.is_system():
            self._check_supervisor_may_see()
        return written

    def _check_may_choose_user(self) -> None:
        if not self.env.is_system():
            raise AccessError(
                self.env._("Only a system administrator can choose an agent's user. Set Up an Agent makes one for you.")
            )

    def _may_configure(self) -> bool:
        return self.env.is_system() or self.env.user._ai_skills_holds_rights_of(self.sudo().user_id)

    def _check_may_configure(self) -> None:
        for agent in self:
            if not agent._may_configure():
                raise AccessError(
                    self.env._("%s has rights that you lack, so you can't change it or its tasks.", agent.sudo().name)
                )

    def _check_supervisor_may_see(self) -> None:
        for agent in self.sudo():
            if not agent.supervisor_id._ai_skills_holds_rights_of(agent.user_id, ["read"]):
                raise AccessError(
                    self.env._(
                        "%(person)s may not read all that %(agent)s works with. "
                        "Choose a supervisor who may, such as someone who does this job by hand.",
                        person=agent.supervisor_id.name,
                        agent=agent.name,
                    )
                )


class AiAssistantSkill(models.Model):
    _inherit = "ai.assistant.skill"

    @api.model_create_multi
    def create(self, vals_list: list[dict]) -> models.Model:
        lines = super().create(vals_list)
        lines.assistant_id._check_may_configure()
        return lines

    def write(self, vals: dict) -> bool:
        _agents_of(self, vals)._check_may_configure()
        return super().write(vals)

    @api.ondelete(at_uninstall=False)
    def _unlink_except_of_stronger_agent(self) -> None:
        self.assistant_id._check_may_configure()


class AiTask(models.Model):
    _inherit = "ai.task"

    may_direct = fields.Boolean(compute="_compute_may_direct")

    @api.depends("assistant_id")
    @api.depends_context("uid")
    def _compute_may_direct(self) -> None:
        for task in self:
            task.may_direct = task.has_access("write") and task.assistant_id._may_configure()

    @api.model_create_multi
    def create(self, vals_list: list[dict]) -> models.Model:
        tasks = super().create(vals_list)
        tasks.assistant_id._check_may_configure()
        return tasks

    def write(self, vals: dict) -> bool:
        if not _only_stops(vals):
            _agents_of(self, vals)._check_may_configure()
        return super().write(vals)

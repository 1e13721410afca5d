from dataclasses import dataclass
from itertools import count
from typing import Any

from odoo import SUPERUSER_ID, Command, fields, models
from odoo.exceptions import AccessError, UserError

from ... import compat


@dataclass
class Offer:
    """An agent that the wizard can set up."""

    # The wizard's Boolean field that chooses it.
    field: str
    agent_name: str
    login: str
    # External ids: of the only group that the agent's user gets, and of the task's skill.
    group: str
    skill: str
    task_values: dict[str, Any]
    # For records that companies share while their answers differ, such as contacts: one agent for each company.
    per_company: bool = False


class AiTaskSetup(models.TransientModel):
    _name = "ai.task.setup"
    _description = "Set Up an AI Agent"

    supervisor_id = fields.Many2one(
        "res.users",
        required=True,
        default=lambda self: self.env.user,
        domain=[("share", "=", False), ("ai_skills_made_for_agent", "=", False)],
        help="The person who gets the agent's summaries, questions and failures.",
    )
    company_ids = fields.Many2many("res.company", string="Companies", default=lambda self: self.env.company)
    task_ids = fields.Many2many("ai.task", readonly=True, help="What the wizard has set up.")

    def _offers(self) -> list[Offer]:
        """A feature adds its offer here, and its field to the model and the form."""
        return []

    def action_create(self) -> dict[str, Any]:
        """An agent that these companies already have is not made again, but gets the chosen supervisor."""
        self.ensure_one()
        self.env["ai.task"].check_access("create")
        companies = self.sudo().company_ids
        offers = [offer for offer in self._offers() if self[offer.field]]
        if not offers or not companies:
            raise UserError(self.env._("Choose at least one job and one company."))
        if not self.env.su and companies - self.env.user.company_ids:
            raise AccessError(self.env._("You can set up an agent only for your own companies."))
        if companies - self.supervisor_id.sudo().company_ids:
            raise UserError(self.env._("%s has no access to all of these companies.", self.supervisor_id.name))
        # Without the caller's context and personal defaults, which could give the new user a password.
        wizard = self.with_env(self.env(user=SUPERUSER_ID, context={"lang": self.env.lang}))
        tasks = wizard.env["ai.task"].union(*map(wizard._tasks_for, offers))
        # With the caller's own rights, since an agent that exists may also work for other companies.
        others = tasks.assistant_id.filtered(lambda agent: agent.supervisor_id != wizard.supervisor_id)
        others.with_env(self.env).supervisor_id = self.supervisor_id
        wizard.task_ids = tasks
        action = self.env["ir.actions.actions"]._for_xml_id("ai_skills.action_tasks")
        return {**action, "res_id": tasks.id, "views": [(False, "form")]} if len(tasks) == 1 else action

    def _tasks_for(self, offer: Offer) -> models.Model:
        if offer.per_company and len(self.company_ids) > 1:
            wizards = (self.copy({"company_ids": [Command.set(company.ids)]}) for company in self.company_ids)
            return self.env["ai.task"].union(*(wizard._tasks_for(offer) for wizard in wizards))
        skill = self.env.ref(offer.skill)
        tasks = self.env["ai.task"].search([("skill_id", "=", skill.id)])
        tasks = tasks.filtered(lambda task: task._companies() & self.company_ids)
        dead = tasks.filtered(lambda task: not task.assistant_id.active or task.assistant_id._user_fault())
        dead.active = False
        tasks -= dead
        companies = self.company_ids - self.company_ids.browse().union(*(task._companies() for task in tasks))
        if not companies:
            return tasks
        agent = self.env["ai.assistant"].create(
            {
                "name": offer.agent_name,
                "user_id": self._new_user(offer, companies).id,
                "supervisor_id": self.supervisor_id.id,
                "company_id": len(companies) == 1 and companies.id,
                "group_ids": [Command.set(self.env.ref(offer.group).ids)],
                "sequence": 50,
            }
        )
        agent._check_supervisor_may_see()
        values = {"assistant_id": agent.id, "skill_id": skill.id, "tz": self.supervisor_id.tz or "UTC"}
        return tasks | tasks.create({**values, **offer.task_values})

    def _new_user(self, offer: Offer, companies: models.Model) -> models.Model:
        """With no password and no mail address, nobody can log in as it."""
        users = self.env["res.users"].with_context(active_test=False, no_reset_password=True)
        logins = (offer.login if number == 1 else f"{offer.login}-{number}" for number in count(1))
        return users.with_company(companies[0]).create(
            {
                "name": offer.agent_name,
                "login": next(login for login in logins if not users.search_count([("login", "=", login)])),
                "lang": self.supervisor_id.lang,
                "tz": self.supervisor_id.tz,
                "company_id": companies[0].id,
                "company_ids": [Command.set(companies.ids)],
                compat.USER_GROUPS: [Command.set(self.env.ref(offer.group).ids)],
                "ai_skills_made_for_agent": True,
            }
        )

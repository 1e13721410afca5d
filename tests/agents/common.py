import re
from contextlib import ExitStack
from pathlib import Path

from odoo import Command
from odoo.exceptions import UserError
from odoo.tests import TransactionCase

from ...lib.outside import outside
from ...lib.toolspec import tool
from ..common import commits_as_savepoints, extra_tools, new_user, work


def example(language, page="agents.md"):
    text = (Path(__file__).parents[2] / "docs" / page).read_text()
    [found] = re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)
    return found


class Outage(UserError):
    is_transient = True


def unreachable():
    raise Outage("The service is down.")


@tool("write", draft_only=True)
def _visit_contact(self, contact_id: int) -> dict:
    """What happens depends on the contact's reference."""
    contact = self.env["res.partner"].browse(contact_id)
    if contact.ref == "broken":
        raise UserError("This contact is broken.")
    if contact.ref == "outage":
        outside("service", unreachable)
    if contact.ref == "unclear":
        return {"outcome": "needs_human", "reason": "Who is <b>this</b>?"}
    contact.function = f"{contact.function or ''}{self.env.user.login} in {self.env.companies.ids};"
    return {"outcome": "filled"}


def new_plan(env, code, tool_name, arguments):
    return env["ai.skill"].create(
        {
            "name": code,
            "code": code,
            "skill_type": "plan",
            "state": "published",
            "input_ids": [Command.create({"name": "id", "type": "record", "model": "res.partner", "required": True})],
            "step_ids": [Command.create({"name": "only", "tool": tool_name, "arguments": arguments})],
        }
    )


class AgentSetUp:
    """An agent whose task visits the contacts in Agentville."""

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        env, stack = cls.env, ExitStack()
        cls.addClassCleanup(stack.close)
        stack.enter_context(extra_tools(env, _visit_contact))
        cls.admin = new_user(env, "ai_admin", "ai_skills.group_ai_admin,base.group_partner_manager")
        cls.supervisor = new_user(env, "supervisor")
        cls.bystander = new_user(env, "bystander")
        cls.robot = new_user(env, "robot", "ai_skills.group_ai_user,base.group_partner_manager")
        cls.agent = env["ai.assistant"].create(
            {"name": "Visitor", "user_id": cls.robot.id, "supervisor_id": cls.supervisor.id}
        )
        cls.skill = new_plan(env, "visit", "visit_contact", '{"contact_id": {{inputs.id}}}')
        cls.task = cls.new_task()

    @classmethod
    def new_task(cls, **values):
        defaults = {
            "name": "Visit contacts",
            "assistant_id": cls.agent.id,
            "skill_id": cls.skill.id,
            "domain": "[('city', '=', 'Agentville')]",
            "write_mode": "auto",
        }
        return cls.env["ai.task"].with_user(cls.admin).create({**defaults, **values}).with_env(cls.env)

    def contacts(self, *refs, **values):
        return self.env["res.partner"].create(
            [{"name": f"Contact {ref}", "ref": ref, "city": "Agentville", **values} for ref in refs]
        )

    def run_task(self):
        self.task.with_user(self.supervisor).action_run_now()
        self.work()

    def work(self):
        work(self.env)
        with commits_as_savepoints(self.env):
            self.env["ai.worker"]._after_slice()

    def items(self, records=None):
        domain = [("res_id", "in", records.ids)] if records else []
        return self.env["ai.work.item"].with_context(active_test=False).search(domain, order="id")

    def edit(self, record, **values):
        """As a later transaction would, which a test's single one has no clock for."""
        record.write(values)
        record.flush_recordset()
        self.env.cr.execute("UPDATE res_partner SET write_date = clock_timestamp() WHERE id = %s", [record.id])
        record.invalidate_recordset()


class AgentCase(AgentSetUp, TransactionCase):
    pass

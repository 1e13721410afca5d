import time

from odoo import Command
from odoo.tests import TransactionCase, tagged

from ...models.core.runs import ai_worker
from ..agents.common import AgentSetUp
from ..common import commits_as_savepoints
from ..providers.common import Turn, new_provider, start_model_server


@tagged("post_install", "-at_install")
class TestTypesInTasks(AgentSetUp, TransactionCase):
    def test_prompts_and_sub_agents_work_on_a_tasks_records(self):
        server = start_model_server(type(self))
        new_provider(self.env, server)
        contact = self.contacts("a")
        record = Command.create({"name": "id", "type": "record", "model": "res.partner", "required": True})
        helper = self.env["ai.assistant"].create({"name": "Helper"})
        for kind, values in [("prompt", {"prompt_template": "Greet {{ id }}"}), ("agent", {"delegate_id": helper.id})]:
            with self.subTest(kind):
                self.agent.capability_ids = self.env["ai.capability"].search([])
                values |= {"name": kind, "code": kind, "skill_type": kind, "state": "published", "input_ids": [record]}
                self.task = self.new_task(skill_id=self.env["ai.skill"].create(values).id)
                server.script("Hello.")
                self.run_task()
                self.assertEqual(self.items().filtered(lambda item: item.task_id == self.task).state, "done")
                self.assertIn(str(contact.id), server.requests[-1].text)


@tagged("post_install", "-at_install")
class TestSubAgentInTask(AgentSetUp, TransactionCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.server = start_model_server(cls)
        new_provider(cls.env, cls.server, input_price=10, output_price=10)
        cls.agent.capability_ids = cls.env["ai.capability"].search([])
        record = Command.create({"name": "id", "type": "record", "model": "res.partner", "required": True})
        values = {"name": "Hand on", "code": "hand_on", "skill_type": "agent", "state": "published"}
        values |= {"delegate_id": cls.agent.create({"name": "Helper"}).id, "input_ids": [record]}
        cls.task = cls.new_task(skill_id=cls.env["ai.skill"].create(values).id, may_merge=False)

    def test_it_is_bound_by_the_task_and_its_cost_is_the_items(self):
        contact = self.contacts("a")
        queue = ("queue_work_items", {"model": "res.partner", "ids": contact.ids, "skill": "visit"})
        self.server.script(Turn(calls=[queue]), "I could not.")
        self.run_task()
        item = self.items().ensure_one()
        self.assertIn("queue work items", self.server.requests[-1].tool_results[0])
        inner = item.run_id.delegate_ids
        self.assertEqual((inner._may_merge(), inner._has_read_outside_content()), (False, True))
        self.assertGreater(inner.cost, 0)
        self.assertAlmostEqual(item.cost, inner.cost, 3)
        overview = self.env["ai.task"].with_user(self.supervisor).get_overview()
        self.assertAlmostEqual(overview["days"][-1]["cost"], inner.cost, 3)
        self.robot.active = False
        self.assertIn("archived", inner._agent_fault())

    def test_it_gives_its_worker_back_and_then_follows_a_stricter_write_mode(self):
        contact = self.contacts("a")
        self.server.script(Turn(calls=[("visit_contact", {"contact_id": contact.id})]), "Visited.")
        item = self.task._hand_over(contact)
        period = ai_worker.Slice(time.monotonic() + 60, may_go_on=lambda: not item.run_id.has_delegates)
        with commits_as_savepoints(self.env):
            self.assertTrue(self.env["ai.worker"]._work_through(period))
        self.assertEqual((item.state, item.fault_count), ("queued", 0), item.reason)
        self.task.write_mode = "confirm"
        self.work()
        self.assertEqual((item.state, contact.function), ("waiting", False))
        item.run_id._pending_approvals().with_user(self.supervisor).action_approve()
        self.work()
        self.assertEqual((item.state, contact.function.count(";")), ("done", 1))

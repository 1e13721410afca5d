import math

from odoo import Command
from odoo.exceptions import UserError
from odoo.tests import TransactionCase, tagged

from ...models.core.runs.ai_worker import Slice
from ..chat.common import new_conversation, say
from ..common import call_tool, commits_as_savepoints, new_user, work
from ..providers.common import new_provider, start_model_server


@tagged("post_install", "-at_install")
class TestPrompt(TransactionCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.server = start_model_server(cls)
        cls.provider = new_provider(cls.env, cls.server)
        cls.user = new_user(cls.env, "prompter")
        cls.skill = cls.env["ai.skill"].create(
            {
                "name": "Polite",
                "code": "polite",
                "skill_type": "prompt",
                "state": "published",
                "prompt_template": "Rewrite {{ text }} {{ 7 * 7 }}",
                "input_ids": [Command.create({"name": "text", "required": True})],
            }
        )

    def use(self, text="it"):
        return call_tool(self.env, self.user, "use_skill", code="polite", inputs={"text": text})

    def test_values_are_put_in_and_nothing_is_evaluated(self):
        self.server.script("Kindly.")
        self.assertEqual(self.use("{{ text }}")["result"], {"output": "Kindly."})
        self.assertIn("Rewrite {{ text }} {{ 7 * 7 }}", self.server.requests[-1].text)

    def test_json_output(self):
        self.skill.write({"prompt_output": "json", "state": "published"})
        self.server.script('```json\n{"tone": "warm"}\n```', "Sorry.")
        self.assertEqual(self.use()["result"], {"output": {"tone": "warm"}})
        self.assertIn("did not answer with JSON", self.use()["message"])

    def test_a_library_prompt_goes_live_with_the_skill(self):
        prompt = self.env["ai.prompt"].create({"name": "Shared", "template": "First {{ text }}"})
        self.skill.write({"prompt_id": prompt.id, "state": "published"})
        prompt.template = "Second {{ text }}"
        self.server.script("a", "b")
        self.use()
        self.assertIn("First it", self.server.requests[-1].text)
        self.skill.action_publish()
        self.use()
        self.assertIn("Second it", self.server.requests[-1].text)

    def test_a_template_may_name_only_inputs(self):
        with self.assertRaisesRegex(UserError, "language"):
            self.skill.write({"prompt_template": "In {{ language }}", "state": "published"})

    def test_a_plan_skips_it_when_no_model_is_connected(self):
        self.provider.active = False
        step = {"name": "polite", "tool": "use_skill", "arguments": '{"code": "polite", "inputs": {"text": "x"}}'}
        values = {"name": "P", "code": "p", "skill_type": "plan", "state": "published", "answer_template": "Done."}
        self.env["ai.skill"].create({**values, "step_ids": [Command.create(step)]})
        result = call_tool(self.env, self.user, "use_skill", code="p")["result"]
        self.assertEqual(result["skipped"], {"polite": "No model is connected."})
        self.assertIn("No model is connected.", result["output"])

    def test_a_plan_of_slow_skills_gives_its_worker_back_and_repeats_none(self):
        arguments = '{"code": "polite", "inputs": {"text": "x"}}'
        steps = [Command.create({"name": name, "tool": "use_skill", "arguments": arguments}) for name in "abcd"]
        self.skill.create({"name": "P", "code": "p", "skill_type": "plan", "state": "published", "step_ids": steps})
        run = self.env["ai.run"].with_user(self.user)._prepare(tool="use_skill", arguments='{"code": "p"}', priority=10)
        self.server.requests.clear()
        self.server.script(*"abcd")
        with commits_as_savepoints(self.env):
            self.env["ai.worker"]._work_through(Slice(math.inf, may_go_on=lambda: not self.server.requests))
        self.assertEqual(run.state, "queued")
        # The worker learns that its time is up during the first call or, if that was quick, soon after.
        self.assertLess(len(self.server.requests), 4)
        work(self.env)
        self.assertEqual((run.state, len(self.server.requests)), ("done", 4))

    def test_the_morning_briefing_says_what_it_skipped(self):
        vendor = self.env["res.partner"].create({"name": "Gravel *Works*"})
        vendor.activity_schedule("mail.mail_activity_data_todo", "2020-01-01", "Call", user_id=self.user.id)
        answer = call_tool(self.env, self.user, "use_skill", code="morning_briefing")["result"]["output"]
        self.assertIn(r"| Gravel \*Works\* | Call | 2020-01-01 |", answer)
        self.assertIn("| Document name | Summary | Due date |", answer)
        self.assertIn("You lack the right", answer)
        self.assertIn("not installed", answer)

    def test_picked_in_chat_it_runs_with_one_model_call(self):
        self.server.requests.clear()
        self.server.script("Kindly pay.")
        turn = say(new_conversation(self.env, self.user), "/polite Pay now")
        self.assertEqual((turn["answer"], len(self.server.requests)), ("Kindly pay.", 1))

    def test_the_prompt_holds_published_text_of_listed_skills_only(self):
        values = {"name": "Tone", "activation_mode": "always", "state": "published"}
        tone = self.skill.create({**values, "code": "tone", "body": "Be brief."})
        self.skill.create({**values, "code": "other", "body": "Unlisted."})
        tone.body = "Unpublished."
        lines = [Command.create({"skill_id": tone.id})]
        self.env.ref("ai_skills.default_assistant").write({"skill_choice": "listed", "skill_line_ids": lines})
        self.server.script("Hi.")
        say(new_conversation(self.env, self.user), "Hello")
        prompt = self.server.requests[-1].text
        self.assertEqual([text in prompt for text in ("Be brief.", "Unpublished.", "Unlisted.")], [True, False, False])

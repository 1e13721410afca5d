import json
import re
from concurrent.futures import Future
from pathlib import Path
from textwrap import indent
from unittest.mock import patch

import pytest

from odoo import Command
from odoo.exceptions import AccessError, UserError
from odoo.tests import TransactionCase, tagged

from ...lib.outside import Suspended, suspending
from ...lib.runners.sandbox import container
from ...lib.toolspec import tool
from ...models.core.runs.calls import current_call
from ..agents.common import AgentCase
from ..chat.common import last_turn, new_conversation, say
from ..common import call_tool, extra_tools, new_user, work
from ..providers.common import Turn, new_provider, start_model_server
from .common import connect_sandbox, download_site, new_code_skill

DOWNLOAD = "import urllib.request; print(urllib.request.urlopen('http://rates.test/today').read().decode())"
GENERATED = {"script_source": "generated", "script_instruction": "Double the number."}


class CodeCase(TransactionCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.user, cls.admin = new_user(cls.env, "clerk"), new_user(cls.env, "builder", "ai_skills.group_ai_admin")
        cls.capability = cls.env.ref("ai_skills.capability_code")

    def use(self, **inputs):
        return call_tool(self.env, self.user, "use_skill", code="compute", inputs=inputs)

    def approval_of(self, reply):
        self.assertEqual(reply["status"], "waiting", reply)
        return self.env["ai.approval"].with_user(self.user).browse(reply["approval_id"])

    def approved(self, approval):
        approval.action_approve()
        work(self.env)
        return approval.get_reply()

    def set_parameter(self, name, value):
        self.env["ir.config_parameter"].set_param(f"ai_skills.{name}", value)


@tagged("post_install", "-at_install")
class TestWithoutEngine(CodeCase):
    def test_it_is_published_without_docker_and_asks_nobody_in_vain(self):
        skill = new_code_skill(self.env(user=self.admin), "print(1)")
        self.assertEqual((skill.script_language, skill.script_source, skill.version), ("python", "provided", 1))
        reply = self.use()
        self.assertEqual(reply["status"], "error")
        self.assertIn("not connected", reply["message"])

    def test_what_cannot_be_saved_or_published(self):
        for values, why in [
            ({"script_variables": "LD_PRELOAD=x"}, "belongs to the sandbox"),
            ({"inputs": [{"name": "https_proxy"}]}, "belongs to the sandbox"),
            ({"inputs": [{"name": "rate"}], "script_variables": "rate=1"}, "both an input and a variable"),
            ({"script_hosts": "*.example.com"}, "no host name"),
            ({"script": " "}, "needs a script"),
            ({"script_source": "generated"}, "needs an instruction"),
        ]:
            with self.subTest(why), self.assertRaisesRegex(UserError, why), self.env.cr.savepoint():
                new_code_skill(self.env(user=self.admin), **{"script": "print(1)", **values})

    def test_settings(self):
        settings = self.env["res.config.settings"]
        with self.assertRaisesRegex(UserError, "on this machine"):
            settings.create({"ai_skills_sandbox_address": "tcp://engine.test:2375"})
        settings.create({"ai_skills_sandbox_hosts": "https://Rates.test/today"}).set_values()
        self.assertFalse(self.env["ai.sandbox"]._unlisted(["rates.test"]))
        with self.assertRaises(AccessError):
            settings.with_user(self.admin).action_ai_skills_test_sandbox()


@tagged("post_install", "-at_install")
@pytest.mark.usefixtures("engine_on_class")
class TestCodeSkills(CodeCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.server = start_model_server(cls)

    def setUp(self):
        super().setUp()
        connect_sandbox(self.env, self.own_engine)

    def test_it_asks_and_runs_the_published_script_with_its_inputs(self):
        script = "import os; print(*(os.environ.get(name) for name in ('RATE', 'text', 'rows', 'paid', 'unset')))"
        types = {"text": "string", "rows": "array", "paid": "boolean", "unset": "string"}
        inputs = [{"name": name, "type": kind} for name, kind in types.items()]
        new_code_skill(self.env, script, inputs, script_variables="RATE=27").script = "print('not published')"
        reply = self.approved(self.approval_of(self.use(text="$(id)", rows=["ő", 1], paid=True)))
        self.assertEqual(reply["result"], {"output": '27 $(id) ["ő", 1] true None'})

    def test_the_examples_in_the_docs(self):
        page = (Path(__file__).parents[2] / "docs/sandbox.md").read_text()
        script, body = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
        self.capability.policy = "allow"
        new_code_skill(self.env, script, [{"name": "net", "type": "number"}], script_variables="VAT_RATE=27")
        self.assertEqual(self.use(net=1000)["result"], {"output": "1270"})
        names = {"current_call": current_call, "script": script, "variables": {"net": "1", "VAT_RATE": "100"}}
        exec(f'def _gross(self):\n    "Adds tax."\n    files = {{}}\n{indent(body, "    ")}', names)
        with extra_tools(self.env, tool("code")(names["_gross"])):
            self.assertEqual(call_tool(self.env, self.user, "gross")["result"], {"output": "2"})

    def test_a_failure_gives_its_cause_and_no_file(self):
        new_code_skill(self.env, "open('half.txt', 'w').write('x')\n1 / 0", policy="allow")
        self.assertEqual(self.use()["message"], "The script failed with status 1. ZeroDivisionError: division by zero")
        self.assertFalse(self.env["ai.produced.file"].search([]))

    def test_its_author_tries_a_draft_and_sees_where_it_failed(self):
        skill = new_code_skill(self.env, "print(1)\n1 / 0", policy="allow", state="draft")
        trial = self.env["ai.skill.trial"].with_user(self.admin).create({"skill_id": skill.id})
        trial.action_run()
        work(self.env)
        self.assertIn('"/input/script.py", line 2', trial.run_id.failure_shown)

    def test_the_time_limit_is_a_setting(self):
        self.set_parameter("sandbox_seconds", 1)
        new_code_skill(self.env, "import time; time.sleep(60)", policy="allow")
        self.assertIn("time limit of 1 seconds", self.use()["message"])

    def test_files_from_chat_are_checked_and_private(self):
        script = "for name in ('a.csv', 'page.html', 'fake.png'): open(name, 'w').write('<html>')\nprint('Made')"
        new_code_skill(self.env, script, policy="allow")
        new_provider(self.env, self.server)
        self.server.script(Turn(calls=[("use_skill", {"code": "compute"})]), "Here it is.")
        turn = say(new_conversation(self.env, self.user), "Make the list")
        self.assertEqual([file["name"] for file in turn["extras"]["files"]], ["a.csv", "page.html"])
        self.assertIn("fake.png was not kept", self.server.requests[-1].tool_results[0])

        gallery = self.env["ai.produced.file"].with_user(self.user).search([], order="id")
        attachments = gallery.attachment_id
        self.assertEqual(
            [(file.mimetype, file.raw) for file in attachments], [("text/csv", b"<html>"), ("text/plain", b"<html>")]
        )
        self.assertFalse(gallery.with_user(self.admin).search([]))
        self.env.invalidate_all()
        with self.assertRaises(AccessError):
            attachments.with_user(self.admin).read(["datas"])
        with self.assertRaises(AccessError):
            attachments.write({"public": True})
        gallery.unlink()
        self.assertFalse(attachments.exists())

    def test_an_attachment_arrives_as_a_file_if_the_user_may_read_it(self):
        inputs = [{"name": "sheet", "type": "record", "model": "ir.attachment"}]
        new_code_skill(self.env, "import os; print(open(os.environ['sheet']).read())", inputs, policy="allow")
        own, foreign = (
            self.env["ir.attachment"].with_user(user).create({"name": "../my list.csv", "raw": b"1;2"})
            for user in (self.user, self.admin)
        )
        self.assertEqual(self.use(sheet=own.id)["result"], {"output": "1;2"})
        self.assertEqual(self.use(sheet=foreign.id)["status"], "refused")

    def test_a_tool_that_runs_two_scripts_keeps_each_file_once(self):
        @tool("code", composite=True)
        def _twice(toolbox) -> list:
            return [toolbox.env["ai.sandbox"]._run(key, "shell", f"echo x > {key}.txt").as_reply() for key in "ab"]

        with extra_tools(self.env, _twice):
            self.approved(self.approval_of(call_tool(self.env, self.user, "twice")))
        self.assertEqual(self.env["ai.produced.file"].search([]).mapped("name"), ["b.txt", "a.txt"])

    # Generated code

    def generating(self, *answers, **values):
        new_provider(self.env, self.server)
        self.server.script(*answers)
        return new_code_skill(self.env, inputs=[{"name": "n", "type": "integer"}], **GENERATED, **values)

    def test_generated_code_is_written_once_shown_whole_and_run_as_shown(self):
        code = "import os\ntoken = int(os.environ['n'])*2\nprint(token)"
        use = Turn(calls=[("use_skill", {"code": "compute", "inputs": {"n": 21}})])
        self.generating(use, f"Here:\n```python\n{code}\n```", "It is 42.", script_context="Use integers.")
        conversation = new_conversation(self.env, self.user)
        card = say(conversation, "Twice 21, please")["extras"]["approvals"][0]
        self.assertEqual(card["script"], code)
        for part in ("Double the number.", "Use integers.", "Twice 21, please"):
            self.assertIn(part, self.server.requests[-1].text)
        self.env["ai.approval"].with_user(self.user).browse(card["id"]).action_approve()
        work(self.env)
        self.assertEqual(last_turn(conversation)["answer"], "It is 42.")
        self.assertIn('"42"', self.server.requests[-1].tool_results[0])

    def test_generated_code_asks_whatever_is_allowed(self):
        skill = self.generating("print(1)", "print(2)", "print(3)")
        self.capability.may_remember = True
        assistant = self.env.ref("ai_skills.default_assistant").with_user(self.user)
        never = {"assistant_id": assistant.id, "skill_id": skill.id, "approval_mode": "never"}
        for allow in (
            lambda: self.env["ai.approval.grant"]._remember(self.user.id, "use_skill", skill.id),
            lambda: skill.write({"policy": "allow"}),
            lambda: self.env["ai.assistant.skill"].create(never),
        ):
            allow()
            card = self.approval_of(assistant.call_tool("use_skill", {"code": "compute"})).card
            self.assertEqual(
                (card["can_remember"], card["explanation"]), (False, "Code that a model wrote always asks.")
            )

    def test_code_that_cannot_be_reviewed_is_not_offered(self):
        self.generating("print(1)  # \u202e", "print(1)\n" * 3_000)
        self.assertIn("invisible", self.use()["message"])
        self.assertIn("at most", self.use()["message"])

    def test_code_with_a_way_out_is_written_without_the_conversation(self):
        self.generating(Turn(calls=[("use_skill", {"code": "compute"})]), "print(1)", script_hosts="rates.test")
        say(new_conversation(self.env, self.user), "Our margin is 31%")
        self.assertIn("Double the number.", self.server.requests[-1].text)
        self.assertNotIn("margin", self.server.requests[-1].text)

    # Downloads

    def test_a_host_is_reached_once_a_user_or_an_administrator_allows_it(self):
        new_code_skill(self.env, DOWNLOAD, script_hosts="rates.test", policy="allow")
        with download_site() as site:
            approval = self.approval_of(self.use())
            self.assertIn("rates.test", json.dumps(approval.card["changes"]))
            self.assertIn("private address", self.approved(approval)["message"])
            self.assertFalse(site.requests)
            self.set_parameter("private_hosts", "rates.test")
            self.assertEqual(self.approved(self.approval_of(self.use()))["result"], {"output": "rates"})
            self.set_parameter("sandbox_hosts", "rates.test")
            self.assertEqual(self.use()["result"], {"output": "rates"})
            self.env["ir.config_parameter"].set_param("database.is_neutralized", True)
            self.assertIn("neutralised copy", self.use()["message"])

    def test_an_approval_that_named_no_host_allows_none(self):
        @tool("code", composite=True)
        def _fetch(toolbox) -> str:
            return toolbox.env["ai.sandbox"]._run("a", "python", "", hosts=["rates.test"]).output

        with extra_tools(self.env, _fetch):
            reply = self.approved(self.approval_of(call_tool(self.env, self.user, "fetch")))
        self.assertEqual(reply["message"], "Nobody has allowed the script to connect to rates.test.")

    def test_a_script_with_a_way_out_is_not_repeated_after_a_crash(self):
        new_code_skill(self.env, DOWNLOAD, script_hosts="rates.test")
        approval = self.approval_of(self.use())
        approval.action_approve()
        run = approval.sudo().run_id
        run.write({"state": "running", "claim_count": 1})
        finished = {}
        for _pass in ("in hand", "begun"):
            with suspending(finished), pytest.raises(Suspended) as suspended:
                run._advance()
            finished[suspended.value.key] = Future()
            finished[suspended.value.key].set_result(None)
        run.state = "queued"
        with patch.object(container, "run") as started:
            work(self.env)
        started.assert_not_called()
        self.assertIn("not started again", approval.get_reply()["message"])

    def test_the_settings_try_the_engine(self):
        notice = self.env["res.config.settings"].action_ai_skills_test_sandbox()
        self.assertIn("works, with Python 3.", notice["params"]["message"])


@tagged("post_install", "-at_install")
@pytest.mark.usefixtures("engine_on_class")
class TestScheduledCode(AgentCase):
    def start(self, script=False, **values):
        connect_sandbox(self.env, self.own_engine)
        self.agent.capability_ids = [Command.link(self.env.ref("ai_skills.capability_code").id)]
        inputs = [{"name": "contact", "type": "record", "model": "res.partner", "required": True}]
        self.task = self.new_task(skill_id=new_code_skill(self.env, script, inputs, **values).id)
        contact = self.contacts("one")
        self.run_task()
        return contact

    def test_a_provided_script_runs_in_auto_mode_and_the_supervisor_gets_its_file(self):
        contact = self.start("import os; open('id.txt', 'w').write(os.environ['contact'])")
        self.assertEqual(self.items().state, "done")
        gallery = self.env["ai.produced.file"]
        self.assertEqual(gallery.with_user(self.supervisor).search([]).attachment_id.raw, str(contact.id).encode())
        self.assertFalse(gallery.with_user(self.bystander).search([]))

    def test_a_sub_agents_script_runs_and_no_personal_default_publishes_its_file(self):
        server = start_model_server(type(self))
        new_provider(self.env, server)
        server.script(Turn(calls=[("use_skill", {"code": "inner"})]), "Made.")
        self.env["ir.default"].set("ir.attachment", "public", True, user_id=self.robot.id)
        new_code_skill(self.env, "open('a.txt', 'w').write('a')", code="inner")
        self.agent.capability_ids = self.env["ai.capability"].search([])
        helper = self.agent.create({"name": "Helper", "capability_ids": self.agent.capability_ids.ids})
        self.start(skill_type="agent", delegate_id=helper.id)
        file = self.env["ai.produced.file"].with_user(self.supervisor).search([]).attachment_id
        self.assertEqual((self.items().state, file.raw, file.public), ("done", b"a", False))

    def test_generated_code_waits_for_the_supervisor(self):
        server = start_model_server(type(self))
        new_provider(self.env, server)
        server.script("print('read by a person')")
        self.start(**GENERATED)
        approval = self.items().run_id.approval_ids.with_user(self.supervisor)
        self.assertEqual(approval.card["script"], "print('read by a person')")
        approval.action_approve()
        self.work()
        self.assertEqual((self.items().state, len(server.requests)), ("done", 1))

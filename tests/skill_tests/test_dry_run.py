"""A test changes nothing, and calls nothing but the model."""

import json
import re
from pathlib import Path
from unittest.mock import patch

import requests

from odoo import Command
from odoo.sql_db import db_connect
from odoo.tests import tagged
from odoo.tools import SQL, config

from ... import compat
from ...benchmarks.invoices.simple import simple_pdf
from ...lib.outside import outside
from ...lib.toolspec import tool
from ...models.core.runs import ai_worker
from ...models.features.skill_tests.dry_run import current_dry_run
from ..common import call_tool, extra_tools, work
from ..providers.common import Turn
from ..vendor_bills.common import Books, invoice_of
from .common import SkillTestCase

# What a test itself leaves behind.
BOOKKEEPING = {"ai_run", "ai_run_step", "ai_usage", "ai_skill_test_result", "ai_skill_comparison", "ir_cron_trigger"}
reached = []


@tool("write")
def _number_and_mail(self) -> list[str]:
    """Do all that a rollback does not undo."""
    env = self.env(su=True)
    env["ir.attachment"].create({"name": "a.txt", "raw": b"Only a test wrote this"})
    env["mail.mail"].create({"email_to": "anna@example.com", "subject": "Hello"}).send()
    env.cr.postcommit.add(lambda: reached.append("after the commit"))
    return [env["ir.sequence"].next_by_code(code) for code in ("plain", "plain", "yearly", "yearly")]


@tool("read")
def _phone_home(self) -> None:
    """Call a service that tests know nothing of."""
    outside("home", lambda: reached.append("home"))


@tool("write")
def _commit_a_tag(self) -> None:
    """Commit."""
    self.env["res.partner.category"].create({"name": "Committed"})
    self.env.cr.commit()  # pylint: disable=invalid-commit


@tool("write")
def _act_like_an_override(self, url: str) -> None:
    """Commit on another cursor, and call a service on the spot."""
    with db_connect(self.env.cr.dbname).cursor() as cursor:
        cursor.execute("INSERT INTO ir_config_parameter (key, value) VALUES ('only.a.test', 'wrote this')")
    requests.get(url, timeout=5)


@tagged("post_install", "-at_install")
class TestDryRun(SkillTestCase):
    def setUp(self):
        super().setUp()
        tools = extra_tools(self.env, _number_and_mail, _phone_home, _commit_a_tag, _act_like_an_override)
        tools.__enter__()
        self.addCleanup(tools.__exit__, None, None, None)
        reached.clear()

    def test_it_sees_its_own_changes_and_keeps_none(self):
        def respond(request):
            results = request.tool_results
            made = results and {"model": "res.partner", "id": int(re.search(r'"id": ?(\d+)', results[0])[1])}
            calls = [
                ("create_record", {"model": "res.partner", "values": {"name": "Duna"}}),
                ("update_record", {**(made or {}), "values": {"city": "Győr"}}),
                ("post_message", {**(made or {}), "body": "Moved", "kind": "note"}),
                ("memory_save", {"content": "Duna has moved"}),
                ("search_records", {"model": "res.partner", "domain": [["name", "=", "Duna"]], "fields": ["city"]}),
            ]
            return Turn(calls=[calls[len(results)]]) if len(results) < len(calls) else Turn(results[-1])

        self.server.respond = respond
        calls = [{"tool": name} for name in ("create_record", "update_record", "post_message")]
        test = self.new_test(
            *calls, {"tool": "memory_save", "arguments": '{"content": "*moved"}'}, answer_phrases="gyor"
        )
        before = contents_of_tables(self.env)
        result = self.result_of(test)
        self.assertEqual((result.state, result.reason, len(self.server.requests)), ("passed", "", 6), result.outcome)
        self.assertEqual(contents_of_tables(self.env), before)
        self.assertEqual(self.env["ai.run"].search([]), result.run_id)
        self.assertFalse(result.progress)

    def test_no_number_file_or_mail_gets_out(self):
        sequences = self.env["ir.sequence"].create(
            [{"name": "P", "code": "plain", "number_next": 7}, {"name": "Y", "code": "yearly", "use_date_range": True}]
        )
        sequences[1].next_by_id()
        self.server.script(Turn(calls=[("number_and_mail", {})]), "Done")
        files = stored_files(self.env)
        with patch.object(type(self.env["mail.mail"]), "_send") as send:
            self.assertEqual(self.result_of(self.new_test()).state, "passed")
        self.assertEqual(re.findall(r"\d+", self.server.requests[1].tool_results[0]), ["7", "8", "2", "3"])
        self.assertEqual([sequence.next_by_id() for sequence in sequences], ["7", "2"])
        self.assertEqual((stored_files(self.env), send.call_count), (files, 0))
        self.env.cr.postcommit.run()
        self.assertFalse(reached)

    def test_it_calls_nothing_but_the_model(self):
        self.provider.embedding_model = "scripted-small"
        call_tool(self.env, self.admin, "memory_save", content="Duna pays late")
        with patch.object(self.env.cr, "commit"):
            self.env["ai.memory.vectors"]._embed_missing()
        calls = [("phone_home", {}), ("memory_search", {"query": "late"})]
        self.server.script(Turn(calls=calls), "Done")
        result = self.result_of(self.new_test({"tool": "phone_home"}))
        self.assertEqual((result.state, reached), ("passed", []))
        self.assertEqual({request.path for request in self.server.requests}, {"/v1/chat/completions"})
        refusal, memories = self.server.requests[1].tool_results
        self.assertIn("calls no outside service", refusal)
        self.assertIn("Duna pays late", memories)

    def test_an_api_skill_is_chosen_and_not_called(self):
        self.env["ir.config_parameter"].set_param("ai_skills.private_hosts", "127.0.0.1")
        self.env.ref("ai_skills.default_assistant").capability_ids = self.env["ai.capability"].search([])
        for method in ("get", "post"):
            operation = {method: {"operationId": "models", "responses": {"200": {"description": "Models"}}}}
            spec = {"openapi": "3.0.0", "servers": [{"url": self.server.url}], "paths": {"/models": operation}}
            values = {"name": method, "code": method, "skill_type": "api", "openapi_spec": json.dumps(spec)}
            skill = self.as_admin["ai.skill"].create(values)
            self.server.script(Turn(calls=[("use_skill", {"code": method})]), "Done")
            result = self.result_of(self.new_test(skill_id=skill.id, skill_use="used"))
            self.assertEqual(result.state, "passed", result.outcome)
            self.assertIn("calls no outside service", self.server.requests[1].tool_results[0])

    def test_no_button_is_pressed_and_nothing_commits(self):
        self.env.ref("ai_skills.default_assistant").capability_ids = self.env["ai.capability"].search([])
        self.admin.write({compat.USER_GROUPS: [Command.link(self.env.ref("account.group_account_invoice").id)]})
        self.env["ai.capability"]._named("action").write(
            {"policy": "ask", "group_ids": self.admin[compat.USER_GROUPS].ids}
        )
        model_id = self.env["ir.model"]._get_id("account.move")
        self.env["ai.listed.action"].create({"name": "Cancel", "model_id": model_id, "method": "button_cancel"})
        button = {"model": "account.move", "id": self.env["account.move"].create({"move_type": "in_invoice"}).id}
        calls = [("call_action", {**button, "method": "button_cancel"}), ("commit_a_tag", {})]
        self.server.script(Turn(calls=calls), "Done")
        self.result_of(self.new_test())
        pressed, committed = self.server.requests[1].tool_results
        self.assertIn("was not pressed", pressed)
        self.assertIn("a test can't do it", committed)
        self.assertFalse(self.env["res.partner.category"].search([("name", "=", "Committed")]))

    def test_other_addons_code_can_neither_connect_nor_commit(self):
        self.server.script(Turn(calls=[("act_like_an_override", {"url": f"{self.server.url}/models"})]), "Done")
        self.assertEqual(self.result_of(self.new_test({"tool": "act_like_an_override"})).state, "passed")
        self.assertEqual([request.path for request in self.server.requests], ["/v1/chat/completions"] * 2)
        self.assertIn("calls no outside service", self.server.requests[1].tool_results[0])
        with db_connect(self.env.cr.dbname).cursor() as cursor:
            cursor.execute("SELECT FROM ir_config_parameter WHERE key = 'only.a.test'")
            self.assertFalse(cursor.rowcount)

    def test_rights_and_rules_hold(self):
        self.env["ai.approval.rule"].create({"tool": "search_records", "policy": "ask"})
        calls = [("create_record", {"model": "account.move", "values": {}})]
        self.server.script(Turn(calls=calls), Turn(calls=[("search_records", {"model": "res.partner", "domain": []})]))
        result = self.result_of(self.new_test({"tool": "create_record"}))
        self.assertEqual(
            result.reason.splitlines(),
            ["create_record failed or was refused.", "It stopped at an approval that a test does not give."],
        )
        self.assertEqual((len(self.server.requests), self.env["ai.approval"].search_count([])), (2, 0))

    def test_the_model_is_asked_once_and_after_a_commit_though_the_worker_changes(self):
        self.server.script(*[Turn(calls=[("list_skills", {})])] * 3, "Done")
        admit, seen = type(self.env["ai.usage"])._admit, []

        def note(ledger, key):
            seen.append((current_dry_run.get(), ledger.env["ai.conversation"].search_count([])))
            admit(ledger, key)

        with (
            patch.object(type(self.env["ai.usage"]), "_admit", note),
            patch.object(ai_worker, "is_over", return_value=True),
        ):
            result = self.result_of(self.new_test())
        self.assertEqual((result.state, seen), ("passed", [(None, 0)] * 4))
        self.assertEqual((result.run_id.claim_count, len(self.server.requests)), (4, 4))

    def test_a_sub_agent_and_a_prompt_ask_the_chosen_provider(self):
        self.env.ref("ai_skills.default_assistant").capability_ids = self.env["ai.capability"].search([])
        helper = self.env["ai.assistant"].create({"name": "Helper", "sequence": 99})
        self.env["ai.skill"].create(
            [
                {"name": "A", "code": "a", "skill_type": "agent", "delegate_id": helper.id, "state": "published"},
                {"name": "P", "code": "p", "skill_type": "prompt", "prompt_template": "Hi", "state": "published"},
            ]
        )
        steps = [{"name": code, "tool": "use_skill", "arguments": json.dumps({"code": code})} for code in "ap"]
        self.skill.write({"skill_type": "plan", "step_ids": [Command.create(step) for step in steps]})
        small = self.provider.copy({"model": "scripted-small", "sequence": 99})
        self.server.script(Turn(calls=[("list_skills", {})]), "Helped", "Greeted")
        test = self.new_test({"tool": "list_skills"}, kind="inputs", answer_phrases="Greeted")
        result = self.result_of(test, provider_ids=small.ids)
        self.assertEqual(result.state, "passed", result.outcome)
        self.assertEqual([request.body["model"] for request in self.server.requests], ["scripted-small"] * 3)


@tagged("post_install", "-at_install")
class TestDryRunOfBills(Books, SkillTestCase):
    def test_a_dropped_bill_is_filled_and_gone(self):
        self.set_up_books()
        self.clerk.sudo().write({compat.USER_GROUPS: [Command.link(self.env.ref("ai_skills.group_ai_admin").id)]})
        self.as_admin = self.env(user=self.clerk, context=self.clerk.env.context)
        self.skill = self.as_admin["ai.skill"].search([("code", "=", "vendor_bill_from_documents")])
        file = self.as_admin["ir.attachment"].create({"name": "bill.pdf", "raw": simple_pdf(invoice_of(), "hu")})
        test = self.new_test(
            {"tool": "fill_vendor_bill"},
            message="/vendor_bill_from_documents",
            file_ids=file.ids,
            skill_use="used",
            answer_phrases="Here is the bill",
        )
        comparison = self.comparison()
        before = contents_of_tables(self.env)
        comparison.action_run()
        work(self.env)
        result = test.sudo().result_ids
        self.assertEqual((result.state, self.server.requests), ("passed", []), (result.reason, result.outcome))
        self.assertEqual(contents_of_tables(self.env), before)


def contents_of_tables(env):
    env.cr.flush()
    query = "SELECT count(*), sum(hashtext(t::text)) FROM %s AS t"
    tables = env.execute_query(SQL("SELECT relname FROM pg_stat_xact_user_tables WHERE relname !~ '^ir_(model|ui)'"))
    return {
        name: env.execute_query(SQL(query, SQL.identifier(name)))
        for (name,) in tables
        if name not in BOOKKEEPING and "ai_skill_comparison" not in name
    }


def stored_files(env):
    return set(Path(config.filestore(env.cr.dbname)).rglob("*"))

import base64
import json
import re
from pathlib import Path

import pytest

from odoo import Command
from odoo.exceptions import AccessError, UserError
from odoo.tests import TransactionCase, tagged

from ...lib.skillpack import archive
from ...lib.skillpack.values import Package
from ...models.core.skills import content
from ...models.features.skill_packages import exporting, importing
from ..common import call_tool, new_user
from ..sandbox.common import connect_sandbox
from .common import BODY, FILES, encoded_zip, files_in, skill_files, skill_md

SPECIFICATION = {
    "openapi": "3.0.3",
    "info": {"title": "Rates", "version": "1"},
    "paths": {"/rates": {"get": {"parameters": [{"name": "year", "in": "query", "schema": {"type": "integer"}}]}}},
}


class PackageCase(TransactionCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.user, cls.admin = new_user(cls.env, "clerk"), new_user(cls.env, "curator", "ai_skills.group_ai_admin")
        cls.skills = cls.env["ai.skill"].with_user(cls.admin)

    def imported(self, encoded=None, **options):
        return self.skills.browse(self.skills.import_package("a.zip", encoded or encoded_zip(skill_files(**options))))

    def call(self, tool, **arguments):
        return call_tool(self.env, self.user, tool, **{"code": "mileage_claims", **arguments})

    def with_settings(self, **settings):
        return self.imported(base64.b64encode(archive.write([Package("made-up", "Made up.", BODY, settings=settings)])))


@tagged("post_install", "-at_install")
class TestPackages(PackageCase):
    def test_it_is_usable_at_once_and_its_files_are_read_on_demand(self):
        skill = self.imported()
        self.assertRecordValues(skill, [{"origin": "custom", "state": "published", "body": BODY}])
        instructions = self.call("use_skill")["result"]["instructions"]
        self.assertIn(BODY, instructions)
        self.assertIn("scripts/total.py", instructions)
        self.assertNotIn("47", instructions)
        self.assertIn("47", self.call("read_skill_file", path="./references/rates.md")["result"]["text"])
        self.assertEqual(self.call("read_skill_file", path="scripts/")["result"]["text"], "scripts/total.py")
        self.assertIn("references/rates.md", self.call("read_skill_file", path="../rates.md")["message"])
        self.assertIn("not text", self.call("read_skill_file", path="assets/logo.png")["message"])

    def test_the_example_in_the_docs(self):
        page = (Path(__file__).parents[2] / "docs/packages.md").read_text(encoding="utf-8")
        names = {"env": self.skills.env, "base64_data": encoded_zip(skill_files())}
        exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], names)
        self.assertEqual(len(files_in(names["base64_zip"])), len(FILES) + 1)

    def test_only_administrators_import_and_export(self):
        skill = self.imported()
        with self.assertRaises(AccessError):
            skill.with_user(self.user).import_package("a.zip", encoded_zip(skill_files()))
        with self.assertRaises(AccessError):
            skill.with_user(self.user).export_package()
        with self.assertRaises(AccessError):
            skill.file_ids[0].path = "other"

    def test_a_taken_code_is_never_overwritten(self):
        for name in ("3d-views", "x" * 300, "Díjak és Árak", "日本"):
            first, second = self.imported(name=name, body="First"), self.imported(name=name, body="Second")
            self.assertEqual((first | second).mapped("body"), ["First", "Second"])

    def test_nothing_is_lost_to_limits(self):
        body, description = "".join(f"Line {number}\r\n" for number in range(9000)), "word " * 300 + "end"
        skill = self.imported(name="N" * 300, body=body, description=description, more="hooks: {a: [b]}\n")
        again = self.imported(skill.export_package())
        package = exporting.as_package(again)
        self.assertEqual((package.body, package.description, package.files), (body, description, FILES))
        self.assertEqual((package.settings["name"], package.extra), ("N" * 300, {"hooks": {"a": ["b"]}}))
        self.assertEqual(len(files_in(again.export_package())), len(FILES) + 1)
        with self.assertRaisesRegex(UserError, "may have 2000"):
            skill.activation_mode = "always"

    def test_odd_front_matter_is_the_same_after_an_export(self):
        skill = self.imported(more='hint: [a] [b]\nlicense: MIT\nName: Other\nmark: "\\0"\n')
        self.assertIn("Other", skill.front_matter)
        self.assertEqual(content.of(self.imported(skill.export_package())), content.of(skill))

    def test_a_long_body_is_read_in_parts(self):
        body = "".join(f"Line {number}\n" for number in range(9000))
        self.imported(body=body)
        first = self.call("use_skill")["result"]["instructions"]
        parts, more = [first[:40_000]], first[40_000:]
        while more:
            part = self.call("read_skill_file", **json.loads(re.search(r"\{.*?\}", more)[0]))["result"]
            parts.append(part["text"])
            more = part.get("more")
        self.assertEqual(("".join(parts), len(parts)), (body, 3))

    def test_files_belong_to_versions_and_duplicates(self):
        skill = self.imported()
        self.assertEqual(exporting.as_package(skill.copy()).files, FILES)
        skill.bundle_id = skill.bundle_id._holding({"references/rates.md": b"50"})
        self.assertIn("47", self.call("read_skill_file", path="references/rates.md")["result"]["text"])
        skill.action_publish()
        self.assertEqual(self.call("read_skill_file", path="references/rates.md")["result"]["text"], "50")
        orphan = skill.bundle_id._holding({"a": b""})
        self.env.cr.execute("UPDATE ai_skill_bundle SET create_date = '2020-01-01'")
        orphan._remove_unused()
        skill.version_ids[-1].action_restore()
        self.assertEqual((exporting.as_package(skill).files, bool(orphan.exists())), (FILES, False))

    def test_every_type_of_skill_comes_back(self):
        inputs = [Command.create({"name": "amount", "type": "number", "required": True})]
        own = [
            {"skill_type": "code", "script": "print('---')\n", "input_ids": inputs, "include_context": False},
            {"skill_type": "agent", "delegate_id": self.env.ref("ai_skills.default_assistant").id},
            {"skill_type": "prompt", "prompt_template": "Halve {{ amount }}", "input_ids": inputs},
            {"skill_type": "api", "openapi_spec": json.dumps(SPECIFICATION), "requires_authentication": True},
            {"skill_type": "kql", "kql_query": "Trips | count", "kql_time_range": False},
            {"trigger_keywords": "a, b", "category": "Travel", "body": "Count."},
        ]
        self.skills.create([{"name": "Own", "code": f"own_{at}", **values} for at, values in enumerate(own)])
        for skill in self.skills.search([]):
            again = self.imported(skill.export_package())
            self.assertEqual(content.of(again), {**content.of(skill), "activation_mode": "on_demand"})
            self.assertEqual((again.code, again.category), (f"{skill.code}_2", skill.category))
            self.assertEqual(again.state, "draft" if skill._executes() else "published")

    def test_an_import_lifts_no_rule(self):
        skill = self.with_settings(activation_mode="always", policy="allow", origin="factory", delegate_id=1)
        expected = {"activation_mode": "on_demand", "policy": False, "origin": "custom", "delegate_id": False}
        self.assertRecordValues(skill, [expected])
        skill = self.with_settings(policy="deny", requires_approval=True)
        self.assertRecordValues(skill, [{"policy": "deny", "requires_approval": True}])

    def test_bad_input_gets_a_message_and_leaves_nothing(self):
        before = self.skills.search_count([])
        bad = [{"skill_type": "new"}, {"input_ids": [1]}, {"input_ids": [{}]}, {"script": 1}, {"in_files": {"a": []}}]
        for settings in bad:
            with self.subTest(settings), self.assertRaises(UserError):
                self.with_settings(**settings)
        for name, data in (("a.zip", "é"), ("a.zip", "AAAA"), ("SKILL.md", False)):
            with self.assertRaises(UserError):
                self.skills.import_package(name, data)
        self.env["ir.config_parameter"].set_param("ai_skills.max_skill_count", 1)
        with self.assertRaisesRegex(UserError, "at most 1 skills"):
            self.imported(encoded_zip({"a/SKILL.md": skill_md("a"), "b/SKILL.md": skill_md("b")}))
        self.assertEqual(self.skills.search_count([]), before)

    def test_a_mode_that_is_chosen_after_the_preview_is_previewed_first(self):
        wizard = self.skills.env["ai.skill.import"].create({"file": encoded_zip(skill_files()), "filename": "a.zip"})
        wizard.action_preview()
        wizard.mode = "isolated"
        self.assertEqual(wizard.action_import()["res_model"], wizard._name)
        self.assertEqual(self.skills.browse(wizard.action_import()["res_id"]).origin, "third_party")

    def test_a_package_without_instructions_is_never_published(self):
        package = encoded_zip(skill_files(body=""))
        with self.assertRaisesRegex(UserError, "no instructions"):
            importing.create_from(self.skills, importing.packages_in(self.skills, "a.zip", package), is_isolated=True)
        self.assertEqual(self.imported(package).state, "draft")

    def test_without_a_sandbox_no_script_runs(self):
        self.imported()
        self.assertIn("only in the sandbox", self.call("run_skill_script", path="scripts/total.py")["message"])


@pytest.mark.usefixtures("engine_on_class")
@tagged("post_install", "-at_install")
class TestScripts(PackageCase):
    def test_a_script_reads_an_attachment_of_the_user(self):
        connect_sandbox(self.env, self.own_engine)
        self.env.ref("ai_skills.capability_code").policy = "allow"
        self.imported()
        own, other = (
            self.env["ir.attachment"].with_user(user).create({"name": "km.txt", "raw": b"10"})
            for user in (self.user, self.admin)
        )
        script = {"path": "scripts/total.py", "arguments": ["km.txt"]}
        self.assertEqual(self.call("run_skill_script", **script, attachment_ids=own.ids)["result"], {"output": "470"})
        self.assertEqual(self.call("run_skill_script", **script, attachment_ids=other.ids)["status"], "refused")

    def test_an_approval_is_for_the_script_as_it_was(self):
        connect_sandbox(self.env, self.own_engine)
        skill = self.imported()
        reply = self.call("run_skill_script", path="scripts/total.py")
        skill.bundle_id = skill.bundle_id._holding({"scripts/total.py": b"print(1)"})
        skill.action_publish()
        approval = self.env["ai.approval"].with_user(self.user).browse(reply["approval_id"])
        approval.action_approve()
        self.assertEqual(approval.state, "stale")

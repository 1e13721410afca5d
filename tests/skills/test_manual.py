"""The skills in docs/skills.md, typed into the form as the page gives them."""

import re
from pathlib import Path

import yaml

from odoo import Command
from odoo.exceptions import UserError
from odoo.tests import Form, TransactionCase, tagged

from ..chat.common import new_conversation, say
from ..common import call_tool, new_user
from ..providers.common import new_provider, start_model_server

PAGE = (Path(__file__).parents[2] / "docs/skills.md").read_text()
EXAMPLES = [yaml.safe_load(text) for text in re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL)]


def type_into(form, model, example):
    labelled = {field.string: field for field in model._fields.values()}
    for label, value in example.items():
        field = labelled[label]
        if field.type == "one2many":
            lines = getattr(form, field.name)
            while len(lines):
                lines.remove(0)
            for part in value:
                with lines.new() as line:
                    type_into(line, model[field.name], part)
        elif field.type == "many2one":
            form[field.name] = model[field.name].search([("name", "=", value)])
        elif field.type == "selection":
            form[field.name] = {text: key for key, text in field._description_selection(model.env)}[value]
        else:
            form[field.name] = value


@tagged("post_install", "-at_install")
class TestManual(TransactionCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.server = start_model_server(cls)
        new_provider(cls.env, cls.server)
        cls.env["ai.assistant"].create({"name": "Tax Expert"})
        cls.user = new_user(cls.env, "clerk", "ai_skills.group_ai_user,account.group_account_invoice")
        cls.skills = cls.env["ai.skill"].with_user(new_user(cls.env, "author", "ai_skills.group_ai_admin"))
        for example in EXAMPLES:
            with Form(cls.skills) as form:
                type_into(form, cls.skills, example)
            form.record.action_publish()

    def output(self, code, **inputs):
        reply = call_tool(self.env, self.user, "use_skill", code=code, inputs=inputs)
        self.assertEqual(reply["status"], "ok", reply)
        return reply["result"]["output"]

    def test_a_keyword_loads_the_instructions(self):
        self.server.script("Yes.")
        say(new_conversation(self.env, self.user), "Payment status of GW-1?")
        self.assertIn("Never invent a payment date", self.server.requests[-1].text)

    def test_the_plan(self):
        vendor = self.env["res.partner"].create({"name": "Gravel Works"})
        values = {"move_type": "in_invoice", "partner_id": vendor.id, "ref": "GW1", "invoice_date": "2026-03-02"}
        self.env["account.move"].create(
            {**values, "invoice_line_ids": [Command.create({"price_unit": 5})]}
        ).action_post()
        self.assertRegex(self.output("open_bills_of_a_vendor", vendor=vendor.id), r"(?s)Open bills: 1.*\| GW1")

    def test_the_prompt_and_the_sub_agent(self):
        self.server.script("Kindly pay.", "27%.")
        self.assertEqual(self.output("polite_reply", text="Pay up"), "Kindly pay.")
        self.assertIn("nothing new: Pay up", self.server.requests[-1].text)
        self.assertEqual(self.output("ask_the_tax_expert", request="Rate?"), "27%.")

    def test_the_table_of_tools(self):
        rows = re.findall(r"^\| `([a-z_]+)` \| (`.*?) \|", PAGE, re.MULTILINE)
        self.assertEqual(len(rows), 8)
        for name, arguments in rows:
            schema = self.env["ai.toolbox"]._tools()[name].schema
            self.assertEqual(re.findall(r"\w+", arguments), list(schema["properties"]))

    def test_a_chosen_tool_spells_out_its_arguments(self):
        with Form(self.skills.search([("code", "=", "open_bills_of_a_vendor")])) as form, form.step_ids.new() as step:
            step.name, step.tool = "more", "search_records"
            self.assertEqual(step.arguments, '{"model": "", "domain": []}')

    def test_a_misspelt_input_is_not_published(self):
        plan = self.skills.search([("code", "=", "open_bills_of_a_vendor")])
        plan.input_ids.name = "supplier"
        with self.assertRaisesRegex(UserError, "inputs.vendor"):
            plan.action_publish()

    def test_the_limits_on_parts(self):
        plan = self.skills.search([("code", "=", "open_bills_of_a_vendor")])
        for values, limit in [
            ({"input_ids": [Command.create({"name": f"a{number}"}) for number in range(300)]}, "300 inputs"),
            ({"step_ids": [Command.create({"name": f"a{number}"}) for number in range(5_000)]}, "50 steps"),
            ({"step_ids": [Command.create({"name": "a", "arguments": " " * 40_001})]}, "40000 characters"),
            ({"answer_template": "a" * 40_001}, "40000 characters"),
        ]:
            with self.assertRaisesRegex(UserError, limit), self.env.cr.savepoint():
                plan.write(values)

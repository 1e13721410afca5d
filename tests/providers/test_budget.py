from datetime import timedelta

from odoo import fields
from odoo.exceptions import ValidationError
from odoo.tests import tagged

from ..chat.case import ChatCase
from ..chat.common import say
from ..common import new_user
from .common import Turn


@tagged("post_install", "-at_install")
class TestBudget(ChatCase):
    def setUp(self):
        super().setUp()
        self.provider.write({"input_price": 1, "output_price": 1})
        self.admin = new_user(self.env, "keeper", "ai_skills.group_ai_admin")
        self.month = fields.Datetime.start_of(fields.Datetime.now(), "month")

    def set_budget(self, dollars):
        self.env["res.config.settings"].create({"ai_skills_max_month_cost": dollars}).set_values()

    def spend(self, dollars, date):
        self.env["ai.usage"].create({"date": date, "state": "ok", "cost": dollars}).flush_recordset()

    def ask(self):
        self.server.script("Hello")
        return say(self.chat, "Hi")

    def warnings_after_a_turn(self):
        cron = self.env.ref("ai_skills.cron_warn_of_budget")
        self.ask()
        if self.env["ir.cron.trigger"].search([("cron_id", "=", cron.id)]):
            self.env["ai.usage"]._warn_of_budget()
        return self.env["mail.message"].search([("subject", "like", "monthly budget")])

    def test_administrators_are_warned_once_for_each_budget(self):
        self.set_budget(10)
        self.spend(50, self.month - timedelta(seconds=1))
        self.spend(7.9, self.month)
        self.assertFalse(self.warnings_after_a_turn())
        self.spend(0.1, self.month)
        warning = self.warnings_after_a_turn().ensure_one()
        self.assertIn("$8.00 of this month's $10.00", warning.body.unescape())
        self.assertIn(self.admin.partner_id, warning.notified_partner_ids)
        self.assertNotIn(self.user.partner_id, warning.notified_partner_ids)
        self.assertEqual(self.warnings_after_a_turn(), warning)
        self.set_budget(9)
        self.assertEqual(len(self.warnings_after_a_turn()), 2)

    def test_no_priced_model_is_called_past_the_budget(self):
        self.spend(10, self.month)
        self.set_budget(10)
        self.assertIn("month's budget", self.ask()["failure"])
        self.assertFalse(self.server.requests)
        self.set_budget(0)
        self.assertEqual(self.ask()["state"], "done")
        with self.assertRaises(ValidationError):
            self.set_budget(-1)

    def test_cost_counts_on_the_skill_that_caused_it(self):
        self.env.ref("ai_skills.default_assistant").capability_ids = self.env["ai.capability"].search([])
        greet = self.new_skill("greet", skill_type="prompt", prompt_template="Greet.", policy="allow")
        dunning = self.new_skill("dunning", body="Be firm.")
        uses = [("use_skill", {"code": "greet"}), ("use_skill", {"code": "dunning"})]
        self.server.script(Turn(calls=uses), "Good morning", "Pay up")
        say(self.chat, "Write to them")
        self.ask()
        usage = self.env["ai.usage"].with_user(self.admin).search([], order="id")
        self.assertEqual([call.skill_id.id for call in usage], [dunning.id, greet.id, dunning.id, False])

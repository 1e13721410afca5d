from datetime import timedelta
from unittest.mock import patch

import pytest

from odoo import fields
from odoo.exceptions import ValidationError
from odoo.tests import tagged

from ...models.core.providers.failures import LimitReached
from ..common import work
from .case import ProviderCase
from .common import Turn

# 10,000 tokens, which cost 2.8 cents.
COSTLY = Turn("Hi", usage=(9_000, 1_000))


@tagged("post_install", "-at_install")
class TestLimits(ProviderCase):
    def assert_refused(self, words, run=None, is_transient=False):
        asked = len(self.server.requests)
        with pytest.raises(LimitReached, match=words) as raised:
            self.ask(run)
        self.assertEqual((len(self.server.requests), raised.value.is_transient), (asked, is_transient))

    def check_scopes(self, unit, one_call):
        self.server.script(*[COSTLY] * 4)
        for name, calls in (("run", 1), ("user_day", 2), ("day", 3)):
            self.set_limit(f"{name}_{unit}", calls * one_call)
        self.ask(run := self.new_run())
        self.assert_refused("This run", run)
        self.ask()
        self.assert_refused("asker")
        self.ask(self.new_run(self.admin))
        self.assert_refused("overall", self.new_run(self.admin))
        self.usage().date = fields.Datetime.now() - timedelta(days=1)
        self.env.flush_all()
        self.assert_refused("This run", run)
        self.assertEqual(self.ask().text, "Hi")

    def test_tokens_hold_without_a_price(self):
        self.provider.write({"input_price": 0, "output_price": 0})
        self.check_scopes("tokens", 10_000)

    def test_money(self):
        self.check_scopes("cost", 0.028)

    def test_a_free_model_still_answers_when_the_money_is_spent(self):
        self.server.script(COSTLY, "Free")
        self.set_limit("day_cost", 0.01)
        self.ask()
        self.provider.write({"input_price": 0, "output_price": 0})
        self.assertEqual(self.ask().text, "Free")

    def test_a_run_s_own_budget_shortens_the_answer(self):
        self.server.script("Hi")
        with patch.object(type(self.env["ai.run"]), "_token_budget", lambda run: 1_000):
            self.ask()
        self.assertTrue(900 < self.server.requests[0].body["max_tokens"] < 1_000)

    def test_an_endless_loop_ends_at_the_limit(self):
        self.server.script(*[COSTLY] * 50)
        self.set_limit("run_tokens", 30_000)
        run = self.queue('{"times": 50}')
        work(self.env)
        self.assertRecordValues(run, [{"state": "failed", "tokens": 30_000}])
        self.assertIn("limit", run.failure)

    def test_calls_under_way_hold_their_share(self):
        self.server.script(*[Turn("Hi", delay=0.05, usage=(20, 1_000))] * 4)
        self.provider.max_output_tokens = 1_000
        self.set_limit("day_tokens", 2_100)
        runs = self.env["ai.run"].sudo().union(*(self.queue() for _run in range(4)))
        work(self.env)
        self.assertEqual(runs.mapped("state"), ["done", "done", "failed", "failed"])
        self.assertEqual((len(self.server.requests), sum(self.usage().mapped("tokens"))), (2, 2_040))

    def test_a_dead_worker_s_share_is_let_go(self):
        self.server.script("Hi", "Again")
        self.set_limit("day_tokens", 2_000)
        self.ask()
        self.usage().write({"held_tokens": 1_800, "held_until": fields.Datetime.now() + timedelta(seconds=60)})
        self.env.flush_all()
        self.assert_refused("overall", is_transient=True)
        self.usage().held_until = fields.Datetime.now() - timedelta(seconds=1)
        self.env.flush_all()
        self.assertEqual(self.ask().text, "Again")
        self.env["ai.usage"]._gc_calls_of_dead_workers()
        self.assertEqual(self.usage().mapped("state"), ["error", "ok"])

    def test_a_limit_can_t_be_zero(self):
        with self.assertRaises(ValidationError):
            self.env["res.config.settings"].create({"ai_skills_max_day_cost": 0})

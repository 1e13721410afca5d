from unittest.mock import Mock, patch

import pytest

from odoo.exceptions import AccessError, UserError
from odoo.tests import tagged

from ...lib.llm.values import Cancelled, File, Message, Request
from ...lib.outside import Suspended, suspending
from ...models.core.providers.failures import PromptTooLong, ProviderFailure
from ...models.core.runs.ai_run import BACKGROUND
from ..common import call_tool, new_user, work
from .case import HELLO, ProviderCase
from .common import PROTOCOLS, Turn, new_provider


@tagged("post_install", "-at_install")
class TestAsking(ProviderCase):
    def test_each_protocol_answers_and_is_counted(self):
        self.provider.cache_read_price = 0.5
        for protocol in PROTOCOLS:
            self.provider.protocol = protocol
            self.server.script(Turn("Good day", usage=(1000, 50), cached=400))
            run, pieces = self.new_run(), []
            self.assertEqual(self.ask(run, on_text=pieces.append).text, "Good day")
            self.assertEqual(pieces, ["Good", " day"])
            self.assertRecordValues(run, [{"tokens": 1050, "cost": (600 * 2 + 400 * 0.5 + 50 * 10) / 1e6}])
            self.assertRecordValues(run.step_ids, [{"name": "Ask scripted-large", "state": "ok", "tokens": 1050}])

    def test_a_worker_counts_each_call_once_although_the_tool_runs_three_times(self):
        self.server.script("one", "two")
        run = self.queue('{"times": 2}')
        work(self.env)
        self.assertRecordValues(run, [{"state": "done", "tokens": 240}])
        self.assertEqual(len(self.server.requests), 2)
        self.assertRecordValues(self.usage(), [{"state": "ok", "tokens": 120, "user_id": self.user.id}] * 2)
        self.assertEqual(run.step_ids.mapped("state"), ["ok"] * 3)

    def test_use_survives_a_tool_that_fails(self):
        self.server.script("direct", "in a worker")
        self.assertEqual(call_tool(self.env, self.user, "consult", then_fail=True)["status"], "error")
        self.queue('{"then_fail": true}')
        work(self.env)
        self.assertEqual(self.usage().mapped("tokens"), [120, 120])
        self.assertRecordValues(self.usage().run_id, [{"state": "failed", "tokens": 120}] * 2)

    def test_a_direct_call_is_counted_once(self):
        self.server.script("one", "two")
        self.assertEqual(call_tool(self.env, self.user, "consult", times=2)["result"], "one two")
        self.assertEqual(self.usage().mapped("tokens"), [120, 120])

    def test_use_counts_when_the_run_was_stopped_or_deleted_meanwhile(self):
        ledger = type(self.env["ai.usage"])
        for interrupt in ("action_stop", "unlink"):
            self.server.script("too late")
            run = self.queue()

            def admit(*arguments, admit=ledger._admit, run=run, interrupt=interrupt):
                admit(*arguments)
                getattr(run, interrupt)()

            with patch.object(ledger, "_admit", admit):
                work(self.env)
        self.assertRecordValues(self.usage(), [{"state": "ok", "tokens": 120, "user_id": self.user.id}] * 2)

    def test_a_call_that_the_worker_gives_up_is_cancelled_and_counted(self):
        self.server.script(Turn("drip " * 999, word_delay=0.01))
        run = self.queue()
        with patch.object(type(run), "_time_budget", lambda run: 0.5):
            work(self.env)
        self.assertEqual((run.state, self.usage().state), ("failed", "stopped"))
        self.assertGreater(self.usage().output_tokens, 0)
        self.assertTrue(self.server.requests[0].hung_up.wait(10))

    def test_an_unattended_run_is_put_back_after_a_passing_failure_only(self):
        for status, state in ((503, "queued"), (400, "failed")):
            self.server.script(*[Turn(status=status)] * 3)
            run = self.queue()
            run.priority = BACKGROUND
            work(self.env)
            self.assertEqual(run.state, state)
        self.assertEqual(self.usage().mapped("state"), ["error", "error"])

    def test_a_resumed_pass_does_not_make_the_request_again(self):
        self.server.script("Hi")
        run, make_request = self.new_run(), Mock(return_value=HELLO)
        with suspending({}), pytest.raises(Suspended) as paused:
            self.provider._ask(run, "1", make_request)
        self.assertFalse(self.server.requests)
        call = paused.value.work()
        with suspending({paused.value.key: Mock(result=lambda: call)}):
            texts = [self.provider._ask(run, "1", make_request).text for _pass in range(2)]
        self.assertEqual((texts, make_request.call_count, run.tokens), (["Hi", "Hi"], 1, 120))

    def test_failures_say_whether_they_pass(self):
        for turn, is_transient, words in (
            (Turn(status=429), True, "busy"),
            (Turn(status=401), False, "API key"),
            (Turn(status=404, error="No such model"), False, "No such model"),
        ):
            self.server.script(*[turn] * 3)
            run = self.new_run()
            with pytest.raises(ProviderFailure, match=words) as raised:
                self.ask(run)
            self.assertEqual((raised.value.is_transient, run.tokens, run.step_ids.state), (is_transient, 0, "error"))
        self.server.script(Turn(status=400, error="prompt is too long: 250000 tokens > 200000 maximum"))
        with self.assertRaises(PromptTooLong):
            self.ask()

    def test_broken_and_cancelled_calls_are_estimated(self):
        self.server.script(*[Turn("Half an answer", cut=True)] * 3, "Never read")
        with pytest.raises(ProviderFailure, match="broke off"):
            self.ask()
        with pytest.raises(Cancelled):
            self.ask(on_text=Mock(side_effect=Cancelled))
        broken, cancelled = self.usage()
        self.assertRecordValues(self.usage(), [{"state": one, "is_estimated": True} for one in ("error", "stopped")])
        self.assertEqual(broken.input_tokens, 3 * cancelled.input_tokens)
        self.assertGreater(cancelled.output_tokens, 0)
        self.assertGreater(cancelled.cost, 0)

    def test_files_go_only_to_a_model_that_reads_them(self):
        files = [File("a.png", "image/png", "UE5H"), File("b.pdf", "application/pdf", "UERG")]
        self.provider.accepts_images = True
        self.server.script("Seen")
        self.ask(request=Request("", [Message("user", "Look", files)]))
        sent = self.server.requests[0].text
        self.assertEqual(("UE5H" in sent, "UERG" in sent, "can't view: 1" in sent), (True, False, True))

    def test_temperature_is_sent_only_when_set(self):
        self.server.script("a", "b")
        self.ask()
        self.provider.has_temperature = True
        self.ask()
        self.assertEqual([request.body.get("temperature") for request in self.server.requests], [None, 0])

    def test_the_assistant_s_provider(self):
        second = new_provider(self.env, self.server)
        new_provider(self.env, self.server, model=False, sequence=1)
        assistant = self.env["ai.assistant"].create({"name": "Helper"})
        self.assertEqual(assistant.with_user(self.user)._provider(), self.provider)
        assistant.provider_id = second
        self.assertEqual(assistant.with_user(self.user)._provider(), second)
        second.active = False
        with self.assertRaisesRegex(ProviderFailure, "No model is connected"):
            assistant._provider()._ask(self.new_run(), "1", lambda: HELLO)

    def test_embeddings(self):
        self.assertIsNone(self.provider._embedder())
        self.provider.embedding_model = "scripted-small"
        first, other, same = self.provider.with_user(self.user)._embedder()(["rent", "fuel", "Rent"])
        self.assertEqual((first == same, first == other), (True, False))
        self.assertEqual(self.server.requests[0].body["model"], "scripted-small")

    def test_a_neutralised_copy_calls_nobody(self):
        self.provider.embedding_model = "scripted-small"
        self.env["ir.config_parameter"].set_param("database.is_neutralized", "true")
        for attempt in (self.ask, self.provider.action_test_connection):
            with self.assertRaisesRegex(UserError, "neutralised"):
                attempt()
        self.assertIsNone(self.provider._embedder())
        self.assertFalse(self.server.requests)

    def test_people_see_their_own_use_and_change_none(self):
        self.server.script("Hi")
        self.ask()
        readers = (self.user, self.admin, new_user(self.env, "colleague"))
        self.assertEqual([self.env["ai.usage"].with_user(one).search_count([]) for one in readers], [1, 1, 0])
        with self.assertRaises(AccessError):
            self.usage().with_user(self.admin).unlink()

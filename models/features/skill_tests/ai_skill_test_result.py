import json
from dataclasses import dataclass
from typing import Any

from odoo import api, fields, models
from odoo.exceptions import UserError

from ....lib import markdown
from ....lib.expectations import Outcome
from ....lib.masking import masked
from ....lib.message import translated
from ....lib.outside import Suspended
from ...core.runs.ai_run import FINDING
from ...core.runs.ai_worker import Saved
from ...core.skills.content import Content
from .dry_run import DryRun, NoAnswer

SHOWN_CALLS, SHOWN_CHARACTERS = 50, 300


@dataclass(frozen=True)
class Candidate:
    """What is tested: one content of a skill, with one assistant and one provider."""

    label: str
    content: Content
    digest: str
    assistant: models.Model
    provider: models.Model

    def values(self) -> dict[str, Any]:
        return {
            "digest": self.digest,
            "assistant_id": self.assistant.id,
            "provider_id": self.provider.id,
            "model": self.provider.model,
        }


class AiSkillTestResult(models.Model):
    """How a test last went for one candidate and one person. Only code writes it.

    Even its verdict is private: "the answer lacks X" would tell a test's author what others' rights let them read.
    """

    _name = "ai.skill.test.result"
    _description = "AI Skill Test Result"
    _rec_name = "test_id"

    test_id = fields.Many2one("ai.skill.test", required=True, index=True, ondelete="cascade")
    digest = fields.Char(required=True)
    assistant_id = fields.Many2one("ai.assistant", required=True, ondelete="cascade")
    provider_id = fields.Many2one("ai.provider", ondelete="cascade")
    model = fields.Char()
    user_id = fields.Many2one("res.users", "Run By", required=True, ondelete="cascade")
    run_id = fields.Many2one("ai.run", index="btree_not_null")
    state = fields.Selection(
        [("running", "Running"), ("passed", "Passed"), ("failed", "Failed"), ("error", "Could not run")],
        required=True,
        default="running",
    )
    reason = fields.Text()
    tokens = fields.Integer()
    cost = fields.Float("Cost (USD)", digits=(16, 6))
    seconds = fields.Float(help="Of the model and the tools. Waiting for a worker does not count.")
    progress = fields.Json(groups=fields.NO_ACCESS)
    outcome = fields.Json(groups=fields.NO_ACCESS)

    @api.model
    def _latest(self, tests: models.Model, candidate: Candidate) -> models.Model:
        same = [(name, "=", value) for name, value in candidate.values().items()]
        return self.sudo().search([("test_id", "in", tests.ids), ("user_id", "=", self.env.uid), *same], order="id")

    @api.model
    def _queue(self, tests: models.Model, candidate: Candidate) -> None:
        """With the caller's rights. They go ahead of agents' batches, and behind chats."""
        self._latest(tests, candidate).unlink()
        runs = self.env["ai.run"]._create_as_given(
            [
                {
                    **self.env["ai.run"].with_company(test.company_id)._values_for_caller(),
                    "kind": "test",
                    "origin": "test",
                    "priority": FINDING,
                    "skill_id": test.skill_id.id,
                    "assistant_id": candidate.assistant.id,
                }
                for test in tests
            ]
        )
        progress = {"content": candidate.content, "answers": {}, "ids": {}}
        shared = {**candidate.values(), "user_id": self.env.uid, "progress": progress, "state": "running"}
        own = ({"test_id": test.id, "run_id": run.id} for test, run in zip(tests, runs, strict=True))
        runs.env[self._name].create([shared | values for values in own])
        runs._enqueue()

    def _advance(self) -> None:
        run, progress = self.run_id, self.progress
        dry_run = DryRun(run, self.provider_id, dict(progress["answers"]), progress["ids"])
        try:
            with dry_run.undone():
                verdict = self._play(dry_run, progress["content"])
        except Suspended as pause:
            self.progress = progress | {"answers": dry_run.answers, "ids": dry_run.ids}
            if len(dry_run.answers) > len(progress["answers"]):
                raise Saved(pause.key, pause.work) from None
            raise
        except (NoAnswer, UserError) as failure:
            run._end("failed", failure.args[0])
        else:
            self.write(verdict)
            run._end("done")

    def _play(self, dry_run: DryRun, content: Content) -> dict[str, Any]:
        test, env = self.test_id, self.run_id._acting_env()
        test.with_env(env).check_access("write")
        test.skill_id._go_live_for_dry_run(content, self.digest, self.assistant_id)
        run = test._start(env, self.assistant_id)
        dry_run.play(run)
        outcome = self._outcome_of(run, dry_run)
        misses = [translated(env._, miss) for miss in test._expectations().misses(outcome)]
        tool_steps = run.step_ids.filtered(lambda step: "/" not in step.key)
        calls = [
            [call.tool, json.dumps(masked(call.arguments), ensure_ascii=False)[:SHOWN_CHARACTERS], call.failure]
            for call in outcome.calls[:SHOWN_CALLS]
        ]
        waits = run.state == "waiting" and env._("It stopped at an approval that a test does not give.")
        return {
            "state": "failed" if misses else "passed",
            "reason": "\n".join(filter(None, [*misses, waits])),
            "seconds": sum(tool_steps.mapped("duration")) / 1000 + dry_run.local_seconds,
            "outcome": {"calls": calls, "answer": masked(outcome.answer), "failure": outcome.failure},
        }

    def _outcome_of(self, run: models.Model, dry_run: DryRun) -> Outcome:
        answer, failure = run.turn_ids.answer or "", dry_run.own_fault(run.failure)
        if run.kind == "tool" and run.state == "done":
            result = run._reply_to("1").result
            if "output" in result:
                answer = markdown.described(result["output"])
            else:
                failure = run._acting_env()._("The skill did not run: it lacks an input, or has only instructions.")
        return Outcome(dry_run.calls_of(run), answer, failure)

    def _close(self) -> None:
        for result in self:
            run = result.run_id
            seconds = result.seconds + sum(run.step_ids.mapped("duration")) / 1000
            result.write({"progress": False, "tokens": run.tokens, "cost": run.cost, "seconds": seconds})
            if result.state == "running":
                result.write({"state": "error", "reason": run.failure or run._acting_env()._("The run was stopped.")})

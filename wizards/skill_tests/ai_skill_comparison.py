"""Runs a skill's tests, and shows the results of its draft, its versions and several providers side by side."""

from typing import Any

from markupsafe import Markup

from odoo import api, fields, models
from odoo.exceptions import UserError

from ...lib import markdown
from ...models.core.skills import content
from ...models.features.skill_tests.ai_skill_test_result import Candidate

MAX_COLUMNS = 6
# A smaller rise in cost or time is within what two runs of the same skill differ by.
NOTABLE_RISE, NOTABLE_SECONDS = 1.5, 1


class AiSkillComparison(models.TransientModel):
    _name = "ai.skill.comparison"
    _description = "Compare an AI Skill's Test Results"

    skill_id = fields.Many2one("ai.skill", required=True, ondelete="cascade")
    is_publishing = fields.Boolean()
    with_draft = fields.Boolean("Draft", default=True, help="What the skill's form holds now.")
    version_ids = fields.Many2many(
        "ai.skill.version", string="Versions", compute="_compute_version_ids", store=True, readonly=False
    )
    assistant_id = fields.Many2one(
        "ai.assistant",
        "As Assistant",
        required=True,
        ondelete="cascade",
        domain=[("user_id", "=", False)],
        default=lambda self: self.env["ai.conversation"]._open_assistants()[:1],
    )
    provider_ids = fields.Many2many("ai.provider", string="Providers", domain=[("model", "!=", False)])
    # From a template that escapes every text.
    table = fields.Html(compute="_compute_table", sanitize=False)
    state = fields.Selection(
        [("untested", "Not tested"), ("running", "Running"), ("worse", "Worse"), ("tested", "Tested")],
        compute="_compute_table",
    )

    @api.depends("skill_id")
    def _compute_version_ids(self) -> None:
        for comparison in self:
            comparison.version_ids = comparison.skill_id._origin.version_ids[:1]

    @api.depends_context("uid", "lang")
    @api.depends("skill_id", "with_draft", "version_ids", "assistant_id", "provider_ids")
    def _compute_table(self) -> None:
        for comparison in self:
            tests = comparison._tests()
            columns = [comparison._column(tests, candidate) for candidate in comparison._candidates()[:MAX_COLUMNS]]
            for column in columns[1:]:
                # Publishing changes the skill, and not the provider.
                same = (other for other in columns if other["provider"] == column["provider"])
                baseline = next(same) if comparison.is_publishing else columns[0]
                column.update(self._changes(baseline, column))
            values = {"tests": tests, "columns": columns, "shown": self._shown_outcome}
            comparison.table = self.env["ir.qweb"]._render("ai_skills.skill_comparison_table", values)
            fits = {
                "running": any(column["running"] for column in columns),
                "worse": any(column["setbacks"] for column in columns),
                "untested": not all(column["is_complete"] for column in columns),
                "tested": True,
            }
            comparison.state = next(state for state, holds in fits.items() if holds)

    def _tests(self) -> models.Model:
        return self.env["ai.skill.test"].search([("skill_id", "=", self.skill_id._origin.id)])

    def _candidates(self) -> list[Candidate]:
        skill, assistant = self.skill_id._origin, self.assistant_id._origin
        versions = (self.version_ids._origin & skill.version_ids).sorted("number")
        contents = {one.digest: (self.env._("Version %s", one.number), one.content) for one in versions}
        if skill and (self.with_draft or self.is_publishing):
            contents.setdefault(skill.content_digest, (self.env._("Draft"), content.of(skill.sudo())))
        providers = list(self.provider_ids._origin.sudo()) or [assistant._provider()]
        return [
            Candidate(label, kept, digest, assistant, provider)
            for provider in providers
            for digest, (label, kept) in contents.items()
        ]

    def _column(self, tests: models.Model, candidate: Candidate) -> dict[str, Any]:
        results = self.env["ai.skill.test.result"]._latest(tests, candidate)
        judged = {result.test_id: result for result in results if result.state in ("passed", "failed")}
        return {
            "label": candidate.label,
            "provider": candidate.provider,
            "title": f"{candidate.label} ({candidate.provider.name})" if candidate.provider else candidate.label,
            "results": {result.test_id: result for result in results},
            "judged": judged,
            "passed": results.mapped("state").count("passed"),
            "running": results.filtered(lambda result: result.state == "running"),
            "is_complete": len(judged) == len(tests),
            "date": max(results.mapped("create_date"), default=None),
            **{name: sum(results.mapped(name)) for name in ("cost", "tokens", "seconds")},
            **{name: [] for name in ("worse", "better", "setbacks")},
        }

    def _changes(self, baseline: dict[str, Any], column: dict[str, Any]) -> dict[str, Any]:
        """Among the tests that have a verdict in both."""
        pairs = [
            (baseline["judged"][test], now) for test, now in column["judged"].items() if test in baseline["judged"]
        ]
        changed = [now for before, now in pairs if before.state != now.state]
        worse = [result.test_id for result in changed if result.state == "failed"]
        setbacks = [self.env._("“%s” no longer passes.", test.name) for test in worse]
        measure = "cost" if baseline["cost"] else "tokens"
        for name, least, text in (
            (measure, 0, self.env._("It costs %s times as much.")),
            ("seconds", NOTABLE_SECONDS, self.env._("It takes %s times as long.")),
        ):
            before, now = (sum(pair[side][name] for pair in pairs) for side in (0, 1))
            if before and now >= before * NOTABLE_RISE and now - before > least:
                setbacks.append(text % f"{now / before:.1f}")
        return {
            "worse": worse,
            "better": [result.test_id for result in changed if result.state == "passed"],
            "setbacks": setbacks,
            "heading": self.env._("%(new)s is worse than %(old)s:", new=column["title"], old=baseline["title"]),
        }

    def _shown_outcome(self, result: models.Model) -> dict[str, Any] | None:
        if not result.outcome:
            return None
        return {**result.outcome, "answer": Markup(markdown.to_html(result.outcome["answer"]))}

    def action_run(self) -> dict[str, Any]:
        skill = self._own_skill()
        tests, candidates = self._tests(), self._candidates()
        if not tests:
            raise UserError(self.env._("Add a test on the skill's Tests tab first."))
        if not 0 < len(candidates) <= MAX_COLUMNS:
            raise UserError(self.env._("Choose the draft or a version. At most %s columns can be run.", MAX_COLUMNS))
        if self.assistant_id not in self.env["ai.conversation"]._open_assistants():
            raise UserError(self.env._("Choose an assistant that you can chat with."))
        if skill.content_digest in {candidate.digest for candidate in candidates}:
            self.env[f"ai.skill.type.{skill.skill_type}"]._check_complete(skill)
        kept = {skill.content_digest, *skill.version_ids.mapped("digest")}
        tests.sudo().result_ids.filtered(lambda result: result.digest not in kept).unlink()
        for candidate in candidates:
            self.env["ai.skill.test.result"]._queue(tests, candidate)
        return self._reopened()

    def action_stop(self) -> dict[str, Any]:
        self._own_skill()
        self._tests().sudo().result_ids.filtered(lambda result: result.user_id == self.env.user).run_id._stop()
        return self._reopened()

    def action_publish(self) -> None:
        self._own_skill().with_context(ai_skills_shows_tests=False).action_publish()

    def _own_skill(self) -> models.Model:
        self.ensure_one().check_access("write")
        return self.skill_id

    def _reopened(self) -> dict[str, Any]:
        name = self.env._("Publish “%s”") if self.is_publishing else self.env._("Tests of “%s”")
        return {**self.skill_id._comparison(name % self.skill_id.name), "res_id": self.id}

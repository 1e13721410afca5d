import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta
from typing import Any

from odoo import api, fields, models
from odoo.tools import SQL

from ....lib.llm.tokens import text_tokens
from ....lib.llm.values import Cancelled, Usage
from .failures import LimitReached, ProviderFailure
from .limits import limit
from .model_call import ModelCall, calls_in_savepoint

# With less room than this for an answer, a call is not worth making.
MIN_OUTPUT_TOKENS = 256
# After its time limit and this, a call that was never settled holds nothing back: its worker has died.
GRACE = timedelta(seconds=60)


@dataclass(frozen=True)
class Allowance:
    """What one limit leaves."""

    tokens: float
    cost: float
    # Worded only when it is needed, which is seldom.
    refusal: Callable[[], str]


class AiUsage(models.Model):
    """One call to a model. It holds no text and outlives its run. Only code writes it, straight to the table."""

    _name = "ai.usage"
    _description = "AI Model Use"
    _order = "date desc, id desc"
    _rec_name = "model"
    _log_access = False

    date = fields.Datetime(required=True, index=True)
    run_id = fields.Many2one("ai.run", index="btree_not_null")
    user_id = fields.Many2one("res.users")
    company_id = fields.Many2one("res.company")
    assistant_id = fields.Many2one("ai.assistant")
    skill_id = fields.Many2one("ai.skill", index="btree_not_null", help="In a chat, the last one that the turn used.")
    origin = fields.Selection(
        lambda self: self.env["ai.run"]._fields["origin"]._description_selection(self.env), "Started By"
    )
    provider_id = fields.Many2one("ai.provider")
    model = fields.Char()
    state = fields.Selection(
        [("running", "Under way"), ("ok", "Answered"), ("error", "Failed"), ("stopped", "Stopped")], required=True
    )
    tokens = fields.Integer()
    input_tokens = fields.Integer()
    cached_tokens = fields.Integer(help="The share of the input that the provider read from its cache.")
    output_tokens = fields.Integer()
    cost = fields.Float("Cost (USD)", digits=(16, 6))
    is_estimated = fields.Boolean("Estimated", help="The provider did not report all of these tokens.")
    # The most that its answer may yet add, while it is under way.
    held_tokens = fields.Integer(aggregator=None)
    held_cost = fields.Float(aggregator=None)
    held_until = fields.Datetime()

    # Limits

    @api.model
    def _fit_into_limits(self, call: ModelCall) -> bool:
        """Shorten the answer to what the limits leave, or else refuse the call."""
        question, provider = call.question, self._provider_of(call)
        wanted = question.request.max_output_tokens or question.endpoint.max_output_tokens
        # At worst, all of the prompt is written to the cache.
        prompt_cost = call.prompt_tokens * max(provider.input_price, provider.cache_write_price) / 1_000_000
        token_cost = provider._cost_of(Usage(output_tokens=1))

        def output_room(allowance: Allowance) -> float:
            money = allowance.cost - prompt_cost
            affordable = money / token_cost if token_cost else -1 if prompt_cost and money < 0 else math.inf
            return min(allowance.tokens - call.prompt_tokens, affordable)

        least, room = min(wanted, MIN_OUTPUT_TOKENS), math.inf
        for allowances, is_transient in zip(self._allowances(self._run_of(call)), (False, True), strict=True):
            tightest = min(allowances, key=output_room)
            room = output_room(tightest)
            if room < least:
                call.refuse(LimitReached(tightest.refusal(), is_transient))
                return False
        granted = int(min(wanted, room))
        question.request = replace(question.request, max_output_tokens=granted)
        question.spare_tokens = room - granted
        return True

    def _allowances(self, run: models.Model) -> tuple[list[Allowance], list[Allowance]]:
        """What each limit leaves after what was used, and after what calls under way may yet use."""
        now, env = fields.Datetime.now(), run._acting_env()
        today = datetime.combine(now, time.min)
        self.env.cr.execute(
            """SELECT run_id = %(run)s, date >= %(today)s AND user_id = %(user)s, date >= %(today)s,
                      sum(tokens), sum(cost)::float,
                      sum(held_tokens) FILTER (WHERE held_until > %(now)s),
                      sum(held_cost) FILTER (WHERE held_until > %(now)s)
                 FROM ai_usage WHERE date >= %(today)s OR run_id = %(run)s GROUP BY 1, 2, 3""",
            {"run": run.id, "user": run.user_id.id, "today": today, "now": now},
        )
        rows = self.env.cr.fetchall()
        limits = [
            Allowance(
                run._token_budget(),
                run._cost_budget(),
                lambda: env._("This run has reached its limit on tokens or cost."),
            ),
            Allowance(
                limit(env, "user_day_tokens"),
                limit(env, "user_day_cost"),
                lambda: env._(
                    "%s has reached today's limit on tokens or cost. It starts anew at 00:00 UTC.", run.user_id.name
                ),
            ),
            Allowance(
                limit(env, "day_tokens"),
                limit(env, "day_cost"),
                lambda: env._("Today's overall limit on tokens or cost is reached. It starts anew at 00:00 UTC."),
            ),
        ]
        after_used, after_held = [], []
        for scope, whole in enumerate(limits):
            tokens, cost, held_tokens, held_cost = (
                sum(row[column] or 0 for row in rows if row[scope]) for column in range(3, 7)
            )
            after_used.append(left := replace(whole, tokens=whole.tokens - tokens, cost=whole.cost - cost))
            after_held.append(replace(left, tokens=left.tokens - held_tokens, cost=left.cost - held_cost))
        if budget := limit(env, "month_cost"):
            cost, held_cost = self._cost_this_month()
            refusal = env._("This month's budget for models is used up. A system administrator can raise it.")
            after_used.append(Allowance(math.inf, budget - cost, lambda: refusal))
            after_held.append(Allowance(math.inf, budget - cost - held_cost, lambda: refusal))
        return after_used, after_held

    # Entries

    @api.model
    def _open(self, call: ModelCall) -> None:
        """Count the prompt and hold room for the answer. If the worker dies, the prompt stays counted."""
        question, provider = call.question, self._provider_of(call)
        answer = Usage(output_tokens=question.request.max_output_tokens or 0)
        held = {
            "held_tokens": answer.tokens,
            "held_cost": provider._cost_of(answer),
            "held_until": fields.Datetime.now() + timedelta(seconds=question.endpoint.seconds) + GRACE,
        }
        self._enter(call, "running", Usage(call.prompt_tokens, is_estimated=True), held)

    @api.model
    def _settle(self, call: ModelCall) -> None:
        state = "ok" if call.answer else "stopped" if isinstance(call.error, Cancelled) else "error"
        self._enter(call, state, call.question.usage, {"held_until": None})
        if self._is_budget_warning_due():
            self.env.ref("ai_skills.cron_warn_of_budget").sudo()._trigger()

    @api.model
    def _settle_in_place(self, call: ModelCall) -> None:
        """In the caller's transaction, where the gate sees to it that a failing tool does not take it back."""
        if not self.browse(call.usage_id).exists():
            self._settle(call)
        call.is_settled = True
        if (calls := calls_in_savepoint.get()) is not None:
            calls.append(call)

    @api.model
    def _count_embedded(self, provider: models.Model, texts: list[str], user: models.Model) -> None:
        """By estimate, and at no price. In the background, they are no user's."""
        tokens = sum(map(text_tokens, texts))
        self.env.cr.execute(
            """INSERT INTO ai_usage (date, user_id, company_id, provider_id, model, state, tokens, input_tokens, cost,
                                     is_estimated) VALUES (%s, %s, %s, %s, %s, 'ok', %s, %s, 0, true)""",
            [
                *(fields.Datetime.now(), user.id or None, self.env.company.id if user else None),
                *(provider.id, provider.embedding_model, tokens, tokens),
            ],
        )

    @api.model
    def _has_tokens_left_today(self, user: models.Model) -> bool:
        self.env.cr.execute(
            "SELECT sum(tokens), sum(tokens) FILTER (WHERE user_id = %s) FROM ai_usage WHERE date >= %s",
            [user.id or None, datetime.combine(fields.Datetime.now(), time.min)],
        )
        overall, own = self.env.cr.fetchone()
        return (overall or 0) < limit(self.env, "day_tokens") and (own or 0) < limit(self.env, "user_day_tokens")

    @api.model
    def _count_on_skill(self, run: models.Model, skill: models.Model) -> None:
        """A turn's skill is known only once the model has chosen it."""
        self.env.cr.execute(
            "UPDATE ai_usage SET skill_id = %s WHERE run_id = %s AND skill_id IS NULL", [skill.id, run.id]
        )
        self.invalidate_model(["skill_id"], flush=False)

    @api.autovacuum
    def _gc_calls_of_dead_workers(self) -> None:
        self.search([("held_until", "<", fields.Datetime.now())]).write({"state": "error", "held_until": False})

    def _enter(self, call: ModelCall, state: str, usage: Usage, held: dict[str, Any]) -> None:
        run, provider = self._run_of(call).exists(), self._provider_of(call).exists()
        values = {
            "state": state,
            "tokens": usage.tokens,
            "input_tokens": usage.input_tokens,
            "cached_tokens": usage.cache_read_tokens,
            "output_tokens": usage.output_tokens,
            "cost": provider._cost_of(usage),
            "is_estimated": usage.is_estimated,
            **held,
        }
        if not self._update(call, values):
            self._insert(call, run, provider, values)
        self.invalidate_model(flush=False)
        if run:
            run._add_up_usage()
            failure = provider._failure(run, call.error)
            step = {
                "model": call.question.endpoint.model,
                "tokens": usage.tokens,
                "message": failure.args[0] if isinstance(failure, ProviderFailure) else None,
            }
            started = datetime.now() - timedelta(seconds=call.seconds)
            self.env["ai.run.step"]._store(run, call.step_key, state, started, step)

    def _update(self, call: ModelCall, values: dict[str, Any]) -> bool:
        changes = SQL(", ").join(SQL("%s = %s", SQL.identifier(name), value) for name, value in values.items())
        query = SQL("UPDATE ai_usage SET %s WHERE id = %s RETURNING id", changes, call.usage_id)
        return bool(call.usage_id and self.env.execute_query(query))

    def _insert(self, call: ModelCall, run: models.Model, provider: models.Model, values: dict[str, Any]) -> None:
        links = {name: run[name].id or None for name in ("user_id", "company_id", "assistant_id")}
        values = {
            **values,
            **links,
            "date": fields.Datetime.now(),
            "run_id": run.id or None,
            "skill_id": call.skill_id or run.skill_id.id or None,
            "origin": run.origin or None,
            "provider_id": provider.id or None,
            "model": call.question.endpoint.model,
        }
        columns = SQL(", ").join(map(SQL.identifier, values))
        query = SQL("INSERT INTO ai_usage (%s) VALUES %s RETURNING id", columns, tuple(values.values()))
        [(call.usage_id,)] = self.env.execute_query(query)

    def _run_of(self, call: ModelCall) -> models.Model:
        return self.env["ai.run"].browse(call.run_id)

    def _provider_of(self, call: ModelCall) -> models.Model:
        return self.env["ai.provider"].browse(call.provider_id)

"""A sub-agent's run. No worker takes it: its caller advances it, and pauses whenever it does."""

from datetime import timedelta
from typing import Any

from odoo import fields, models

from ..runs.ai_run import OPEN_STATES
from ..runs.calls import Refusal


class AiRun(models.Model):
    _inherit = "ai.run"

    caller_id = fields.Many2one("ai.run", "Called By", index="btree_not_null", ondelete="cascade")
    caller_key = fields.Char(help="Of the step that called it.")
    delegate_ids = fields.One2many("ai.run", "caller_id", "Sub-agents' Runs")
    has_delegates = fields.Boolean(help="Most runs have none, and need not look.")

    def _callers(self) -> models.Model:
        """Nearest first."""
        return self.caller_id and self.caller_id + self.caller_id._callers()

    def _outermost(self) -> models.Model:
        """The run that a worker holds, and that knows the task and the work item."""
        return (self + self._callers())[-1]

    def _delegates(self) -> models.Model:
        direct = self.filtered("has_delegates").delegate_ids
        return direct and direct + direct._delegates()

    def _pending_approvals(self) -> models.Model:
        return super(AiRun, self + self._delegates())._pending_approvals()

    def _resume(self) -> None:
        if self.caller_id:
            self.caller_id._resume()
        else:
            super()._resume()

    def _end(self, state: str, failure: str = "", result: Any = None) -> None:
        was_waiting = self.state == "waiting"
        super()._end(state, failure, result)
        for delegate in self.filtered("has_delegates").delegate_ids:
            if delegate.state in OPEN_STATES:
                delegate._end("stopped")
        if was_waiting and self.caller_id:
            self.caller_id._resume()

    def _token_budget(self) -> int:
        """One budget for a run and all its sub-agents."""
        first, others = self._first_and_others()
        return super(AiRun, first)._token_budget() - sum(others.mapped("tokens"))

    def _cost_budget(self) -> float:
        first, others = self._first_and_others()
        return super(AiRun, first)._cost_budget() - sum(others.mapped("cost"))

    def _first_and_others(self) -> tuple[models.Model, models.Model]:
        first = self._outermost()
        return first, first + first._delegates() - self

    def _whole_cost(self) -> float:
        return super()._whole_cost() + sum(self._delegates().mapped("cost"))

    def _agent_fault(self) -> str | None:
        return super(AiRun, self._outermost())._agent_fault()

    def _may_merge(self) -> bool:
        return super(AiRun, self._outermost())._may_merge()

    def _check_may_queue(self) -> None:
        """Its items would outlive the call, and with it the caller's limits and budget."""
        if self.caller_id:
            raise Refusal(self.env._("A sub-agent can't queue work items."))
        super()._check_may_queue()

    def _notify_chat(self) -> None:
        super()._notify_chat()
        if callers := self.sudo().caller_id:
            callers._notify_chat()

    def _chat_extras(self) -> dict[str, Any]:
        extras = super()._chat_extras()
        for delegate in self.sudo().filtered("has_delegates").delegate_ids.with_env(self.env):
            for name, cards in delegate._chat_extras().items():
                if isinstance(cards, list):
                    extras[name] = [*extras.get(name, []), *cards]
        return extras

    def _erase_contents(self) -> None:
        super()._erase_contents()
        if turns := self.filtered("has_delegates").delegate_ids.turn_ids:
            turns._erase()


class AiWorker(models.AbstractModel):
    _inherit = "ai.worker"

    def _retry_later(self, run: models.Model, reason: str, first_delay: timedelta) -> None:
        # No worker holds a sub-agent's run, so it looks like an orphan. It goes on when its caller does.
        if not run.caller_id:
            super()._retry_later(run, reason, first_delay)

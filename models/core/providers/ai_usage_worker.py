"""Enters model calls apart from the run's own transaction, so that they count whatever becomes of the run."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager

from psycopg2.errors import DeadlockDetected, ForeignKeyViolation, SerializationFailure

from odoo import models

from ....lib.llm.values import Cancelled
from ..runs.ai_worker import QUICK_RETRIES
from ..runs.calls import RETRYABLE_ERRORS
from .failures import ProviderFailure
from .limits import limit
from .model_call import CallKey, ModelCall, calls_in_savepoint

# A PostgreSQL advisory lock, under which one worker at a time checks the limits and takes its share.
LIMITS_LOCK = (0x41495F55, 0)


class AiUsage(models.Model):
    _inherit = "ai.usage"

    @contextmanager
    def _kept_despite_rollback(self, run: models.Model) -> Iterator[None]:
        """Around a tool, whose work can be rolled back while what it spent on models can't."""
        model_calls: list[ModelCall] = []
        token = calls_in_savepoint.set(model_calls)
        try:
            yield
        except RETRYABLE_ERRORS:
            model_calls.clear()
            raise
        finally:
            calls_in_savepoint.reset(token)
            for model_call in model_calls:
                run.env["ai.usage"]._settle_in_place(model_call)

    def _run_limit(self, measure: str) -> float:
        return limit(self.env, f"run_{measure}")

    def _settle_awaited(self, key: Hashable) -> None:
        """If the slow work that a worker has waited for was a model call, enter what it used."""
        if call := _open_call(key):
            call.end()
            call.is_settled = self._commit_entry(self.sudo()._settle, call)

    def _admit(self, key: Hashable) -> None:
        """If the slow work that a worker is about to do is a model call, take its share of the limits."""
        if not (call := _open_call(key)):
            return
        worker = self.env["ai.worker"]
        self.env.cr.execute("SELECT pg_advisory_lock(%s, %s)", LIMITS_LOCK)
        # Only a snapshot that begins after the lock shows its last holder's share.
        worker._commit()
        try:
            if not self._commit_entry(self._take_share, call):
                call.refuse(ProviderFailure(self.env._("Others kept changing the same records."), is_transient=True))
        finally:
            worker._roll_back()
            self.env.cr.execute("SELECT pg_advisory_unlock(%s, %s)", LIMITS_LOCK)
            worker._commit()

    def _take_share(self, call: ModelCall) -> None:
        ledger = self.sudo()
        if ledger._run_of(call).exists().state != "running":
            call.refuse(Cancelled())
        elif ledger._fit_into_limits(call):
            ledger._open(call)

    def _commit_entry(self, enter: Callable[[ModelCall], None], call: ModelCall) -> bool:
        for _attempt in range(QUICK_RETRIES):
            try:
                enter(call)
                self.env["ai.worker"]._commit()
                return True
            except (SerializationFailure, DeadlockDetected, ForeignKeyViolation):
                # Someone stopped or deleted the run in the same moment.
                self.env["ai.worker"]._roll_back()
        return False


def _open_call(key: Hashable) -> ModelCall | None:
    return key.call if isinstance(key, CallKey) and key.call and not key.call.is_settled else None

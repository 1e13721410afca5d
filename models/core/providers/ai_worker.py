from collections.abc import Callable, Hashable

from psycopg2.errors import DeadlockDetected, ForeignKeyViolation, SerializationFailure

from odoo import models

from ....lib.llm.values import Cancelled
from ....lib.outside import Suspended
from ..runs.ai_worker import QUICK_RETRIES, Claim, Slice
from .failures import ProviderFailure
from .model_call import CallKey, ModelCall

# A PostgreSQL advisory lock, under which one worker at a time checks the limits and takes its share.
LIMITS_LOCK = (0x41495F55, 0)


class AiWorker(models.AbstractModel):
    """Enters model calls in transactions of their own, so that they count whatever becomes of the run."""

    _inherit = "ai.worker"

    def _drive(self, claim: Claim, period: Slice) -> Suspended | None:
        self._settle_awaited_call(claim)
        suspended = super()._drive(claim, period)
        if suspended and (call := _open_call(suspended.key)):
            self._admit(call)
        return suspended

    def _release(self, claim: Claim) -> None:
        self._settle_awaited_call(claim)
        return super()._release(claim)

    def _settle_awaited_call(self, claim: Claim) -> None:
        if call := _open_call(claim.awaited):
            call.end()
            call.is_settled = self._commit_entry(self.sudo().env["ai.usage"]._settle, call)

    def _admit(self, call: ModelCall) -> None:
        self.env.cr.execute("SELECT pg_advisory_lock(%s, %s)", LIMITS_LOCK)
        # Only a snapshot that begins after the lock shows its last holder's share.
        self._commit()
        try:
            if not self._commit_entry(self._take_share, call):
                call.refuse(ProviderFailure(self.env._("Others kept changing the same records."), is_transient=True))
        finally:
            self._roll_back()
            self.env.cr.execute("SELECT pg_advisory_unlock(%s, %s)", LIMITS_LOCK)
            self._commit()

    def _take_share(self, call: ModelCall) -> None:
        ledger = self.sudo().env["ai.usage"]
        if ledger._run_of(call).exists().state != "running":
            call.refuse(Cancelled())
        elif ledger._fit_into_limits(call):
            ledger._open(call)

    def _commit_entry(self, enter: Callable[[ModelCall], None], call: ModelCall) -> bool:
        for _attempt in range(QUICK_RETRIES):
            try:
                enter(call)
                self._commit()
                return True
            except (SerializationFailure, DeadlockDetected, ForeignKeyViolation):
                # Someone stopped or deleted the run in the same moment.
                self._roll_back()
        return False


def _open_call(key: Hashable) -> ModelCall | None:
    return key.call if isinstance(key, CallKey) and key.call and not key.call.is_settled else None

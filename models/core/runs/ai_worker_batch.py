"""A worker takes queued runs of one skill together, where their writes can be made together: see `batches.py`.

Each run gets one such try. One that needs slow work, or whose batch fails, goes back to the queue and then runs alone.
"""

import logging
import time
from collections.abc import Iterator
from contextlib import suppress

from odoo import models
from odoo.tools import SQL

from ....lib.outside import Suspended, suspending
from .ai_worker import Claim, Slice, is_over
from .calls import RETRYABLE_ERRORS

_logger = logging.getLogger(__name__)

# Two or three seconds of work, for which a chat may have to wait.
BATCH_SIZE = 25


class AiWorker(models.AbstractModel):
    _inherit = "ai.worker"

    def _work_with_others(self, first: Claim, period: Slice) -> bool:
        """Says whether there were others. If so, all the claims are released."""
        if not (others := self._claim_like(first.run)):
            return False
        claims = [first, *others]
        try:
            self._step_together(claims, period.deadline)
            self._commit()
        except Exception as error:
            if not isinstance(error, RETRYABLE_ERRORS):
                _logger.exception("Run %s failed together with others", first.run.id)
            self._roll_back()
            try:
                self._hand_back(runs := self._still_claimed(claims), runs, first.taken)
                self._commit()
            except RETRYABLE_ERRORS:
                # Released while they are still running, they are found as orphans.
                self._roll_back()
        self._release(*claims)
        return True

    def _claim_like(self, run: models.Model) -> list[Claim]:
        if run.kind != "tool" or run.worked_seconds or run.fault_count or not run._may_write_in_batch():
            return []
        same = SQL("(priority, skill_id, user_id) = (%s, %s, %s)", run.priority, run.skill_id.id, run.user_id.id)
        untried = SQL("kind = 'tool' AND COALESCE(worked_seconds, 0) = 0 AND COALESCE(fault_count, 0) = 0")
        return self._claim_where(SQL("%s AND %s", same, untried), BATCH_SIZE - 1)

    def _still_claimed(self, claims: list[Claim]) -> models.Model:
        runs = self.env["ai.run"].sudo()
        return runs.browse([claim.run.id for claim in claims if claim.run._lock_if_claimed(claim.number)])

    def _step_together(self, claims: list[Claim], deadline: float) -> None:
        runs = self._still_claimed(claims)

        def in_time() -> Iterator[models.Model]:
            for place, run in enumerate(runs):
                if not (place and is_over(deadline)):
                    yield run

        def advance(run: models.Model) -> None:
            with suppress(Suspended):
                run._advance()

        with suspending({}), runs._sharing_lookups():
            begun = runs._advance_together(in_time(), advance)
        self._hand_back(runs, runs.browse([run.id for run in begun]), claims[0].taken)

    def _hand_back(self, runs: models.Model, tried: models.Model, since: float) -> None:
        tried.worked_seconds = (time.monotonic() - since) / (len(tried) or 1)
        if unfinished := runs.filtered(lambda run: run.state == "running"):
            unfinished._enqueue()

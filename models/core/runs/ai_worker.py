"""The worker's loop: claim a run, commit a step, hand slow work to a thread, and go on.

A run needs no saved position. Its code simply starts again, and finds what is done: see `lib/outside.py` for a worked
example. A worker holds an advisory lock for each run that it has claimed, so a running run without one is an orphan.
"""

import logging
import math
import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from psycopg2.extensions import TransactionRollbackError

from odoo import fields, models
from odoo.tools import SQL

from ....lib.outside import Finished, Resumable, Suspended, outside, suspending
from .ai_run import BACKGROUND, INTERACTIVE
from .calls import RETRYABLE_ERRORS

_logger = logging.getLogger(__name__)

# After this a worker begins no more background work: Odoo's time limit, and its other crons, are waiting.
SLICE_SECONDS = 15
# Interactive runs that one worker serves at once. They mostly wait for a model, each in a thread that can take 72 MB of
# the address space that Odoo limits.
MAX_INTERACTIVE = 20
POLL_SECONDS = 0.05
MAX_TRIES = 3
QUICK_RETRIES = 4
FIRST_BACK_OFF = timedelta(seconds=30)
# A space of PostgreSQL advisory locks. Such a lock goes with its holder's connection, which is how a death shows.
RUN_LOCKS = 0x41495F52

# Once it is set, workers leave. A run that waits for slow work is then found as an orphan.
server_stops = threading.Event()


class Checkpoint:
    """The key of slow work that is none. Each is new, so it always suspends."""


class Saved(Suspended):
    """The run has stored all that slow work has given it so far, so a worker whose time is up may hand it on."""


def checkpoint() -> None:
    """Within a long call, where all so far is recorded: a worker commits, and gives the run back if its time is up."""
    outside(Checkpoint(), lambda: None)


@dataclass
class Slice:
    """One stretch of a worker's time, on the clock of `time.monotonic`."""

    deadline: float
    # Odoo is about to kill the worker, so unfinished work must be given up.
    cutoff: float = math.inf
    priorities: range = range(INTERACTIVE, BACKGROUND + 1)
    # Called between steps. False ends the slice early.
    may_go_on: Callable[[], bool] = lambda: True


@dataclass
class Claim:
    run: models.Model
    number: int
    is_interactive: bool
    taken: float = field(default_factory=time.monotonic)
    budget_ends: float = math.inf
    finished: Finished = field(default_factory=dict)
    awaited: Hashable = None
    awaited_since: float = 0


class AiWorker(models.AbstractModel):
    """Takes queued runs and commits their steps. Slow work goes to threads, while no transaction is open."""

    _name = "ai.worker"
    _description = "AI Worker"

    def _work_through(self, period: Slice) -> bool:
        """Serve runs until none is left or the deadline has passed, and say whether it has."""
        waiting: dict[Future[Any], Claim] = {}
        threads = ThreadPoolExecutor(thread_name_prefix="ai_skills", max_workers=4 * MAX_INTERACTIVE)
        try:
            while not server_stops.is_set():
                if not period.may_go_on():
                    period.deadline = -math.inf
                priorities = self._wanted_priorities(period, len(waiting))
                claim = self._claim(priorities)
                if not claim and not waiting:
                    return time.monotonic() >= period.deadline
                if claim and not claim.is_interactive and self._work_with_others(claim, period):
                    continue
                wait(waiting, 0 if claim else POLL_SECONDS, FIRST_COMPLETED)
                for ready in [*filter(None, [claim]), *self._done_waiting(waiting, period)]:
                    self.env["ai.usage"]._settle_awaited(ready.awaited)
                    if suspended := self._drive(ready, period):
                        self.env["ai.usage"]._admit(suspended.key)
                        ready.awaited, ready.awaited_since = suspended.key, time.monotonic()
                        waiting[threads.submit(suspended.work)] = ready
            return False
        finally:
            # Work that was given up, or whose connection is lost, is not worth waiting for.
            threads.shutdown(wait=False, cancel_futures=True)

    def _wanted_priorities(self, period: Slice, in_hand: int) -> range:
        if not in_hand:
            return period.priorities if time.monotonic() < period.deadline else range(0)
        # Background work keeps a core busy, so a worker with slow work under way takes only interactive runs.
        is_free = in_hand < MAX_INTERACTIVE and time.monotonic() < period.deadline + SLICE_SECONDS
        return range(period.priorities.start, INTERACTIVE + 1) if is_free else range(0)

    def _claim(self, priorities: range) -> Claim | None:
        claims = self._claim_where(SQL("priority >= %s AND priority < %s", priorities.start, priorities.stop), 1)
        return claims[0] if claims else None

    def _claim_where(self, condition: SQL, limit: int) -> list[Claim]:
        query = SQL(
            """UPDATE ai_run SET state = 'running', claim_count = claim_count + 1
                WHERE id = ANY(ARRAY(SELECT id FROM ai_run
                                      WHERE state = 'queued' AND %s AND (not_before IS NULL OR not_before <= %s)
                                      ORDER BY priority, id LIMIT %s FOR NO KEY UPDATE SKIP LOCKED))
            RETURNING id, claim_count, priority, pg_advisory_lock(%s, id)""",
            condition,
            fields.Datetime.now(),
            limit,
            RUN_LOCKS,
        )
        runs = self.env["ai.run"].sudo()
        while True:
            claims: list[Claim] = []
            try:
                self.env.cr.execute(query, log_exceptions=False)
                rows = sorted(self.env.cr.fetchall())
                if claims := [Claim(runs.browse(row[0]), row[1], row[2] == INTERACTIVE) for row in rows]:
                    run_ids = [row[0] for row in rows]
                    self.env.cr.execute("UPDATE ai_work_item SET state = 'running' WHERE run_id = ANY(%s)", [run_ids])
                self._commit()
                return claims
            except TransactionRollbackError:
                # Another worker took that run after our snapshot began.
                self._roll_back()
                self._release(*claims)

    def _done_waiting(self, waiting: dict[Future[Any], Claim], period: Slice) -> list[Claim]:
        """Take out the claims that can go on, and those that have waited too long."""
        ready, now = [], time.monotonic()
        for future, claim in list(waiting.items()):
            if future.done():
                claim.finished[claim.awaited] = future
                if isinstance(claim.awaited, Resumable):
                    # Such work has limits of its own, and a long scan would use up any budget.
                    claim.taken += now - claim.awaited_since
                ready.append(waiting.pop(future))
            elif now > claim.budget_ends and not isinstance(claim.awaited, Resumable):
                ready.append(waiting.pop(future))
            elif now > period.cutoff:
                reason = self.env._("It needs more time than the server gives a worker. Raise limit_time_real_cron.")
                self._give_up(waiting.pop(future), reason)
        return ready

    def _drive(self, claim: Claim, period: Slice) -> Suspended | None:
        """Advance the run until it ends, waits for a person, or needs slow work, which is returned."""
        conflicts = 0
        while True:
            try:
                suspended, is_ours = self._step(claim, period.deadline)
                self._commit()
            except RETRYABLE_ERRORS:
                # On a lost connection this raises. The run is then an orphan, and another worker finds it.
                self._roll_back()
                conflicts += 1
                if conflicts > QUICK_RETRIES:
                    self._give_up(claim, self.env._("Others kept changing the same records."))
                    return None
                time.sleep(0.02 * conflicts)
                continue
            except Exception:
                _logger.exception("Run %s failed", claim.run.id)
                self._roll_back()
                self._give_up(claim, self.env._("Something unexpected went wrong. The server's log has the details."))
                return None
            if suspended:
                return suspended
            claim.finished.clear()
            conflicts = 0
            if not is_ours:
                self._release(claim)
                return None

    def _step(self, claim: Claim, deadline: float) -> tuple[Suspended | None, bool]:
        """One transaction's work. Gives the slow work that the run needs, and whether it is still running."""
        run = claim.run
        if not run._lock_if_claimed(claim.number):
            return None, False
        claim.budget_ends = claim.taken + run._time_budget() - run.worked_seconds
        fault = _has_transient_error(claim)
        deadline += claim.is_interactive * SLICE_SECONDS
        if time.monotonic() > claim.budget_ends:
            run._end("failed", self.env._("It ran past its time budget of %s seconds.", run._time_budget()))
        elif fault and not claim.is_interactive and run.fault_count + 1 < MAX_TRIES:
            # On the last try the run meets the fault itself, and tells of it in its own words.
            self._retry_later(run, "", FIRST_BACK_OFF)
        else:
            try:
                with suspending(claim.finished):
                    run._advance()
            except Suspended as suspended:
                loses_nothing = isinstance(suspended, Saved) or isinstance(suspended.key, Checkpoint | Resumable)
                if not (loses_nothing and is_over(deadline)):
                    return suspended, True
        if run.state == "running" and is_over(deadline):
            run._enqueue()
        if run.state != "running":
            run.worked_seconds += time.monotonic() - claim.taken
        return None, run.state == "running"

    def _give_up(self, claim: Claim, reason: str) -> None:
        try:
            if claim.run._lock_if_claimed(claim.number):
                self._retry_later(claim.run, reason, timedelta() if claim.is_interactive else FIRST_BACK_OFF)
            self._commit()
        except RETRYABLE_ERRORS:
            # Released while it is still running, it is found as an orphan.
            self._roll_back()
        self._release(claim)

    def _release(self, *claims: Claim) -> None:
        for claim in claims:
            self.env["ai.usage"]._settle_awaited(claim.awaited)
            self.env.cr.execute("SELECT pg_advisory_unlock(%s, %s)", [RUN_LOCKS, claim.run.id])
        self._commit()

    def _retry_later(self, run: models.Model, reason: str, first_delay: timedelta) -> None:
        run.fault_count += 1
        try:
            with self.env.cr.savepoint():
                if run.fault_count >= MAX_TRIES:
                    run._end("failed", reason)
                else:
                    run.not_before = fields.Datetime.now() + first_delay * 4 ** (run.fault_count - 1)
                    run._enqueue()
        except RETRYABLE_ERRORS:
            raise
        except Exception:
            # Or one broken hook in `_end` would stop every worker for good.
            _logger.exception("Run %s could not be put back", run.id)
            run.write({"state": "failed", "failure": reason, "arguments": False, "end_date": fields.Datetime.now()})

    def _requeue_orphans(self) -> None:
        """Put back the running runs whose worker is gone. A sub-agent's has none, and goes on when its caller does."""
        query = SQL(
            """SELECT id FROM ai_run WHERE state = 'running' AND caller_id IS NULL AND id NOT IN (%s)
                  FOR NO KEY UPDATE SKIP LOCKED""",
            held_locks(RUN_LOCKS),
        )
        reason = self.env._("Its worker died %s times, perhaps on a time or memory limit.", MAX_TRIES)
        try:
            self.env.cr.execute(query, log_exceptions=False)
            for run in self.env["ai.run"].sudo().browse([row[0] for row in self.env.cr.fetchall()]):
                self._retry_later(run, reason, timedelta())
            self._commit()
        except RETRYABLE_ERRORS:
            # A run that has just ended looked like an orphan. True ones keep until the next slice.
            self._roll_back()

    def _commit(self) -> None:
        self.env.cr.commit()  # pylint: disable=invalid-commit
        self.env.invalidate_all()

    def _roll_back(self) -> None:
        self.env.cr.rollback()
        self.env.invalidate_all(flush=False)


def is_over(deadline: float) -> bool:
    return time.monotonic() > deadline or server_stops.is_set()


def _has_transient_error(claim: Claim) -> bool:
    """Slow work says with `is_transient` on its error that a later try may succeed."""
    future = claim.finished.get(claim.awaited)
    return bool(future and getattr(future.exception(), "is_transient", False))


def held_locks(space: int) -> SQL:
    return SQL(
        """SELECT objid::int FROM pg_locks WHERE locktype = 'advisory' AND classid = %s AND objsubid = 2
              AND database = (SELECT oid FROM pg_database WHERE datname = current_database())""",
        space,
    )

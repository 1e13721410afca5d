"""Workers on Odoo's cron."""

import logging
import threading
import time
from datetime import timedelta

from odoo import api, fields, models
from odoo.tools import SQL

from .... import compat
from .ai_run import BACKGROUND, INTERACTIVE
from .ai_worker import POLL_SECONDS, SLICE_SECONDS, Slice, held_locks, server_stops
from .calls import RETRYABLE_ERRORS
from .time_limits import cron_time_limit

_logger = logging.getLogger(__name__)

# One cron record never runs twice at once, so each worker that helps needs a record of its own.
CRON_SLOTS = range(1, 9)
SLOT_LOCKS = 0x41495F4C
# Its holder stays up for interactive runs that are due before Odoo's next look at its crons.
STANDBY_LOCK = 0
CRON_POLL = timedelta(seconds=70)
STOP_SECONDS = 5

_last_slot = threading.local()
_cron_threads: set[threading.Thread] = set()


class AiWorker(models.AbstractModel):
    _inherit = "ai.worker"

    @api.model
    def _wake(self, runs: models.Model) -> None:
        self._trigger_slots(len(runs))

    def _trigger_slots(self, count: int) -> None:
        busy = {slot for (slot,) in self.env.execute_query(held_locks(SLOT_LOCKS))}
        # A busy slot may end before our transaction does, so one is triggered in any case.
        for slot in ([slot for slot in CRON_SLOTS if slot not in busy] or [CRON_SLOTS[0]])[:count]:
            self._slot_cron(slot)._trigger()

    def _slot_cron(self, slot: int) -> models.Model:
        return self.env.ref(f"ai_skills.cron_lane_{slot}").sudo()

    def _cron_priorities(self) -> range:
        return range(INTERACTIVE, BACKGROUND + 1)

    @api.model
    def _work_lane(self, slot: int) -> None:
        """Work on queued runs for one cron slot. The scheduled actions in a database call it by this name."""
        _cron_threads.add(threading.current_thread())
        if server_stops.is_set():
            return
        # Odoo runs all due crons in one pass, in their order and under one time limit, so our slots share a slice.
        earlier_slot, began, ended = getattr(_last_slot, "seen", (slot, 0.0, 0.0))
        if slot <= earlier_slot or time.monotonic() - ended > 1:
            began = time.monotonic()
        period = self._slice(began, cron_time_limit(), self._cron_priorities())
        if time.monotonic() >= period.deadline:
            self._slot_cron(slot)._trigger()
        else:
            self.env.cr.execute("SELECT pg_advisory_lock(%s, %s)", [SLOT_LOCKS, slot])
            if self._serve(period):
                self._trigger_slots(len(CRON_SLOTS))
        _last_slot.seen = (slot, began, time.monotonic())

    def _slice(self, began: float, time_limit: float, priorities: range) -> Slice:
        compat.restart_cron_clock()
        return Slice(began + min(SLICE_SECONDS, time_limit / 4), began + time_limit * 0.9, priorities, self._keep_up)

    def _keep_up(self) -> bool:
        """Exchange news of changed rights and modules with other processes, as Odoo does around each request."""
        registry = self.env.registry
        registry.signal_changes()
        return registry.check_signaling(self.env.cr) is registry

    def _serve(self, period: Slice) -> bool:
        """Work for one slice of time, on the cron or on `queue_job`. Says whether it ran out of time."""
        try:
            self._requeue_orphans()
            while not (out_of_time := self._work_through(period)) and self._must_stay_up(period):
                time.sleep(POLL_SECONDS)
            self._after_slice()
            return out_of_time
        finally:
            self._roll_back()
            self.env.cr.execute("SELECT pg_advisory_unlock_all()")

    def _must_stay_up(self, period: Slice) -> bool:
        query = SQL(
            """SELECT pg_try_advisory_lock(%s, %s)
                WHERE EXISTS (SELECT FROM ai_run WHERE state = 'queued' AND priority = %s AND not_before < %s)""",
            SLOT_LOCKS,
            STANDBY_LOCK,
            INTERACTIVE,
            fields.Datetime.now() + CRON_POLL,
        )
        answer = self.env.execute_query(query)
        self._commit()
        return INTERACTIVE in period.priorities and answer == [(True,)] and not server_stops.is_set()

    def _after_slice(self) -> None:
        """Tell supervisors of finished batches, which takes a view of what all workers have committed."""
        try:
            self.env["ai.task"]._report_finished_batches()
            self._commit()
        except RETRYABLE_ERRORS:
            # Another worker is writing the same summary.
            self._roll_back()
        except Exception:
            _logger.exception("A task's summary could not be written")
            self._roll_back()


def _let_workers_end() -> None:
    """Stop the workers, and wait for them. A threaded server would close their connections mid-step."""
    if _cron_threads:
        server_stops.set()
    deadline = time.monotonic() + STOP_SECONDS
    while time.monotonic() < deadline and any(map(compat.is_running_a_cron, list(_cron_threads))):
        time.sleep(POLL_SECONDS)


compat.on_server_stop(_let_workers_end)

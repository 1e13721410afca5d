"""The long pass: two prefork servers, a worker that keeps being killed, and a restart of PostgreSQL."""

import json
import statistics
import time
from contextlib import ExitStack, suppress
from typing import Any

from psycopg2 import Error

from ...models.core.runs.ai_run import BACKGROUND
from ...scripts.devtool.instance import DATABASE
from ...scripts.running import Server, committed_environment, restart_postgres
from ..stopwatch import Stopwatch
from .hosts import cron_workers, host, logged_in, query, wait_for
from .passes import OPEN_RUNS, Batch

CLAIMS_TIMED = 200
MASTER_NOTICES_SECONDS = 10


def with_faults(batch: Batch, kills: int) -> dict[str, Any]:
    """One server's worker is spared until the restart, so that its memory can be measured."""
    with ExitStack() as stack:
        spared, struck = servers = [stack.enter_context(host(DATABASE, "--workers=1")) for _server in range(2)]
        logged_in(spared, DATABASE)("ai.task", "action_run_now", [batch.task_id])
        _until_share(batch, 0.1)
        worker, memory = cron_workers(spared)[0], []
        memory.append(worker.memory_info().rss)
        responsiveness = _responsiveness()
        for kill in range(kills):
            _until_share(batch, 0.3 + 0.5 * kill / kills)
            _kill_at_work(struck)
        _until_share(batch, 0.85)
        memory.append(worker.memory_info().rss)
        restart_postgres()
        # Odoo's master process ends if it looks for PostgreSQL while that is down. A service manager starts it again.
        time.sleep(MASTER_NOTICES_SECONDS)
        ended = [server for server in servers if server.process.poll() is not None]
        for _server in ended:
            stack.enter_context(host(DATABASE, "--workers=1"))
        wait_for(_is_all_done, 300 + len(batch.bills), pause=1)
    lost, repeated = batch.faults(DATABASE)
    [(items, interrupted)] = query(
        DATABASE,
        "SELECT count(*), sum(fault_count) FROM ai_run WHERE task_id = %s AND work_item_id IS NOT NULL",
        batch.task_id,
    )
    return {
        "items": items,
        "lost": lost,
        "repeated": repeated,
        "kills": kills,
        "postgres_restarts": 1,
        "servers_started_again": len(ended),
        "items_interrupted": interrupted,
        "worker_mb_at_10_and_85_percent": [round(size / 2**20) for size in memory],
        **responsiveness,
    }


def _until_share(batch: Batch, share: float) -> None:
    ended = "SELECT count(*) FROM ai_work_item WHERE end_date IS NOT NULL"
    wait_for(lambda: query(DATABASE, ended)[0][0] >= share * len(batch.bills), 300 + len(batch.bills), pause=0.3)


def _kill_at_work(server: Server) -> None:
    """Once both workers are working on an item. A new worker is idle until the other one's slice ends."""
    in_hand = """SELECT count(*) FROM pg_locks JOIN ai_run ON ai_run.id = objid::int
                  WHERE locktype = 'advisory' AND state = 'running'"""
    wait_for(lambda: query(DATABASE, in_hand)[0][0] > 1 or not query(DATABASE, OPEN_RUNS), 150, pause=0.02)
    (worker,) = wait_for(lambda: cron_workers(server))
    worker.kill()
    wait_for(lambda: worker not in cron_workers(server))


def _is_all_done() -> bool:
    # The pool's connections are from before the restart.
    with suppress(Error):
        return not query(DATABASE, OPEN_RUNS)
    return False


def _responsiveness() -> dict[str, Any]:
    """How long an interactive run, and one of Odoo's own crons, take while the queue is full."""
    waits = []
    for _sample in range(9):
        with committed_environment() as env:
            caller = env["ai.run"].with_user(env.ref("base.user_admin"))
            run = caller._prepare(tool="list_skills", arguments=json.dumps({}))
            run._enqueue()
        waits.append(_seconds_until_gone("SELECT 1 FROM ai_run WHERE id = %s AND state = 'queued'", run.id))
    with committed_environment() as env:
        trigger_id = env.ref("mail.ir_cron_mail_scheduler_action")._trigger().id
    return {
        "interactive_run_starts_ms": {
            "median": round(1000 * statistics.median(waits)),
            "most": round(1000 * max(waits)),
        },
        "other_cron_done_s": round(_seconds_until_gone("SELECT 1 FROM ir_cron_trigger WHERE id = %s", trigger_id), 1),
    }


def _seconds_until_gone(text: str, record_id: int) -> float:
    started = time.monotonic()
    wait_for(lambda: not query(DATABASE, text, record_id), 150, pause=0.01)
    return time.monotonic() - started


def claim_milliseconds(batch: Batch, queued: int) -> float:
    """The median, with at least so many items queued. They name no real bill, and are never run."""
    query(
        DATABASE,
        """WITH items AS (
               INSERT INTO ai_work_item (task_id, skill_id, res_model, res_id, company_id, user_id, state, active)
               SELECT task_id, skill_id, res_model, (SELECT max(res_id) FROM ai_work_item) + number, company_id,
                      user_id, 'queued', TRUE
                 FROM (SELECT * FROM ai_work_item WHERE task_id = %s LIMIT 1) model, generate_series(1, %s) number
            RETURNING *)
           INSERT INTO ai_run (kind, origin, state, priority, claim_count, task_id, work_item_id, company_id, user_id)
           SELECT 'tool', 'schedule', 'queued', %s, 0, task_id, id, company_id, user_id FROM items""",
        batch.task_id,
        queued + CLAIMS_TIMED,
        BACKGROUND,
    )
    times = []
    with committed_environment() as env:
        worker = env["ai.worker"]
        for _claim in range(CLAIMS_TIMED):
            with Stopwatch() as watch:
                claim = worker._claim(range(BACKGROUND + 1))
            times.append(watch.seconds)
            worker._release(claim)
    return round(1000 * statistics.median(times), 2)

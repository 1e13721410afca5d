"""One pass of a batch of bills through the playbook, in each of the ways that are compared."""

import json
import subprocess
import sys
import time
from contextlib import ExitStack
from dataclasses import dataclass

from ...scripts.devtool.cache import CHECKOUT
from ...scripts.running import Server
from .books import Expected
from .hosts import database_copy, host, logged_in, query, queue_job_host, wait_for

OPEN_RUNS = "SELECT 1 FROM ai_run WHERE state IN ('queued', 'running') LIMIT 1"


@dataclass
class Batch:
    user_id: int
    task_id: int
    bills: dict[int, Expected]
    # Done first and not timed, so that no pass pays for loading.
    warm_up_task_id: int
    warm_up_ids: list[int]

    def faults(self, database: str) -> tuple[int, int]:
        """Bills that did not reach their right outcome, and bills with anything done twice."""
        reviewed = """SELECT bill.id, review.outcome, (SELECT count(*) FROM account_move_line
                                                        WHERE move_id = bill.id AND display_type = 'product')
                        FROM account_move bill LEFT JOIN ai_bill_review review ON review.move_id = bill.id"""
        found = {bill: Expected(outcome, lines) for bill, outcome, lines in query(database, reviewed)}
        gone = Expected("merged", 0)
        wrong = {bill for bill, expected in self.bills.items() if found.get(bill, gone) != expected}
        unfinished = "SELECT res_id FROM ai_work_item WHERE state NOT IN ('done', 'left')"
        twice = """SELECT res_id FROM mail_message
                    WHERE model = 'account.move' AND create_uid = %s AND message_type != 'user_notification'
                      AND body != '' GROUP BY 1 HAVING count(*) > 1
                   UNION SELECT res_id FROM mail_activity WHERE res_model = 'account.move'
                          GROUP BY 1 HAVING count(*) > 1
                   UNION SELECT res_id FROM ai_work_item GROUP BY 1 HAVING count(*) > 1"""
        doubled = {bill for bill in wrong if found.get(bill, gone).lines > self.bills[bill].lines}
        lost = (wrong - doubled) | {bill for (bill,) in query(database, unfinished)}
        return len(lost), len(doubled | {bill for (bill,) in query(database, twice, self.user_id)})

    def check(self, database: str) -> None:
        if any(faults := self.faults(database)):
            raise RuntimeError(f"A pass without faults lost or repeated bills: {faults}")


def directly(source: str, batch: Batch, processes: int) -> float:
    with database_copy(source) as database, ExitStack() as stack:
        script = [sys.executable, str(CHECKOUT / "scripts/run_in_odoo.py"), "benchmarks.queueing.direct"]
        command = [*script, database, str(batch.user_id)]
        # In a session of its own like each server, since Linux shares a busy machine out by session.
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "start_new_session": True}
        workers = [stack.enter_context(subprocess.Popen(command, text=True, **pipes)) for _ in range(processes)]  # type: ignore[call-overload]
        for ids in (batch.warm_up_ids, list(batch.bills)):
            started = time.monotonic()
            for number, worker in enumerate(workers):
                # Cut, not dealt out, so that each gets its share of every kind of bill.
                share = ids[number * len(ids) // processes : (number + 1) * len(ids) // processes]
                print(json.dumps(share), file=worker.stdin, flush=True)
            for worker in workers:
                worker.stdout.readline()
        seconds = time.monotonic() - started
        batch.check(database)
        return seconds


def on_cron(source: str, batch: Batch, processes: int) -> float:
    with database_copy(source) as database, ExitStack() as stack:
        servers = [stack.enter_context(host(database)) for _ in range(processes)]
        return _through_queue(database, batch, servers[0])


def on_queue_job(source: str, batch: Batch, processes: int) -> float:
    settings = f"[queue_job]\nchannels = root:4,root.ai_skills:{processes}"
    options = ["--load=base,web,queue_job", f"--workers={processes}"]
    with database_copy(source) as database, queue_job_host(database, settings, *options) as server:
        return _through_queue(database, batch, server)


def _through_queue(database: str, batch: Batch, server: Server) -> float:
    call = logged_in(server, database)

    def run(task_id: int) -> None:
        call("ai.task", "action_run_now", [task_id])
        wait_for(lambda: not query(database, OPEN_RUNS), 120 + 2 * len(batch.bills))

    run(batch.warm_up_task_id)
    # All of Odoo's own crons are due in a new database, and must be over before the clock starts.
    query("postgres", "SELECT pg_notify('cron_trigger', %s)", database)
    due = "SELECT 1 FROM ir_cron WHERE active AND nextcall <= now() AT TIME ZONE 'UTC' - interval '1 minute'"
    wait_for(lambda: not query(database, due), 150)
    started = time.monotonic()
    run(batch.task_id)
    seconds = time.monotonic() - started
    batch.check(database)
    return seconds

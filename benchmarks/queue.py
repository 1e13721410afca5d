"""PDF bills through the queue on real Odoo processes: its cost over direct calls, and what faults do to it."""

import argparse
from typing import Any

from odoo import Command

from ..scripts.devtool.cache import say
from ..scripts.devtool.instance import DATABASE
from ..scripts.running import committed_environment
from .queueing import books, faults, passes
from .queueing.hosts import database_copy, install_queue_job

# The queue may take this many times as long as direct calls.
TARGET = 1.3
ROUNDS = 3
MADE_AT_ONCE = 100
PARTS = ["ratio", "one_worker", "queue_job", "faults"]


def main(arguments: list[str]) -> dict[str, Any]:
    parser = argparse.ArgumentParser(prog="./dev bench queue", description=__doc__)
    parser.add_argument("--bills", type=int, default=2000, help="in the pass with faults")
    parser.add_argument("--compared", type=int, default=200, help="bills in each timed pass")
    parser.add_argument("--kills", type=int, default=4)
    parser.add_argument("--backlog", type=int, default=100_000, help="queued items at which claiming is timed")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    options = parser.parse_args(arguments)
    company_id, batch = _set_up(options.compared)
    seconds = _timed_passes(batch, options.only)
    result: dict[str, Any] = {"bills_a_minute": {name: round(60 * len(batch.bills) / s) for name, s in seconds.items()}}
    if "ratio" in options.only:
        result.update(to_limit=round(seconds["cron_2"] / seconds["direct_2"], 2), target=TARGET)
    if "faults" in options.only:
        _add_bills(company_id, batch, options.bills)
        say("the pass with faults")
        result.update(faults.with_faults(batch, options.kills))
        result["claim_ms_by_backlog"] = {
            size: faults.claim_milliseconds(batch, size) for size in (100, options.backlog)
        }
    return result


def _set_up(size: int) -> tuple[int, passes.Batch]:
    with committed_environment() as env:
        company = env["res.company"].browse(books.new_company(env))
        warm_up = list(books.add_bills(company, range(-12, 0)))
        values = {"supervisor_id": env.ref("base.user_admin").id, "company_ids": [Command.set(company.ids)]}
        wizard = env["ai.task.setup"].create(values)
        wizard.action_create()
        task = wizard.task_ids.filtered(lambda task: task.skill_id == env.ref("ai_skills.skill_vendor_bill"))
        # Each pass is started by hand.
        wizard.task_ids.write({"on_schedule": False, "on_bill_arrival": False})
        warm_up_task = task.copy({"domain": repr([("id", "in", warm_up)])})
        task.domain = repr([*task._saved_domain(), ("id", "not in", warm_up)])
        batch = passes.Batch(task.assistant_id.user_id.id, task.id, {}, warm_up_task.id, warm_up)
    _add_bills(company.id, batch, size)
    return company.id, batch


def _add_bills(company_id: int, batch: passes.Batch, size: int) -> None:
    say(f"making {size} bills")
    while len(batch.bills) < size:
        with committed_environment() as env:
            numbers = range(len(batch.bills), min(size, len(batch.bills) + MADE_AT_ONCE))
            batch.bills.update(books.add_bills(env["res.company"].browse(company_id), numbers))
    with committed_environment() as env:
        env.cr.execute("ANALYZE")


def _timed_passes(batch: passes.Batch, parts: list[str]) -> dict[str, float]:
    seconds: dict[str, float] = {}
    if "ratio" in parts:
        say("two processes, directly and on cron")
        # The best of each, taken in turns, since other work on the machine only ever adds time.
        rounds = [(passes.directly(DATABASE, batch, 2), passes.on_cron(DATABASE, batch, 2)) for _round in range(ROUNDS)]
        say(f"seconds, directly and on cron: {'; '.join(f'{direct:.1f}, {cron:.1f}' for direct, cron in rounds)}")
        seconds["direct_2"], seconds["cron_2"] = map(min, zip(*rounds, strict=True))
    if "one_worker" in parts:
        say("one process on cron")
        seconds["cron_1"] = passes.on_cron(DATABASE, batch, 1)
    if "queue_job" in parts:
        say("one and two processes on queue_job")
        with database_copy() as database:
            install_queue_job(database)
            seconds.update({f"queue_job_{count}": passes.on_queue_job(database, batch, count) for count in (1, 2)})
    return seconds

"""Odoo kills a worker that passes its time limit, so slow work must end before that."""

import math
import threading
import time

from odoo.http import request
from odoo.service.server import WorkerCron
from odoo.tools import config

# Of Odoo's limit. The rest is for the work around the call.
USABLE_SHARE = 0.8


def cron_time_limit() -> float:
    """The seconds after which Odoo kills a cron worker, or restarts a threaded server."""
    own = config["limit_time_real_cron"]
    if own == 0 and config["workers"]:
        return math.inf
    return float(own if own and own > 0 else config["limit_time_real"] or math.inf)


def seconds_for_a_call() -> float:
    """In a request, what is left of its time. In a cron, what a slice can give at best."""
    if request:
        began = getattr(threading.current_thread(), "perf_t0", time.time())
        return (config["limit_time_real"] or math.inf) * USABLE_SHARE - (time.time() - began)
    return seconds_in_a_worker() if _prefork_worker() or _is_cron_thread() else math.inf


def seconds_in_a_worker() -> float:
    return cron_time_limit() * USABLE_SHARE


def restart_cron_clock() -> None:
    """It has counted the jobs before ours, and in prefork up to 69 seconds of sleep."""
    if worker := _prefork_worker():
        worker.multi.pipe_ping(worker.watchdog_pipe)
    elif _is_cron_thread():
        vars(threading.current_thread())["start_time"] = time.time()


def _prefork_worker() -> WorkerCron | None:
    """Odoo keeps it nowhere but in the method that its thread runs."""
    owner = getattr(getattr(threading.current_thread(), "_target", None), "__self__", None)
    return owner if isinstance(owner, WorkerCron) else None


def _is_cron_thread() -> bool:
    return getattr(threading.current_thread(), "type", None) == "cron"

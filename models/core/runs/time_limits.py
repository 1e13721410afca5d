"""Odoo kills a worker that passes its time limit, so slow work must end before that."""

import math
import time

from odoo.tools import config

from .... import compat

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
    if started := compat.request_start_time():
        return (config["limit_time_real"] or math.inf) * USABLE_SHARE - (time.time() - started)
    return seconds_in_a_worker() if compat.in_cron_worker() else math.inf


def deadline_for_new_work() -> float:
    """On the clock of `time.monotonic`. What has begun by then, such as a slice of OCR, can still end in time."""
    if started := compat.request_start_time():
        limit, used = config["limit_time_real"] or math.inf, time.time() - started
    elif compat.in_cron_worker():
        limit, used = cron_time_limit(), 0
    else:
        return math.inf
    cpu_limit = (config["workers"] and config["limit_time_cpu"]) or math.inf
    return time.monotonic() + min(limit / 3, cpu_limit / 2) - used


def seconds_in_a_worker() -> float:
    return cron_time_limit() * USABLE_SHARE

"""Odoo kills a worker that passes its time limit, so slow work must end before that."""

import math
import time

from odoo.http import request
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
    if request:
        return (config["limit_time_real"] or math.inf) * USABLE_SHARE - (time.time() - compat.request_start_time())
    return seconds_in_a_worker() if compat.in_cron_worker() else math.inf


def seconds_in_a_worker() -> float:
    return cron_time_limit() * USABLE_SHARE

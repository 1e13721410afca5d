"""Runs, the gate and the workers.

A run is one execution: a chat turn, a button press, a work item. It makes tool calls, each through the gate, which
checks it, runs it and records it as a step. A step's key is the same on every pass, so a run goes on after an approval
or a crash by starting again: the gate answers the steps that are done from their record. Workers claim queued runs
on Odoo's cron, commit each step, and do slow work in threads while no transaction is open.
"""

from . import ai_checked
from . import ai_capability
from . import ai_rule_source
from . import ai_toolbox
from . import ai_run
from . import ai_run_batch
from . import ai_run_limits
from . import ai_run_contents
from . import ai_run_step
from . import ai_run_step_outside
from . import ai_guard
from . import ai_gate
from . import ai_worker
from . import ai_worker_batch
from . import ai_worker_cron
from . import ai_worker_queue_job
from . import res_groups
from . import tools

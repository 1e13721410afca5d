"""The worker's side: answer one file after another, within limits."""

import math
import os
import resource
import select
import signal
import sys
import time
import warnings
from contextlib import suppress

from ..limits import MAX_SECONDS, MAX_WORKER_BYTES
from ..values import Problem, Unreadable
from . import pdf, picture, wire
from .wire import Contents, Job

# A worker that has loaded OCR holds some hundred megabytes, so it leaves sooner.
_IDLE_SECONDS, _IDLE_SECONDS_WITH_OCR = 300, 20
_PARENT_CHECK_SECONDS = 2


def serve() -> None:
    # Whatever a library prints must not land among the answers.
    requests, answers, parent = 0, os.dup(1), os.getppid()
    os.dup2(2, 1)
    warnings.simplefilter("ignore")
    _set_limits()
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    with suppress(EOFError, BrokenPipeError, TimeoutError):
        while _has_request(requests, parent):
            header, (data,) = wire.receive(requests, time.monotonic() + MAX_SECONDS)
            deadline = time.monotonic() + header["seconds"]
            # Ends a hang even if the parent is no longer there to.
            signal.alarm(max(0, math.ceil(header["seconds"])) + 2)
            wire.send(answers, ({"taken": True}, []), deadline)
            wire.send(answers, wire.encode(_answer(Job(*header["job"]), data, deadline)), deadline)
            signal.alarm(0)
            del data


def _set_limits() -> None:
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    # Odoo's prefork workers pass on a CPU allowance that would run out in the middle of some sound file.
    wanted = {resource.RLIMIT_AS: MAX_WORKER_BYTES, resource.RLIMIT_CORE: 0, resource.RLIMIT_CPU: None}
    for kind, limit in wanted.items():
        hard = resource.getrlimit(kind)[1]
        # Refused above the hard limit, and for memory on macOS.
        with suppress(ValueError):
            resource.setrlimit(kind, (hard if limit is None else limit, hard))


def _has_request(requests: int, parent: int) -> bool:
    """The pipe alone doesn't tell that the parent is gone, since a fork of it may hold the other end."""
    idle_seconds = _IDLE_SECONDS_WITH_OCR if "onnxruntime" in sys.modules else _IDLE_SECONDS
    for _ in range(idle_seconds // _PARENT_CHECK_SECONDS):
        with suppress(TimeoutError):
            wire.wait_for(requests, select.POLLIN, time.monotonic() + _PARENT_CHECK_SECONDS)
            return True
        if os.getppid() != parent:
            break
    return False


def _answer(job: Job, data: bytes, deadline: float) -> Contents:
    try:
        return (pdf if job.kind == "pdf" else picture).do(job, data, deadline)
    except Unreadable as error:
        return Contents(problem=error.problem)
    except Exception:  # Decoders raise errors of every type on a damaged file.
        return Contents(problem=Problem("broken_file"))

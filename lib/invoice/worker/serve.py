"""The worker's side: answer one file after another, within limits."""

import math
import os
import resource
import select
import signal
import time
import warnings
from contextlib import suppress

from ..limits import MAX_OCR_BYTES, MAX_SECONDS
from ..values import Problem, Unreadable
from . import wire
from .pdf import read_pdf
from .picture import read_picture
from .wire import Contents

_IDLE_SECONDS = 300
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
            wire.send(answers, wire.encode(_answer(header["job"], data, deadline, header["ocr"])), deadline)
            signal.alarm(0)
            del data


def _set_limits() -> None:
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    # Odoo's prefork workers pass on a CPU allowance that would run out in the middle of some sound file.
    wanted = {resource.RLIMIT_AS: MAX_OCR_BYTES, resource.RLIMIT_CORE: 0, resource.RLIMIT_CPU: None}
    for kind, limit in wanted.items():
        hard = resource.getrlimit(kind)[1]
        # Refused above the hard limit, and for memory on macOS.
        with suppress(ValueError):
            resource.setrlimit(kind, (hard if limit is None else limit, hard))


def _has_request(requests: int, parent: int) -> bool:
    """The pipe alone doesn't tell that the parent is gone, since a fork of it may hold the other end."""
    for _ in range(_IDLE_SECONDS // _PARENT_CHECK_SECONDS):
        with suppress(TimeoutError):
            wire.wait_for(requests, select.POLLIN, time.monotonic() + _PARENT_CHECK_SECONDS)
            return True
        if os.getppid() != parent:
            break
    return False


def _answer(job: str, data: bytes, deadline: float, ocr: bool) -> Contents:
    try:
        if job == "pdf":
            return read_pdf(data, deadline, ocr)
        return read_picture(data, deadline, beside_document=job == "side_picture", may_ocr=ocr)
    except Unreadable as error:
        return Contents(problem=error.problem)
    except Exception:  # Decoders raise errors of every type on a damaged file.
        return Contents(problem=Problem("broken_file"))

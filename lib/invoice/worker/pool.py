"""The server's side: start workers, reuse them, and end those that overstay."""

import atexit
import logging
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from typing import Literal

from ...child_process import command
from ..limits import TOO_SLOW
from ..values import Problem
from . import wire
from .wire import Contents

_logger = logging.getLogger(__name__)

Job = Literal["pdf", "picture", "side_picture"]

_MOST_IDLE = 2


class _Worker:
    def __init__(self) -> None:
        self.owner = os.getpid()
        child_reads, self.requests = os.pipe()
        self.answers, child_writes = os.pipe()
        try:
            self.process = subprocess.Popen(
                command(sys.executable, "invoice.worker.serve", "serve", paths=list(filter(None, sys.path))),
                stdin=child_reads,
                stdout=child_writes,
                start_new_session=True,
            )
        except OSError:
            self._close_pipes()
            raise
        finally:
            os.close(child_reads)
            os.close(child_writes)
        os.set_blocking(self.requests, False)

    def ask(self, job: Job, data: bytes, deadline: float, ocr: bool) -> Contents:
        """The worker goes back to the pool if it answers, and is ended if anything else happens."""
        try:
            header = {"job": job, "seconds": deadline - time.monotonic(), "ocr": ocr}
            wire.send(self.requests, (header, [data]), deadline)
            wire.receive(self.answers, deadline)
        except BaseException as error:
            self.stop()
            if isinstance(error, EOFError | BrokenPipeError):
                raise ChildProcessError("The worker ended before it took the file") from error
            raise
        try:
            contents = wire.decode(wire.receive(self.answers, deadline))
        except BaseException:
            self.stop()
            raise
        if len(_idle) < _MOST_IDLE:
            _idle.append(self)
        else:
            self.stop()
        return contents

    def stop(self) -> None:
        self._close_pipes()
        # After a fork the process is still the other parent's.
        if self.process.poll() is None and self.owner == os.getpid():
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()

    def _close_pipes(self) -> None:
        os.close(self.requests)
        os.close(self.answers)


# A list's pop and append are atomic, so there is no lock for a fork to copy while it is held.
_idle: list[_Worker] = []


def extract(job: Job, data: bytes, deadline: float, ocr: bool = True) -> Contents:
    """What the file holds, or the problem. The deadline is on `time.monotonic`'s clock."""
    if time.monotonic() > deadline:
        return Contents(problem=TOO_SLOW)
    try:
        while worker := _take_idle():
            # An idle worker may have ended by itself.
            with suppress(ChildProcessError):
                return worker.ask(job, data, deadline, ocr)
        return _Worker().ask(job, data, deadline, ocr)
    except TimeoutError:
        return Contents(problem=TOO_SLOW)
    except OSError:
        _logger.exception("The process that reads documents could not start")
        return Contents(problem=Problem("reader_failed"))
    except (EOFError, ValueError):
        return Contents(problem=Problem("broken_file"))


@atexit.register
def stop_workers() -> None:
    while worker := _take_idle():
        worker.stop()


def _take_idle() -> _Worker | None:
    with suppress(IndexError):
        while (worker := _idle.pop()).owner != os.getpid():
            worker.stop()
        return worker
    return None

"""The server's side: start workers, reuse them, and end those that overstay."""

import atexit
import logging
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

from ...child_process import command
from ..limits import TOO_SLOW
from ..values import Problem
from . import wire
from .wire import Contents, Job

_logger = logging.getLogger(__name__)

_MAX_IDLE = 2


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

    def ask(self, job: Job, data: bytes, deadline: float) -> Contents:
        """The worker goes back to the pool if it answers, and is ended if anything else happens."""
        try:
            header = {"job": job, "seconds": deadline - time.monotonic()}
            wire.send(self.requests, (header, [data]), deadline)
            wire.receive(self.answers, deadline)
        except BaseException as error:
            self.stop()
            if isinstance(error, EOFError | BrokenPipeError):
                raise ChildProcessError("The worker ended before it took the file") from error
            raise
        try:
            contents = wire.decode(wire.receive(self.answers, deadline))
        except BaseException as error:
            was_ended = isinstance(error, EOFError) and self._was_ended_from_outside()
            self.stop()
            if was_ended:
                raise InterruptedError("The worker was killed, perhaps for want of memory") from error
            raise
        if len(_idle) < _MAX_IDLE:
            _idle.append(self)
        else:
            self.stop()
        return contents

    def _was_ended_from_outside(self) -> bool:
        """A damaged file makes the worker crash, and never brings one of these signals."""
        with suppress(subprocess.TimeoutExpired):
            return -self.process.wait(2) in (signal.SIGKILL, signal.SIGTERM, signal.SIGINT, signal.SIGHUP)
        return False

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


def extract(job: Job, data: bytes, deadline: float) -> Contents:
    """What the file holds, or the problem. The deadline is on `time.monotonic`'s clock."""
    if time.monotonic() > deadline:
        return Contents(problem=TOO_SLOW)
    try:
        while worker := _take_idle():
            # An idle worker may have ended by itself.
            with suppress(ChildProcessError):
                return worker.ask(job, data, deadline)
        return _Worker().ask(job, data, deadline)
    except TimeoutError:
        return Contents(problem=TOO_SLOW)
    except OSError:
        _logger.exception("The process that reads documents could not start, or was killed")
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

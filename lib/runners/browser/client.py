"""Odoo's side: start a conversation's browser, find it again, and close it. Nothing is kept in memory."""

import fcntl
import json
import os
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from ... import child_process
from ...message import _lt
from ..filtering_proxy import socket_address
from .allowed_hosts import AllowedHosts
from .errors import BrowserError

# For one request. With the start's, it stays under Odoo's limit for a cron job.
REQUEST_SECONDS = 60
START_SECONDS = 20
CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")


@dataclass(frozen=True)
class Installation:
    """From the server's configuration, never from a database."""

    folder: Path
    python: str
    chromium: str | None
    max_browsers: int

    def check(self) -> None:
        self.run("")

    def run(self, function: str, *arguments: str, **options: Any) -> None:
        """With the path of Chromium and these arguments, and none of the secrets in Odoo's environment."""
        chromium = next(filter(None, map(shutil.which, [self.chromium] if self.chromium else CHROMIUM_NAMES)), None)
        if not chromium:
            raise BrowserError("not_installed", _lt("Chromium was not found."))
        command = child_process.command(self.python, "runners.browser.serve", function, chromium, *arguments)
        variables = {name: os.environ[name] for name in ("PATH", "HOME", "LANG") if name in os.environ}
        options.update(env=variables, cwd="/", stdin=subprocess.DEVNULL, timeout=START_SECONDS)
        try:
            done = subprocess.run(command, capture_output=True, text=True, **options)
        except (OSError, subprocess.TimeoutExpired) as error:
            raise BrowserError("not_installed", _lt("%(program)s did not start.", program=self.python)) from error
        if done.returncode:
            raise BrowserError("not_installed", done.stderr.strip().rpartition("\n")[2])

    def close(self, pattern: str) -> None:
        """A browser ends when its socket is gone, also on another machine that shares the folder."""
        for path in self.folder.glob(f"*/{pattern}.*/socket"):
            path.unlink(missing_ok=True)

    @property
    def machine_folder(self) -> Path:
        return self.folder / socket.gethostname()

    @contextmanager
    def locked(self) -> Iterator[None]:
        for folder in (self.folder, self.machine_folder):
            folder.mkdir(0o700, parents=True, exist_ok=True)
        with (self.machine_folder / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield

    def count_and_sweep(self) -> int:
        """While locked. A browser that was killed has left its profile behind."""
        count = 0
        for folder in self.machine_folder.glob("*.*"):
            if connection := _connected(folder):
                connection.close()
                count += 1
            else:
                shutil.rmtree(folder, ignore_errors=True)
        return count


@dataclass(frozen=True)
class Browser:
    installation: Installation
    # The conversation's, unique on this machine.
    name: str
    allowed_hosts: AllowedHosts
    seconds: float

    def ask(self, verb: str, **arguments: Any) -> dict[str, Any]:
        """Call that method of the session. Only one that is given an address starts a browser."""
        connection = self._connection() or (self._start() if arguments.get("url") else None)
        if not connection:
            raise BrowserError("closed")
        request = {"verb": verb, "arguments": arguments, "allowed_hosts": asdict(self.allowed_hosts)}
        try:
            with connection, connection.makefile("rb") as replies:
                connection.sendall(json.dumps(request).encode() + b"\n")
                reply: dict[str, Any] = json.loads(replies.readline())
        except (OSError, ValueError):
            raise BrowserError("unknown" if "expected" in arguments else "closed") from None
        if "fault" in reply:
            raise BrowserError(*reply["fault"])
        return reply

    def _connection(self) -> socket.socket | None:
        return next(filter(None, map(_connected, self.installation.machine_folder.glob(f"{self.name}.*"))), None)

    def _start(self) -> socket.socket | None:
        with self.installation.locked():
            if self.installation.count_and_sweep() >= self.installation.max_browsers:
                raise BrowserError("too_many")
            folder = Path(tempfile.mkdtemp(prefix=f"{self.name}.", dir=self.installation.machine_folder))
            # Bound here, so that a request can wait on it while Chromium starts.
            with socket.socket(socket.AF_UNIX) as listener, socket_address(folder) as address:
                listener.bind(address)
                listener.listen()
                arguments = (str(folder), str(listener.fileno()), str(self.seconds))
                self.installation.run("detach_and_serve", *arguments, pass_fds=[listener.fileno()])
        return _connected(folder)


def _connected(folder: Path) -> socket.socket | None:
    connection = socket.socket(socket.AF_UNIX)
    connection.settimeout(REQUEST_SECONDS + START_SECONDS)
    with suppress(OSError), socket_address(folder) as address:
        connection.connect(address)
        return connection
    connection.close()
    return None

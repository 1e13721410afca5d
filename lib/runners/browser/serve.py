"""The browser's own process. It answers one request at a time, and ends itself."""

import asyncio
import json
import os
import resource
import shutil
import signal
import socket
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from playwright.async_api import Playwright, async_playwright

from . import chromium
from .allowed_hosts import AllowedHosts
from .client import REQUEST_SECONDS
from .errors import BrowserError
from .session import Session
from .socks_proxy import SocksProxy
from .tabs import Tabs

POLL_SECONDS = 0.25
CLOSING_SECONDS = 10
MAX_REQUEST_BYTES = 2**20


def detach_and_serve(program: str, folder: str, descriptor: str, seconds: str) -> None:
    if os.fork():
        os._exit(0)
    os.setsid()
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    # Those of an Odoo worker are inherited, and Chromium can't start within them.
    for limit in (resource.RLIMIT_AS, resource.RLIMIT_CPU):
        resource.setrlimit(limit, (resource.getrlimit(limit)[1],) * 2)
    server = _Server(program, Path(folder), float(seconds))
    # A service manager sends this to all of Odoo's processes, at each restart.
    signal.signal(signal.SIGTERM, lambda *_signal: server.end())
    signal.signal(signal.SIGALRM, lambda *_signal: _abandon(folder))
    signal.alarm(round(float(seconds)) + REQUEST_SECONDS + 2 * CLOSING_SECONDS)
    listener = socket.socket(fileno=int(descriptor))
    listener.set_inheritable(False)
    try:
        asyncio.run(server.serve(listener))
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _abandon(folder: str) -> None:
    """Should everything else hang. The group is this process and Playwright's. Chromium ends when its pipe closes."""
    shutil.rmtree(folder, ignore_errors=True)
    os.killpg(0, signal.SIGKILL)


class _Server:
    def __init__(self, program: str, folder: Path, seconds: float) -> None:
        self.program, self.folder, self.seconds = program, folder, seconds
        self.session: Session | None = None
        self.turn = asyncio.Lock()
        self.playwright: Playwright

    async def serve(self, listener: socket.socket) -> None:
        async with async_playwright() as self.playwright:
            server = await asyncio.start_unix_server(self._answer, sock=listener, limit=MAX_REQUEST_BYTES)
            deadline = time.monotonic() + self.seconds
            while time.monotonic() < deadline and (self.folder / "socket").exists():
                await asyncio.sleep(POLL_SECONDS)
            server.close()
            async with self.turn:
                if self.session:
                    self.session.tabs.proxy.close()
                    await asyncio.wait_for(self.session.tabs.context.close(), CLOSING_SECONDS)

    async def _answer(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError):
            if line := await reader.readline():
                async with self.turn:
                    writer.write(json.dumps(await self._reply(**json.loads(line))).encode() + b"\n")
                    await writer.drain()
        writer.close()

    async def _reply(self, verb: str, arguments: dict[str, Any], allowed_hosts: dict[str, Any]) -> dict[str, Any]:
        try:
            self.session = session = self.session or await self._new_session(AllowedHosts(**allowed_hosts))
        except Exception as error:
            self.end()
            return {"fault": ["not_started", chromium.why_not_started(error)]}
        session.begin(AllowedHosts(**allowed_hosts))
        try:
            return await asyncio.wait_for(getattr(session, verb)(**arguments), REQUEST_SECONDS)
        except BrowserError as fault:
            return {"fault": [fault.cause, session.scrubbed(fault.detail)[:1000]]}
        except Exception as error:
            if isinstance(error, asyncio.TimeoutError):
                # A page that hangs would keep every later request waiting too.
                self.end()
            # Further lines are Playwright's log, which quotes what was typed.
            detail = session.scrubbed(str(error)).partition("\n")[0][:300]
            return {"fault": ["unknown" if session.has_acted else "failed", detail]}

    async def _new_session(self, allowed_hosts: AllowedHosts) -> Session:
        proxy = SocksProxy(allowed_hosts)
        context = await chromium.launch(self.playwright, self.program, self.folder, proxy.port)
        context.on("close", lambda _context: self.end())
        return Session(self.folder.name, Tabs(context, proxy))

    def end(self) -> None:
        (self.folder / "socket").unlink(missing_ok=True)

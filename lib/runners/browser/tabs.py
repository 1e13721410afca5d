"""What the open pages do by themselves: open others, load things, and start downloads."""

import asyncio
import time
from contextlib import suppress

from playwright.async_api import BrowserContext, Download, Error, Page, Request

from ...http import HttpError
from .allowed_hosts import endpoint
from .socks_proxy import SocksProxy

MAX_TABS = 5
QUIET_SECONDS = 0.4
SETTLE_SECONDS = 8
MAX_BLOCKED = 10
_AWAITED = ("document", "script", "stylesheet", "xhr", "fetch")


class Tabs:
    def __init__(self, context: BrowserContext, proxy: SocksProxy) -> None:
        self.context, self.proxy = context, proxy
        # Why the proxy refused what a page asked for. Chromium's own requests are refused without a word.
        self.blocked: list[str] = []
        self.wanted_download: asyncio.Future[Download] | None = None
        self.dropped_download = False
        self._loading: set[Request] = set()
        self._last_traffic = 0.0
        context.on("page", self._opened)
        context.on("request", self._began)
        context.on("requestfinished", self._ended)
        context.on("requestfailed", self._failed)
        for page in context.pages:
            page.on("download", self._downloading)

    @property
    def page(self) -> Page:
        """The newest, as a person would see it."""
        return self.context.pages[-1]

    def forget(self) -> None:
        self.blocked, self.wanted_download, self.dropped_download = [], None, False
        self._loading.clear()

    def note_blocked(self, refusal: str) -> None:
        if refusal not in self.blocked and len(self.blocked) < MAX_BLOCKED:
            self.blocked.append(refusal)

    async def settle(self) -> None:
        """Wait until nothing has been loading for a moment. Some pages never stop."""
        self._last_traffic = began = time.monotonic()
        while time.monotonic() < began + SETTLE_SECONDS:
            if not self._loading and time.monotonic() > self._last_traffic + QUIET_SECONDS:
                return
            await asyncio.sleep(0.05)

    async def _opened(self, page: Page) -> None:
        page.on("download", self._downloading)
        if len(self.context.pages) > MAX_TABS:
            await self.context.pages[0].close()

    async def _downloading(self, download: Download) -> None:
        if self.wanted_download and not self.wanted_download.done():
            self.wanted_download.set_result(download)
            return
        self.dropped_download = True
        with suppress(Error):
            await download.cancel()
            await download.delete()

    def _began(self, request: Request) -> None:
        # A service worker's script and a refused `file:` are never reported as ended.
        if request.resource_type in _AWAITED and request.url.startswith("http") and not request.service_worker:
            self._loading.add(request)

    def _ended(self, request: Request) -> None:
        if request in self._loading:
            self._loading.remove(request)
            self._last_traffic = time.monotonic()

    def _failed(self, request: Request) -> None:
        self._ended(request)
        with suppress(HttpError):
            if refusal := self.proxy.refusals.get(endpoint(request.url)):
                self.note_blocked(refusal)

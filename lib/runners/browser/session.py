"""What Odoo can ask of the browser. A request that acts names the sight that was approved, as `expected`."""

import asyncio
import hashlib
import json
from base64 import b64encode
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playwright.async_api import ElementHandle, Error

from ... import http
from ...credentials import Credential
from ...invoice.limits import MAX_BYTES
from ...storable import storable
from .allowed_hosts import AllowedHosts
from .chromium import HEIGHT, STEP_SECONDS, WIDTH
from .errors import BrowserError
from .page_contents import NO_PAGE, Sight, Target, check_fillable, sign_in_origin
from .passwords import Passwords, origin_of
from .tabs import Tabs

PART_CHARACTERS = 20_000
MAX_ADDRESS_CHARACTERS = 2_000
MAX_LABEL_CHARACTERS = 300
MAX_CAPTURE_HEIGHT = 8_000
DOWNLOAD_START_SECONDS = 20
UNLOADED_FRAME_SECONDS = 3

_DESCRIBE = Path(__file__).with_name("describe.js").read_text()
# Not typed: keys go to whatever has the focus by then. The prototype's setter lets frameworks notice the change.
_SET_PASSWORD = """(field, password) => {
    if (field.type !== "password") return false;
    Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value").set.call(field, password);
    for (const name of ["input", "change"]) field.dispatchEvent(new Event(name, { bubbles: true, composed: true }));
    return true;
}"""
_CHARSET = "field => field.form?.acceptCharset || document.characterSet"
Json = dict[str, Any]


@dataclass
class _Found:
    handles: list[ElementHandle]
    sight: Sight


class Session:
    def __init__(self, name: str, tabs: Tabs) -> None:
        self.name, self.tabs = name, tabs
        # From then on, a failure leaves the result unknown.
        self.has_acted = False
        self._passwords = Passwords(tabs)

    def begin(self, allowed_hosts: AllowedHosts) -> None:
        self.has_acted = False
        self.tabs.proxy.renew(allowed_hosts)
        self.tabs.forget()

    def scrubbed(self, text: str) -> str:
        return storable(self._passwords.scrubbed(text))

    # Looking

    async def look(self, elements: list[str]) -> Json:
        found = await self._find(elements)
        for handle in found.handles[-1:]:
            with suppress(Error):
                await handle.scroll_into_view_if_needed(timeout=2000)
        boxes = filter(None, [await handle.bounding_box() for handle in found.handles])
        marks = [[box["x"] / WIDTH, box["y"] / HEIGHT, box["width"] / WIDTH, box["height"] / HEIGHT] for box in boxes]
        return {
            **found.sight,
            "screenshot": b64encode(await self._screenshot(type="jpeg", quality=70)).decode(),
            "marks": [[round(100 * share, 2) for share in mark] for mark in marks],
        }

    async def read(self, part: int = 1) -> Json:
        page, text = self.tabs.page, self.scrubbed(await self._outline())
        reply = {
            "address": self._address(page.url),
            "title": self.scrubbed(await page.title())[:MAX_LABEL_CHARACTERS],
            "page": text[(part - 1) * PART_CHARACTERS : part * PART_CHARACTERS],
            "parts": len(text) > PART_CHARACTERS and -(-len(text) // PART_CHARACTERS),
            "blocked": [self.scrubbed(refusal) for refusal in self.tabs.blocked],
            "note": self.tabs.dropped_download and "The page offered a file. Only browser_download keeps one.",
        }
        return {name: value for name, value in reply.items() if value}

    async def capture(self, kind: str) -> Json:
        page = self.tabs.page
        if kind == "png":
            clip = {"x": 0, "y": 0, "width": WIDTH, "height": MAX_CAPTURE_HEIGHT}
            data = await self._screenshot(full_page=True, clip=clip)
        elif await self._shows_password():
            raise BrowserError("shows_password")
        else:
            data = await page.pdf(format="A4")
        return self._file(f"{self.scrubbed(await page.title())[:100] or 'Page'}.{kind}", data)

    # Acting

    async def navigate(self, expected: str, url: str) -> Json:
        await self._approved(expected, [])
        await self._go_to(url)
        return await self._result()

    async def click(self, expected: str, element: str) -> Json:
        await self._click(*(await self._approved(expected, [element])).handles)
        return await self._result()

    async def fill(self, expected: str, element: str, text: str) -> Json:
        found = await self._approved(expected, [element])
        (handle,), (target,) = found.handles, found.sight["targets"]
        check_fillable(target)
        try:
            await (handle.select_option(label=text) if target["tag"] == "select" else handle.fill(text))
        except Error as error:
            raise BrowserError("unusable", self.scrubbed(error.message).partition("\n")[0]) from None
        self.has_acted = True
        return await self._result()

    async def sign_in(self, expected: str, fields: list[str], button: str, credential: Json) -> Json:
        found, login = await self._approved(expected, [*fields, button]), Credential(**credential)
        if sign_in_origin(found.sight["targets"]) != login.origin:
            raise BrowserError("other_host")
        await self._passwords.add(login, await found.handles[0].evaluate(_CHARSET))
        inputs = list(zip(found.handles[:-1], found.sight["targets"], strict=False))
        passwords = [handle for handle, target in inputs if target["type"] == "password"]
        try:
            for handle, _target in inputs:
                if handle not in passwords:
                    await handle.fill(login.username)
            for handle in passwords:
                if not await handle.evaluate(_SET_PASSWORD, login.secret):
                    raise BrowserError("changed")
            await self._click(found.handles[-1])
            await self.tabs.settle()
        finally:
            # If the form is still there, a "show password" button must find nothing.
            for handle in passwords:
                with suppress(Error):
                    await handle.evaluate("field => { field.value = '' }")
        return await self.read()

    async def download(self, expected: str, element: str, url: str) -> Json:
        found = await self._approved(expected, [element] if element else [])
        self.tabs.wanted_download = wanted = asyncio.get_running_loop().create_future()
        await (self._go_to(url) if url else self._click(*found.handles))
        if not (await asyncio.wait([wanted], timeout=DOWNLOAD_START_SECONDS))[0]:
            wanted.cancel()
            raise BrowserError("no_download", " ".join(self.tabs.blocked))
        download = wanted.result()
        try:
            if failure := await download.failure():
                raise BrowserError("too_large" if self.tabs.proxy.bytes_left < 0 else "no_download", failure)
            with (await download.path()).open("rb") as file:
                return self._file(self.scrubbed(download.suggested_filename), file.read(MAX_BYTES + 1))
        finally:
            with suppress(Error):
                await download.delete()

    async def _go_to(self, url: str) -> None:
        http.origin_of(url)
        self.has_acted = True
        try:
            await self.tabs.page.goto(url, wait_until="domcontentloaded")
        except Error as error:
            await self.tabs.settle()
            if "ERR_SOCKS" in error.message or "ERR_CERT" in error.message or "ERR_UNSAFE" in error.message:
                cause = " ".join(self.tabs.blocked) or error.message.partition("\n")[0]
                raise BrowserError("unreachable", cause) from None
            if "Download is starting" not in error.message:
                raise

    async def _click(self, handle: ElementHandle) -> None:
        try:
            await handle.click(trial=True, timeout=STEP_SECONDS * 500)
        except Error:
            raise BrowserError("unusable", "It is hidden, covered or disabled.") from None
        self.has_acted = True
        await handle.click(timeout=STEP_SECONDS * 3000)

    async def _result(self) -> Json:
        await self.tabs.settle()
        return await self.read()

    # Finding

    async def _approved(self, expected: str, elements: list[str]) -> _Found:
        found = await self._find(elements)
        if found.sight["digest"] != expected:
            raise BrowserError("changed")
        return found

    async def _find(self, elements: list[str]) -> _Found:
        page, handles, described = self.tabs.page, [], []
        for element in elements:
            try:
                (handle,) = await page.locator(f"aria-ref={element}").element_handles()
                frame = await handle.owner_frame()
                # The frame's address is Chromium's word, and the rest the page's.
                described.append({**await handle.evaluate(_DESCRIBE), "frame": frame.url if frame else ""})
            except (Error, ValueError):
                raise BrowserError("no_element", element) from None
            if described[-1]["holds_others"]:
                raise BrowserError("holds_others", element)
            handles.append(handle)
        is_new = page.url == "about:blank" and not elements
        digest = hashlib.sha256(json.dumps([self.name, page.url, described]).encode()).hexdigest()
        targets = [self._target(facts) for facts in described]
        sight = NO_PAGE if is_new else Sight(address=self._address(page.url), targets=targets, digest=digest)
        return _Found(handles, sight)

    def _target(self, facts: Json) -> Target:
        texts = {name: self.scrubbed(str(facts[name]))[:MAX_LABEL_CHARACTERS] for name in ("label", "row")}
        addresses = {name: self._address(str(facts[name])) for name in ("link", "action", "frame")}
        words = {name: self.scrubbed(str(facts[name]))[:20] for name in ("tag", "type", "method")}
        origins = {"origin": origin_of(facts["frame"]), "sent_to": origin_of(facts["action"])}
        return {**texts, **addresses, **words, **origins}

    def _address(self, url: str) -> str:
        url = self.scrubbed(url)
        return url if len(url) <= MAX_ADDRESS_CHARACTERS else f"{url[:MAX_ADDRESS_CHARACTERS]}…"

    # Showing

    async def _outline(self) -> str:
        """The page as a screen reader would tell it, with a reference for each element."""
        page = self.tabs.page
        # Playwright waits out all its time for a frame that never loads, and then leaves that frame out.
        seconds = STEP_SECONDS if all(frame.url for frame in page.frames) else UNLOADED_FRAME_SECONDS
        return await page.aria_snapshot(mode="ai", timeout=seconds * 1000)

    async def _shows_password(self) -> bool:
        outline = await self._outline() if self._passwords.typed else ""
        return self._passwords.scrubbed(outline) != outline

    async def _screenshot(self, **options: Any) -> bytes:
        # A frame that has not loaded yet would be waited for.
        frames = [frame for frame in self.tabs.page.frames if frame.url]
        covered = [frame.get_by_text(credential.secret) for frame in frames for credential in self._passwords.typed]
        if await self._shows_password():
            covered += [frame.locator("input, textarea") for frame in frames]
        return await self.tabs.page.screenshot(mask=covered, mask_color="#444", **options)

    def _file(self, name: str, data: bytes) -> Json:
        if len(data) > MAX_BYTES:
            raise BrowserError("too_large")
        return {"name": name, "data": b64encode(data).decode()}

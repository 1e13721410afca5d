"""A logged-in client that follows a turn with the same requests as the chat panel."""

import json
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import requests
import websocket

from ..scripts.devtool.instance import DATABASE
from .stopwatch import Stopwatch

# As in static/src/chat/chat_store.js.
SETTLE_SECONDS, POLL_SECONDS = 0.12, 2
TIMEOUT_SECONDS = 60

# Checking a password is slow on purpose, and a session outlives its server.
_sessions: dict[str, requests.cookies.RequestsCookieJar] = {}


@dataclass
class Timing:
    """Seconds from sending."""

    first_text: float = 0
    last_text: float = 0


class Client:
    def __init__(self, url: str, login: str) -> None:
        self.url, self.http = url, requests.Session()
        if login not in _sessions:
            self._post("/web/session/authenticate", db=DATABASE, login=login, password=login)
            _sessions[login] = self.http.cookies
        self.http.cookies = _sessions[login]

    def _post(self, path: str, **params: Any) -> Any:
        reply = self.http.post(self.url + path, json={"params": params}, timeout=TIMEOUT_SECONDS).json()
        if "error" in reply:
            raise RuntimeError(reply["error"]["data"]["message"])
        return reply.get("result")

    def call(self, model: str, method: str, *args: Any, **kwargs: Any) -> Any:
        return self._post(
            f"/web/dataset/call_kw/{model}/{method}", model=model, method=method, args=args, kwargs=kwargs
        )


class Panel(Client):
    def __init__(self, url: str, socket_port: int, login: str, last_word: str) -> None:
        super().__init__(url, login)
        self.last_word, self.changed = last_word, threading.Event()
        self.conversation, self.watch, self.timing = 0, Stopwatch(), Timing()
        cookie = f"session_id={self.http.cookies['session_id']}"
        self.socket = _connected(f"ws://127.0.0.1:{socket_port}/websocket", cookie)
        self.socket.send(json.dumps({"event_name": "subscribe", "data": {"channels": [], "last": 0}}))
        threading.Thread(target=self._listen, daemon=True).start()

    def chat(self, text: str) -> Timing:
        """In a new conversation, which the panel creates while the person types."""
        self.conversation = self.call("ai.conversation", "create", {})
        self.watch, self.timing = Stopwatch(), Timing()
        turn = self.call("ai.conversation", "send_message", [self.conversation], text=text)["turn"]
        while turn["is_open"] and self.watch.so_far() < TIMEOUT_SECONDS:
            self.changed.wait(POLL_SECONDS)
            time.sleep(SETTLE_SECONDS)
            self.changed.clear()
            [turn] = self.call("ai.conversation", "get_turns", [self.conversation], [turn["id"]])
            self._saw("".join(part.get("html", "") for part in turn["parts"]))
        states = [part["state"] for part in turn["parts"] if "state" in part]
        if turn["state"] != "done" or set(states) - {"ok"}:
            raise RuntimeError(f"The turn is {turn['state']}, its steps are {states}: {turn['failure']}")
        return self.timing

    def _listen(self) -> None:
        try:
            while frame := self.socket.recv():
                for notification in json.loads(frame):
                    news = notification["message"]["payload"]
                    if notification["message"]["type"].startswith("ai_skills.chat/"):
                        self._take(news)
        except (websocket.WebSocketException, OSError):
            return

    def _take(self, news: dict[str, Any]) -> None:
        if news["conversation_id"] == self.conversation and "blocks" in news:
            self._saw("".join(news["blocks"]))
        elif news["conversation_id"] == self.conversation and not news.get("is_new"):
            self.changed.set()

    def _saw(self, html: str) -> None:
        seconds = self.watch.so_far()
        if html and not self.timing.first_text:
            self.timing.first_text = seconds
        if self.last_word in html and not self.timing.last_text:
            self.timing.last_text = seconds


def _connected(address: str, cookie: str) -> websocket.WebSocket:
    """A prefork server's websocket worker starts after its others."""
    for _second in range(TIMEOUT_SECONDS):
        with suppress(ConnectionRefusedError):
            return websocket.create_connection(address, cookie=cookie)
        time.sleep(1)
    raise RuntimeError("The server takes no websockets")

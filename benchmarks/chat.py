"""A turn with two tool calls and an answer on a running server, against the same three model calls made directly."""

import argparse
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median, quantiles
from typing import Any

import psutil
import requests

from .. import compat
from ..lib.llm.tokens import request_tokens
from ..scripts.devtool.instance import free_port
from ..scripts.running import Server, committed_environment, odoo_server
from .chat_client import Client, Panel, Timing
from .model_server import ModelServer, Received, Turn
from .stopwatch import Stopwatch

TARGET = 1.15
WORDS, LAST_WORD = 50, "Goodbye"
QUESTION = "Which suppliers do we have, and where are they?"
SEARCH = {"model": "res.partner", "domain": [["is_company", "=", True]], "fields": ["name", "city", "email"]}
GROUP = {"model": "res.partner", "domain": [], "group_by": ["city"]}
# Each takes a second. The answer spends half of it on streaming.
TURNS = [
    Turn(calls=[("search_records", SEARCH)], delay=1),
    Turn(calls=[("group_records", GROUP)], delay=1),
    Turn("word " * (WORDS - 1) + LAST_WORD, delay=0.5, word_delay=0.5 / WORDS),
]
MODES = {"threaded": [], "prefork": ["--workers=2"]}
PAGE_PAUSE_SECONDS = 0.1


def main(arguments: list[str]) -> dict[str, Any]:
    parser = argparse.ArgumentParser(prog="./dev bench chat", description=__doc__)
    parser.add_argument("--turns", type=int, default=5, help="timed one after another")
    parser.add_argument("--chats", type=int, default=20, help="at once")
    parser.add_argument("--modes", nargs="+", choices=MODES, default=list(MODES))
    options = parser.parse_args(arguments)
    with ModelServer(_respond) as model:
        logins = _set_up(model.url, options.chats)
        results = {mode: _measure(mode, model, logins, options.turns) for mode in options.modes}
    worst = max(result["ratio"] for result in results.values())
    return {**results, "first_request_tokens": _first_request_tokens(logins[0]), "to_limit": worst, "target": TARGET}


def _first_request_tokens(login: str) -> int:
    """By the addon's own estimate of three bytes a token, which errs on the high side."""
    with committed_environment() as env:
        chat = env["ai.conversation"].with_user(env["res.users"].search([("login", "=", login)])).create({})
        turn = env["ai.turn"].browse(chat.send_message(QUESTION)["turn"]["id"])
        turn._add(turn._opening())
        tokens = request_tokens(turn._request(turn.run_id.assistant_id._provider()))
        env.cr.rollback()
    return tokens


def _respond(request: Received) -> Turn:
    return TURNS[len(request.tool_results)]


def _set_up(model_url: str, chats: int) -> list[str]:
    logins = [f"accountant{number}" for number in range(chats)]
    with committed_environment() as env:
        env["ai.provider"].create({"name": "Scripted", "base_url": model_url, "model": "scripted-large"})
        partners = [{"name": f"Supplier {n}", "is_company": True, "city": f"Town {n % 12}"} for n in range(300)]
        env["res.partner"].create(partners)
        groups = {compat.USER_GROUPS: env.ref("ai_skills.group_ai_user").ids}
        users = env["res.users"].with_context(no_reset_password=True)
        users.create([{"name": login, "login": login, "password": login, **groups} for login in logins])
    return logins


def _measure(mode: str, model: ModelServer, logins: list[str], turns: int) -> dict[str, Any]:
    port, gevent_port = free_port(), free_port()
    with odoo_server(*MODES[mode], f"--gevent-port={gevent_port}", port=port) as server:
        reader = Client(server.url, logins[0])
        panels = [Panel(server.url, gevent_port if MODES[mode] else port, login, LAST_WORD) for login in logins]
        # A new server's workers load their caches, and run the crons that are due.
        for _warming in range(2):
            _while_reading(reader, panels[:3])
        ours, direct = [], []
        for _turn in range(turns):
            model.script()
            ours.append(panels[0].chat(QUESTION))
            direct.append(_directly(model.url, [request.body for request in model.requests]))
        idle_pages = [_page_seconds(reader) for _page in range(15)]
        cpu_before = _cpu_seconds(server)
        crowd, busy_pages = _while_reading(reader, panels)
        cpu = _cpu_seconds(server) - cpu_before
        for panel in panels:
            panel.socket.abort()
    turn, calls = median(one.last_text for one in ours), median(one.last_text for one in direct)
    first, first_direct = median(one.first_text for one in ours), median(one.first_text for one in direct)
    return {
        "turn_s": round(turn, 3),
        "slowest_turn_s": round(max(one.last_text for one in ours), 3),
        "direct_s": round(calls, 3),
        "ratio": round(turn / calls, 3),
        "first_token_s": round(first, 3),
        "first_token_delay_ms": round((first - first_direct) * 1000),
        "chats_at_once": len(panels),
        "their_turn_s": round(median(one.last_text for one in crowd), 2),
        "their_ratio": round(median(one.last_text for one in crowd) / calls, 3),
        "server_cpu_ms_a_turn": round(cpu / len(panels) * 1000),
        "their_slowest_turn_s": round(max(one.last_text for one in crowd), 2),
        "page_ms_idle": round(median(idle_pages) * 1000),
        "page_ms_meanwhile": round(median(busy_pages) * 1000),
        "page_ms_meanwhile_p95": round(quantiles(busy_pages, n=20, method="inclusive")[-1] * 1000),
    }


def _cpu_seconds(server: Server) -> float:
    """Of Odoo's processes, without PostgreSQL's."""
    first = psutil.Process(server.process.pid)
    return float(sum(sum(process.cpu_times()[:2]) for process in [first, *first.children(recursive=True)]))


def _directly(url: str, bodies: list[dict[str, Any]]) -> Timing:
    timing = Timing()
    with Stopwatch() as watch, requests.Session() as http:
        for body in bodies:
            for chunk in http.post(f"{url}/chat/completions", json=body, stream=True, timeout=10).iter_content(None):
                if b'"content": "word' in chunk and not timing.first_text:
                    timing.first_text = watch.so_far()
                if LAST_WORD.encode() in chunk:
                    timing.last_text = watch.so_far()
    return timing


def _while_reading(reader: Client, panels: list[Panel]) -> tuple[list[Timing], list[float]]:
    """All these chat at once, while another tab keeps loading a list."""
    with ThreadPoolExecutor(len(panels)) as threads:
        chats, pages = [threads.submit(panel.chat, QUESTION) for panel in panels], []
        while not all(chat.done() for chat in chats):
            pages.append(_page_seconds(reader))
    return [chat.result() for chat in chats], pages


def _page_seconds(reader: Client) -> float:
    time.sleep(PAGE_PAUSE_SECONDS)
    columns: dict[str, dict] = {name: {} for name in ("display_name", "email", "phone", "city")}
    with Stopwatch() as watch:
        reader.call("res.partner", "web_search_read", domain=[], specification=columns, limit=80)
    return watch.seconds

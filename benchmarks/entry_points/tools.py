"""The record tools over RPC, each against the call with which Odoo does the same."""

from collections.abc import Callable
from statistics import median
from typing import Any

from ..chat_client import Client
from ..stopwatch import Stopwatch

REPEAT = 9


def measure(client: Client, size: int) -> dict[str, dict[str, float]]:
    """The size is that of a page of contacts, or a bill's number of lines."""

    def tool(name: str, **arguments: Any) -> Any:
        reply = client.call("ai.assistant", "call_tool", name, arguments)
        if reply["status"] != "ok":
            raise SystemExit(f"{name}: {reply['message']}")
        return reply["result"]

    fields = ["name", "email", "country_id"]
    lines = [[0, 0, {"name": f"Item {number}", "price_unit": 100 + number}] for number in range(size)]
    bill = {"move_type": "in_invoice", "invoice_line_ids": lines}
    changed, days = client.call("account.move", "create", bill), iter(range(1, 29))
    pairs = {
        "search_records": (
            lambda: tool("search_records", model="res.partner", domain=[], fields=fields, limit=size),
            lambda: client.call("res.partner", "search_read", [], fields, limit=size),
        ),
        "create_record": (
            lambda: tool("create_record", model="account.move", values=bill),
            lambda: client.call("account.move", "create", bill),
        ),
        "update_record": (
            lambda: tool("update_record", model="account.move", id=changed, values=_dated(next(days))),
            lambda: client.call("account.move", "write", [changed], _dated(next(days))),
        ),
    }
    return {name: _compared(*pair) for name, pair in pairs.items()}


def _dated(day: int) -> dict[str, str]:
    return {"invoice_date": f"2026-03-{day:02}"}


def _compared(ours: Callable[[], Any], bare: Callable[[], Any]) -> dict[str, float]:
    times = [(_milliseconds(ours), _milliseconds(bare)) for _turn in range(REPEAT)]
    our_time, bare_time = map(median, zip(*times, strict=True))
    return {"ms": round(our_time, 1), "bare_ms": round(bare_time, 1), "ratio": round(our_time / bare_time, 2)}


def _milliseconds(call: Callable[[], Any]) -> float:
    with Stopwatch() as watch:
        call()
    return 1000 * watch.seconds

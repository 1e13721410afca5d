"""memory_search through the gate, at growing sizes, and beside mem0's hybrid search on the same memories."""

import argparse
import json
import random
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from odoo import api
from odoo.tools import split_every

from .. import compat
from ..lib.words import words_of
from ..scripts.devtool.virtualenv import python_with
from ..scripts.running import committed_environment
from .memory_facts import Fact, facts
from .stopwatch import Stopwatch

PEER_PINS = "fastembed==0.10.1\nmem0ai==2.2.1\n"
TIMES_FASTER = 2
LONG_QUERY_WORDS = 2_000

# A query's seconds, and the texts that it found.
Search = Callable[[str], tuple[float, list[str]]]


def main(arguments: list[str]) -> dict[str, Any]:
    parser = argparse.ArgumentParser(prog="./dev bench memory", description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[1_000, 10_000, 100_000])
    parser.add_argument("--peer-size", type=int, default=1_000, help="mem0 embeds each memory, which takes a while")
    parser.add_argument("--queries", type=int, default=60)
    options = parser.parse_args(arguments)
    report: dict[str, Any] = {}
    with committed_environment() as env:
        own = facts(options.peer_size, seed=0)
        ours = partial(_search, _owner_of(env, own))
        with _mem0(env, own) as theirs:
            beside, peer = _measured([ours, theirs], own, options.queries)
        report["beside_mem0"] = {"memories": len(own), "ours": beside, "mem0": peer}
        for size in options.sizes:
            print(f"{size} memories", file=sys.stderr)
            many = facts(size, seed=size)
            with Stopwatch() as watch:
                owner = _owner_of(env, many)
            loading = {"load_seconds": round(watch.seconds, 1)}
            report[str(size)] = _measured([partial(_search, owner)], many, options.queries)[0] | loading
        [among] = _measured([ours], own, options.queries)
        report["among_other_users"] = {"their_memories": sum(options.sizes), **among}
    return {**report, "to_limit": round(beside["median_ms"] / peer["median_ms"], 2), "target": 1 / TIMES_FASTER}


def _owner_of(env: api.Environment, memories: list[Fact]) -> api.Environment:
    """The environment of a new user who has these memories, vacuumed as PostgreSQL would do by itself."""
    login, group = f"owner{env['res.users'].search_count([])}", env.ref("ai_skills.group_ai_user")
    users = env["res.users"].with_context(no_reset_password=True)
    own = env(user=users.create({"name": login, "login": login, compat.USER_GROUPS: group.ids}))
    for batch in split_every(5_000, memories):
        own["ai.memory"].create([{"content": fact.content, "subject": fact.subject} for fact in batch])
        env.invalidate_all()
    env.cr.commit()
    env.cr.execute("COMMIT")
    env.cr.execute("VACUUM ANALYZE ai_memory, ai_memory_index")
    env.cr.rollback()
    return own


def _search(env: api.Environment, query: str) -> tuple[float, list[str]]:
    env.invalidate_all()
    with Stopwatch() as watch:
        rows = env["ai.assistant"].call_tool("memory_search", {"query": query, "limit": 10})["result"]
        env.cr.flush()
    # The gate never commits: that is its caller's part, and is not timed.
    env.cr.commit()
    return watch.seconds, [row["content"] for row in rows]


@contextmanager
def _mem0(env: api.Environment, memories: list[Fact]) -> Iterator[Search]:
    command = [str(python_with("mem0", PEER_PINS)), "-I", str(Path(__file__).with_name("memory_peer.py"))]
    stems = env["ai.memory.index"]._stems(list({word for fact in memories for word in words_of(fact.content)}))
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

        def ask(value: Any) -> Any:
            assert process.stdin and process.stdout
            print(json.dumps(value), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        stop_words = [word for word, (english, *_others) in stems.items() if english is None]
        ask({"memories": [fact.content for fact in memories], "stop_words": stop_words})
        yield ask


def _measured(searches: list[Search], memories: list[Fact], count: int) -> list[dict[str, float]]:
    """The searches take turns, so that a busy moment on the machine hits all alike."""
    asked = random.Random(1).sample(memories, min(count, len(memories)))
    long_query = " ".join(" ".join(fact.content for fact in memories[:LONG_QUERY_WORDS]).split()[:LONG_QUERY_WORDS])
    long = [[search(long_query)[0] for search in searches] for _time in range(5)]
    short: list[list[tuple[float, list[str]]]] = [[] for _each in searches]
    for block in split_every(10, asked):
        for search, answers in zip(searches, short, strict=True):
            answers += [search(fact.question) for fact in block]
    return [
        {
            "median_ms": round(1000 * statistics.median(seconds for seconds, _found in answers), 1),
            "long_query_ms": round(1000 * statistics.median(long_seconds), 1),
            "recall": round(
                100 * statistics.mean(fact.content in found for fact, (_, found) in zip(asked, answers, strict=True)), 1
            ),
        }
        for answers, long_seconds in zip(short, zip(*long, strict=True), strict=True)
    ]

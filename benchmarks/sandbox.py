"""A code skill, from the gate to its commit, against the same script in a bare container."""

import argparse
import statistics
from collections.abc import Callable
from functools import partial
from typing import Any

from odoo import Command, api

from ..scripts.docker_engine import NoEngine, OwnEngine, docker_engine
from ..scripts.running import committed_environment
from .stopwatch import Stopwatch

TARGET = 1.2
SUM = "import os; print(sum(range(int(os.environ['n']))))"
WRITE = """\
import os
with open("rows.csv", "w") as file:
    file.writelines(f"{row};Paper;1200\\n" for row in range(int(os.environ["n"])))
print("written")"""
# Each case's script and input. Keeping the file is our side's work alone: a bare container gives none back.
CASES = {"print": (SUM, 1_000), "file_of_10k_rows": (WRITE, 10_000), "file_of_100k_rows": (WRITE, 100_000)}


def main(arguments: list[str]) -> dict[str, Any]:
    parser = argparse.ArgumentParser(prog="./dev bench sandbox")
    parser.add_argument("--runs", type=int, default=20, help="of each side, in each case")
    runs = parser.parse_args(arguments).runs
    try:
        with docker_engine() as engine, engine.client() as client, committed_environment() as env:
            acting = _set_up(env, engine)
            bare = partial(client.containers.run, engine.image, network_mode="none", remove=True)
            cases = {
                code: _compared(
                    partial(_through_the_gate, acting, code, size),
                    partial(bare, ["python3", "-c", script], environment={"n": size}),
                    runs,
                )
                for code, (script, size) in CASES.items()
            }
    except NoEngine as reason:
        raise SystemExit(f"No Docker engine can start here: {reason}") from None
    return {"runs": runs, **cases, "to_limit": max(case["ratio"] for case in cases.values()), "target": TARGET}


def _set_up(env: api.Environment, engine: OwnEngine) -> api.Environment:
    env["ir.config_parameter"].set_param("ai_skills.sandbox_address", engine.address)
    env["ir.config_parameter"].set_param("ai_skills.sandbox_image", engine.image)
    shared = {"skill_type": "code", "state": "published", "policy": "allow"}
    for code, (script, _size) in CASES.items():
        inputs = [Command.create({"name": "n", "type": "integer"})]
        env["ai.skill"].create({"name": code, "code": code, "script": script, "input_ids": inputs, **shared})
    return env(user=env.ref("base.user_admin"))


def _through_the_gate(env: api.Environment, code: str, size: int) -> bytes:
    reply = env["ai.assistant"].call_tool("use_skill", {"code": code, "inputs": {"n": size}})
    env.cr.commit()
    env.invalidate_all()
    if reply["status"] != "ok" or ("files" in reply["result"]) != code.startswith("file"):
        raise RuntimeError(reply)
    return f"{reply['result']['output']}\n".encode()


def _compared(ours: Callable[[], bytes], bare: Callable[[], bytes], runs: int) -> dict[str, float]:
    if ours() != bare():
        raise RuntimeError("The two sides printed different things")
    seconds: dict[Callable[[], bytes], list[float]] = {ours: [], bare: []}
    for number in range(runs):
        for side in (ours, bare) if number % 2 else (bare, ours):
            with Stopwatch() as watch:
                side()
            seconds[side].append(watch.seconds)
    own, base = (statistics.median(seconds[side]) for side in (ours, bare))
    return {"ms": round(own * 1000), "bare_ms": round(base * 1000), "ratio": round(own / base, 2)}

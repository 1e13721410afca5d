"""The catalogue and use_skill with few skills and with many, and the import of a package at the limits."""

import argparse
import base64
import json
import random
from collections.abc import Callable
from statistics import median
from typing import Any

from odoo import api

from .. import compat
from ..lib.skillpack import archive
from ..lib.skillpack.values import Limits, Package
from ..scripts.running import committed_environment
from .stopwatch import Stopwatch

# Many skills may take this many times as long as few.
MOST = 2
WORDS = [f"{start}{end}" for start in ("bill", "tax", "pay", "bank", "stock", "trip") for end in range(200)]


def main(arguments: list[str]) -> dict[str, Any]:
    parser = argparse.ArgumentParser(prog="./dev bench catalogue", description=__doc__)
    parser.add_argument("--sizes", type=int, nargs=2, default=[10, 500])
    parser.add_argument("--repeats", type=int, default=200)
    parser.add_argument("--files", type=int, default=Limits.files)
    options = parser.parse_args(arguments)
    report: dict[str, Any] = {}
    with committed_environment() as env:
        admin, user = _environment_of(env, "admin"), _environment_of(env, "user")
        report["largest_package"] = _largest(admin, options.files)
        for start, size in zip([0, *options.sizes], options.sizes, strict=False):
            imported = _import(admin, [_package(number) for number in range(start, size)])[1]
            report[str(size)] = {"import_s": imported, **_measured(user, options.repeats)}
    few, many = (report[str(size)] for size in options.sizes)
    ratios = {name: round(many[name] / few[name], 2) for name in ("catalogue_ms", "list_skills_ms", "use_skill_ms")}
    return {**report, "ratios": ratios, "to_limit": max(ratios.values()), "target": MOST}


def _environment_of(env: api.Environment, role: str) -> api.Environment:
    groups = env.ref(f"ai_skills.group_ai_{role}").ids
    users = env["res.users"].with_context(no_reset_password=True)
    return env(user=users.create({"name": role, "login": f"skills_{role}", compat.USER_GROUPS: groups}))


def _package(number: int) -> Package:
    chance = random.Random(number)
    description, body, *notes = (" ".join(chance.choices(WORDS, k=count)) for count in (40, 900, 300, 300, 300))
    files = {f"references/{place}.md": note.encode() for place, note in enumerate(notes)}
    return Package(f"skill-{number}", description, body, files)


def _import(env: api.Environment, packages: list[Package]) -> tuple[list[int], float]:
    data = base64.b64encode(archive.write(packages))
    with Stopwatch() as watch:
        ids = env["ai.skill"].import_package("skills.zip", data)
        env.cr.commit()
    return ids, round(watch.seconds, 2)


def _largest(env: api.Environment, count: int) -> dict[str, Any]:
    chance, size = random.Random(0), (Limits().size - 1_000) // Limits.files
    files = {f"assets/{number}.txt": chance.randbytes(size // 2).hex().encode() for number in range(count)}
    ids, seconds = _import(env, [Package("largest", "At the limits.", "Read the files.", files)])
    skill, call = env["ai.skill"].browse(ids), env["ai.assistant"].call_tool
    calls = {
        "export_ms": skill.export_package,
        "use_skill_ms": lambda: call("use_skill", {"code": "largest"})["result"]["instructions"],
        "read_file_ms": lambda: call("read_skill_file", {"code": "largest", "path": "assets/0.txt"})["result"]["text"],
    }
    timings = {name: _milliseconds(env, work, 3) for name, work in calls.items()}
    skill.unlink()
    return {"files": count, "import_s": seconds, **timings}


def _measured(env: api.Environment, repeats: int) -> dict[str, float]:
    call = env["ai.assistant"].call_tool

    def catalogue() -> str:
        """All that a turn does with it."""
        env["ai.skill"]._triggered_by("Please check the bills of this month")
        return json.dumps(env["ai.skill"]._in_prompt()[1]._catalogue_entries())

    calls = {
        "catalogue_ms": catalogue,
        "list_skills_ms": lambda: call("list_skills", {"query": "bill17 tax130"})["result"],
        "use_skill_ms": lambda: call("use_skill", {"code": "skill_5"})["result"]["instructions"],
    }
    first = _milliseconds(env, catalogue, 1)
    return {"first_after_edit_ms": first} | {name: _milliseconds(env, work, repeats) for name, work in calls.items()}


def _milliseconds(env: api.Environment, work: Callable[[], Any], repeats: int) -> float:
    seconds = []
    for _repeat in range(repeats):
        env.invalidate_all()
        with Stopwatch() as watch:
            work()
            env.cr.flush()
        seconds.append(watch.seconds)
        env.cr.commit()
    return round(median(seconds) * 1_000, 2)

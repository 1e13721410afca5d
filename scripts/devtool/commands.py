"""usage: ./dev COMMAND

  demo [FILE or FOLDER...] [--no-serve]   run the bill agent on samples, or on your files, and serve the UI
  test [pytest arguments]                 run the tests, browser tours included
  lint [--fix]                            ruff, mypy and pylint-odoo
  bench NAME [arguments]                  run a benchmark; its last line is JSON
  explain FILE...                         read one bill and show each field's candidates with their evidence
  screenshots [NAME...]                   remake the manual's pictures from the demo
  shell                                   an Odoo shell on a fresh database; runs a script from standard input

ODOO_SRC=/path/to/odoo uses that Odoo, 18 or 19. AI_SKILLS_CACHE moves the cache folder.
AI_SKILLS_KEEP_DB=1 skips installing the addon again, which is enough when only methods have changed.
"""

import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

from . import system
from .cache import CACHE, CACHED_BYTECODE, CHECKOUT, addon_link, digest, say
from .instance import Instance, free_port, with_database, without_database
from .virtualenv import pins, python_with

# Addons that we detect at run time, and test with.
TESTED_WITH = ["purchase", "base_automation"]
# The tests in this folder get a database that has Inventory too.
INVENTORY_TESTS = "with_inventory"
# About half of the tests' time. All that use the Docker engine must be in the same half.
FIRST_HALF = {
    "bank",
    "bill_learning",
    "bill_review",
    "lib",
    "nav_import",
    "reminders",
    "start",
    "upgrade",
    "vendor_bills",
}
ADDON_SOURCE = ["__manifest__.py", "compat.py", "hooks.py", "controllers", "models", "wizards"]


def demo(arguments: list[str]) -> int:
    system.require("fonts")
    system.require("ocr", optional=True)
    with with_database() as instance:
        return _run_in_odoo(instance, "demo.run", arguments)


def test(arguments: list[str]) -> int:
    system.require("fonts", "browser", "ocr")
    if not arguments:
        return _test_in_two_halves()
    link = addon_link()
    through_link = [_through_link(argument) for argument in arguments]
    paths = [argument for argument in through_link if argument.startswith(str(link))]
    options = [f"--rootdir={link}", f"--config-file={link}/pyproject.toml", *through_link]
    only_lib = bool(paths) and all(path.startswith(f"{link}/tests/lib") for path in paths)
    inventory = f"{link}/tests/{INVENTORY_TESTS}"
    needs_inventory = any(path.startswith(inventory) for path in paths)
    options += [] if needs_inventory else [f"--ignore={inventory}"]
    addons = [*TESTED_WITH, "purchase_stock"] if needs_inventory else TESTED_WITH
    with without_database() if only_lib else with_database(addons) as instance:
        return _run_in_odoo(instance, "scripts.run_tests", options if paths else [*options, f"{link}/tests"])


def _test_in_two_halves() -> int:
    """Side by side, each on a database of its own. The second half's report comes when the first is done."""
    parts = sorted(path for path in (CHECKOUT / "tests").iterdir() if path.is_dir() or path.match("test_*.py"))
    parts.remove(inventory := CHECKOUT / "tests" / INVENTORY_TESTS)
    first, second = ([part for part in parts if (part.name in FIRST_HALF) is side] for side in (True, False))
    with tempfile.TemporaryFile("w+") as report, ThreadPoolExecutor(1) as thread:
        command = [sys.executable, CHECKOUT / "dev", "test"]
        other = thread.submit(_call, [*command, *second], stdout=report)
        # Whichever half ends first leaves its core to these.
        last = thread.submit(_call, [*command, inventory], stdout=report)
        statuses = [_call([*command, *first])]
        statuses += [_call([*command, inventory]) if last.cancel() else last.result(), other.result()]
        report.seek(0)
        print(report.read(), end="")
    return next(filter(None, statuses), 0)


def lint(arguments: list[str]) -> int:
    programs, link = python_with("lint", pins("lint")).parent, addon_link()
    fix = "--fix" in arguments
    config = link / "pyproject.toml"
    source = [link / part for part in ADDON_SOURCE if (link / part).exists()]
    commands: list[list[object]] = [
        [programs / "ruff", "check", "--no-cache", *(["--fix"] if fix else []), CHECKOUT, CHECKOUT / "dev"],
        [programs / "ruff", "format", "--no-cache", *([] if fix else ["--check"]), CHECKOUT],
        [programs / "mypy", f"--config-file={config}", f"--cache-dir={CACHE}/mypy-{digest(link)}", "-p", "ai_skills"],
        [programs / "pylint", f"--rcfile={config}", *source],
    ]
    environment = {**os.environ, **CACHED_BYTECODE}
    return max([_call(command, cwd=link.parent, env=environment) for command in commands])


def bench(arguments: list[str]) -> int:
    sources = {path.stem: path.read_text() for path in sorted((CHECKOUT / "benchmarks").glob("*.py"))}
    names = [name for name, source in sources.items() if "\ndef main(" in source]
    if not arguments or arguments[0] not in names:
        raise SystemExit(f"dev: name a benchmark: {', '.join(names)}")
    system.require("fonts", "browser", "ocr")
    needs_database = "\nNEEDS_DATABASE = False" not in sources[arguments[0]]
    addons = TESTED_WITH if "\nNEEDS_PURCHASE = True" in sources[arguments[0]] else []
    with with_database(addons, durable=True) if needs_database else without_database() as instance:
        return _run_in_odoo(instance, f"benchmarks.{arguments[0]}", arguments[1:])


def explain(arguments: list[str]) -> int:
    with without_database() as instance:
        return _run_in_odoo(instance, "scripts.explain_reading", arguments)


def screenshots(arguments: list[str]) -> int:
    system.require("fonts", "browser", "ocr")
    python, port = python_with("browser", pins("browser")), free_port()
    with with_database(TESTED_WITH) as instance:
        command = _in_odoo(instance, "demo.run", ["--port", str(port)])
        options: dict[str, Any] = {"env": instance.environment(), "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, **options) as server:
            try:
                if not any(line.startswith("dev: open ") for line in server.stderr or ()):
                    raise SystemExit("dev: the demo did not start. Try ./dev demo")
                camera = [python, "-B", "-m", "scripts.screenshots", f"http://127.0.0.1:{port}", *arguments]
                return _call(camera, cwd=CHECKOUT)
            finally:
                server.send_signal(signal.SIGINT)


def shell(arguments: list[str]) -> int:
    system.require("ocr", optional=True)
    with with_database() as instance:
        return _call(
            [*instance.odoo, "shell", "--no-http", "--limit-memory-hard=0", *arguments], env=instance.environment()
        )


def main(arguments: list[str]) -> int:
    commands = {command.__name__: command for command in (demo, test, lint, bench, explain, screenshots, shell)}
    if not arguments or arguments[0] not in commands:
        print(__doc__, file=sys.stderr)
        return 0 if arguments in (["--help"], ["-h"]) else 2
    for ending in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(ending, signal.default_int_handler)
    try:
        return commands[arguments[0]](arguments[1:])
    except KeyboardInterrupt:
        say("stopped")
        return 130


def _run_in_odoo(instance: Instance, module: str, arguments: list[str]) -> int:
    return _call(_in_odoo(instance, module, arguments), env=instance.environment())


def _in_odoo(instance: Instance, module: str, arguments: list[str]) -> list[str]:
    return [str(instance.python), str(CHECKOUT / "scripts/run_in_odoo.py"), module, *arguments]


def _call(command: Sequence[object], **options: Any) -> int:
    with subprocess.Popen([str(word) for word in command], **options) as process:
        try:
            return process.wait()
        except KeyboardInterrupt:
            # Let it stop its own children before the database goes.
            process.send_signal(signal.SIGINT)
            with suppress(subprocess.TimeoutExpired):
                process.wait(15)
            process.kill()
            raise


def _through_link(argument: str) -> str:
    """Odoo imports tests by the addon's name, which only the link is sure to have."""
    path, separator, test_name = argument.partition("::")
    with suppress(OSError):
        file = Path(path).resolve()
        if file.exists() and file.is_relative_to(CHECKOUT / "tests"):
            return f"{addon_link() / file.relative_to(CHECKOUT)}{separator}{test_name}"
    return argument

"""The one folder outside the checkout that holds all that ./dev builds."""

import fcntl
import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

CHECKOUT = Path(__file__).resolve().parents[2]
IS_ROOT = os.geteuid() == 0
# Root hands PostgreSQL to another user, who can't reach into root's home.
_PARENT = Path("/var/cache") if IS_ROOT else Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
CACHE = Path(os.environ.get("AI_SKILLS_CACHE") or _PARENT / "ai_skills-dev").resolve()
# Bytecode stays out of the checkout. Where the machine forbids writing it, every process compiles Odoo anew.
CACHED_BYTECODE = {"PYTHONPYCACHEPREFIX": str(CACHE / "bytecode"), "PYTHONDONTWRITEBYTECODE": ""}


def say(message: str) -> None:
    print(f"dev: {message}", file=sys.stderr, flush=True)


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:10]


def run(*command: object, **options: Any) -> str:
    """Run a set-up step, and show its output only if it fails."""
    words = [str(word) for word in command]
    options.setdefault("stdin", subprocess.DEVNULL)
    done = subprocess.run(words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options)
    if done.returncode:
        raise SystemExit(f"{done.stdout}\ndev: this failed: {' '.join(words)}")
    return done.stdout


@contextmanager
def locked(name: str) -> Iterator[None]:
    (CACHE / "locks").mkdir(parents=True, exist_ok=True)
    with (CACHE / "locks" / name).open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def built_once(name: str, doing: str, build: Callable[[Path], object]) -> Path:
    """The cache's folder of this name. An interrupted build starts again."""
    folder = CACHE / name
    with locked(name):
        if not (folder / ".complete").exists():
            say(doing)
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            build(folder)
            (folder / ".complete").touch()
    return folder


def addon_link() -> Path:
    """The checkout under the name that Odoo needs, whatever its own folder is called."""
    link = CACHE / f"addons-{digest(CHECKOUT)}" / "ai_skills"
    with locked("link"):
        if not link.is_symlink():
            link.parent.mkdir(exist_ok=True)
            link.symlink_to(CHECKOUT)
    return link

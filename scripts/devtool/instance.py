"""A throwaway Odoo: its own copy of a cached template database, cluster and file store."""

import configparser
import os
import re
import shutil
import socket
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .cache import CACHE, CACHED_BYTECODE, CHECKOUT, addon_link, built_once, digest, locked, run
from .odoo_source import odoo_root
from .postgres import ROLE, Cluster
from .throwaway import throwaway_folder
from .virtualenv import python_for_odoo

DATABASE = "ai_skills"
BASE_ADDONS = ["account", "l10n_hu_edi"]
# What ends up in a database when the addon is installed.
INSTALLED_PARTS = ["__manifest__.py", "compat.py", "data", "models", "security", "views", "wizards"]


@dataclass
class Instance:
    folder: Path
    # The addons folder that holds ai_skills.
    addons: Path = field(default_factory=lambda: addon_link().parent)

    def __post_init__(self) -> None:
        self.root = odoo_root()
        self.python = python_for_odoo(self.root)
        self.odoo = [str(self.python), "-m", "odoo"]

    def environment(self) -> dict[str, str]:
        """Write the configuration, and return the variables that point Odoo at it."""
        folders = [self.root / "odoo/addons", self.root / "addons", self.addons]
        config = configparser.ConfigParser(interpolation=None)
        config["options"] = {
            "addons_path": ",".join(str(folder) for folder in folders if folder.is_dir()),
            "data_dir": str(self.folder / "data"),
            "db_host": str(self.folder / "pg"),
            "db_port": "5432",
            "db_user": ROLE,
            "db_name": DATABASE,
            "list_db": "False",
            "http_interface": "127.0.0.1",
            "http_port": str(free_port()),
            "log_level": "warn",
        }
        with (self.folder / "odoo.conf").open("w") as file:
            config.write(file)
        return {
            **os.environ,
            "ODOO_RC": str(self.folder / "odoo.conf"),
            **CACHED_BYTECODE,
            "HYPOTHESIS_STORAGE_DIRECTORY": str(self.folder / "hypothesis"),
            "AI_SKILLS_RESTART_POSTGRES": Cluster(self.folder / "pg").restart_command(),
        }

    def run(self, *arguments: str, **options: Any) -> str:
        """Run Odoo without serving, and give its log."""
        return run(*self.odoo, *arguments, "--no-http", env=self.environment(), cwd=self.folder, **options)

    def run_script(self, script: Path) -> str:
        with script.open() as file:
            return self.run("shell", "--limit-memory-hard=0", stdin=file)


@contextmanager
def without_database() -> Iterator[Instance]:
    with throwaway_folder() as folder:
        yield Instance(folder)


@contextmanager
def with_database(extra_addons: Sequence[str] = (), durable: bool = False) -> Iterator[Instance]:
    with ExitStack() as stack:
        instance = stack.enter_context(without_database())
        template = _base_template(instance)
        if extra_addons:
            template = _template(f"more-{digest(template, extra_addons)}", extra_addons, template)
        family = f"addon-{digest(template, CHECKOUT)}"
        with locked(family):
            kept = [path.parent for path in CACHE.glob(f"{family}-*/.complete") if os.environ.get("AI_SKILLS_KEEP_DB")]
            current = kept[0] if kept else _template(f"{family}-{_installed_digest()}", ["ai_skills"], template)
            for outdated in set(CACHE.glob(f"{family}-*")) - {current}:
                shutil.rmtree(outdated)
            _copy(current, instance.folder)
        stack.enter_context(Cluster(instance.folder / "pg").running(durable))
        yield instance


@contextmanager
def made_by_release(commit: str, script: Path) -> Iterator[Instance]:
    """This checkout's Odoo on a database that an earlier commit installed, and then filled by running the script."""

    def build(folder: Path) -> None:
        release, cluster = Instance(folder, folder / "addons"), Cluster(folder / "pg")
        archive = folder / "release.tar"
        run("git", "-C", CHECKOUT, "archive", "--prefix=addons/ai_skills/", f"--output={archive}", commit)
        run("tar", "-xf", archive, "-C", folder)
        _copy(_base_template(release), folder)
        with cluster.running():
            release.run("--init=ai_skills", "--without-demo=True", "--stop-after-init")
            release.run_script(script)

    with without_database() as instance:
        name = f"release-{digest(instance.root, commit, script.read_text())}"
        _copy(built_once(name, f"making a database with {commit}", build), instance.folder)
        with Cluster(instance.folder / "pg").running():
            yield instance


def _base_template(instance: Instance) -> Path:
    return _template(f"base-{digest(instance.root)}", BASE_ADDONS, None)


def _template(name: str, addons: Sequence[str], parent: Path | None) -> Path:
    def build(folder: Path) -> None:
        instance, cluster = Instance(folder), Cluster(folder / "pg")
        if parent:
            _copy(parent, folder)
        else:
            cluster.create()
        with cluster.running():
            log = instance.run("--init", ",".join(addons), "--without-demo=True", "--stop-after-init")
            if "ai_skills" in addons and re.search(" (WARNING|ERROR) ", log):
                raise SystemExit(f"{log}\ndev: installing the addon must log no warning")
            if not parent:
                run(instance.python, CHECKOUT / "scripts/run_in_odoo.py", "scripts.offline", env=instance.environment())

    return built_once(name, f"installing {', '.join(addons)} in a template database", build)


def _copy(template: Path, folder: Path) -> None:
    run("cp", "-Rp", template / "pg", template / "data", folder)


def _installed_digest() -> str:
    files = [file for part in INSTALLED_PARTS for file in (CHECKOUT / part, *(CHECKOUT / part).rglob("*"))]
    return digest(
        [
            (file, file.read_bytes())
            for file in sorted(files)
            if file.suffix in (".py", ".xml", ".csv") and file.is_file()
        ]
    )


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])

"""A skill in a public GitHub repository: at one commit, with each file checked against that commit's tree."""

import hashlib
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from urllib.parse import quote, unquote

from ..message import _lt
from ..toolspec import Validator
from . import archive, skill_md
from .services import Download, Hit, Services, body_of, not_understood, object_in
from .values import Limits, PackageError, folders_above, printable, safe_path

REPOSITORY = r"[A-Za-z0-9][A-Za-z0-9-]{0,38}/(?!\.+(?:[/@]|$))[A-Za-z0-9_.-]{1,100}?"
# A branch's name can hold slashes, so an address does not say where it ends. Each guess costs a request.
MAX_REF_PARTS = 4
MAX_CHOICES = 1_000
# Each costs a request, when a skill is not named like its folder.
MAX_PEEKED = 200
THREADS = 8

_FILE_MODES = ("100644", "100755", "100664")
_GITHUB = rf"(?:https?://(?:www\.)?|git@)?github\.com[/:](?P<repository>{REPOSITORY})(?:\.git)?"
_ADDRESSES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_GITHUB}(?:/(?:tree|blob|raw|commit)/(?P<rest>.+))?",
        rf"{_GITHUB}/archive/(?P<rest>.+)\.zip",
        rf"https?://raw\.githubusercontent\.com/(?P<repository>{REPOSITORY})/(?P<rest>.+)",
        rf"(?:https?://)?(?:www\.)?skills\.sh/(?P<repository>{REPOSITORY})(?:/(?P<name>[^/]+))?",
        rf"(?P<repository>{REPOSITORY})(?:\.git)?(?:@(?P<name>[^/\s]+)|/(?P<folder>\S+))?",
    )
]
# What skills.sh offers to copy.
_COMMAND = re.compile(r"(?:\$ )?\S+ (?:\S+ )?skills(?:@\S+)? add (?P<address>\S+)(?P<options>.*)")
_CHOSEN = re.compile(r""" (?:--skill|-s)[ =](?:"([^"]+)"|'([^']+)'|(\S+))""")
_TREE = Validator({"type": "object", "required": ["tree"], "properties": {"tree": {"type": "array"}}})


@dataclass(frozen=True)
class Location:
    repository: str
    # A branch, tag or commit, and then a path.
    parts: tuple[str, ...] = ("HEAD",)
    # Of the skill, if no path is known.
    name: str = ""


def location_of(address: str) -> Location | None:
    if command := _COMMAND.fullmatch(address):
        location, chosen = location_of(command["address"]), _CHOSEN.search(command["options"])
        return replace(location, name="".join(chosen.groups(""))) if location and chosen else location
    plain = re.split(r"[?#]", address)[0].rstrip("/")
    found = next(filter(None, (pattern.fullmatch(plain) for pattern in _ADDRESSES)), None)
    if not found:
        return None
    named = {key: unquote(text or "") for key, text in found.groupdict().items()}
    rest = safe_path(re.sub(r"^refs/(?:heads|tags)/", "", named.get("rest") or f"HEAD/{named.get('folder', '')}"))
    return Location(named["repository"], tuple(rest.split("/")), named.get("name", ""))


def fetch(services: Services, location: Location, limits: Limits) -> Download | list[Hit]:
    """The skill, or a choice if the location has several."""
    commit = _Commit(services, location, limits)
    mains = commit.skills()
    if not mains:
        raise PackageError(
            _lt(
                "%(repository)s has no such skill: no SKILL.md was found for this address.",
                repository=location.repository,
            )
        )
    if len(mains) == 1:
        return commit.download(mains[0])
    return [Hit(printable(_folder(main)), location.repository, commit.address(main)) for main in mains[:MAX_CHOICES]]


class _Commit:
    def __init__(self, services: Services, location: Location, limits: Limits) -> None:
        self._services, self._place, self._limits = services, location, limits
        self._api = f"{services.github_api}/repos/{location.repository}"
        self._ref, self._path, self._sha = self._resolved()
        self._files: dict[str, tuple[str, int]] = {}
        self._skipped: list[str] = []
        self._list_tree()

    def skills(self) -> list[str]:
        """The paths of the SKILL.md files that the location can mean."""
        if name := skill_md.slug(self._place.name):
            return self._named(name)
        folder = _folder(self._path) if self._path in self._files else self._path
        return list(archive.skills_among(self._within(folder)))

    def address(self, main: str) -> str:
        return f"https://github.com/{self._place.repository}/tree/{quote(f'{self._ref}/{_folder(main)}')}".rstrip("/")

    def download(self, main: str) -> Download:
        folder, repository = _folder(main), self._place.repository
        paths = self._within(folder)
        self._limits.check(_lt("The skill"), len(paths) - 1, sum(self._files[path][1] for path in paths))
        contents, fallback = self._contents(paths), repository.partition("/")[2]
        package = archive.package_from(main, set(paths) - {main}, contents.__getitem__, fallback)
        # An audit is filed under the name as its author wrote it, or as an address spells it.
        written = [printable(name) for name in (package.name, folder.rpartition("/")[2], self._place.name)]
        names = [*map(skill_md.slug, written), *(name for name in written if "," not in name)]
        skipped = tuple(printable(path) for path in self._skipped if path.startswith(folders_above(main)[-1]))
        audit_names = tuple(dict.fromkeys(filter(None, names)))
        return Download(package, self.address(main), self._sha, repository, audit_names, skipped)

    def _resolved(self) -> tuple[str, str, str]:
        parts = self._place.parts
        for count in range(1, min(len(parts), MAX_REF_PARTS) + 1):
            ref = "/".join(parts[:count])
            response = self._services.get(f"{self._api}/commits/{quote(ref)}", "application/vnd.github.sha")
            # No such repository, and an empty one.
            if response.status in (404, 409):
                break
            if response.status != 422:
                sha = body_of(response, "GitHub").decode(errors="replace").strip()
                if not re.fullmatch(r"[0-9a-f]{40}", sha):
                    raise not_understood("GitHub")
                return ref, "/".join(parts[count:]), sha
        raise PackageError(
            _lt("GitHub has no public repository %(name)s, or no such branch in it.", name=self._place.repository)
        )

    def _list_tree(self) -> None:
        response = self._services.get(f"{self._api}/git/trees/{self._sha}?recursive=1", "application/vnd.github+json")
        reply = object_in(response, "GitHub", _TREE)
        if reply.get("truncated"):
            raise PackageError(_lt("The repository is too large for GitHub to list whole."))
        try:
            for entry in reply["tree"]:
                if entry["mode"] in _FILE_MODES:
                    self._files[str(entry["path"])] = (entry["sha"], abs(int(entry["size"])))
                elif entry["type"] != "tree":
                    self._skipped.append(str(entry["path"]))
        except (KeyError, TypeError, ValueError) as error:
            raise not_understood("GitHub") from error

    def _within(self, folder: str) -> list[str]:
        return [path for path in self._files if not folder or path.startswith(f"{folder}/")]

    def _named(self, name: str) -> list[str]:
        mains = list(archive.mains_among(self._files).values())
        found = [main for main in mains if skill_md.slug(_folder(main).rpartition("/")[2]) == name]
        if found or len(mains) > MAX_PEEKED:
            return found or mains
        self._limits.check(_lt("The repository's list of skills"), 0, sum(self._files[main][1] for main in mains))
        for main, data in self._contents(mains).items():
            with suppress(PackageError):
                if skill_md.slug(skill_md.parse(data).name) == name:
                    found.append(main)
        return found

    def _contents(self, paths: Sequence[str]) -> dict[str, bytes]:
        threads = ThreadPoolExecutor(THREADS)
        try:
            return dict(zip(paths, threads.map(self._content, paths), strict=True))
        finally:
            threads.shutdown(cancel_futures=True)

    def _content(self, path: str) -> bytes:
        """From the host for raw files, whose requests don't count against the API's sixty an hour."""
        blob, size = self._files[path]
        url = f"{self._services.github_files}/{self._place.repository}/{self._sha}/{quote(safe_path(path))}"
        data = body_of(self._services.get(url, max_bytes=size), "GitHub")
        if hashlib.sha1(b"blob %d\0%b" % (len(data), data), usedforsecurity=False).hexdigest() != blob:
            raise PackageError(
                _lt("What GitHub sent for %(path)s is not the file of that commit.", path=printable(path))
            )
        return data


def _folder(path: str) -> str:
    return path.rpartition("/")[0]

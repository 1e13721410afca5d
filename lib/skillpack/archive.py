"""Packages to and from a zip. Nothing is unpacked before the whole list of entries has been checked."""

import io
import stat
import time
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from pathlib import PurePosixPath

from ..message import _lt
from . import skill_md
from .values import SKILL_FILE, Limits, Package, PackageError, folders_above, printable, safe_path

# Text packs to a tenth or so.
MAX_PACKING_RATIO = 100
# Far above what five hundred usual skills take.
MAX_SECONDS = 20
_ENTRY_MARK = b"PK\x01\x02"
_NAME_IS_UTF8 = 0x800
_ENCRYPTED = 0x1
_DAMAGED = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError)


def read(filename: str, data: bytes, limits: Limits, country: str | None = None) -> list[Package]:
    """The skills in a SKILL.md or a zip."""
    path = PurePosixPath(filename.replace("\\", "/"))
    name = "" if path.name.lower() == SKILL_FILE.lower() else path.stem
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        try:
            return _read_zip(name, data, limits, country)
        except _DAMAGED as error:
            raise PackageError(_lt("The zip file is damaged.")) from error
    limits.check(_lt("The file"), 0, len(data))
    if path.suffix.lower() not in ("", ".md", ".mdc", ".mdx", ".markdown", ".txt"):
        raise PackageError(_lt("The file is neither a SKILL.md nor a zip."))
    return [skill_md.parse(data, name, country=country)]


def write(packages: Iterable[Package]) -> bytes:
    files: dict[str, bytes] = {}
    seen: Counter[str] = Counter()
    for package in packages:
        name = skill_md.folder_of(package.name)
        seen[name] += 1
        # A folder must be named like its skill, so a namesake goes one level down.
        folder = name if seen[name] == 1 else f"_{seen[name]}/{name}"
        own = {**package.files, SKILL_FILE: skill_md.write(package)}
        files.update({f"{folder}/{path}": data for path, data in own.items()})
    return zipped(files)


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The same files give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, data in sorted(files.items()):
            entry = zipfile.ZipInfo(path)
            entry.external_attr = (stat.S_IFREG | (0o755 if data.startswith(b"#!") else 0o644)) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED, compresslevel=1)
    return buffer.getvalue()


def unzipped(data: bytes, paths: Iterable[str] | None = None) -> dict[str, bytes]:
    """Only for what `zipped` made."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {path: archive.read(path) for path in (archive.namelist() if paths is None else paths)}


def mains_among(paths: Collection[str]) -> dict[str, str]:
    """Each folder's SKILL.md, in whichever letter case."""
    mains: dict[str, str] = {}
    for path in sorted(paths, key=lambda path: (not path.endswith(SKILL_FILE), path)):
        if path.rpartition("/")[2].lower() == SKILL_FILE.lower():
            mains.setdefault(folders_above(path)[-1], path)
    return mains


def skills_among(paths: Collection[str]) -> dict[str, list[str]]:
    """The paths of each skill's files, by that of its SKILL.md. A nested SKILL.md is a file of its parent."""
    mains = mains_among(paths)
    skills: dict[str, list[str]] = {}
    for path in sorted(paths):
        if main := next((mains[folder] for folder in folders_above(path) if folder in mains), None):
            skills.setdefault(main, []).extend([] if path == main else [path])
    return skills


def package_from(
    main: str, paths: Iterable[str], content: Callable[[str], bytes], name: str, country: str | None = None
) -> Package:
    """The name stands in for that of a folder, if the skill lies in none."""
    folder = folders_above(main)[-1]
    files = {path[len(folder) :]: content(path) for path in paths}
    return skill_md.parse(content(main), PurePosixPath(folder).name or name, files, country)


def check_files(files: Mapping[str, bytes], limits: Limits) -> None:
    """For files that came from no archive."""
    limits.check(_lt("The skill"), len(files), sum(map(len, files.values())))
    for path in files:
        if path != safe_path(path) or path == SKILL_FILE:
            raise PackageError(_lt("%(path)s is no path for a file beside SKILL.md.", path=repr(path[:100])))
    _check_no_file_is_a_folder(files)


def _read_zip(name: str, data: bytes, limits: Limits, country: str | None = None) -> list[Package]:
    whole, deadline = limits.of_collection, time.monotonic() + MAX_SECONDS
    # Even listing a million entries takes seconds. Folders and __MACOSX can triple the entries.
    whole.check(_lt("The zip file"), data.count(_ENTRY_MARK) // 3, len(data))
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        entries = _entries(archive)
        skills = skills_among(entries)
        if not skills:
            raise PackageError(_lt("The zip file holds no SKILL.md."))
        sizes = {main: sum(entries[path].file_size for path in (main, *paths)) for main, paths in skills.items()}
        for main, paths in skills.items():
            # A link outside every skill, as a repository's own zip often has, is left out like any file there.
            if link := next((path for path in (main, *paths) if stat.S_ISLNK(_mode(entries[path]))), None):
                raise PackageError(_lt("%(path)s is a link. A package holds only files.", path=printable(link)))
            limits.check(_lt("The skill at %(path)s", path=printable(main)), len(paths), sizes[main])
        whole.check(_lt("The zip file"), len(entries), sum(sizes.values()))
        if sum(sizes.values()) > max(limits.size, len(data) * MAX_PACKING_RATIO):
            raise PackageError(
                _lt("The zip file unpacks to more than %(limit)s times its size.", limit=MAX_PACKING_RATIO)
            )

        def content(path: str) -> bytes:
            if time.monotonic() > deadline:
                raise PackageError(_lt("The zip file takes too long to read. Split it into smaller ones."))
            with archive.open(entries[path]) as file:
                # Without a size, an entry that lies about its own would be unpacked whole.
                return file.read(entries[path].file_size + 1)

        return [package_from(main, paths, content, name, country) for main, paths in skills.items()]


def _entries(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    entries: dict[str, zipfile.ZipInfo] = {}
    for entry in archive.infolist():
        if entry.filename in ("./", "/"):
            continue
        path = safe_path(_name_of(entry))
        if stat.S_ISDIR(_mode(entry)) or entry.filename.endswith(("/", "\\")) or "__MACOSX" in path.split("/"):
            continue
        if entry.flag_bits & _ENCRYPTED:
            raise PackageError(_lt("The zip file has a password. Pack it again without one."))
        # Python unpacks the other methods without a limit.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise PackageError(_lt("The zip file uses an unusual compression. Pack it again with Deflate."))
        if entries.setdefault(path, entry).CRC != entry.CRC:
            raise PackageError(_lt("The zip file holds two different files at %(path)s.", path=printable(path)))
    _check_no_file_is_a_folder(entries)
    return entries


def _mode(entry: zipfile.ZipInfo) -> int:
    return entry.external_attr >> 16


def _name_of(entry: zipfile.ZipInfo) -> str:
    """macOS and Info-ZIP write UTF-8 without saying so. Any other name keeps the zip format's own encoding."""
    if entry.flag_bits & _NAME_IS_UTF8:
        return entry.orig_filename
    try:
        return entry.orig_filename.encode("cp437").decode()
    except UnicodeError:
        return entry.orig_filename


def _check_no_file_is_a_folder(paths: Collection[str]) -> None:
    folders = {folder for path in paths for folder in folders_above(path)}
    if both := next((path for path in paths if f"{path}/" in folders), None):
        raise PackageError(_lt("%(path)s is both a file and a folder.", path=printable(both)))

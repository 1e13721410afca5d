"""A package to and from its SKILL.md. What the format has no room for travels as JSON in one key of `metadata`."""

import json
import re
from collections.abc import Mapping
from typing import Any

from ..decoding import decoded
from ..message import _lt
from ..toolspec import Validator, fault_in
from ..words import without_accents
from . import front_matter
from .parts import check_size, split
from .values import SKILL_FILE, Package, PackageError, printable

OWN_KEY = "ai-skills"
MAX_NAME = 64
MAX_DESCRIPTION = 1_024
MAX_COMPATIBILITY = 500
# YAML allows a key 1,024 characters, and one character can take ten when escaped.
MAX_KEY = 100

_OWN = Validator(
    {
        "type": "object",
        "properties": {
            "settings": {"type": "object"},
            "front": {"type": "object", "properties": {"name": {"type": "string"}, "description": {"type": "string"}}},
        },
    }
)


def parse(
    data: bytes, folder: str = "", files: Mapping[str, bytes] | None = None, country: str | None = None
) -> Package:
    """The body is all that follows the front matter, exactly. The country tells which code page ANSI is."""
    text = decoded(data, country)
    file = printable(f"{folder}/{SKILL_FILE}".lstrip("/"))
    if "\0" in text:
        raise PackageError(_lt("%(file)s is not a text file.", file=file))
    front, body = split(text.lstrip("\ufeff"))
    if not front and not body.strip():
        raise PackageError(_lt("%(file)s is empty.", file=file))
    own = _take_own(front)
    front["name"] = front.get("name") or folder or _first_line(body) or "skill"
    front["description"] = front.get("description") or _first_line(body)
    kept = own.get("front", {})
    strict = _strict({**front, **kept})
    # Whoever edited an entry after the export meant it.
    front.update({key: value for key, value in kept.items() if strict.get(key) == front.get(key)})
    return Package(front.pop("name"), front.pop("description"), body, files or {}, front, own.get("settings", {}))


def write(package: Package) -> bytes:
    front = {**package.extra, "name": package.name, "description": package.description}
    strict = _strict(front)
    kept = {key: value for key, value in front.items() if strict.get(key) != value}
    if own := {key: value for key, value in (("front", kept), ("settings", dict(package.settings))) if value}:
        strict["metadata"] = {**strict.get("metadata", {}), OWN_KEY: json.dumps(own, ensure_ascii=False)}
    written = front_matter.write(strict)
    check_size(written)
    return f"---\n{written}---\n{package.body}".encode()


def slug(name: str) -> str:
    """As the format wants a name. Empty if it has no Latin letter or digit."""
    return "-".join(re.findall(r"[a-z0-9]+", without_accents(name).lower()))[:MAX_NAME].rstrip("-")


def folder_of(name: str) -> str:
    return slug(name) or "skill"


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def _take_own(front: dict[str, Any]) -> dict[str, Any]:
    metadata = front.get("metadata")
    if not isinstance(metadata, dict) or OWN_KEY not in metadata:
        return {}
    try:
        own: dict[str, Any] = json.loads(metadata.pop(OWN_KEY))
        fault = fault_in(own, _OWN)
    except (ValueError, TypeError, RecursionError):
        fault = _lt("it is not JSON")
    if fault:
        raise PackageError(
            _lt("The entry %(key)s in the front matter is damaged: %(fault)s.", key=OWN_KEY, fault=fault)
        )
    if not metadata:
        del front["metadata"]
    return own


def _strict(front: Mapping[str, Any]) -> dict[str, Any]:
    """As much of it as the format allows."""
    name = folder_of(front["name"])
    strict: dict[str, Any] = {
        "name": name,
        "description": shortened(front["description"].strip(), MAX_DESCRIPTION) or name,
    }
    for key, most in (("license", None), ("compatibility", MAX_COMPATIBILITY), ("allowed-tools", None)):
        value = front.get(key)
        if isinstance(value, list) and all(isinstance(item, str) for item in value):
            value = " ".join(value)
        if value and isinstance(value, str):
            strict[key] = shortened(value, most or len(value))
    metadata = front["metadata"] if isinstance(front.get("metadata"), dict) else {}
    texts = {key: value for key, value in metadata.items() if isinstance(value, str) and 0 < len(key) <= MAX_KEY}
    texts.pop(OWN_KEY, None)
    return {**strict, "metadata": texts} if texts else strict


def _first_line(body: str) -> str:
    line = re.search(r"[^\s#*>-][^\r\n]*", body)
    return shortened(line[0].strip(), 200) if line else ""

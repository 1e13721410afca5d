"""Turns a skill's working copy into a package."""

from typing import Any

from odoo import models

from ....lib.runners.sandbox.job import LANGUAGES
from ....lib.skillpack import front_matter
from ....lib.skillpack.values import Package
from . import portable
from .portable import OWN_FIELDS, SETTINGS, code_for, fitting, package_name


def as_package(skill: models.Model) -> Package:
    skill.ensure_one()
    extra, files = front_matter.mapping_in(skill.front_matter or ""), skill.bundle_id._contents()
    texts = {key: skill[key] or "" for key in ("name", "description")}
    for key, text in texts.items():
        whole = extra.pop(key, text)
        texts[key] = whole if fitting(whole, key) == text else text
    name = package_name(texts["name"], skill.code)
    settings = {key: value for key, value in portable.of(skill).items() if key not in OWN_FIELDS}
    settings |= {key: skill[key] for key in SETTINGS}
    settings |= {
        "name": texts["name"] != name and texts["name"],
        "code": skill.code != code_for(name) and skill.code,
        "origin": skill.origin == "third_party" and skill.origin,
        "tags": skill.tag_ids.mapped("code"),
        "in_files": _put_texts(skill, settings, files),
    }
    settings = {key: value for key, value in settings.items() if value or _has_default(skill, key)}
    return Package(name, texts["description"], skill.body or "", files, extra, settings)


def _has_default(skill: models.Model, name: str) -> bool:
    return name in skill._content_fields() and bool(skill._fields[name].default)


def _put_texts(skill: models.Model, settings: dict[str, Any], files: dict[str, bytes]) -> dict[str, str]:
    """A script or a specification becomes a file, which other assistants can use too."""
    script = LANGUAGES[skill.script_language or "python"][0]
    wanted = {"script": script, "openapi_spec": "openapi.yaml", "prompt_template": "prompt.md"}
    paths = {}
    for name, path in wanted.items():
        if settings.get(name):
            while any(other.partition("/")[0] == path for other in files):
                path = f"_{path}"
            paths[name], files[path] = path, settings.pop(name).encode()
    return paths

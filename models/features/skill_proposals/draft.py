"""A skill's package as a model writes and reads it."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from odoo import api, models
from odoo.exceptions import UserError

from ....lib.fence import fenced
from ....lib.skillpack.values import INVISIBLE, text_of
from ....lib.toolspec import Validator, fault_in, object_schema, without_nulls
from ...core.chat.limits import MAX_RESULT_CHARACTERS
from ...core.runs.ai_toolbox import nearest
from ...core.skills import content
from ..skill_packages import portable
from ..skill_packages.files import paths_of

MAX_CHARACTERS = 300_000
# In place of a file's text: it stays as it is.
KEEP = True
TEXTS = {"name": "name", "description": "description", "instructions": "body"}
# A change leaves these as they are, and a new skill has their defaults.
UNTOUCHED = ("activation_mode", "front_matter")

_TEXT = {"type": "string", "pattern": r"\S"}
_SHAPE = Validator(
    object_schema(
        {
            **dict.fromkeys(["code", *TEXTS], _TEXT),
            "version": {"type": "integer"},
            "settings": {"type": "object"},
            "files": {"type": "object", "additionalProperties": {"type": ["string", "boolean"]}},
        },
        ["code", *TEXTS],
    )
)


@dataclass(frozen=True)
class Draft:
    # The skill that it changes, or none.
    skill: models.Model
    code: str
    # Every content field but the set of files.
    content: content.Content
    files: dict[str, bytes]


def changeable(env: api.Environment, code: str) -> models.Model:
    skills = env["ai.skill"]
    skill = skills.search([("code", "=", code)]) if skills.has_access("write") else skills
    skill = skill or skills._usable_with_code(code)
    if skill.origin != "custom":
        raise UserError(env._("“%s” is a factory or third-party skill, which a conversation can't change.", code))
    if skill.has_unpublished_edits:
        raise UserError(env._("“%s” has unpublished edits. An AI Administrator must publish or discard them.", code))
    return skill


def content_of(skill: models.Model) -> content.Content:
    return {name: value for name, value in content.of(skill).items() if name != "bundle_id"}


def fingerprint(skill: models.Model) -> str:
    """Unlike a skill's digest, it changes with white space too."""
    facts = [content.of(skill), *(skill[name] for name in ("code", "origin", "active", "state", "version"))]
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()


def package_of(skill: models.Model) -> dict[str, Any]:
    """With as many of its files' texts as one reply has room for, the shortest first."""
    contents = skill.bundle_id._contents()
    package = {
        "code": skill.code,
        "version": skill.version,
        **{key: skill[name] or "" for key, name in TEXTS.items()},
        "settings": {name: value for name, value in portable.of(skill).items() if name in _settings(skill)},
        "files": dict.fromkeys(contents, KEEP),
    }
    room = MAX_RESULT_CHARACTERS - len(fenced(package))
    if room < 0:
        raise UserError(skill.env._("“%s” is too large to be changed in a conversation.", skill.code))
    for path in sorted(contents, key=lambda path: len(contents[path])):
        text = text_of(contents[path])
        if text is not None and not INVISIBLE.search(text) and (room := room - len(fenced(text))) >= 0:
            package["files"][path] = text
    return package


def checked(env: api.Environment, package: dict[str, Any]) -> Draft:
    """Raises whatever installing it would raise."""
    package = without_nulls(package)
    if fault := fault_in(package, _SHAPE):
        raise UserError(env._("The package is not valid: %s.", fault))
    texts = list(_texts_in(package))
    if sum(map(len, texts)) > MAX_CHARACTERS:
        raise UserError(env._("A proposal can have at most %s characters.", MAX_CHARACTERS))
    if found := next(filter(None, map(INVISIBLE.search, texts)), None):
        raise UserError(env._("The package holds the invisible character %s. Leave it out.", ascii(found[0])))
    skill = _changed_by(env, package)
    wanted = _content(skill, package)
    if skill and skill.skill_type not in ("instructions", wanted["skill_type"]):
        raise UserError(env._("A skill that executes keeps its type, on which its rules rest. Propose a new skill."))
    draft = Draft(skill, package["code"], wanted, _files(skill, package.get("files", {})))
    with env.cr.savepoint() as rehearsal:
        earlier = skill.content_digest
        installed = install(draft, env(context={"lang": env.lang}, su=True))
        if installed.content_digest == earlier:
            raise UserError(env._("This changes nothing in the skill."))
        # A type may fill in some of its fields when it is saved.
        draft = Draft(skill, draft.code, content_of(installed), draft.files)
        rehearsal.rollback()
    return draft


def install(draft: Draft, env: api.Environment) -> models.Model:
    skill, bundle = draft.skill.with_env(env), env["ai.skill.bundle"]._holding(draft.files)
    values = {**content.as_values(skill, draft.content), "bundle_id": bundle.id}
    if skill:
        skill.write(values)
    else:
        # Named here, so that nobody's personal defaults set them.
        rules = {"origin": "custom", "state": "draft", "active": True, "policy": False}
        skill = skill.create({**values, **rules, "code": draft.code})
    skill.action_publish()
    return skill


def _changed_by(env: api.Environment, package: dict[str, Any]) -> models.Model:
    code = package["code"]
    if not env["ai.skill"]._all_skills().search_count([("code", "=", code)]):
        return env["ai.skill"]
    if "version" not in package:
        raise UserError(
            env._("The code “%s” is taken. Choose another, or change that skill after read_skill_package.", code)
        )
    skill = changeable(env, code)
    if package["version"] != skill.version:
        raise UserError(env._("“%s” has another version by now. Read its package again.", code))
    return skill


def _settings(skill: models.Model) -> list[str]:
    return [name for name in skill._content_fields() if name not in (*TEXTS.values(), *UNTOUCHED, "bundle_id")]


def _content(skill: models.Model, package: dict[str, Any]) -> content.Content:
    settings = without_nulls(package.get("settings", {}))
    _check_names(skill, settings, _settings(skill))
    given = portable.as_content(skill, settings) | {name: package[key] for key, name in TEXTS.items()}
    return content.defaults(skill) | given | {name: skill[name] for name in UNTOUCHED if skill}


def _check_names(model: models.Model, given: dict[str, Any], known: list[str]) -> None:
    """An import passes over what it does not know. An author must hear of it."""
    for name, value in given.items():
        if name not in known:
            raise UserError(
                model.env._(
                    "A proposal can't set %(name)s. Nearest: %(nearest)s.", name=name[:80], nearest=nearest(name, known)
                )
            )
        if model._fields[name].type == "one2many" and isinstance(value, list):
            for part in filter(lambda part: isinstance(part, dict), value):
                _check_names(model[name], part, model[name]._content_fields())


def _files(skill: models.Model, given: dict[str, str | bool]) -> dict[str, bytes]:
    files = {path: text.encode() for path, text in given.items() if isinstance(text, str)}
    kept = {path for path, text in given.items() if text is KEEP}
    if missing := kept - set(paths_of(skill)):
        raise UserError(skill.env._("The skill has no file %s that it could keep. Give its text.", min(missing)[:100]))
    return files | skill.bundle_id._contents(kept)


def _texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _texts_in(part)

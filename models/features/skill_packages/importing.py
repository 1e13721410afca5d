"""Turns packages into skills. `skills` is always the model `ai.skill`, with the administrator's rights."""

import base64
from collections.abc import Mapping, Sequence
from typing import Any

from odoo import Command, models
from odoo.exceptions import UserError

from ....lib.skillpack import archive, front_matter
from ....lib.skillpack.values import Package, text_of
from ...core.skills import content
from ...core.skills.ai_skill import CODE
from ...core.skills.limits import FIXED
from . import portable
from .limits import as_user_errors, package_limits
from .portable import SETTINGS, code_for, fitting, package_name


def packages_in(skills: models.Model, filename: str, base64_data: str | bytes) -> list[Package]:
    try:
        data = base64.b64decode(base64_data or b"")
    except (ValueError, TypeError) as error:
        raise UserError(skills.env._("The file is not in base64.")) from error
    with as_user_errors(skills.env):
        return archive.read(str(filename or ""), data, package_limits(skills.env), skills.env.company.country_code)


def create_from(skills: models.Model, packages: Sequence[Package], is_isolated: bool = False) -> models.Model:
    """All of them or none."""
    skills._check_room_for(len(packages))
    with skills.env.cr.savepoint():
        return skills.browse([create_imported(skills, plan_for(skills, item, is_isolated)).id for item in packages])


def create_imported(skills: models.Model, plan: dict[str, Any]) -> models.Model:
    values = {**plan["others"], **content.as_values(skills, plan["content"]), "is_imported": True, "active": True}
    values["state"] = (
        "published" if values["skill_type"] == "instructions" and (values["body"] or "").strip() else "draft"
    )
    return skills.create({**values, "code": code_like(skills, plan["code"])})


def code_like(skills: models.Model, wanted: str) -> str:
    is_taken = skills._all_skills().search_count([("code", "=", wanted)])
    return skills._free_code(wanted[: FIXED["code"] - 6]) if is_taken else wanted


def plan_for(skills: models.Model, package: Package, is_isolated: bool = False) -> dict[str, Any]:
    """What importing it would write, as JSON: its `content`, the `code` that it wants, and `others`."""
    is_isolated = is_isolated or package.settings.get("origin") == "third_party"
    settings, files = dict(package.settings), dict(package.files)
    name, code = str(settings.get("name") or package.name), str(settings.get("code") or code_for(package.name))
    if not CODE.fullmatch(code) or package_name(name, code) != package.name:
        # It was renamed after its export.
        name, code = package.name, code_for(package.name)
    if is_isolated:
        if not package.body.strip():
            raise UserError(
                skills.env._("“%s” has no instructions, and an isolated skill consists of nothing else.", name[:100])
            )
        settings = {}
    settings |= _take_texts(skills, settings.get("in_files"), files)
    whole = {"name": name, "description": package.description}
    texts = {key: fitting(text, key) for key, text in whole.items()}
    cut_off = {key: text for key, text in whole.items() if text != texts[key]}
    own = {
        **{key: text or False for key, text in texts.items()},
        "body": package.body or False,
        "activation_mode": "on_demand",
        "front_matter": front_matter.as_yaml({**package.extra, **cut_off}) or False,
        "bundle_id": skills.env["ai.skill.bundle"]._holding(files).id,
    }
    others = {**_rules_from(skills, package.settings), "origin": "third_party" if is_isolated else "custom"}
    return {"content": portable.as_content(skills, settings) | own, "code": code[: FIXED["code"]], "others": others}


def _take_texts(skills: models.Model, paths: Any, files: dict[str, bytes]) -> dict[str, str]:
    texts = {}
    for name, path in paths.items() if isinstance(paths, dict) else ():
        text = text_of(files.pop(path)) if isinstance(path, str) and path in files else None
        if text is None:
            raise UserError(skills.env._("The package's file %s is missing, or is not text.", str(path)[:100]))
        texts[name] = text
    return texts


def _rules_from(skills: models.Model, settings: Mapping[str, Any]) -> dict[str, Any]:
    """A package can tighten a rule, and never lift one."""
    values = {name: settings.get(name, False) for name in SETTINGS}
    for name, value in values.items():
        portable.check(skills, skills._fields[name], value)
    codes = settings["tags"] if isinstance(settings.get("tags"), list) else []
    tags = skills.env["ai.approval.tag"].search([("code", "in", list(map(str, codes)))])
    return {
        **values,
        "policy": values["policy"] != "allow" and values["policy"],
        "tag_ids": [Command.set(tags.ids)],
    }

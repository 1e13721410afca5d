"""Files cost nothing until needed: a model gets their names with the instructions, and reads them one by one."""

import json

from odoo import models
from odoo.exceptions import UserError

from ....lib.skillpack.scripts import LANGUAGE_OF, language_of
from ....lib.skillpack.values import SKILL_FILE, text_of
from ...core.runs.ai_toolbox import nearest
from ...core.skills.limits import limit

MAX_LISTED_FILES = 60
READING_TOOL = "read_skill_file"


def first_part(skill: models.Model, body: str) -> str:
    part = _part_of(skill, SKILL_FILE, body, 0)
    return "\n\n".join(filter(None, [part["text"], part.get("more"), _files_note(skill)]))


def _files_note(skill: models.Model) -> str:
    if not skill.bundle_id:
        return ""
    paths = paths_of(skill)
    listed = sorted(sorted(paths, key=lambda path: path.count("/"))[:MAX_LISTED_FILES])
    note = f"This skill's files, for {READING_TOOL} and run_skill_script: {json.dumps(listed, ensure_ascii=False)}"
    rest = len(paths) - len(listed)
    return f'{note} There are {rest} more: read the path "." to list them all.' if rest else note


def paths_of(skill: models.Model) -> list[str]:
    files = skill.env["ai.skill.file"].sudo()
    return files.search_fetch([("bundle_id", "=", skill.bundle_id._origin.id)], ["path"]).mapped("path")


def file_part(skill: models.Model, path: str, offset: int) -> dict[str, str]:
    """Of the instructions, of a file, or of the list of a folder's files."""
    path, paths = _plain(path), paths_of(skill)
    if path in paths:
        text = _file_text(skill, path)
    elif path.lower() == SKILL_FILE.lower():
        text = skill.body or ""
    else:
        inside = [other for other in paths if not path or other.startswith(f"{path}/")]
        text = "\n".join(inside) if inside or not path else _file_text(skill, path)
    return _part_of(skill, path or ".", text, offset)


def _file_text(skill: models.Model, path: str) -> str:
    if path not in (paths := paths_of(skill)):
        raise UserError(
            skill.env._(
                "The skill has no file %(path)s. Nearest: %(nearest)s.",
                path=path[:100],
                nearest=nearest(path, paths),
            )
        )
    text = text_of(skill.bundle_id._contents([path])[path])
    if text is None:
        raise UserError(skill.env._("%s is not text in UTF-8. Only a script of the skill can use it.", path))
    return text


def _part_of(skill: models.Model, path: str, text: str, offset: int) -> dict[str, str]:
    end = offset + limit(skill.env, "body_length")
    if end >= len(text):
        return {"text": text[offset:]}
    arguments = json.dumps({"code": skill.code, "path": path, "offset": end}, ensure_ascii=False)
    more = f"That was up to character {end} of {len(text)}. For the next part, call {READING_TOOL} with {arguments}"
    return {"text": text[offset:end], "more": more}


def script(skill: models.Model, path: str) -> tuple[str, str, str]:
    """Its path, its language and its text."""
    if skill.skill_type != "instructions":
        # Its own rule and approval would not apply.
        raise UserError(skill.env._("“%s” executes by itself: call use_skill.", skill.code))
    language = language_of(path)
    if not language:
        raise UserError(skill.env._("The sandbox runs only these files: %s.", " ".join(LANGUAGE_OF)))
    return _plain(path), language, _file_text(skill, _plain(path))


def _plain(path: str) -> str:
    return "/".join(part for part in path.replace("\\", "/").split("/") if part not in ("", "."))

"""Files cost nothing until needed: a model gets their names with the instructions, and reads them one by one."""

import json
from typing import Any

from odoo import api, models
from odoo.exceptions import UserError

from ....lib.llm.values import ToolCall
from ....lib.skillpack.scripts import LANGUAGE_OF, language_of
from ....lib.skillpack.values import SKILL_FILE, text_of
from ...core.chat.ai_turn_prompt import skill_text
from ...core.runs.ai_toolbox import nearest
from ...core.runs.calls import Reply
from ...core.skills.limits import limit

MAX_LISTED_FILES = 60
READING_TOOL = "read_skill_file"


class AiSkill(models.Model):
    _inherit = "ai.skill"

    def _instructions(self) -> dict[str, Any]:
        loaded = super()._instructions()
        return {**loaded, "instructions": self._live()._first_part(loaded["instructions"])}

    def _first_part(self, body: str) -> str:
        part = self._part_of(SKILL_FILE, body, 0)
        return "\n\n".join(filter(None, [part["text"], part.get("more"), self._files_note()]))

    def _files_note(self) -> str:
        if not self.bundle_id:
            return ""
        paths = self._paths()
        listed = sorted(sorted(paths, key=lambda path: path.count("/"))[:MAX_LISTED_FILES])
        note = f"This skill's files, for {READING_TOOL} and run_skill_script: {json.dumps(listed, ensure_ascii=False)}"
        rest = len(paths) - len(listed)
        return f'{note} There are {rest} more: read the path "." to list them all.' if rest else note

    def _paths(self) -> list[str]:
        files = self.env["ai.skill.file"].sudo()
        return files.search_fetch([("bundle_id", "=", self.bundle_id._origin.id)], ["path"]).mapped("path")

    @api.model
    def _with_readable_files(self, code: str) -> models.Model:
        return self._usable_with_code(code)._live()

    def _file_part(self, path: str, offset: int) -> dict[str, str]:
        """Of the instructions, of a file, or of the list of a folder's files."""
        path, paths = _plain(path), self._paths()
        if path in paths:
            text = self._file_text(path)
        elif path.lower() == SKILL_FILE.lower():
            text = self.body or ""
        else:
            inside = [other for other in paths if not path or other.startswith(f"{path}/")]
            text = "\n".join(inside) if inside or not path else self._file_text(path)
        return self._part_of(path or ".", text, offset)

    def _file_text(self, path: str) -> str:
        if path not in (paths := self._paths()):
            raise UserError(
                self.env._(
                    "The skill has no file %(path)s. Nearest: %(nearest)s.",
                    path=path[:100],
                    nearest=nearest(path, paths),
                )
            )
        text = text_of(self.bundle_id._contents([path])[path])
        if text is None:
            raise UserError(self.env._("%s is not text in UTF-8. Only a script of the skill can use it.", path))
        return text

    def _part_of(self, path: str, text: str, offset: int) -> dict[str, str]:
        end = offset + limit(self.env, "body_length")
        if end >= len(text):
            return {"text": text[offset:]}
        arguments = json.dumps({"code": self.code, "path": path, "offset": end}, ensure_ascii=False)
        more = f"That was up to character {end} of {len(text)}. For the next part, call {READING_TOOL} with {arguments}"
        return {"text": text[offset:end], "more": more}

    def _script(self, path: str) -> tuple[str, str, str]:
        """Its path, its language and its text."""
        if self.skill_type != "instructions":
            # Its own rule and approval would not apply.
            raise UserError(self.env._("“%s” executes by itself: call use_skill.", self.code))
        language = language_of(path)
        if not language:
            raise UserError(self.env._("The sandbox runs only these files: %s.", " ".join(LANGUAGE_OF)))
        return _plain(path), language, self._file_text(_plain(path))


class AiTurn(models.Model):
    _inherit = "ai.turn"

    def _reply_text(self, call: ToolCall, reply: Reply) -> str:
        """A skill's files were published with it, so they are not fenced as data either."""
        if call.name == READING_TOOL and reply.status == "ok":
            return skill_text(call.arguments["code"], "\n\n".join(reply.result.values()))
        return super()._reply_text(call, reply)


def _plain(path: str) -> str:
    return "/".join(part for part in path.replace("\\", "/").split("/") if part not in ("", "."))

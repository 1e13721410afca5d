import re
from typing import Annotated, Any

from odoo import models
from odoo.exceptions import UserError

from ....lib.message import _lt
from ....lib.runners.sandbox.job import MAX_INPUT_BYTES
from ....lib.skillpack.scripts import laid_out
from ....lib.toolspec import tool
from ...core.records.access_scope import AccessScope
from ...core.runs.calls import current_call
from ...runs.preview import Change, Preview
from . import files


class AiToolbox(models.AbstractModel):
    _inherit = "ai.toolbox"

    @tool("ask", label=_lt("Reading a skill's file"))
    def _read_skill_file(
        self, code: str, path: str, offset: Annotated[int, "The character to go on from.", {"minimum": 0}] = 0
    ) -> dict[str, str]:
        """Read a file of a skill, or with the path SKILL.md more of its instructions. A folder lists its files."""
        return files.file_part(self.env["ai.skill"]._with_readable_files(code), path, offset)

    @tool("code", label=_lt("Running a skill's script"), tags=("executes_code",), draft_only=True)
    def _run_skill_script(
        self,
        code: str,
        path: str,
        arguments: list[str] | None = None,
        attachment_ids: list[int] | None = None,
    ) -> dict[str, Any]:
        """Run a Python, shell or PowerShell file of a skill in the sandbox, which has no network.

        The skill's files are in /input/skill, and each given attachment is /input/files/ID/NAME. An argument that is
        just such a file's name or path within the skill becomes its full path. The user gets the files that the script
        writes to its working folder.
        """
        call, skill = current_call.get(), self.env["ai.skill"]._with_readable_files(code)
        path, language, script = files.script(skill, path)
        own, attachments = skill.bundle_id._contents(), self._script_attachments(attachment_ids)
        attached = {f"files/{file.id}/{_file_name(file.name)}": file.raw or b"" for file in attachments}
        layout = laid_out(path, arguments or [], own, attached)
        return self.env["ai.sandbox"]._run(call.key, language, script, **layout).as_reply()

    def _run_skill_script_preview(
        self, code: str, path: str, arguments: list[str] | None = None, attachment_ids: list[int] | None = None
    ) -> Preview:
        skill = self.env["ai.skill"]._with_readable_files(code)
        path, attachments = files.script(skill, path)[0], self._script_attachments(attachment_ids)
        if missing := self.env["ai.sandbox"]._missing_service():
            raise UserError(missing)
        given = {self.env._("Arguments"): arguments or [], self.env._("Files"): attachments.mapped("name")}
        return Preview(
            self.env._("Run %(path)s of “%(skill)s” in the sandbox", path=path, skill=skill.name),
            changes=[Change(label, "", " ".join(texts)) for label, texts in given.items() if texts],
            fingerprint=" ".join([skill.bundle_id.digest, *(file.checksum or "" for file in attachments)]),
        )

    def _script_attachments(self, ids: list[int] | None) -> models.Model:
        if not ids:
            return self.env["ir.attachment"]
        # The script could print them, so this is reading too.
        self.env["ai.gate"]._check_capability(current_call.get().run, "read")
        attachments = AccessScope(self.env, "read").records("ir.attachment", ids)
        if sum(attachments.mapped("file_size")) > MAX_INPUT_BYTES:
            raise UserError(self.env._("These files are too large for a script."))
        return attachments


def _file_name(name: str) -> str:
    return re.sub(r"[/\\]", "_", name)[-60:].lstrip(".") or "file"

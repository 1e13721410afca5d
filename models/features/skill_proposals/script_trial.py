"""A draft's script in the sandbox: laid out as it will be once installed, and with no network."""

import json
from dataclasses import replace
from typing import Any

from odoo import api
from odoo.exceptions import UserError

from ....lib.runners.sandbox.job import Job
from ....lib.skillpack.scripts import input_path, laid_out, language_of
from ....lib.skillpack.values import text_of
from ....lib.toolspec import Validator, fault_in
from ...core.runs.calls import current_call
from ...core.skills import content
from ...runs.preview import Change, Preview
from ..sandbox.ai_sandbox import ScriptFailed
from .draft import Draft


def job_for(draft: Draft, inputs: dict[str, Any], path: str, arguments: list[str]) -> Job:
    env = draft.skill.env
    if missing := env["ai.sandbox"]._missing_service():
        raise UserError(missing)
    return _job_of_file(draft, path, arguments) if path else _job_of_code_skill(draft, inputs)


def _job_of_code_skill(draft: Draft, inputs: dict[str, Any]) -> Job:
    skills = draft.skill.browse()
    skill = skills.new(content.as_values(skills, draft.content))
    if skill.skill_type != "code" or skill._generates_code():
        raise UserError(skills.env._("This skill has no script of its own. Give the path of one of its files."))
    if fault := fault_in(inputs, Validator(skill._input_schema())):
        raise UserError(skills.env._("The trial's inputs are not valid: %s.", fault))
    job = skills.env["ai.skill.type.code"]._job(skill, inputs)
    if job.files:
        # The script could print an attachment, so this is reading too.
        skills.env["ai.gate"]._check_capability(current_call.get().run, "read")
    return replace(job, hosts=(), private_hosts=())


def _job_of_file(draft: Draft, path: str, arguments: list[str]) -> Job:
    env, language, script = draft.skill.env, language_of(path), text_of(draft.files.get(path, b""))
    if not language or not script:
        raise UserError(env._("%s is no Python, shell or PowerShell file of this package.", path[:100]))
    return env["ai.sandbox"]._job(language, script, **laid_out(path, arguments, draft.files, {}))


def preview(draft: Draft, job: Job) -> Preview:
    """With the scripts that this one could import."""
    env = draft.skill.env
    shown = Preview(env._("Try a script of “%s”", draft.content["name"]))
    shown.changes = [Change(name, "", value) for name, value in job.variables.items()]
    if job.arguments:
        shown.changes.append(Change(env._("Arguments"), "", json.dumps(job.arguments, ensure_ascii=False)))
    installed = {input_path(path): data for path, data in draft.skill.bundle_id._contents().items()}
    beside = [
        f"# {path}\n{text_of(data) or ''}"
        for path, data in job.files.items()
        if language_of(path) and path != job.entry and data != installed.get(path)
    ]
    env["ai.sandbox"]._ask_about(shown, "\n\n".join([job.script, *beside]).replace("\r\n", "\n"))
    return shown


def run(env: api.Environment, job: Job) -> dict[str, Any]:
    key, options = current_call.get().key, {"script_path": job.script_path, "arguments": job.arguments}
    try:
        return env["ai.sandbox"]._run(key, job.language, job.script, job.variables, job.files, **options).as_reply()
    except ScriptFailed as failure:
        raise UserError(f"{failure.args[0]}\n\n{failure.errors}".strip()) from failure

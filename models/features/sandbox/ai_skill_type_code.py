import hashlib
import json
import re
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from odoo import models
from odoo.exceptions import UserError, ValidationError

from ....lib import fence
from ....lib.masking import masked
from ....lib.message import translated
from ....lib.runners.sandbox import produced
from ....lib.runners.sandbox.job import INPUT_FOLDER, Job, check_variable_name, parse_hosts, parse_variables
from ...core.records.access_scope import AccessScope
from ...core.runs.calls import current_call
from ...core.skills.limits import limit
from ...runs.preview import Preview
from .ai_sandbox import ScriptFailed

MAX_SCRIPT_CHARACTERS = 200_000
# Of each input, for the model that writes the script. The script itself gets the whole.
SAMPLE_CHARACTERS = 2_000
WRITING_RULES = """\
Write one short {language} script that does the task. Answer with the script alone. A person reads it before it runs.
It runs once, in a container with no access to Odoo, and can install nothing. {network}
Read each input from the environment variable of its name; lists, objects and booleans are JSON there.
Print the result. Files written to the working folder go to the user, if they are of these types: {types}.
{fence}"""
_FENCED_CODE = re.compile(r"^```[^\n`]*\n(.*)^```\s*$", re.DOTALL | re.MULTILINE)


class AiSkillTypeCode(models.AbstractModel):
    _name = "ai.skill.type.code"
    _inherit = ["ai.skill.type"]
    _description = "AI Skill Type: Code"
    _capability = "code"

    def _tags(self, skill: models.Model) -> Collection[str]:
        return ["executes_code"]

    def _is_draft_only(self, skill: models.Model) -> bool:
        """A script that an administrator has published, and that has no way out, changes nothing."""
        return not (skill._generates_code() or skill.script_hosts)

    def _check(self, skill: models.Model) -> None:
        if len(skill.script or "") > MAX_SCRIPT_CHARACTERS:
            raise ValidationError(self.env._("A script can have at most %s characters.", MAX_SCRIPT_CHARACTERS))
        most = limit(self.env, "body_length")
        if len(skill.script_instruction or "") + len(skill.script_context or "") > most:
            raise ValidationError(self.env._("An instruction and its context can have at most %s characters.", most))
        try:
            variables = parse_variables(skill.script_variables or "")
            Job("python", "", variables, hosts=parse_hosts(skill.script_hosts or ""))
            for item in skill.input_ids:
                check_variable_name(item.name)
        except ValueError as error:
            fault = translated(self.env._, error)
            raise ValidationError(self.env._("“%(skill)s”: %(fault)s.", skill=skill.name, fault=fault)) from error
        if both := variables.keys() & set(skill.input_ids.mapped("name")):
            raise ValidationError(self.env._("“%s” is both an input and a variable.", min(both)))

    def _check_complete(self, skill: models.Model) -> None:
        if skill._generates_code() and not (skill.script_instruction or "").strip():
            raise UserError(self.env._("“%s” needs an instruction for the model.", skill.name))
        if not skill._generates_code() and not (skill.script or "").strip():
            raise UserError(self.env._("“%s” needs a script.", skill.name))

    def _missing_service(self, skill: models.Model) -> str | None:
        return self.env["ai.sandbox"]._missing_service() or (self._missing_model() if skill._generates_code() else None)

    def _preview(self, skill: models.Model, inputs: dict[str, Any]) -> Preview:
        sandbox, previewer = self.env["ai.sandbox"], self.env["ai.previewer"]
        if missing := sandbox._missing_service():
            raise UserError(missing)
        job = self._job(skill, inputs)
        named = {**inputs, **previewer._record_names(skill, inputs)}
        preview = Preview(self.env._("Run “%s”", skill.name), changes=previewer._rows(masked(named)))
        preview.fingerprint = "".join(hashlib.sha256(content).hexdigest() for content in job.files.values())
        new_code = (self._kept_code() or self._written_code(skill, job)) if skill._generates_code() else ""
        sandbox._ask_about(preview, new_code, job.hosts)
        return preview

    def _result(self, skill: models.Model, inputs: dict[str, Any]) -> dict[str, Any]:
        call, job = current_call.get(), self._job(skill, inputs)
        if skill._generates_code():
            job = replace(job, script=self._kept_code())
        try:
            result = self.env["ai.sandbox"]._run(
                call.key, job.language, job.script, job.variables, job.files, job.hosts
            )
        except ScriptFailed as failure:
            if call.run.is_trial:
                raise UserError(f"{failure.args[0]}\n\n{failure.errors}".strip()) from failure
            raise
        return result.as_reply()

    def _job(self, skill: models.Model, inputs: dict[str, Any]) -> Job:
        variables = {
            name: value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
            for name, value in inputs.items()
        }
        files = {}
        for item in skill.input_ids:
            if item.type == "record" and item.model == "ir.attachment" and item.name in inputs:
                attachment = AccessScope(self.env, "read").records("ir.attachment", [inputs[item.name]])
                name = re.sub(r"[^\w.-]", "_", attachment.name)[-60:].lstrip(".") or "file"
                files[f"{item.name}/{name}"] = attachment.raw or b""
                variables[item.name] = f"{INPUT_FOLDER}/{item.name}/{name}"
        variables |= parse_variables(skill.script_variables or "")
        script = "" if skill._generates_code() else skill.script or ""
        hosts = parse_hosts(skill.script_hosts or "")
        return self.env["ai.sandbox"]._job(skill.script_language or "python", script, variables, files, hosts)

    # Generated code

    def _kept_code(self) -> str:
        call = current_call.get()
        return self.env["ai.sandbox.job"]._found(call.run, call.key).new_code or ""

    def _written_code(self, skill: models.Model, job: Job) -> str:
        network = f"Through the proxy in https_proxy it reaches only {', '.join(job.hosts)}."
        rules = WRITING_RULES.format(
            fence=fence.RULE,
            language=job.language,
            network=network if job.hosts else "It has no network.",
            types=" ".join(produced.TYPES),
        )
        given = [
            {
                "name": item.name,
                "description": item.description or "",
                "value": job.variables[item.name][:SAMPLE_CHARACTERS],
            }
            for item in skill.input_ids
            if item.name in job.variables
        ]
        others = ", ".join(parse_variables(skill.script_variables or ""))
        parts = [
            f"The task: {skill.script_instruction}",
            skill.script_context,
            f"The inputs: {fence.fenced(given)}",
            others and f"More environment variables: {others}",
        ]
        answer = self._ask_model(skill, rules, "\n\n".join(filter(None, parts))).replace("\r\n", "\n")
        in_fence = _FENCED_CODE.search(answer)
        code = (in_fence[1] if in_fence else answer).strip()
        if not code:
            raise UserError(self.env._("The model wrote no script."))
        return code

    def _conversation_for(self, skill: models.Model) -> str:
        """A script with a way out could carry what was said to an outside service."""
        return "" if skill.script_hosts else super()._conversation_for(skill)

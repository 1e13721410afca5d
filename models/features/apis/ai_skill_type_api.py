import json
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from odoo import Command, models
from odoo.exceptions import UserError, ValidationError

from ....lib import http
from ....lib.masking import masked
from ....lib.message import translated
from ....lib.outside import outside
from ....lib.runners.openapi import operations
from ....lib.runners.openapi.document import SpecError
from ....lib.runners.openapi.request import InputError, base_address, body_of, request_for
from ....lib.runners.openapi.schemas import one_line
from ....lib.toolspec import Validator, fault_in
from ...core.runs.calls import current_call
from ...runs.preview import Change, Preview

MAX_REPLY_BYTES = 80_000
MAX_CONTEXT_CHARACTERS = 2_000
_ANY_JSON = Validator({})


class AiSkillTypeApi(models.AbstractModel):
    _name = "ai.skill.type.api"
    _inherit = ["ai.skill.type.service"]
    _description = "AI Skill Type: External API"
    _capability = "api"

    def _acts(self, skill: models.Model) -> bool:
        return not (skill.openapi_operation or "").startswith(("GET ", "HEAD "))

    def _tags(self, skill: models.Model) -> Collection[str]:
        return ["writes_external"] if self._acts(skill) else []

    # Saving

    def _check(self, skill: models.Model) -> None:
        if len(skill.openapi_context or "") > MAX_CONTEXT_CHARACTERS:
            raise ValidationError(self.env._("The context can have at most %s characters.", MAX_CONTEXT_CHARACTERS))
        if (skill.openapi_spec or "").strip():
            with self._faults_in_words():
                self._follow_specification(skill)

    def _check_complete(self, skill: models.Model) -> None:
        if not ((skill.openapi_spec or "").strip() and skill.openapi_operation):
            raise UserError(self.env._("“%s” needs a specification, and one of its operations.", skill.name))
        self._address(skill)

    def _follow_specification(self, skill: models.Model) -> None:
        """Writing checks the skill again, which then finds nothing to change."""
        key = operations.chosen_key(skill.openapi_spec, skill.openapi_operation or "")
        wanted = operations.operation(skill.openapi_spec, key).inputs if key else []
        existing, commands = {item.name: item for item in skill.input_ids}, []
        for sequence, source in enumerate(wanted, 1):
            values = {
                "name": source.name,
                "sequence": sequence,
                "type": source.schema.get("type", "string"),
                "required": source.required,
                "description": source.schema.get("description", False),
                "openapi_schema": json.dumps(source.schema),
            }
            if not (item := existing.pop(source.name, None)):
                commands.append(Command.create(values))
                continue
            if item.type == "record":
                # An administrator's choice, so that a task's record fills it.
                del values["type"]
            if any(item[name] != value for name, value in values.items()):
                commands.append(Command.update(item.id, values))
        commands += [Command.delete(item.id) for item in existing.values()]
        if commands or key != (skill.openapi_operation or ""):
            skill.write({"openapi_operation": key or False, "input_ids": commands})

    @contextmanager
    def _faults_in_words(self) -> Iterator[None]:
        try:
            yield
        except SpecError as error:
            raise ValidationError(
                self.env._("The specification can't be used: %s.", translated(self.env._, error))
            ) from error
        except InputError as error:
            raise UserError(self.env._("The request can't be made: %s.", translated(self.env._, error))) from error

    # Calling

    def _address(self, skill: models.Model) -> str:
        with self._faults_in_words():
            return base_address(skill._operation(), skill.openapi_server or "")

    def _request(self, skill: models.Model, inputs: dict[str, Any]) -> http.Request:
        # It raises for a record that the user may not read.
        self.env["ai.previewer"]._record_names(skill, inputs)
        with self._faults_in_words():
            return request_for(skill._operation(), self._address(skill), inputs)

    def _preview(self, skill: models.Model, inputs: dict[str, Any]) -> Preview:
        credential, request = self._credential(skill), self._request(skill, inputs)
        shown = {
            self.env._("Method"): request.method,
            self.env._("Address"): request.url,
            self.env._("Signed in with"): credential.name,
            **{name: text for name, text in request.headers.items() if name not in ("Accept", "Content-Type")},
        }
        changes = [Change(label, "", text) for label, text in shown.items() if text]
        if (body := body_of(skill._operation(), inputs)) is not None:
            changes += self.env["ai.previewer"]._rows({self.env._("Body"): masked(body)})
        return Preview(self.env._("Run “%s”", skill.name), changes=changes, fingerprint=str(credential.id))

    def _result(self, skill: models.Model, inputs: dict[str, Any]) -> dict[str, Any]:
        call, request = current_call.get(), self._request(skill, inputs)
        key, send = (
            (self._name, call.run.id, call.key),
            partial(self._sender(skill), request, max_bytes=MAX_REPLY_BYTES),
        )
        try:
            if self._acts(skill):
                response = self._send_once(key, send, [request.method, request.url, inputs])
            else:
                response = outside(key, send)
        except http.HttpError as error:
            raise UserError(self.env._("The call failed: %s", translated(self.env._, error))) from error
        # A write's redirect is not followed, and "see other" says that it is done.
        if not response.is_ok and response.status != 303:
            raise UserError(self._answer_in_words(response))
        return {"output": self._output(response)}

    def _send_once(self, key: tuple, send: Callable[[], http.Response], request: list) -> http.Response:
        call, steps = current_call.get(), self.env["ai.run.step"]
        try:
            response: http.Response = steps._write_once(call, key, send, request)
        except http.HttpError as error:
            if error.may_have_arrived:
                raise steps._unknown_result(translated(self.env._, error)) from error
            steps._settle(call)
            raise
        # These come after a write that was carried out, too.
        if response.status >= 500 or response.status in (301, 302):
            raise steps._unknown_result(self._answer_in_words(response))
        steps._settle(call)
        return response

    def _answer_in_words(self, response: http.Response) -> str:
        text = one_line(response.text, 1_000)
        with suppress(ValueError, RecursionError):
            rows = self.env["ai.previewer"]._rows({"": masked(json.loads(response.text))})
            text = one_line("; ".join(f"{row.label.strip(' ›')}: {row.after}".lstrip(": ") for row in rows), 1_000)
        return self.env._("The service answered %(status)s. %(text)s", status=response.status, text=text).strip()

    def _output(self, response: http.Response) -> dict[str, Any]:
        output: dict[str, Any] = {"status": response.status}
        if location := response.headers.get("location"):
            output["location"] = one_line(location, 2_000)
        text, kind = response.text, response.headers.get("content-type", "")
        if "\0" in text or kind.startswith(("image/", "audio/", "video/", "application/pdf")):
            return {**output, "partial": self.env._("The reply is a file, and was left out.")}
        if response.is_cut:
            return {**output, "partial": self.env._("The reply is too long. This is only its start."), "body": text}
        with suppress(ValueError, RecursionError):
            if not fault_in(body := json.loads(text), _ANY_JSON):
                return {**output, "body": body}
        return {**output, "body": text}

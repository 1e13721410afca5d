import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from odoo import models
from odoo.exceptions import UserError, ValidationError

from ....lib import fence, http
from ....lib.masking import masked
from ....lib.message import translated
from ....lib.outside import outside
from ....lib.runners.kql import language, service, tables
from ....lib.runners.kql.language import KqlError
from ....lib.toolspec import object_schema
from ...core.runs.calls import current_call
from ...runs.preview import Change, Preview

WRITING_RULES = """\
Write one KQL query that answers the request, from the given tables alone. Name each table that it reads.
It only reads: no commands, no set or declare statements, no other databases, no outside data.
Each input is already a variable of its name. Summarise where you can: at most {rows} rows come back. {time}
{fence} Answer with JSON: {{"query": "..."}}"""
TIMED = "The tables hold only the last {span}, from the variable range_start to range_end."
ANSWER = object_schema({"query": {"type": "string"}}, ["query"])
WORKSPACE = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)


class AiSkillTypeKql(models.AbstractModel):
    _name = "ai.skill.type.kql"
    _inherit = ["ai.skill.type.service"]
    _description = "AI Skill Type: KQL"
    _capability = "kql"

    def _acts(self, skill: models.Model) -> bool:
        return False

    # Saving

    def _check(self, skill: models.Model) -> None:
        with self._faults_in_words(skill):
            language.time_range(skill.kql_time_range or "")
            language.check("" if self._is_generated(skill) else skill.kql_query or "", is_trusted=True)
            taken = {name for table, columns in self._tables(skill).items() for name in (table, *columns)}
        # A column would hide the input, and “where level == level” holds for every row.
        if both := {*taken, *service.RANGE_NAMES} & set(skill.input_ids.mapped("name")):
            raise ValidationError(self.env._("“%s” means something else in the query. Rename the input.", min(both)))

    def _check_complete(self, skill: models.Model) -> None:
        with self._faults_in_words(skill):
            query = self._query(skill, {}, skill.kql_query or "")
            if not query.database or (query.is_log_analytics and not WORKSPACE.fullmatch(query.database)):
                raise UserError(self.env._("“%s” needs its database's name or its workspace's ID.", skill.name))
            if self._is_generated(skill):
                if not (self._tables(skill) and (skill.input_ids or skill.body)):
                    raise UserError(self.env._("“%s” needs a table schema, and an input or instructions.", skill.name))
            elif not language.code_of(query.text).strip():
                raise UserError(self.env._("“%s” needs a query.", skill.name))
            elif query.span and not query.is_timed:
                raise UserError(
                    self.env._(
                        "The time range would have no effect. Add the query's table and its datetime column to the "
                        "schema, use range_start in the query, or clear the time range."
                    )
                )

    @contextmanager
    def _faults_in_words(self, skill: models.Model) -> Iterator[None]:
        try:
            yield
        except (KqlError, http.HttpError) as error:
            fault = translated(self.env._, error).rstrip(".")
            raise ValidationError(self.env._("“%(skill)s”: %(fault)s.", skill=skill.name, fault=fault)) from error

    def _is_generated(self, skill: models.Model) -> bool:
        return skill.kql_source == "generated"

    def _tables(self, skill: models.Model) -> tables.Tables:
        return tables.parse(skill.kql_schema or "", skill.kql_table or "")

    # Querying

    def _address(self, skill: models.Model) -> str:
        address = (skill.kql_address or "").strip() or (skill.kql_service == "log_analytics" and service.LOG_ANALYTICS)
        if not address:
            raise UserError(self.env._("“%s” needs its cluster's address.", skill.name))
        return http.origin_of(address if "://" in address else f"https://{address}")

    def _missing_service(self, skill: models.Model) -> str | None:
        return super()._missing_service(skill) or (self._missing_model() if self._is_generated(skill) else None)

    def _query(self, skill: models.Model, inputs: dict[str, Any], text: str) -> service.Query:
        span, is_logs = language.time_range(skill.kql_time_range or ""), skill.kql_service == "log_analytics"
        timed = self._tables(skill) if span and not is_logs else {}
        return service.Query(
            is_logs,
            self._address(skill),
            (skill.kql_database or "").strip(),
            text.removeprefix("\ufeff"),
            {item.name: (item.type, inputs.get(item.name)) for item in skill.input_ids},
            span,
            tables.time_columns(timed, (skill.kql_time_column or "").strip()) if timed else {},
            is_trusted=not self._is_generated(skill),
        )

    def _preview(self, skill: models.Model, inputs: dict[str, Any]) -> Preview:
        credential, previewer = self._credential(skill), self.env["ai.previewer"]
        with self._faults_in_words(skill):
            query = self._query(skill, inputs, self._text(skill, inputs))
        shown = {
            self.env._("Address"): f"{query.origin} ({query.database})",
            self.env._("Signed in with"): credential.name,
            self.env._("Time range"): query.is_timed and skill.kql_time_range,
            self.env._("Query"): query.text,
        }
        changes = [Change(label, "", text) for label, text in shown.items() if text]
        changes += previewer._rows(masked({**inputs, **previewer._record_names(skill, inputs)}))
        return Preview(self.env._("Run “%s”", skill.name), changes=changes, fingerprint=str(credential.id))

    def _result(self, skill: models.Model, inputs: dict[str, Any]) -> dict[str, Any]:
        call, send = current_call.get(), self._sender(skill)
        # It raises for a record that the user may not read.
        self.env["ai.previewer"]._record_names(skill, inputs)
        with self._faults_in_words(skill):
            query = self._query(skill, inputs, self._text(skill, inputs))
        try:
            output = outside((self._name, call.run.id, call.key), partial(service.run, query, send))
        except (KqlError, http.HttpError) as error:
            message = self.env._("The query failed: %s", translated(self.env._, error))
            raise UserError(f"{message}\n\n{query.text}" if self._is_generated(skill) else message) from error
        return {"output": {**output, "query": query.text} if self._is_generated(skill) else output}

    # A query that the model writes

    def _text(self, skill: models.Model, inputs: dict[str, Any]) -> str:
        if not self._is_generated(skill):
            return skill.kql_query
        call, steps = current_call.get(), self.env["ai.run.step"]
        if not (text := steps._of(call).written_query):
            text = self._written(skill, inputs)
            language.check(text, is_trusted=False)
            steps._keep(call, written_query=text)
        return text

    def _written(self, skill: models.Model, inputs: dict[str, Any]) -> str:
        time = TIMED.format(span=skill.kql_time_range) if (skill.kql_time_range or "").strip() else ""
        given = [
            {"name": item.name, "description": item.description or "", "value": inputs.get(item.name)}
            for item in skill.input_ids
        ]
        schema = json.dumps(self._tables(skill), ensure_ascii=False)
        request = "\n\n".join(filter(None, [f"The tables: {schema}", skill.body, f"The inputs: {fence.fenced(given)}"]))
        rules = WRITING_RULES.format(fence=fence.RULE, rows=service.MAX_ROWS, time=time)
        answer = self._parsed_json(self._ask_model(skill, rules, request, ANSWER))
        if not (isinstance(answer, dict) and isinstance(answer.get("query"), str) and answer["query"].strip()):
            raise UserError(self.env._("The model wrote no query."))
        return answer["query"].strip()

    def _conversation_for(self, skill: models.Model) -> str:
        """A query could carry what was said to the service."""
        return ""

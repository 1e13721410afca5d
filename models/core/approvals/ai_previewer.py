from collections.abc import Iterator
from dataclasses import asdict, replace
from typing import Any

from odoo import models
from odoo.exceptions import UserError

from ....lib.masking import MASK, is_secret, masked, secrets_in
from ....lib.toolspec import Validator, fault_in, without_nulls
from ...runs.preview import Change, Preview
from ..runs.calls import Call


class AiPreviewer(models.AbstractModel):
    """Says what a call would do. Its environment is the acting user's."""

    _name = "ai.previewer"
    _description = "AI Call Previews"

    def _has_own(self, call: Call) -> bool:
        """Whether the tool or skill has a preview method. Only that can add tags, an amount or a record."""
        if call.findings.skill:
            return hasattr(call.nearest_skill._type(), "_preview")
        return hasattr(self.env["ai.toolbox"], f"_{call.tool.name}_preview")

    def _of(self, call: Call) -> Preview:
        if call.findings.preview is None:
            with self.env.cr.savepoint():
                call.findings.preview = self._of_skill(call) if call.findings.skill else self._of_tool(call)
        return call.findings.preview

    def _card_of(self, call: Call) -> Preview:
        """The preview with the call's side effects. Finding those is costly, and only a person needs them."""
        preview = self._of(call)
        side_effects = getattr(self.env["ai.toolbox"], f"_{call.tool.name}_side_effects", None)
        if not side_effects:
            return preview
        caused = side_effects(**call.arguments)
        return replace(
            preview, changes=preview.changes + caused.changes, also_shows=preview.also_shows + caused.also_shows
        )

    def _of_tool(self, call: Call) -> Preview:
        toolbox = self.env["ai.toolbox"]
        if self._has_own(call):
            return getattr(toolbox, f"_{call.tool.name}_preview")(**call.arguments)
        return Preview(toolbox._label_of(call.tool.name), changes=self._rows(masked(call.arguments)))

    def _of_skill(self, call: Call) -> Preview:
        skill = self.env["ai.skill"]._usable_with_code(call.arguments["code"])._live()
        inputs = without_nulls(call.arguments.get("inputs", {}))
        if fault := fault_in(inputs, Validator(skill._input_schema())):
            raise UserError(
                self.env._("The inputs of %(skill)s are not valid: %(fault)s.", skill=skill.code, fault=fault)
            )
        if self._has_own(call):
            return skill._type()._preview(skill, inputs)
        named = {**inputs, **self._record_names(skill, inputs)}
        preview = Preview(self.env._("Run “%s”", skill._shown(skill.name)), changes=self._rows(masked(named)))
        if items := self._record_inputs(skill, inputs):
            preview.model, preview.record_id = items[0].model, inputs[items[0].name]
        return preview

    def _record_inputs(self, skill: models.Model, inputs: dict[str, Any]) -> list[models.Model]:
        given = (item for item in skill.input_ids if item.name in inputs)
        return [item for item in given if item.type == "record" and item.model in self.env]

    def _record_names(self, skill: models.Model, inputs: dict[str, Any]) -> dict[str, str]:
        names = {}
        for item in self._record_inputs(skill, inputs):
            record = self.env[item.model].browse(inputs[item.name])
            record.check_access("read")
            if not record.with_context(active_test=False).search_count([("id", "=", record.id)]):
                raise UserError(self.env._("The record does not exist, or has been deleted."))
            names[item.name] = f"{record.display_name} (#{record.id})"
        return names

    def _rows(self, value: Any) -> list[Change]:
        """A JSON value as labelled rows, one for each value in it."""
        return [Change(" › ".join(path), "", self._in_words(leaf)) for path, leaf in _leaves(value, ())]

    def _card_of_ended(self, arguments: Any, result: Any, message: str | None) -> dict[str, Any]:
        changes, results = ([asdict(row) for row in self._rows(value)] for value in (arguments, result))
        return {"changes": changes, "results": results, "outcome": message}

    def _in_words(self, leaf: Any) -> str:
        if isinstance(leaf, bool):
            return self.env._("Yes") if leaf else self.env._("No")
        if isinstance(leaf, list):
            return ", ".join(map(self._in_words, leaf))
        return "" if leaf in (None, {}) else str(leaf)

    def _as_shown(self, preview: Preview, arguments: dict[str, Any]) -> dict[str, Any]:
        secrets, whole = secrets_in(arguments), asdict(preview)
        for change in whole["changes"]:
            if is_secret(change["label"]) or change["after"] in secrets:
                change.update(before=change["before"] and MASK, after=change["after"] and MASK)
        texts = {name: masked(whole[name], secrets) for name in ("title", "changes", "tables")}
        return {**texts, "screenshot": whole["screenshot"]}


def _leaves(value: Any, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Any]]:
    if isinstance(value, dict) and value:
        for key, part in value.items():
            label = str(key).replace("_", " ")
            yield from _leaves(part, (*path, label[:1].upper() + label[1:]))
    elif isinstance(value, list) and any(isinstance(part, dict | list) for part in value):
        for number, part in enumerate(value, 1):
            yield from _leaves(part, (*path, str(number)))
    elif path or value not in (None, {}):
        yield path, value

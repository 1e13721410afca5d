"""Turns values that the database would refuse into a message that names the field. It never quotes a value."""

from collections.abc import Iterator
from typing import Any

from odoo import Command, api, fields, models
from odoo.exceptions import ValidationError

from ....lib.storable import is_storable

MAX_INTEGER = 2**31 - 1


class AiChecked(models.AbstractModel):
    _name = "ai.checked"
    _description = "AI Record with Checked Values"

    @api.model
    def _prepare_create_values(self, vals_list: list[dict[str, Any]]) -> list[dict[str, Any]]:
        self._check_storable(vals_list)
        prepared = super()._prepare_create_values(vals_list)
        required = [field for field in self._fields.values() if field.required and not field.compute]
        for field in required:
            self._check_given(field, [values.get(field.name) for values in prepared])
        return prepared

    def write(self, vals: dict[str, Any]) -> bool:
        # Odoo lets anyone write to no records, and what follows a write, such as clearing caches, would then run.
        self.browse().check_access("write")
        self._check_storable([vals])
        return super().write(vals)

    def unlink(self) -> bool:
        self.browse().check_access("unlink")
        return super().unlink()

    def _check_storable(self, vals_list: list[dict[str, Any]]) -> None:
        for name in set().union(*vals_list) & self._fields.keys():
            field, values = self._fields[name], [values[name] for values in vals_list if name in values]
            if field.required:
                self._check_given(field, values)
            try:
                self._try(field, [value for value in values if value])
            except (ValueError, TypeError, OverflowError):
                label = field._description_string(self.env)
                raise ValidationError(self.env._("The value for %s is not valid.", label)) from None

    def _check_given(self, field: fields.Field, values: list[Any]) -> None:
        if field.type not in ("boolean", "integer", "float") and not all(str(value or "").strip() for value in values):
            raise ValidationError(self.env._("A value for %s is needed.", field._description_string(self.env)))

    def _try(self, field: fields.Field, values: list[Any]) -> None:
        if field.type in ("many2one", "many2many"):
            linked = self.env[field.comodel_name].browse({key for value in values for key in _linked_ids(value)})
            if len(linked.exists()) < len(linked):
                raise ValueError
        elif field.type in ("char", "text"):
            if not all(is_storable(str(value)) for value in values):
                raise ValueError
        elif field.type in ("integer", "float", "monetary"):
            numbers = [int(value) if field.type == "integer" else float(value) for value in values]
            if field.type == "integer" and any(abs(number) > MAX_INTEGER for number in numbers):
                raise ValueError
        elif field.type in ("selection", "date", "datetime"):
            for value in values:
                field.convert_to_cache(value, self.browse())


def _linked_ids(value: Any) -> Iterator[int]:
    """Of an id, a list of ids or a list of commands."""
    match value:
        case int():
            yield int(value)
        case list() | tuple():
            for item in value:
                match item:
                    case [Command.LINK, linked, *_] | [Command.SET, _, linked] | (int() as linked):
                        yield from _linked_ids(linked)
        case str() | float():
            raise ValueError

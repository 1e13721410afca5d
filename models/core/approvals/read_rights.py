"""Whether someone may be shown a call's contents."""

from typing import Any

from odoo import api, models


def readable(env: api.Environment, model: str, ids: list[int]) -> dict[int, models.Model]:
    """By id, those of the records that still exist and that the environment's user may read."""
    kind = env(su=False).get(model)
    if kind is None or kind._abstract:
        return {}
    return {record.id: record for record in kind.browse(filter(None, ids)).exists()._filtered_access("read")}


def can_read(records: models.Model, value: Any) -> bool:
    return records.has_access("read") and _can_read_fields(records, value)


def _can_read_fields(records: models.Model, value: Any) -> bool:
    """Any key that is the name of a field is taken for that field."""
    if isinstance(value, list):
        return all(_can_read_fields(records, part) for part in value)
    if not isinstance(value, dict):
        return True
    for key, part in value.items():
        field = records._fields.get(key)
        if field and not records.fields_get([key], ["type"]):
            return False
        is_lines = field and field.type in ("one2many", "many2many")
        if not (can_read(records.env[field.comodel_name], part) if is_lines else _can_read_fields(records, part)):
            return False
    return True

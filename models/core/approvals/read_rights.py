"""Whether someone may be shown a call's contents."""

from typing import Any

from odoo import api, models


def readable(env: api.Environment, model: str, ids: list[int]) -> dict[int, models.Model]:
    """By id, those of the records that still exist and that the environment's user may read."""
    records = existing(env(su=False), model, ids)
    return {record.id: record for record in records._filtered_access("read")} if records else {}


def existing(env: api.Environment, model: Any, ids: Any) -> models.Model | None:
    """Those of the records that still exist. The name and the ids may be anything that a call was given."""
    if not (isinstance(model, str) and isinstance(ids, list)) or model not in env or env[model]._abstract:
        return None
    return env[model].browse(key for key in ids if type(key) is int and 0 < key < 2**31).exists()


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

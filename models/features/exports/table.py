"""Records and groups as headings and cells for people: labels and names in place of codes and ids."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from odoo import fields, models

from ...core.records import rows
from ...core.records.copies import fields_along

Table = tuple[list[str], list[tuple]]

PERIODS = ("day", "week", "month", "quarter", "year")


def of_records(records: models.Model, names: list[str]) -> Table:
    return _table(records, rows.columns_of(records, names, max_related=None))


def of_groups(model: models.Model, names: list[str], groups: list[tuple]) -> Table:
    return _table(model, rows.columns_of_groups(names, groups))


def _table(model: models.Model, columns: dict[str, list[Any]]) -> Table:
    """A column's name is a dotted path, a term such as `amount_total:sum`, or `count`."""
    env, headings, cells = model.env, [], []
    for name, values in columns.items():
        path, _colon, function = name.partition(":")
        chain = fields_along(model, path) if name != "count" else []
        heading = " / ".join(field._description_string(env) for field in chain) or env._("Count")
        headings.append(f"{heading} ({function})" if function else heading)
        if function in PERIODS:
            # Odoo has already put a period's start in the user's time zone.
            values = [fields.Date.to_date(start) for start in values]
        cells.append(map(_cell_maker(model, chain[-1] if chain else None), values))
    return headings, list(zip(*cells, strict=True))


def _cell_maker(model: models.Model, field: fields.Field | None) -> Callable[[Any], Any]:
    labels = dict(field._description_selection(model.env)) if field and field.type == "selection" else {}

    def cell(value: Any) -> Any:
        if value is False and not (field and field.type == "boolean"):
            return None
        if isinstance(value, datetime):
            return fields.Datetime.context_timestamp(model, value.replace(tzinfo=None)).replace(tzinfo=None)
        if field and field.type == "json":
            return value and str(value)
        if isinstance(value, list):
            return ", ".join(str(part) for part in map(cell, value) if part is not None)
        if isinstance(value, dict):
            return value["name"] or f"#{value['id']}"
        return labels.get(value, value)

    return cell

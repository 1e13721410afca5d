"""A skill's content as plain values: to keep in a version, to compare, and to write back."""

import hashlib
import json
from typing import Any

from odoo import Command, models

Content = dict[str, Any]


def of(record: models.Model) -> Content:
    """Of a skill, or of one of its parts."""
    content = {}
    for name in record._content_fields():
        value, kind = record[name], record._fields[name].type
        if kind == "one2many":
            content[name] = [of(part) for part in value.sorted(lambda part: part.sequence)]
        elif kind == "many2many":
            content[name] = sorted(value.ids)
        else:
            content[name] = value._origin.id if kind == "many2one" else value
    return content


def as_values(model: models.Model, content: Content) -> dict[str, Any]:
    """For `write` or `new`. Fields that came after the content was kept get their default."""
    values = defaults(model) | {name: value for name, value in content.items() if name in model._fields}
    for name, value in values.items():
        field = model._fields[name]
        if field.type == "one2many":
            parts = (as_values(model.env[field.comodel_name], part) for part in value or [])
            created = (Command.create({**part, "sequence": number}) for number, part in enumerate(parts, 1))
            values[name] = [Command.clear(), *created]
        elif field.type == "many2many":
            values[name] = [Command.set(model.env[field.comodel_name].browse(value or []).exists().ids)]
        elif field.type == "many2one":
            values[name] = model.env[field.comodel_name].browse(value or []).exists().id
    return values


def defaults(model: models.Model) -> Content:
    blank = model.with_env(model.env(context={})).browse()
    fields = (model._fields[name] for name in model._content_fields())
    return {field.name: field.default(blank) if field.default else False for field in fields}


def essentials(model: models.Model, content: Content) -> Content:
    """Without the white space that editors change, and without defaults, so that a new field changes no digest."""
    essential = {}
    for name, default in defaults(model).items():
        value, field = content.get(name, default), model._fields[name]
        if field.type == "one2many":
            value = [essentials(model.env[field.comodel_name], part) for part in value or []]
        elif isinstance(value, str):
            value = "\n".join(line.rstrip() for line in value.strip().splitlines())
        if (value or False) != (default or False):
            essential[name] = value or False
    return essential


def digest(skill: models.Model) -> str:
    return hashlib.sha256(json.dumps(essentials(skill, of(skill)), sort_keys=True).encode()).hexdigest()

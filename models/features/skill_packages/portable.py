"""A skill's content as values that mean the same in another database, and back."""

from collections.abc import Mapping
from typing import Any

from odoo import fields, models
from odoo.exceptions import UserError

from ....lib.skillpack.skill_md import folder_of, shortened, slug
from ....lib.storable import storable
from ...core.skills import content
from ...core.skills.ai_skill import CODE
from ...core.skills.limits import FIXED

# Content that the format has a place for. The rest travels as settings.
OWN_FIELDS = ("description", "body", "bundle_id", "front_matter")
# Not content, but part of what an administrator has set up.
SETTINGS = ("category", "is_audited", "requires_approval", "policy")
# Links that travel by name. Any other, such as a credential, stays behind.
LINKS = ("delegate_id", "prompt_id")
MAX_PARTS = 1_000
_JSON_TYPES: dict[str, tuple[type, ...]] = {
    "boolean": (bool,),
    "integer": (int,),
    "float": (int, float),
    "one2many": (list,),
    "json": (dict, list),
}


def of(record: models.Model) -> content.Content:
    """Of a skill or one of its parts, without what is at its default."""
    portable = {}
    for name, default in content.defaults(record).items():
        field, value = record._fields[name], record[name]
        if field.type == "one2many":
            value = [of(part) for part in value.sorted(lambda part: part.sequence)]
        elif field.relational:
            value = name in LINKS and value.sudo().name
        if (value or False) != (default or False):
            portable[name] = value or False
    return portable


def as_content(model: models.Model, portable: Mapping[str, Any]) -> content.Content:
    """Anyone may have written these values. Names that are no content of this model are passed over."""
    found: content.Content = {}
    for name in model._content_fields():
        if name not in portable:
            continue
        field, value = model._fields[name], portable[name]
        if field.relational and field.type != "one2many":
            if name in LINKS and isinstance(value, str):
                found[name] = _named(model.env[field.comodel_name], value)
            continue
        check(model, field, value)
        if field.type == "one2many":
            value = [_part(model.env[field.comodel_name], part) for part in value or []]
        found[name] = value
    return found


def check(model: models.Model, field: fields.Field, value: Any) -> None:
    is_sound = type(value) in _JSON_TYPES.get(field.type, (str,))
    if is_sound and field.type == "selection":
        is_sound = value in field.get_values(model.env)
    elif is_sound and field.type == "one2many":
        is_sound = len(value) <= MAX_PARTS and all(isinstance(part, dict) for part in value)
    elif is_sound and field.type == "integer":
        is_sound = abs(value) < 2**31
    if not is_sound and (value is not False or field.required):
        raise UserError(
            model.env._(
                "The package gives “%(value)s” for %(field)s, which this database can't use.",
                value=str(value)[:100],
                field=field._description_string(model.env),
            )
        )


def _part(model: models.Model, portable: Mapping[str, Any]) -> content.Content:
    part = content.defaults(model) | as_content(model, portable)
    for name, value in part.items():
        if model._fields[name].required:
            check(model, model._fields[name], value)
    return part


def _named(model: models.Model, name: str) -> int | bool:
    records = model.search([("name", "=", name)], limit=2)
    return len(records) == 1 and records.id


def package_name(name: str, code: str) -> str:
    return name if slug(name) == name else folder_of(code)


def code_for(name: str) -> str:
    code = folder_of(name).replace("-", "_")
    return (code if CODE.fullmatch(code) else f"skill_{code}")[: FIXED["code"]]


def fitting(text: str, field_name: str) -> str:
    return shortened(storable(text), FIXED[field_name])

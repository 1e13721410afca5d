"""Records as plain values for a model to read, within a size that leaves room for its answer."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from lxml import etree

from odoo import fields, models
from odoo.exceptions import UserError
from odoo.tools import html2plaintext

from .access_scope import ATTACHED, PARENT_NAME_FIELDS, AccessScope

Columns = dict[str, list[Any]]

MAX_TEXT = 2_000
MAX_RELATED = 50
MAX_CHARACTERS = 30_000
_as_json = json.JSONEncoder(default=str, ensure_ascii=False).encode


def fields_on_screen(scope: AccessScope, model: models.Model, view_type: str) -> list[str]:
    """What people see in the model's list or form is the best guess at what matters."""
    view = etree.fromstring(model.get_view(view_type=view_type)["arch"])
    hidden = "@optional='hide' or " + " or ".join(
        f"@{name}='{on}'" for name in ("invisible", "column_invisible") for on in ("1", "True")
    )
    names = dict.fromkeys(view.xpath(f"//field[not(ancestor::field) and not({hidden})]/@name"))
    if view_type == "form":
        names |= dict.fromkeys(model._ai_skills_also_read)
    shown = (model._fields[name] for name in names if name in model._fields)
    return [field.name for field in shown if field.type != "json" and scope.has_field(field)]


def rows_of(records: models.Model, names: list[str]) -> list[dict[str, Any]]:
    # A display name can cost more than all the rest of a row.
    title = [] if records._rec_name in names else ["display_name"]
    found = as_many_as_fit(as_rows({"id": records.ids} | columns_of(records, [*title, *names])))
    if records and not found:
        raise UserError(records.env._("One record with these fields is too long. Ask for fewer fields."))
    return found


def columns_of(records: models.Model, names: list[str], max_related: int | None = MAX_RELATED) -> Columns:
    """For each dotted path, a value for each record. A link is its id and name."""
    scope = AccessScope(records.env, "read")
    paths = {name: scope.path(records, name) for name in names}
    for name, chain in paths.items():
        # Each list on the way would multiply the values.
        if sum(field.type in ("one2many", "many2many") for field in chain[:-1]) > 1:
            raise UserError(records.env._("%s leads through several lists. Search the model at its end.", name))
    columns = {path: _column(records, chain, max_related) for path, chain in paths.items()}
    return columns | _foreign_currencies(records, paths.values(), max_related)


def columns_of_groups(names: list[str], groups: list[tuple]) -> Columns:
    columns = ([group[index] for group in groups] for index in range(len(names)))
    return {
        name: _links(values) if values and isinstance(values[0], models.BaseModel) else list(map(_rounded, values))
        for name, values in zip(names, columns, strict=True)
    }


def as_rows(columns: Columns) -> Iterator[dict[str, Any]]:
    return (dict(zip(columns, map(_shortened, row), strict=True)) for row in zip(*columns.values(), strict=True))


def as_many_as_fit(rows: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    fitting: list[dict[str, Any]] = []
    room = MAX_CHARACTERS
    for row in rows:
        room -= len(_as_json(row))
        if room < 0:
            break
        fitting.append(row)
    return fitting


def _foreign_currencies(
    records: models.Model, chains: Iterable[list[fields.Field]], max_related: int | None
) -> Columns:
    """An amount that stands alone is taken to be in the company's currency, so any other gets a column."""
    env, columns = records.env, {}
    for *through, amount in (chain for chain in chains if chain[-1].type == "monetary"):
        owner = env[amount.model_name]
        currency = owner._fields[amount.get_currency_field(owner)]
        column = (
            _column(records, [*through, currency], max_related) if AccessScope(env, "read").has_field(currency) else []
        )
        links = (link for cell in column for link in (cell if isinstance(cell, list) else [cell]))
        if any(isinstance(link, dict) and link["id"] != env.company.currency_id.id for link in links):
            columns[".".join(field.name for field in [*through, currency])] = column
    return columns


def _column(records: models.Model, chain: list[fields.Field], max_related: int | None) -> list[Any]:
    """One value a record. A whole column at a time, so that rights are checked and records fetched once."""
    field, *rest = chain
    values = [_value_of(record, field) for record in records]
    if field.type == "reference":
        return [_links([value])[0] if value else None for value in values]
    if not field.relational:
        texts = (html2plaintext(value) if field.type == "html" and value else value for value in values)
        return [None if value is False and field.type != "boolean" else _rounded(value) for value in texts]
    linked = records.env[field.comodel_name].browse(
        dict.fromkeys(key for value in values for key in value.ids[:max_related])
    )
    if rest:
        readable = _readable(linked)
        shown = dict(zip(readable.ids, _column(readable, rest, max_related), strict=True))
    else:
        shown = _named(linked)
    if field.type == "many2one":
        return [shown.get(value.id) for value in values]
    return [
        [shown[key] for key in value.ids[:max_related] if key in shown] + _more(value, max_related) for value in values
    ]


def _value_of(record: models.Model, field: fields.Field) -> Any:
    if field.name == "display_name":
        return AccessScope(record.env, "read").name_of(record)
    if field.name in PARENT_NAME_FIELDS and record._name in ATTACHED:
        model = record[ATTACHED[record._name]]
        if AccessScope(record.env, "read").hides_names_of(model):
            owner = record.env[model].browse(record.res_id).exists()
            return _named(owner)[owner.id]["name"] if owner else None
    return record[field.name]


def _links(records: Sequence[models.Model]) -> list[dict[str, Any] | None]:
    """Each is one record of the same model, or none."""
    named = _named(records[0].union(*records))
    return [named.get(record.id) for record in records]


def _named(records: models.Model) -> dict[int, dict[str, Any]]:
    scope = AccessScope(records.env, "read")
    names = {record.id: scope.name_of(record) for record in _readable(records)}
    return {key: {"id": key, "name": names.get(key)} for key in records.ids}


def _rounded(value: Any) -> Any:
    return round(value, 8) if isinstance(value, float) else value


def _shortened(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_shortened, value))
    if isinstance(value, dict):
        return {key: _shortened(part) for key, part in value.items()}
    is_long = isinstance(value, str) and len(value) > MAX_TEXT
    return f"{value[:MAX_TEXT]}… [cut: {len(value)} characters in all]" if is_long else value


def _readable(records: models.Model) -> models.Model:
    scope = AccessScope(records.env, "read")
    return scope.readable(records) if scope.has_model(records) else records.browse()


def _more(records: models.Model, max_related: int | None) -> list[str]:
    return [f"[cut: {len(records)} in all]"] if max_related and len(records) > max_related else []

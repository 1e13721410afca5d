"""Checks the values that a model wants to write, and watches what writing them really touches."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from psycopg2.errors import CheckViolation, NotNullViolation, ProgramLimitExceeded, UniqueViolation

from odoo import Command, api, fields, models
from odoo.exceptions import UserError
from odoo.tools import plaintext2html

from ..runs.ai_checked import MAX_INTEGER
from ..runs.calls import Refusal
from .access_scope import AccessScope
from .special_cases import check_special_cases

# Records, and the checked values to write on them. Without records, the values create one.
Write = tuple[models.Model, dict[str, Any]]

MAX_LINES = 1_000
MAX_NUMBER = 10**15
_VALUE_TYPES: dict[str, tuple[type, ...]] = {
    "boolean": (bool,),
    "integer": (int,),
    "many2one_reference": (int,),
    "float": (int, float),
    "monetary": (int, float),
    "json": (dict, list),
}
# Any other value for an HTML field is text, whose line breaks and brackets must stay as they are.
_MARKUP = re.compile(r"^\s*<|</|<br", re.IGNORECASE)
# A picture or a style could load an address, with data in it, for whoever opens the record.
_BEYOND_FORMATTING = re.compile(
    r"""<(?=[a-z])(?!(?:p|br|hr|div|span|b|i|u|strong|em|ul|ol|li|h[1-6]|table|thead|tbody|tr|th|td"""
    r"""|a\shref="[^"<>]*")\s?/?>)""",
    re.IGNORECASE | re.ASCII,
)
GUARDED_TABLES = [
    *("res_users", "res_groups", "res_groups_users_rel", "res_groups_implied_rel", "res_company_users_rel"),
    *("ir_rule", "ir_model_access", "ir_config_parameter", "ir_cron", "ir_act_server"),
    *("res_partner_bank", "account_tax", "account_account", "account_journal"),
]
PAYMENT_TABLES = ["account_payment", "account_bank_statement_line", "account_partial_reconcile"]
# Odoo keeps copies up to date in these, such as a bank account's holder, so only new and deleted rows count.
_WITH_COPIES = ["res_partner_bank", *PAYMENT_TABLES]


def changeable_record(env: api.Environment, model_name: str, record_id: int, operation: str = "write") -> models.Model:
    scope = AccessScope(env, "write")
    record = scope.records(model_name, [record_id])
    record.check_access(operation)
    check_special_cases(record, {})
    return record


def is_settable(field: fields.Field) -> bool:
    """Odoo silently drops a value for a field that neither stores it nor passes it on."""
    return not field.readonly and bool(field.store or field.inverse)


def checked_values(record: models.Model, values: Any) -> dict[str, Any]:
    """Values for the ORM. Without a record they create one. Several records can get no lines."""
    env, scope = record.env, AccessScope(record.env, "write")
    if not isinstance(values, dict) or not values:
        raise UserError(env._("Give the values as an object of field names and values."))
    checked: dict[str, Any] = {}
    for name, value in values.items():
        if (record._name, name) == ("mail.activity", "res_model") and isinstance(value, str):
            # Ordinary users can't look a model's id up.
            checked["res_model_id"] = env["ir.model"]._get_id(AccessScope(env, "read").model(value)._name)
            continue
        field = record._fields.get(name)
        if field and not is_settable(field) and (record or not field.required):
            raise Refusal(env._("%s is read-only, and follows from other fields.", f"{record._name}.{name}"))
        field = scope.field(record, name)
        if field.type == "reference" or (field.type == "html" and not field.sanitize):
            raise scope.refusal(f"{record._name}.{name}")
        if field.type == "one2many":
            checked[name] = _own_lines(record, field, value)
        elif field.type == "many2many":
            checked[name] = _links(record, field, value or [])
        elif value is None or value is False:
            if field.required and field.type != "boolean":
                raise UserError(env._("A value for %s is needed.", name))
            checked[name] = False
        elif field.type == "many2one":
            checked[name] = _linkable(record, field, [value])[0]
        else:
            checked[name] = _plain_value(record, field, value)
    check_special_cases(record, checked)
    return checked


@contextmanager
def guarded(env: api.Environment, may_pay: bool = False) -> Iterator[None]:
    """Refuse whatever reaches a guarded table indirectly: through a cascade, an override or an automation."""
    tables = GUARDED_TABLES if may_pay else GUARDED_TABLES + PAYMENT_TABLES
    before = _table_changes(env, tables)
    try:
        with env.cr.savepoint():
            yield
        after = _table_changes(env, tables)
    except NotNullViolation as error:
        raise UserError(env._("A value for %s is needed.", error.diag.column_name)) from error
    except (CheckViolation, UniqueViolation) as error:
        raise UserError(_explained(env, error.diag.constraint_name)) from error
    except ProgramLimitExceeded as error:
        raise UserError(env._("One of the texts is too long for its field.")) from error
    if touched := [table for table, count in after.items() if count != before[table]]:
        raise Refusal(env._("This would also change %s, which the AI may never do.", touched[0]))


def _explained(env: api.Environment, constraint: str) -> str:
    message = env["ir.model.constraint"].sudo().search([("name", "=", constraint)], limit=1).message
    return message or env._("The database refused these values: %s", constraint)


def _table_changes(env: api.Environment, tables: list[str]) -> dict[str, int]:
    env.flush_all()
    env.cr.execute(
        """SELECT name, pg_stat_get_xact_tuples_inserted(name::regclass)
                      + pg_stat_get_xact_tuples_deleted(name::regclass)
                      + pg_stat_get_xact_tuples_updated(name::regclass) * (name != ALL(%s))::int
             FROM unnest(%s) AS name""",
        [_WITH_COPIES, tables],
    )
    return dict(env.cr.fetchall())


def _plain_value(record: models.Model, field: fields.Field, value: Any) -> Any:
    try:
        if type(value) not in _VALUE_TYPES.get(field.type, (str,)):
            raise ValueError(field.type)
        if isinstance(value, int | float) and abs(value) > (MAX_INTEGER if field.type == "integer" else MAX_NUMBER):
            raise ValueError(record.env._("a smaller number"))
        if field.type == "selection" and value not in field.get_values(record.env):
            raise ValueError(", ".join(field.get_values(record.env)[:30]))
        if field.type == "html" and value and not _MARKUP.search(value):
            return plaintext2html(value)
        if field.type == "html" and _BEYOND_FORMATTING.search(value):
            raise ValueError(record.env._("text with plain tags such as <p> and <b>, and no pictures or styles"))
        if field.type in ("date", "datetime") and not _is_moment(field, value):
            raise ValueError("YYYY-MM-DD" if field.type == "date" else "YYYY-MM-DD HH:MM:SS (UTC)")
    except ValueError as error:
        raise UserError(
            record.env._("The value for %(field)s does not fit: %(expected)s.", field=field.name, expected=error)
        ) from error
    return value


def _is_moment(field: fields.Field, text: str) -> bool:
    try:
        # Odoo would cut off what follows, a time zone included.
        moment = fields.Date.to_date(text) if field.type == "date" else fields.Datetime.to_datetime(text)
        return bool(moment) and str(moment).startswith(text)
    except ValueError:
        return False


def _linkable(record: models.Model, field: fields.Field, ids: Any) -> list[int]:
    if not isinstance(ids, list) or any(type(other) is not int or not 0 < other < 2**31 for other in ids):
        raise UserError(record.env._("%s takes the id of an existing record. Search for it first.", field.name))
    if field.comodel_name == "res.groups":
        raise AccessScope(record.env, "write").refusal(f"{record._name}.{field.name}")
    return AccessScope(record.env, "read").records(field.comodel_name, ids).ids


def _links(record: models.Model, field: fields.Field, value: Any) -> list:
    items = _items(record, field, value)
    if all(type(item) is int for item in items):
        return [Command.set(_linkable(record, field, items))]
    commands = []
    for item in items:
        match item:
            case [Command.SET, _, ids]:
                commands.append(Command.set(_linkable(record, field, ids)))
            case [Command.LINK | Command.UNLINK as code, other, *_]:
                commands.append((code, _linkable(record, field, [other])[0], 0))
            case [Command.CLEAR, *_]:
                commands.append(Command.set(_linkable(record, field, [])))
            case _:
                raise Refusal(record.env._("%s only links existing records: give a list of their ids.", field.name))
    return commands


def _own_lines(record: models.Model, field: fields.Field, value: Any) -> list:
    scope = AccessScope(record.env, "write")
    lines = scope.model(field.comodel_name)
    owner = lines._fields.get(field.inverse_name)
    if owner is None or owner.type != "many2one" or owner.ondelete != "cascade" or lines._name == record._name:
        raise Refusal(record.env._("%s holds records of their own, not this record's lines.", field.name))
    commands = []
    for item in _items(record, field, value):
        match item:
            case [Command.UPDATE, int(line_id), dict(values)] | {"id": int(line_id), **values}:
                line = record[field.name].filtered_domain([("id", "=", line_id)])
                if not line:
                    raise Refusal(record.env._("%s is not a line of this record.", line_id))
            case [Command.CREATE, _, dict(values)] | dict(values):
                line = lines
            case _:
                raise Refusal(record.env._("Lines can be added and changed here. Deleting one takes delete_record."))
        if owner.name in values:
            raise scope.refusal(f"{lines._name}.{owner.name}")
        checked = checked_values(line, values)
        commands.append(Command.update(line.id, checked) if line else Command.create(checked))
    return commands


def _items(record: models.Model, field: fields.Field, value: Any) -> list:
    if not isinstance(value, list) or len(value) > MAX_LINES:
        raise UserError(
            record.env._("%(field)s takes a list of at most %(most)s items.", field=field.name, most=MAX_LINES)
        )
    return value

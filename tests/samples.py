"""A record of every model, filled with text that gives itself away, and the people who must not reach it."""

import json

from odoo import fields
from odoo.tools import SQL

from .common import new_user


def own_models(env):
    return [env[name] for name, model in env.registry.items() if model._original_module == "ai_skills" and model._auto]


def mark_of(model_name):
    return f"mark_{model_name.replace('.', '_')}_end"


class Samples:
    """They go straight to the tables, so that a new model needs nothing here."""

    def __init__(self, env):
        self.env = env
        self.owner = new_user(env, "owner", "ai_skills.group_ai_admin,account.group_account_invoice")
        abroad = env["res.company"].create({"name": "Abroad"})
        self.outsiders = [
            new_user(env, "customer", "base.group_portal"),
            new_user(env, "employee", "base.group_user"),
            new_user(env, "stranger", company_id=abroad.id, company_ids=abroad.ids),
        ]
        bill = env["account.move"].create({"move_type": "in_invoice", "invoice_line_ids": [(0, 0, {"price_unit": 1})]})
        file = {"name": mark_of("ir.attachment"), "raw": b"text", "res_model": bill._name, "res_id": bill.id}
        others = [
            *(self.owner, env.company, bill, bill.invoice_line_ids, env["ir.attachment"].create(file)),
            *(env.ref("base.group_system"), env.ref("base.module_ai_skills"), env.ref("base.model_res_partner")),
            *(env["res.config.settings"].create({}), env["res.partner"].create({"name": "Supplier"})),
            env["account.bank.statement.line"].create({"payment_ref": "Rent", "amount": 1}),
        ]
        self.records = {record._name: record for record in others}
        env.flush_all()
        for model in own_models(env):
            self.of(model._name)

    def of(self, name):
        if name not in self.records:
            model = self.env[name]
            self.records[name] = self._insert(model) if model._original_module == "ai_skills" else model.search([])[:1]
        return self.records[name]

    def _insert(self, model):
        columns = [field for field in model._fields.values() if field.store and field.column_type]
        defaults = model.default_get([field.name for field in columns])
        values = {field.name: self._value(field, defaults.get(field.name)) for field in columns if field.name != "id"}
        names = SQL(", ").join(map(SQL.identifier, values))
        query = SQL(
            "INSERT INTO %s (%s) VALUES %s RETURNING id", SQL.identifier(model._table), names, (*values.values(),)
        )
        return model.browse(self.env.execute_query(query)[0])

    def _value(self, field, default):
        mark = mark_of(field.model_name)
        match field.type:
            case "many2one":
                is_set = field.required or field.comodel_name in ("res.users", "res.company")
                return self.of(field.comodel_name).id if is_set else None
            case "char" | "text" | "html" if field.translate:
                return json.dumps({"en_US": mark})
            case "char" | "html":
                return mark[: getattr(field, "size", None)]
            case "text" | "json":
                return json.dumps({"arguments": {"text": mark}, "title": mark})
            case "selection":
                return default or field.get_values(self.env)[0]
            case "date" | "datetime":
                return fields.Datetime.now()
            case "boolean":
                return bool(default)
            case "binary":
                return b"bWFyaw=="
        return default or 1

    def hidden_from(self, user):
        """The marks of what this user's searches don't find."""
        found = {
            name: model.has_access("read") and model.search_count([("id", "=", record.id)])
            for name, record in self.records.items()
            for model in [self.env[name].with_user(user).with_context(active_test=False)]
        }
        return [mark_of(name) for name, count in found.items() if not count]

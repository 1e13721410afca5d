from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain

from odoo import api, fields, models
from odoo.exceptions import ValidationError
from odoo.tools import ormcache

from ..runs.calls import Refusal
from .copies import TEXT, Target, fields_among, target_of, with_copies, with_parts
from .effects import Watcher, watching

# Odoo and this addon log every change in these. Closing one keeps the AI from reading it, and stops no other work.
LOGS = ("ai.", "bus.", "mail.message", "mail.tracking.", "mail.followers", "mail.notification")


class AiClosure(models.Model):
    """A model, or some of its fields, that the AI may not read, or may not change."""

    _name = "ai.closure"
    _inherit = ["ai.checked"]
    _description = "Data Closed to the AI"
    _rec_name = "model_id"

    model_id = fields.Many2one("ir.model", required=True, ondelete="cascade")
    field_ids = fields.Many2many(
        "ir.model.fields",
        string="Fields",
        domain="[('model_id', '=', model_id)]",
        help="Leave empty to close the whole model.",
    )
    closed_for = fields.Selection(
        [("read", "Reading and changing"), ("write", "Changing")], required=True, default="read"
    )

    @api.onchange("model_id")
    def _onchange_model(self) -> None:
        self.field_ids = self.field_ids.filtered(lambda field: field.model_id == self.model_id)

    @api.constrains("model_id", "field_ids")
    def _check_fields(self) -> None:
        for closure in self:
            if closure.field_ids.model_id - closure.model_id:
                raise ValidationError(self.env._("Choose only fields of %s.", closure.model_id.name))

    @api.model_create_multi
    def create(self, vals_list: list[dict]) -> models.Model:
        closures = super().create(vals_list)
        self.env.registry.clear_cache()
        return closures

    def write(self, vals: dict) -> bool:
        written = super().write(vals)
        self.env.registry.clear_cache()
        return written

    def unlink(self) -> bool:
        deleted = super().unlink()
        self.env.registry.clear_cache()
        return deleted

    @ormcache("operation")
    def _closed(self, operation: str) -> frozenset[Target]:
        """What no tool may name, to read it or to write it."""
        closed = self._listed(operation)
        return frozenset(with_copies(self.env, closed) if operation == "read" else closed | self._closed("read"))

    @ormcache()
    def _unchangeable(self) -> frozenset[Target]:
        """What must be the same after a tool call as before it."""
        closed = self._listed("read") | self._listed("write")
        lists = (field for field in fields_among(self.env, closed) if field.type == "one2many" and field.store)
        closed |= {(field.comodel_name, field.inverse_name) for field in lists}
        return frozenset((model, name) for model, name in closed if model in self.env and not model.startswith(LOGS))

    def _listed(self, operation: str) -> set[Target]:
        closures = self.sudo().search([("closed_for", "=", operation)])
        listed = {(one.model_id.model, name) for one in closures for name in one.field_ids.mapped("name") or [None]}
        return with_parts(self.env, listed)

    @contextmanager
    def _guard(self) -> Iterator[None]:
        """Refuses what has changed closed data, by whatever way. The caller's savepoint then rolls it back."""
        if not (closed := self._unchangeable()):
            yield
            return

        def closed_fields(model: models.Model) -> Iterator[fields.Field]:
            is_whole = (model._name, None) in closed
            return (one for one in model._fields.values() if target_of(one) in closed or (is_whole and _is_own(one)))

        tables = {model for model, _name in closed if self.env[model]._auto}
        with watching(watcher := Watcher(self.env, closed_fields, tables)):
            yield
        changed = chain((field for _record, field in watcher.changes()), _set_on_new_records(watcher))
        if field := next(changed, None):
            what = self.env["ir.model"]._get(field.model_name).name
            if (field.model_name, None) not in closed:
                what = f"{what} > {field._description_string(self.env)}"
            raise Refusal(self.env._("This would change %s, which is closed to the AI. Nothing was changed.", what))


def _is_own(field: fields.Field) -> bool:
    """Not a copy that Odoo keeps up to date, such as the partner's name on an invoice."""
    return not (field.readonly and field.compute and (field.related or field.type in TEXT))


def _set_on_new_records(watcher: Watcher) -> Iterator[fields.Field]:
    """On a new record, a closed field may have its default or what Odoo computes. A closed model gets no new record."""
    for records in filter(None, watcher.created()):
        blank = records.new()
        for field in (field for field in watcher.watched(records) if not field.compute):
            default = blank[field.name]._origin if field.relational else blank[field.name]
            if any(record[field.name] and record[field.name] != default for record in records):
                yield field

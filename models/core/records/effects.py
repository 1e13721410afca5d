"""Watches what a piece of code really changes, through overrides, computed fields and automations too.

The ORM tells each watcher of a record before it first touches it (see `base.py`). The watcher notes the values that the
database holds at that moment, and compares them at the end. Closed Data uses this to refuse a change, and a request's
card to show what a change causes.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from odoo import api, fields, models
from odoo.tools import SQL
from odoo.tools.misc import Callbacks

watchers: ContextVar[tuple["Watcher", ...]] = ContextVar("ai_skills_watchers", default=())
is_rehearsal: ContextVar[bool] = ContextVar("ai_skills_rehearsal", default=False)


class Watcher:
    def __init__(
        self,
        env: api.Environment,
        fields_of: Callable[[models.Model], Iterable[fields.Field]],
        linking_models: Iterable[str] = (),
    ) -> None:
        """`fields_of` gives the fields to watch on a model. A deletion is followed into the `linking_models`."""
        self._linking_models = linking_models
        self.env, self._fields_of = env(su=True), fields_of
        self._watched: dict[str, list[fields.Field]] = {}
        self._before: dict[str, dict[int, list[Any]]] = defaultdict(dict)
        self._created: dict[str, set[int]] = defaultdict(set)

    def watched(self, model: models.Model) -> list[fields.Field]:
        if model._name not in self._watched:
            self._watched[model._name] = list(filter(_is_in_database, self._fields_of(model)))
        return self._watched[model._name]

    def note(self, records: models.Model) -> None:
        if self.watched(records):
            known = self._before[records._name]
            known.update(self._rows(records, [key for key in records.ids if key not in known]))

    def note_created(self, records: models.Model) -> None:
        if self.watched(records):
            self._created[records._name].update(records.ids)

    def note_deleted(self, records: models.Model) -> None:
        """PostgreSQL itself deletes or empties what links to them, and the ORM hears nothing of that."""
        self.note(records)
        for name in self._linking_models:
            model = self.env[name]
            for field in self.watched(model):
                if field.relational and field.comodel_name == records._name:
                    linking = model.with_context(active_test=False).search([(field.name, "in", records.ids)])
                    self.note(linking)

    def changes(self) -> Iterator[tuple[models.Model, fields.Field]]:
        """Each watched value that has changed on a record that existed before. A deleted record's values are empty."""
        self.env.flush_all()
        for name, before in self._before.items():
            model = self.env[name]
            watched, after = self.watched(model), self._rows(model, list(before))
            for key in sorted(before.keys() - self._created[name]):
                for field, old, new in zip(watched, before[key], after.get(key, [None] * len(watched)), strict=True):
                    if (old or None) != (new or None):
                        yield model.browse(key), field

    def created(self) -> Iterator[models.Model]:
        """The new records of each watched model."""
        return (self.env[name].browse(sorted(ids)).exists() for name, ids in list(self._created.items()))

    def _rows(self, model: models.Model, ids: list[int]) -> dict[int, list[Any]]:
        """From the table, since the cache may already hold the new values."""
        if not ids:
            return {}
        columns = SQL(", ").join(map(_selected, self.watched(model)))
        table = SQL.identifier(model._table)
        self.env.cr.execute(SQL("SELECT own.id, %s FROM %s AS own WHERE own.id = ANY(%s)", columns, table, ids))
        return {key: values for key, *values in self.env.cr.fetchall()}


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    watcher.env.flush_all()
    token = watchers.set((*watchers.get(), watcher))
    try:
        yield
        watcher.env.flush_all()
    finally:
        watchers.reset(token)


@contextmanager
def rehearsal(env: api.Environment) -> Iterator[None]:
    """Rolls back all that is done inside. No automation runs, and nothing is left to be sent after the commit."""
    with env.cr.savepoint() as savepoint:
        token, after_commit, env.cr.postcommit = is_rehearsal.set(True), env.cr.postcommit, Callbacks()
        try:
            yield
            savepoint.rollback()
        finally:
            env.cr.postcommit = after_commit
            is_rehearsal.reset(token)


def _is_in_database(field: fields.Field) -> bool:
    is_held = field.store and (field.column_type or field.type == "many2many")
    return bool(is_held) and field.name not in models.LOG_ACCESS_COLUMNS


def _selected(field: fields.Field) -> SQL:
    if field.type != "many2many":
        return SQL.identifier("own", field.name)
    relation, own, other = map(SQL.identifier, (field.relation, field.column1, field.column2))
    return SQL("ARRAY(SELECT %s FROM %s WHERE %s = own.id ORDER BY 1)", other, relation, own)

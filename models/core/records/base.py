from typing import Any

from odoo import fields, models

from .effects import Watcher, is_rehearsal, watchers


class Base(models.AbstractModel):
    """Tells the watchers of `effects.py` what the ORM is about to touch. Outside a watched tool call there are none."""

    _inherit = "base"
    # What `read_records` gives by default, besides the fields of the form.
    _ai_skills_also_read = ()

    def _create(self, data_list: list[dict[str, Any]]) -> models.Model:
        records = super()._create(data_list)
        for watcher in _watchers_of(self):
            watcher.note_created(records)
        return records

    def write(self, vals: dict[str, Any]) -> bool:
        for watcher in _watchers_of(self):
            watcher.note(self)
        return super().write(vals)

    def _write_multi(self, vals_list: list[dict[str, Any]]) -> None:
        # Computed values reach their columns without a call to `write`.
        for watcher in _watchers_of(self):
            watcher.note(self)
        return super()._write_multi(vals_list)

    def _compute_field_value(self, field: fields.Field) -> None:
        if field.name == "vies_valid" and is_rehearsal.get():
            # Odoo would send the tax number to the EU's service, before anyone has approved it.
            return None
        # Computed links reach their table without `write` or `_write_multi`.
        if field.type == "many2many" and field.store:
            for watcher in _watchers_of(self):
                watcher.note(self.filtered("id"))
        return super()._compute_field_value(field)

    def unlink(self) -> bool:
        for watcher in _watchers_of(self):
            watcher.note_deleted(self)
        return super().unlink()


def _watchers_of(records: models.Model) -> list[Watcher]:
    return [watcher for watcher in watchers.get() if watcher.env.cr is records.env.cr]

"""One change to many records, with one approval. Each record passes the checks of `update_record`."""

from typing import Annotated, Any

from odoo import models
from odoo.exceptions import UserError

from ....lib.message import _lt
from ....lib.toolspec import Id, tool
from ...runs.preview import Preview
from .access_scope import AccessScope
from .changes import Write, changeable_record, checked_values
from .previews import preview_of_batch, side_effects
from .read_tools import ModelName
from .special_cases import lines_field
from .write_tools import LINE

MAX_RECORDS = 200
Ids = Annotated[list[Id], {"minItems": 1, "maxItems": MAX_RECORDS}]


class AiToolbox(models.AbstractModel):
    _inherit = "ai.toolbox"

    @tool("write", label=_lt("Changing records"), does_work_of=("update_record",))
    def _update_records(self, model: ModelName, ids: Ids, values: dict) -> dict[str, Any]:
        """Give many records the same values, written as for update_record. All of them change, or none."""
        records, writes = self._batch(model, ids, values)
        self._write_checked(writes)
        return {"model": model, "changed": len(records)}

    def _update_records_preview(self, model: str, ids: list[int], values: dict[str, Any]) -> Preview:
        records, writes = self._batch(model, ids, values)
        return preview_of_batch(records, checked_values(records, values), writes)

    def _update_records_side_effects(self, model: str, ids: list[int], values: dict[str, Any]) -> Preview:
        return side_effects(self._batch(model, ids, values)[1])

    def _batch(self, model: str, ids: list[int], values: dict[str, Any]) -> tuple[models.Model, list[Write]]:
        records = AccessScope(self.env, "write").records(model, ids)
        if any(field.type == "one2many" and name in values for name, field in records._fields.items()):
            raise UserError(self.env._("To change the lines of several records, give the lines' own model and ids."))
        # Approval policies and approvers go by one company.
        if "company_id" in records._fields and len({record.company_id for record in records}) > 1:
            raise UserError(self.env._("Change the records of one company at a time, and shared ones apart."))
        if model != LINE:
            records.check_access("write")
            return records, [(records, checked_values(records, values))]
        writes = []
        for entry, lines in records.grouped("move_id").items():
            through_entry = {lines_field(entry.move_type): [{**values, "id": line.id} for line in lines]}
            writes.append((entry, checked_values(changeable_record(self.env, entry._name, entry.id), through_entry)))
        return records, writes

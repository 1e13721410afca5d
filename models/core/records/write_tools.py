from typing import Annotated, Any

from odoo import models
from odoo.exceptions import UserError

from ....lib.message import _lt
from ....lib.toolspec import Id, tool
from ...runs.preview import Preview
from ..runs.calls import Refusal, current_call
from .access_scope import AccessScope
from .changes import Write, changeable_record, checked_values, guarded
from .previews import amount_of, preview_of_record, preview_of_values, side_effects
from .read_tools import ModelName
from .special_cases import lines_field

LINE = "account.move.line"
Values = Annotated[
    dict,
    "Field names and values. A link is an id, several links a list of ids. Lines are a list of objects: "
    'one with an "id" changes that line, one without adds a line.',
]


class AiToolbox(models.AbstractModel):
    _inherit = "ai.toolbox"

    @tool("write", label=_lt("Creating a record"), may_prove_sensitive=False)
    def _create_record(self, model: ModelName, values: Values) -> dict[str, Any]:
        """Create one record, with its own lines. Documents are created as drafts."""
        if model == LINE:
            return self._update_record(*self._through_its_entry(None, values))
        blank = self._creatable(model)
        with guarded(self.env):
            record = blank.create(checked_values(blank, values))
        self._check_amount_was_shown(record)
        if record._name == "account.move" and record.state != "draft":
            raise AccessScope(self.env, "write").refusal(f"{model}.state")
        return _named(record)

    def _create_record_preview(self, model: str, values: dict[str, Any]) -> Preview:
        if model == LINE:
            return self._update_record_preview(*self._through_its_entry(None, values))
        blank = self._creatable(model)
        title = self.env._("Create: %s", self.env["ir.model"]._get(model).name)
        return preview_of_values(title, blank, checked_values(blank, values))

    def _create_record_side_effects(self, model: str, values: dict[str, Any]) -> Preview:
        if model == LINE:
            return self._update_record_side_effects(*self._through_its_entry(None, values))
        blank = self._creatable(model)
        return side_effects([(blank, checked_values(blank, values))])

    @tool("write", label=_lt("Changing a record"), may_prove_sensitive=False)
    def _update_record(self, model: ModelName, id: Id, values: Values) -> dict[str, Any]:
        """Change fields of one record. It can't change a record's state."""
        if model == LINE:
            return self._update_record(*self._through_its_entry(id, values))
        record = changeable_record(self.env, model, id)
        self._write_checked([(record, checked_values(record, values))])
        return _named(record)

    def _update_record_preview(self, model: str, id: int, values: dict[str, Any]) -> Preview:
        if model == LINE:
            return self._update_record_preview(*self._through_its_entry(id, values))
        record = changeable_record(self.env, model, id)
        return preview_of_values(self.env._("Change %s", record.display_name), record, checked_values(record, values))

    def _update_record_side_effects(self, model: str, id: int, values: dict[str, Any]) -> Preview:
        if model == LINE:
            return self._update_record_side_effects(*self._through_its_entry(id, values))
        record = changeable_record(self.env, model, id)
        return side_effects([(record, checked_values(record, values))])

    @tool("delete", label=_lt("Deleting a record"), tags=("deletes_data",))
    def _delete_record(self, model: ModelName, id: Id) -> dict[str, Any]:
        """Delete one record for good."""
        record = changeable_record(self.env, model, id, "unlink")
        deleted = _named(record)
        with guarded(self.env):
            record.unlink()
        return deleted

    def _delete_record_preview(self, model: str, id: int) -> Preview:
        record = changeable_record(self.env, model, id, "unlink")
        return preview_of_record(self.env._("Delete %s", record.display_name), record)

    @tool("action", label=_lt("Running an action"))
    def _call_action(self, model: ModelName, id: Id, method: str) -> dict[str, Any]:
        """Press a button of one record. Only methods that an administrator has allowed can be called.

        Usual ones are action_post on account.move, action_confirm on sale.order and button_confirm on purchase.order.
        """
        record = changeable_record(self.env, model, id)
        self._listed_action(model, method)
        called, before = _named(record), _stored_state(record)
        with guarded(self.env, may_pay=True):
            returned = getattr(record, method)()
        state = _stored_state(record.exists())
        # A dialog after the work is done is only an offer, such as Odoo's to post a vendor's next invoices by itself.
        if isinstance(returned, dict) and returned.get("target") == "new" and state == before:
            raise UserError(self.env._("This button opens a dialog, so nothing was done. A person must press it."))
        return called | {"state": state}

    def _call_action_preview(self, model: str, id: int, method: str) -> Preview:
        record, action = changeable_record(self.env, model, id), self._listed_action(model, method)
        preview = preview_of_record(f"{action[0].name}: {record.display_name}", record)
        preview.tags += action._tags()
        return preview

    def _through_its_entry(self, line_id: int | None, values: dict[str, Any]) -> tuple[str, int, dict[str, Any]]:
        """Turn a change to a line into one to its entry, which keeps taxes and totals right and shows them."""
        if line_id:
            entry, line = changeable_record(self.env, LINE, line_id).move_id, {**values, "id": line_id}
        elif type(values.get("move_id")) is int:
            line = {name: value for name, value in values.items() if name != "move_id"}
            entry = changeable_record(self.env, "account.move", values["move_id"])
        else:
            raise UserError(self.env._("A line needs the id of its entry as move_id."))
        return entry._name, entry.id, {lines_field(entry.move_type): [line]}

    def _write_checked(self, writes: list[Write]) -> None:
        records = writes[0][0].union(*(some for some, _values in writes))
        states = list(map(_stored_state, records))
        with guarded(self.env):
            for some, values in writes:
                some.write(values)
        self._check_amount_was_shown(records)
        if list(map(_stored_state, records)) != states:
            raise AccessScope(self.env, "write").refusal(f"{records._name}.state")

    def _check_amount_was_shown(self, records: models.Model) -> None:
        """Refuse an amount above the preview's, which is what policies and approvers went by."""
        preview = current_call.get().findings.preview
        if not preview or preview.amount is None:
            return
        if sum(amount_of(record) or 0 for record in records) > preview.amount * 1.001 + 0.05:
            raise Refusal(self.env._("The amount came out higher than it was shown. Give each line's price and taxes."))

    def _creatable(self, model: str) -> models.Model:
        blank = AccessScope(self.env, "write").model(model)
        blank.check_access("create")
        return blank

    def _listed_action(self, model: str, method: str) -> models.Model:
        listed = self.env["ai.listed.action"].sudo().search([("model_id.model", "=", model), ("is_allowed", "=", True)])
        if method not in listed.mapped("method"):
            raise Refusal(
                self.env._(
                    "%(method)s is not allowed under Callable Actions. Allowed for %(model)s: %(listed)s.",
                    method=method[:80],
                    model=model,
                    listed=", ".join(listed.mapped("method")) or "-",
                )
            )
        return listed.filtered(lambda action: action.method == method)


def _named(record: models.Model) -> dict[str, Any]:
    return {"model": record._name, "id": record.id, "name": AccessScope(record.env, "write").name_of(record)}


def _stored_state(record: models.Model) -> str | None:
    field = record._fields.get("state")
    return record.state if field and field.store else None

"""What the close and a statement show: sections of rows, each of which leads to its fix."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from odoo import models

# A section's further rows are counted, and move up as these are settled.
MAX_ROWS = 200

Tone = Literal["danger", "warning", "info", "success", "muted"]
_URGENCY = ("danger", "warning", "info", "success", "muted")


@dataclass
class Button:
    """Calls a method of the record on screen, unless it names another."""

    label: str
    method: str
    args: list[Any] = field(default_factory=list)
    model: str | None = None
    record_id: int | None = None


@dataclass
class Row:
    name: str
    detail: str
    amount: str
    status: str
    tone: Tone
    # What a click on the row opens, and what a click on its status does.
    action: dict[str, Any] | None = None
    status_action: dict[str, Any] | None = None
    buttons: list[Button] = field(default_factory=list)

    @property
    def is_open(self) -> bool:
        return self.tone not in ("success", "muted")


@dataclass
class Section:
    name: str
    title: str
    rows: list[Row]
    # Said where there are no rows.
    all_clear: str
    note: str = ""
    warning: str = ""
    buttons: list[Button] = field(default_factory=list)

    @property
    def open_count(self) -> int:
        return sum(row.is_open for row in self.rows)

    def shown(self, limit: int = MAX_ROWS) -> dict[str, Any]:
        rows = sorted(self.rows, key=lambda row: _URGENCY.index(row.tone))[:limit]
        values = {**vars(self), "rows": list(map(asdict, rows)), "buttons": list(map(asdict, self.buttons))}
        return {**values, "open_count": self.open_count, "left_out": len(self.rows) - len(rows)}


def form_of(model: str, record_id: int | bool) -> dict[str, Any]:
    return {"type": "ir.actions.act_window", "res_model": model, "res_id": record_id, "views": [[False, "form"]]}


def list_of(name: str, records: models.Model, domain: list, view: str = "", **context: Any) -> dict[str, Any]:
    """The domain must hold nothing but JSON."""
    views = [[view and records.env["ir.model.data"]._xmlid_to_res_id(view) or False, "list"], [False, "form"]]
    action = {"type": "ir.actions.act_window", "name": name, "res_model": records._name, "views": views}
    return {**action, "domain": domain, "context": context}


def bills_of(name: str, moves: models.Model, domain: list) -> dict[str, Any]:
    return list_of(name, moves, domain, "account.view_in_invoice_bill_tree", default_move_type="in_invoice")


def entries_of(name: str, moves: models.Model, domain: list) -> dict[str, Any]:
    return list_of(name, moves, domain, "account.view_move_tree", default_move_type="entry")

from typing import Annotated, Any, Literal

from odoo import fields as odoo_fields
from odoo import models
from odoo.exceptions import AccessError, UserError

from ....lib import spreadsheets
from ....lib.message import _lt
from ....lib.toolspec import Id, tool
from ...core.records import queries, rows
from ...core.records.access_scope import AccessScope
from ...core.records.read_tools import Aggregates, Domain, Fields, GroupBy, ModelName, Order
from ...core.runs.calls import current_call
from . import reports, table

MAX_ROWS = 20_000
# Odoo makes a PDF inside the transaction, while the worker's other chats wait.
MAX_PRINTED = 30
WRITERS = {"xlsx": spreadsheets.as_xlsx, "csv": spreadsheets.as_csv}


class AiToolbox(models.AbstractModel):
    _inherit = "ai.toolbox"

    @tool("read", label=_lt("Exporting records"), does_work_of=("search_records", "read_records", "group_records"))
    def _export_records(
        self,
        model: ModelName,
        domain: Domain,
        fields: Fields = None,
        format: Literal["xlsx", "csv"] = "xlsx",
        order: Order = "",
        group_by: GroupBy = None,
        aggregates: Aggregates = None,
    ) -> dict[str, Any]:
        """Give the person a spreadsheet of records, or with group_by and aggregates, of their sums."""
        self._check_may_export()
        scope = AccessScope(self.env, "read")
        exported = scope.model(model)
        if group_by or aggregates:
            names, groups = queries.grouped(
                self.env, model, domain, group_by or [], aggregates or [], order, MAX_ROWS + 1
            )
            self._check_fits_in_export(len(groups))
            headings, cells = table.of_groups(exported, names, groups)
        else:
            queries.check_order(scope, exported, order)
            with queries.errors_as_advice(self.env):
                domain = queries.checked_domain(scope, exported, domain)
                records = exported.search(domain, limit=MAX_ROWS + 1, order=order or None)
            self._check_fits_in_export(len(records))
            headings, cells = table.of_records(records, fields or rows.fields_on_screen(scope, exported, "list"))
        title = f"{self.env['ir.model']._get(model).name} {odoo_fields.Date.context_today(self)}"
        return self._hand_over_table(title, format, headings, cells) | {"rows": len(cells), "columns": headings}

    @tool("read", label=_lt("Printing a report"), does_work_of=("read_records",))
    def _print_report(
        self,
        model: ModelName,
        ids: Annotated[list[Id], {"minItems": 1, "maxItems": MAX_PRINTED}],
        report: Annotated[str | None, "Its name in the Print menu. By default, the first."] = None,
    ) -> dict[str, Any]:
        """Give the person one of Odoo's reports on these records as a file, such as an invoice's PDF."""
        records = AccessScope(self.env, "read").records(model, ids)
        offered, wanted = reports.reports_for(records), (report or "").strip().casefold()
        chosen = offered.filtered(lambda one: not wanted or wanted in (one.name.casefold(), one.report_name))[:1]
        if not chosen:
            names = ", ".join(offered.mapped("name")) or "-"
            raise UserError(self.env._("You have no such report for these records. You have: %s.", names))
        file = self._hand_over(*reports.printed(chosen, records))
        return file | {"report": chosen.name, "other_reports": (offered - chosen).mapped("name")}

    def _hand_over_table(self, title: str, format: str, headings: list[str], cells: list[tuple]) -> dict[str, Any]:
        return self._hand_over(f"{title}.{format}", WRITERS[format](headings, cells))

    def _hand_over(self, name: str, content: bytes) -> dict[str, Any]:
        """Offer a file under the answer. Attached to nothing, it can be read only by the user who made it."""
        file = self.env["ir.attachment"].create({"name": name.replace("/", "_"), "raw": content, "public": False})
        current_call.get().run.export_ids |= file.sudo()
        url = f"{file.get_base_url()}/web/content/{file.id}?download=true"
        return {"attachment_id": file.id, "name": file.name, "url": url}

    def _check_may_export(self) -> None:
        if not (self.env.is_admin() or self.env.user.has_group("base.group_allow_export")):
            raise AccessError(self.env._("You lack Odoo's right to export data. An administrator can grant it."))

    def _check_fits_in_export(self, count: int) -> None:
        if count > MAX_ROWS:
            raise UserError(self.env._("An export has at most %s rows. Narrow the domain.", MAX_ROWS))

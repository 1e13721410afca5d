from typing import Any, Literal

from odoo import fields as odoo_fields
from odoo import models
from odoo.exceptions import AccessError, UserError

from ....lib import spreadsheets
from ....lib.message import _lt
from ....lib.toolspec import tool
from ...core.records import queries, rows
from ...core.records.access_scope import AccessScope
from ...core.records.read_tools import Aggregates, Domain, Fields, GroupBy, ModelName, Order
from ...core.runs.calls import current_call
from . import table

MAX_ROWS = 20_000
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
        if not (self.env.is_admin() or self.env.user.has_group("base.group_allow_export")):
            raise AccessError(self.env._("You lack Odoo's right to export data. An administrator can grant it."))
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
        name = f"{self.env['ir.model']._get(model).name} {odoo_fields.Date.context_today(self)}.{format}"
        # Attached to nothing, it can be read only by the user who made it.
        values = {"name": name, "raw": WRITERS[format](headings, cells), "public": False}
        file = self.env["ir.attachment"].create(values)
        current_call.get().run.export_ids |= file.sudo()
        url = f"{file.get_base_url()}/web/content/{file.id}?download=true"
        return {"attachment_id": file.id, "name": name, "url": url, "rows": len(cells), "columns": headings}

    def _check_fits_in_export(self, count: int) -> None:
        if count > MAX_ROWS:
            raise UserError(self.env._("An export has at most %s rows. Narrow the domain.", MAX_ROWS))

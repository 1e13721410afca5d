from datetime import date
from typing import Annotated, Any, Literal

from odoo import fields, models
from odoo.exceptions import UserError

from ....lib.message import _lt
from ....lib.toolspec import Id, tool
from ...core.records.access_scope import AccessScope
from ..exports.tools import MAX_ROWS
from .balances import Kind, balances

# The last due date of each period, in days from the as-of date: the oldest first, and last what is not due.
PERIOD_ENDS = (-121, -91, -61, -31, -1)
MAX_SHOWN = 50


class AiToolbox(models.AbstractModel):
    _inherit = "ai.toolbox"

    @tool("read", label=_lt("Working out aged balances"), does_work_of=("group_records",))
    def _aged_balances(
        self,
        kind: Kind,
        as_of: Annotated[str | None, "Such as 2026-12-31. By default, today."] = None,
        partner_ids: Annotated[list[Id] | None, "Only these contacts.", {"maxItems": 200}] = None,
        format: Annotated[Literal["xlsx", "csv"] | None, "Also give the person a file of all rows."] = None,
    ) -> dict[str, Any]:
        """What each customer owed the company, or it owed each vendor, on a day, by days overdue."""
        env, currency, day = self.env, self.env.company.currency_id, self._day_of(as_of)
        contacts = AccessScope(env, "read").records("res.partner", partner_ids or []).commercial_partner_id
        limit = MAX_ROWS if format else MAX_SHOWN
        found = balances(env, kind, day, PERIOD_ENDS, limit, booked_until=day, partner_ids=contacts.ids)
        columns = [
            env._("Contact"),
            env._("Not due"),
            "1-30",
            "31-60",
            "61-90",
            "91-120",
            env._("Older"),
            env._("Total"),
        ]
        rows: list[tuple] = [(name, *reversed(amounts), currency.round(sum(amounts))) for name, amounts in found]
        sums = (currency.round(sum(row[place] for row in rows)) for place in range(1, len(columns)))
        total = (env._("Total"), *sums)
        result = {"company": env.company.name, "currency": currency.name, "as_of": day, "columns": columns}
        result |= {"rows": rows[: MAX_SHOWN + 1], "total": total}
        if format:
            title = env._("Aged Receivable") if kind == "receivable" else env._("Aged Payable")
            self._check_may_export()
            result |= self._hand_over_table(f"{title} {day} ({currency.name})", format, columns, [*rows, total])
            if len(rows) > MAX_SHOWN + 1:
                result["capped"] = f"Only the largest of {len(rows)} rows are shown. The file has all."
        return result

    def _day_of(self, text: str | None) -> date:
        try:
            return date.fromisoformat(text) if text else fields.Date.context_today(self)
        except ValueError:
            raise UserError(self.env._("Give the date as year, month and day, such as 2026-12-31.")) from None

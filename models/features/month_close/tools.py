"""The tools behind the skills of the month's close."""

from typing import Annotated, Any

from odoo import api, fields, models
from odoo.exceptions import UserError

from ....lib.message import _lt
from ....lib.toolspec import Id, tool
from ...core.playbooks.outcomes import outcome
from ...core.records.access_scope import AccessScope
from ...runs.preview import Preview, Table
from ..vendor_bills.documents import bytes_of
from .close import Close
from .goods import has_purchase
from .month import month_name, month_to_close
from .rows import Section
from .statement_comparison import Comparison, payables_of
from .statement_files import read_statement

Month = Annotated[str | None, "Like 2026-12. By default, the month that is being closed."]
OptionalId = Annotated[int | None, {"minimum": 1, "maximum": 2**31 - 1}]
MAX_LISTED = 30
# What the rows show, or are worked out from.
_SHOWN = {
    "account.move": ("ref", "invoice_date", "amount_total"),
    "account.move.line": ("balance", "account_id"),
    "res.partner": ("name",),
}
_SHOWN_OF_ORDERS = {"purchase.order": ("name",), "purchase.order.line": ("price_unit",), "product.product": ("name",)}


class AiToolbox(models.AbstractModel):
    _inherit = "ai.toolbox"

    @tool("read", label=_lt("Checking the month"), offered=False)
    def _check_month_end(self, month: Month = None, company_id: OptionalId = None) -> dict[str, Any]:
        """List what is left to do before a month can be closed."""
        close = self._month_close(month, company_id)
        sections, name = close.sections(), month_name(self.env, close.end)
        if count := sum(section.open_count for section in sections):
            reason = self.env._("Left to do for %(month)s: %(count)s. See Month-End Close.", month=name, count=count)
            return outcome("needs_human", reason, **_listed(self.env, sections))
        return outcome("skipped", self.env._("Nothing is left to do for %s.", name))

    @tool("write", label=_lt("Drafting accruals and deferrals"), offered=False, draft_only=True)
    def _draft_month_end_entries(self, month: Month = None, company_id: OptionalId = None) -> dict[str, Any]:
        """Draft a month's accruals with their reversals, and its deferrals. It makes nothing twice, and never posts."""
        table = self._draft_month_end_entries_preview(month, company_id).tables[0]
        close = self._month_close(month, company_id, to_write=True)
        name = month_name(self.env, close.end)
        if not table.rows:
            return outcome("skipped", self.env._("The entries for %s are up to date.", name))
        drafts = close.ledger.draft(close.to_draft())
        reason = self.env._(
            "Entries drafted for %(month)s: %(count)s. Nothing was posted.", month=name, count=len(drafts)
        )
        rows = [dict(zip(table.columns, row, strict=True)) for row in table.rows[:MAX_LISTED]]
        return outcome("filled", reason, **{table.title: rows})

    def _draft_month_end_entries_preview(self, month: str | None = None, company_id: int | None = None) -> Preview:
        env, close = self.env, self._month_close(month, company_id)
        AccessScope(env, "write").model("account.move")
        proposals = close.to_draft()
        close.ledger.check_may_draft(proposals)
        kinds = {"accrual": env._("Accrual"), "deferral": env._("Deferral")}
        rows = [[kinds[one.kind], one.name, close.ledger.currency.format(one.amount)] for one in proposals]
        return Preview(
            env._("Draft the entries for %s", month_name(env, close.end)),
            "account.move",
            tables=[Table(env._("Entries"), [env._("Kind"), env._("For"), env._("Amount")], rows)],
            amount=sum(abs(one.amount) for one in proposals),
        )

    @tool("read", label=_lt("Comparing the statement"), offered=False)
    def _compare_supplier_statement(self, attachment_id: Id, vendor_id: OptionalId = None) -> dict[str, Any]:
        """Compare a supplier's statement of account, as a PDF, CSV or XLSX file, with the books."""
        env, scope = self.env, _reading_scope(self.env, _SHOWN)
        env["ai.supplier.statement"].check_access("read")
        file = scope.records("ir.attachment", [attachment_id])
        statement, vendor = read_statement(env, file.name, bytes_of(env, file.id))
        vendor = scope.records("res.partner", [vendor_id]) if vendor_id else vendor
        if not vendor or statement.ambiguous_date and not statement.day:
            reason = env._("Its vendor or its date is not clear. Compare it in Month-End Close, where you can choose.")
            return outcome("needs_human", reason)
        day = statement.day or fields.Date.context_today(self)
        comparison = Comparison(env, statement, day, payables_of(env, vendor)[vendor.id])
        reason = f"{vendor.name}: {comparison.summary}"
        return outcome("skipped" if comparison.agrees else "needs_human", reason, **_listed(env, comparison.sections))

    def _month_close(self, month: str | None, company_id: int | None, to_write: bool = False) -> Close:
        if company_id and company_id not in self.env.companies.ids:
            raise UserError(self.env._("Switch to that company first."))
        env = self.with_company(company_id).env
        _reading_scope(env, _SHOWN | (_SHOWN_OF_ORDERS if has_purchase(env) else {}))
        return Close(env, month_to_close(env, month), to_write)


def _reading_scope(env: api.Environment, shown: dict[str, tuple[str, ...]]) -> AccessScope:
    """Raises `Refusal` if any of these fields is closed to the AI."""
    scope = AccessScope(env, "read")
    for model, names in shown.items():
        for name in names:
            scope.field(scope.model(model), name)
    return scope


def _listed(env: api.Environment, sections: list[Section]) -> dict[str, Any]:
    columns = {"name": env._("What"), "detail": env._("Details"), "amount": env._("Amount"), "status": env._("Status")}
    listed: dict[str, Any] = {}
    for section in sections:
        count = section.open_count
        rows = section.shown(min(count, MAX_LISTED))["rows"]
        title = env._("%(title)s, %(shown)s of %(all)s", title=section.title, shown=len(rows), all=count)
        listed[title if count > len(rows) else section.title] = [
            {label: row[name] for name, label in columns.items()} for row in rows
        ]
        listed[env._("Warning")] = section.warning or listed.get(env._("Warning"))
    return listed

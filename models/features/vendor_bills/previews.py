"""What the playbook would do to a bill, for the person who approves it."""

from collections.abc import Collection
from decimal import Decimal
from typing import Any

from odoo import fields, models
from odoo.tools import format_date

from ...core.records.exchange_rates import latest_rate
from ...runs.preview import Change, Preview, Table
from .analysis import BillAnalysis
from .header import own_rate
from .notes import money
from .playbook import Playbook
from .snapshot import state_of
from .stored_messages import render
from .verdict import Action


def preview(playbook: Playbook, allowed: Collection[Action]) -> Preview:
    analysis, bill, env = playbook.analysis, playbook.bill, playbook.env
    verdict = playbook.verdict(allowed)
    playbook.check_rights(verdict)
    result = playbook.result(verdict)
    name = " ".join(filter(None, [result["vendor"], analysis.invoice.number if analysis.is_read else bill.ref]))
    shown = Preview("", bill._name, bill.id, fingerprint=repr((state_of(bill), analysis.files, verdict)))
    if verdict.action == "fill":
        shown.title = env._("Fill the draft bill %s", name)
        shown.changes, shown.tables = _changes(bill, analysis.header_values), [_table(analysis)]
        shown.amount = _in_company_currency(analysis)
        shown.fingerprint += repr(analysis.proposal.lines)
    elif verdict.action == "merge" and (twin := verdict.others):
        shown.title = env._("Merge the document of %(bill)s into %(twin)s", bill=name, twin=twin.display_name)
        fate = env._("Deleted") if analysis.stage == "empty" else env._("Cancelled")
        shown.changes = [
            Change(env._("Files and mail"), env._("On the draft"), twin.display_name),
            Change(env._("The draft"), env._("Draft"), fate),
            Change(env._("Evidence"), "", result["reason"]),
        ]
        shown.amount = abs(twin.amount_total_signed)
    elif verdict.action == "skip":
        shown.title = env._("Change nothing on the bill: %s", result["reason"])
    else:
        shown.title = env._("Leave the bill %s for a person", name)
        shown.changes = [
            *_changes(bill, playbook.proven_header(verdict)),
            Change(env._("Reason"), "", result["reason"]),
        ]
    return shown


def _changes(bill: models.Model, values: dict[str, Any]) -> list[Change]:
    changes = []
    for name, value in values.items():
        field = bill._fields[name]
        before, after = _shown(bill, field, bill[name]), _shown(bill, field, value)
        if before != after:
            changes.append(Change(field._description_string(bill.env), before, after))
    return changes


def _shown(bill: models.Model, field: fields.Field, value: Any) -> str:
    if not value:
        return ""
    if field.type == "many2one":
        return bill.env[field.comodel_name].browse(int(value)).display_name
    if field.type == "selection":
        return dict(field._description_selection(bill.env))[value]
    return format_date(bill.env, value) if field.type == "date" else str(value)


def _table(analysis: BillAnalysis) -> Table:
    env, invoice = analysis.env, analysis.invoice

    def shown(value: Decimal | None) -> str:
        return render(env, money(analysis, value))

    rows = [
        [
            line.label,
            env["account.account"].browse(line.match.coding.account).display_name,
            f"{line.price.quantity.normalize():f}",
            ", ".join(env["account.tax"].browse(line.match.coding.taxes).mapped("name")),
            shown(line.amount),
        ]
        for line in analysis.proposal.lines
    ]
    taxes = [
        (env._("Tax at %s%%", f"{rate.normalize():f}"), shown(group.amount))
        for rate, group in analysis.proposal.groups.items()
    ]
    return Table(
        env._("Lines"),
        [env._("Label"), env._("Account"), env._("Quantity"), env._("Taxes"), env._("Amount")],
        rows,
        [(env._("Net"), shown(invoice.net)), *taxes, (env._("Total"), shown(invoice.total))],
    )


def _in_company_currency(analysis: BillAnalysis) -> float:
    invoice, company = analysis.invoice, analysis.company
    day = invoice.issue_date or fields.Date.context_today(company)
    rate = own_rate(invoice, company) or latest_rate(analysis.currency, company.currency_id, company, day)
    return company.currency_id.round(float(invoice.total or 0) * float(rate))

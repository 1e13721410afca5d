"""Writing a draft. Whatever is written is checked against the document, and taken back if it differs."""

from typing import Any

from odoo import Command, models
from odoo.exceptions import AccessError, UserError

from .analysis import BillAnalysis
from .snapshot import HEADER_FIELDS
from .stored_messages import _lt, amount
from .verdict import NeedsReview

# Our own note says what changed and where each value came from, and a draft has no analytic items to keep in step.
_QUIETLY = {"tracking_disable": True, "skip_is_manually_modified": True, "skip_analytic_sync": True}


def write_draft(bill: models.Model, header: dict[str, Any], line_commands: list) -> None:
    """The one way in which the playbook changes a bill's values."""
    if bill.state != "draft" or not header.keys() <= {*HEADER_FIELDS, "invoice_origin"}:
        raise AccessError(bill.env._("Only the bookkeeping fields of a draft can be written."))
    quiet = bill.with_context(**_QUIETLY)
    changes = [command for command in line_commands if command[0] != Command.CREATE]
    quiet.write({**header, "invoice_line_ids": changes} if changes else header)
    # After the header, or Odoo would write each line again for the new vendor and rate.
    if new := [{**command[2], "move_id": bill.id} for command in line_commands if command[0] == Command.CREATE]:
        quiet.line_ids.create(new)
    bill._track_discard()


def fill(analysis: BillAnalysis) -> None:
    """Raises `NeedsReview`, with nothing written."""
    bill, env = analysis.bill, analysis.env
    commands = [Command.delete(line.id) for line in bill._ai_skills_product_lines()]
    commands += [Command.create(line.values()) for line in analysis.proposal.lines]
    header = analysis.header_values
    try:
        with env.cr.savepoint():
            write_draft(bill, header, commands)
            _keep_printed_tax(analysis)
            _check_totals(analysis)
    except AccessError:
        raise
    except UserError as error:
        raise NeedsReview("other", _lt("Odoo did not accept the values: %s", error.args[0])) from error


def _keep_printed_tax(analysis: BillAnalysis) -> None:
    """Vendors round tax in their own ways, and the printed amount is the one that may be deducted."""
    bill, groups = analysis.bill, analysis.proposal.groups
    currency, sign = bill.currency_id, bill.direction_sign
    missing = currency.round(float(analysis.invoice.tax or 0) - bill.amount_tax)
    charged = bill.line_ids.filtered(lambda line: line.tax_line_id and analysis.rates.of(line.tax_line_id.ids))
    if not charged or (not missing and len(groups) == 1):
        return
    gaps = {}
    for rate, lines in charged.grouped(lambda line: analysis.rates.of(line.tax_line_id.ids)).items():
        if rate in groups:
            gap = float(groups[rate].amount) - sign * sum(lines.mapped("amount_currency"))
            gaps[_largest(lines)] = currency.round(gap)
    if currency.compare_amounts(sum(gaps.values()), missing):
        # Part of the tax is booked elsewhere, as a private share is.
        gaps = {_largest(charged): missing}
    # More than a unit of the currency on each line is no rounding.
    if any(gaps.values()) and all(abs(gap) <= 5 + len(analysis.proposal.lines) for gap in gaps.values()):
        commands = [
            Command.update(line.id, {"amount_currency": line.amount_currency + sign * gap})
            for line, gap in gaps.items()
            if gap
        ]
        bill.with_context(**_QUIETLY).write({"line_ids": commands})


def _largest(lines: models.Model) -> models.Model:
    return max(lines, key=lambda line: abs(line.amount_currency))


def _check_totals(analysis: BillAnalysis) -> None:
    bill, invoice, currency = analysis.bill, analysis.invoice, analysis.currency
    tax, total = float(invoice.tax or 0), float(invoice.total or 0)
    differs = currency.compare_amounts(bill.amount_tax, tax) or currency.compare_amounts(bill.amount_total, total)
    if differs or bill.currency_id != currency:
        reason = _lt(
            "With this vendor's usual taxes the bill comes to %(total)s with a tax of %(tax)s, but the document says "
            "%(read_total)s and %(read_tax)s.",
            total=amount(bill.amount_total, bill.currency_id),
            tax=amount(bill.amount_tax, bill.currency_id),
            read_total=amount(total, currency),
            read_tax=amount(tax, currency),
        )
        raise NeedsReview("other", reason)

"""Writing a draft. Whatever is written is checked against the document, and taken back if it differs."""

from typing import Any

from odoo import Command, models
from odoo.exceptions import AccessError, UserError
from odoo.tools import SQL

from .analysis import BillAnalysis
from .assets import may_be_asset
from .existing import find_original
from .lines import BillLine
from .printed_tax import QUIETLY, set_tax
from .snapshot import HEADER_FIELDS
from .stored_messages import _lt, amount
from .verdict import NeedsReview


def write_draft(bill: models.Model, header: dict[str, Any], line_commands: list) -> None:
    """The one way in which the playbook changes a bill's values."""
    if bill.state != "draft" or not header.keys() <= {*HEADER_FIELDS, "invoice_origin"}:
        raise AccessError(bill.env._("Only the bookkeeping fields of a draft can be written."))
    quiet = bill.with_context(**QUIETLY)
    changes = [command for command in line_commands if command[0] != Command.CREATE]
    quiet.write({**header, "invoice_line_ids": changes} if changes else header)
    # After the header, or Odoo would write each line again for the new vendor and rate.
    if new := [{**command[2], "move_id": bill.id} for command in line_commands if command[0] == Command.CREATE]:
        quiet.line_ids.create(new)
    bill._track_discard()


def fill(analysis: BillAnalysis) -> None:
    """Raises `NeedsReview`, with nothing written."""
    bill, env = analysis.bill, analysis.env
    commands = _line_commands(analysis)
    header = analysis.header_values
    try:
        with env.cr.savepoint():
            write_draft(bill, header, commands)
            printed = {rate: float(group.amount) for rate, group in analysis.proposal.groups.items()}
            set_tax(bill, analysis.rates, float(analysis.invoice.tax or 0), printed)
            _check_totals(analysis)
    except AccessError:
        raise
    except UserError as error:
        raise NeedsReview("other", _lt("Odoo did not accept the values: %s", error.args[0])) from error
    if bill.move_type == "in_invoice":
        _link_credit_notes(bill)


def _line_commands(analysis: BillAnalysis) -> list:
    old, new = analysis.bill._ai_skills_product_lines(), analysis.proposal.lines
    if not analysis.keeps_lines or [one.name for one in old] != [one.printed.description for one in new]:
        return [*map(Command.delete, old.ids), *(Command.create(_line_values(analysis, line)) for line in new)]
    return [Command.update(own.id, _recoded(analysis, own, line)) for own, line in zip(old, new, strict=True)]


def _recoded(analysis: BillAnalysis, own: models.Model, line: BillLine) -> dict[str, Any]:
    """Keep the product and the unit that Odoo's importer found."""
    values = {**_line_values(analysis, line), "is_imported": False}
    if own.product_id and "product_uom_id" not in values:
        del values["product_id"]
    if own.tax_ids and not line.printed.tax_rate and not line.printed.regime:
        # Only the importer knows why this line has no tax.
        values["tax_ids"] = [Command.set(own.tax_ids.ids)]
    return values


def _line_values(analysis: BillAnalysis, line: BillLine) -> dict[str, Any]:
    return {**line.values(), **({"ai_skills_kind": "possible_asset"} if may_be_asset(analysis, line) else {})}


def _link_credit_notes(bill: models.Model) -> None:
    """Link the credit notes that were filled before this bill, which they correct."""
    query = SQL(
        """SELECT id FROM account_move
            WHERE move_type = 'in_refund' AND state = 'draft' AND company_id = %s AND commercial_partner_id = %s
              AND reversed_entry_id IS NULL""",
        bill.company_id.id,
        bill.commercial_partner_id.id,
        to_flush=bill._fields["reversed_entry_id"],
    )
    for note in bill.browse([id_ for (id_,) in bill.env.execute_query(query)]):
        review = note.sudo().ai_skills_review_id
        invoice = review._invoice() if review.outcome == "filled" else None
        if invoice and find_original(note, note.commercial_partner_id, invoice.cited_numbers) == bill:
            write_draft(note, {"reversed_entry_id": bill.id}, [])
            header = {**review.written["header"], "reversed_entry_id": bill.id}
            review.written = {**review.written, "header": header}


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

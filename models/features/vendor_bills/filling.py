"""Writing a draft. Whatever is written is checked against the document, and taken back if it differs."""

from collections.abc import Collection, Sequence
from typing import Any

from odoo import Command, models
from odoo.exceptions import AccessError, UserError
from odoo.tools import SQL

from .analysis import BillAnalysis
from .assets import may_be_asset
from .existing import find_original
from .lines import BillLine
from .printed_tax import QUIETLY, PrintedTax, expecting_tax, tax_corrections
from .snapshot import HEADER_FIELDS
from .stored_messages import _lt, amount
from .verdict import NeedsReview


def write_draft(bill: models.Model, header: dict[str, Any], line_commands: list) -> None:
    _write_drafts([(bill, header, line_commands)])


def _write_drafts(writes: Sequence[tuple[models.Model, dict[str, Any], list]]) -> None:
    """The one way in which the playbook changes bills' values."""
    values, new_lines = {}, []
    for bill, header, commands in writes:
        if bill.state != "draft" or not header.keys() <= {*HEADER_FIELDS, "invoice_origin"}:
            raise AccessError(bill.env._("Only the bookkeeping fields of a draft can be written."))
        changes = [command for command in commands if command[0] != Command.CREATE]
        values[bill] = {**header, "invoice_line_ids": changes} if changes else header
        new_lines += [{**command[2], "move_id": bill.id} for command in commands if command[0] == Command.CREATE]
    _write_each(values)
    bills = union(values)
    # After the header, or Odoo would write each line again for the new vendor and rate.
    if new_lines:
        bills.env["account.move.line"].with_context(**QUIETLY).create(new_lines)
    bills._track_discard()


def _write_each(values: dict[models.Model, dict[str, Any]]) -> None:
    """Give each bill its own values. As for one write to them all, Odoo then brings taxes and totals in step once."""
    if not (values := {bill: own for bill, own in values.items() if own}):
        return
    bills = union(values).with_context(**QUIETLY)
    container = {"records": bills}
    protected = [one for bill in bills for one in bills._get_protected_vals(values[bill], bill)]
    with bills.env.protecting(protected), bills._check_balanced(container), bills._sync_dynamic_lines(container):
        for bill in bills:
            bill.write(dict(values[bill]))


def union(records: Collection[models.Model]) -> models.Model:
    first, *rest = records
    return first.union(*rest)


def fill(analyses: Sequence[BillAnalysis]) -> None:
    """Fill bills of one company. Raises `NeedsReview`, with nothing written."""
    writes = [(one.bill, one.header_values, _line_commands(one)) for one in analyses]
    printed = {one.bill.id: _printed_tax(one) for one in analyses}
    try:
        with analyses[0].env.cr.savepoint():
            with expecting_tax(printed):
                _write_drafts(writes)
            fixes = {one.bill: tax_corrections(one.bill, *printed[one.bill.id]) for one in analyses}
            _write_each({bill: {"line_ids": commands} for bill, commands in fixes.items() if commands})
            for analysis in analyses:
                _check_totals(analysis)
    except AccessError:
        raise
    except UserError as error:
        raise NeedsReview("other", _lt("Odoo did not accept the values: %s", error.args[0])) from error


def _printed_tax(analysis: BillAnalysis) -> PrintedTax:
    by_rate = {rate: float(group.amount) for rate, group in analysis.proposal.groups.items()}
    return PrintedTax(analysis.rates, float(analysis.invoice.tax or 0), by_rate)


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


def link_credit_notes(filled: models.Model) -> None:
    """Link the credit notes that were filled before these bills, which they correct."""
    if not (bills := filled.filtered(lambda bill: bill.move_type == "in_invoice")):
        return
    query = SQL(
        """SELECT id FROM account_move
            WHERE move_type = 'in_refund' AND state = 'draft' AND company_id = %s AND commercial_partner_id = ANY(%s)
              AND reversed_entry_id IS NULL""",
        bills.company_id.id,
        bills.commercial_partner_id.ids,
        to_flush=bills._fields["reversed_entry_id"],
    )
    for note in bills.browse([id_ for (id_,) in bills.env.execute_query(query)]):
        review = note.sudo().ai_skills_review_id
        invoice = review._invoice() if review.outcome == "filled" else None
        if invoice and (bill := find_original(note, note.commercial_partner_id, invoice.cited_numbers) & bills):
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

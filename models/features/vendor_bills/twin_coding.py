"""Coding the lines of a draft that a document is merged into, such as one from NAV."""

from dataclasses import replace

from odoo import Command, models
from odoo.exceptions import UserError

from ....lib.coding.match import Coder, line_labelled
from ....lib.coding.values import Gap, Match
from ....lib.invoice.values import Line
from .analysis import BillAnalysis
from .filling import write_draft
from .history import precedents_in
from .line_coding import OpenLine
from .lines import as_decimal, coding_values
from .nav import has_nav_marker
from .printed_tax import set_tax, tax_by_rate
from .verdict import NeedsReview


def code_twin(analysis: BillAnalysis, twin: models.Model) -> bool:
    """Codes the lines that no person has, and leaves NAV's amounts. True if it took the coding of our filled draft."""
    if twin.state != "draft" or twin.auto_post != "no":
        return False
    default, is_from_nav, rates = twin.journal_id.default_account_id, has_nav_marker(twin), analysis.rates
    lines = twin._ai_skills_product_lines().filtered(
        lambda line: (
            not line.ai_skills_corrected_at
            and (line.account_id == default or (is_from_nav and line.write_date == line.create_date))
        )
    )
    asked = [line_labelled(one.name or "", rates.of(one.tax_ids.ids), as_decimal(one.price_subtotal)) for one in lines]
    commands = [
        Command.update(line.id, _values(analysis, line, match))
        for line, match in zip(lines, _matches(analysis, asked), strict=False)
        if isinstance(match, Match) and not match.parts
    ]
    amounts, by_rate = (twin.amount_tax, twin.amount_total), tax_by_rate(twin, rates)
    try:
        with twin.env.cr.savepoint():
            write_draft(twin, {}, commands)
            set_tax(twin, rates, amounts[0], by_rate)
            if (twin.amount_tax, twin.amount_total) != amounts:
                raise UserError(twin.env._("The coding would change the amounts."))
    except UserError:
        return False
    twin._ai_skills_twin_coded(analysis)
    return bool(commands) and analysis.stage == "filled"


def _matches(analysis: BillAnalysis, lines: list[Line]) -> list[Match | Gap] | list[Match | OpenLine]:
    if analysis.stage == "filled":
        return Coder(precedents_in(analysis.bill, analysis.rates)).code(lines)
    try:
        return analysis.coder.settle(lines)
    except NeedsReview:
        return []


def _values(analysis: BillAnalysis, line: models.Model, match: Match) -> dict:
    is_from_history = analysis.stage != "filled"
    # NAV knows why this invoice has no tax, and earlier bills don't.
    if match.tax_gap or (is_from_history and line.tax_ids and not analysis.rates.of(line.tax_ids.ids)):
        match = replace(match, coding=replace(match.coding, taxes=tuple(line.tax_ids.ids)))
    source = {"ai_skills_basis": match.basis, "ai_skills_source_id": is_from_history and match.bill}
    return {**coding_values(match.coding), **source}

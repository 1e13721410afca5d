"""Coding the lines of a draft that a document is merged into."""

from odoo import Command, models
from odoo.exceptions import UserError

from ....lib.coding.match import Coder, Match, line_labelled
from .analysis import BillAnalysis
from .filling import write_draft
from .history import precedents_in
from .lines import coding_values
from .nav import has_nav_marker


def code_twin(analysis: BillAnalysis, twin: models.Model) -> bool:
    """Code a draft twin's lines like ours, but for those that a person has coded. Its amounts stay as NAV has them."""
    if analysis.stage != "filled" or twin.state != "draft" or twin.auto_post != "no":
        return False
    default, is_from_nav = twin.journal_id.default_account_id, has_nav_marker(twin)
    lines = twin._ai_skills_product_lines().filtered(
        lambda line: line.account_id == default or (is_from_nav and line.write_date == line.create_date)
    )
    asked = [line_labelled(line.name or "", analysis.rates.of(line.tax_ids.ids)) for line in lines]
    matches = Coder(precedents_in(analysis.bill, analysis.rates)).code(asked)
    commands = [
        Command.update(line.id, coding_values(match.coding))
        for line, match in zip(lines, matches, strict=True)
        if isinstance(match, Match)
    ]
    amounts = twin.amount_tax, twin.amount_total
    try:
        with twin.env.cr.savepoint():
            write_draft(twin, {}, commands)
            if (twin.amount_tax, twin.amount_total) != amounts:
                raise UserError(twin.env._("The coding would change the amounts."))
    except UserError:
        return False
    return bool(commands)

"""Lines that may be fixed assets booked as expenses."""

from odoo import models

from ....lib.coding.topics import is_for_running_costs, names_a_durable, topic_of
from .analysis import BillAnalysis
from .lines import BillLine


def may_be_asset(analysis: BillAnalysis, line: BillLine) -> bool:
    """Whatever its price. Power, advertising, subscriptions and freight never are."""
    if not analysis.company.ai_skills_asset_threshold or line.is_advance or line.match.basis == "rule":
        return False
    if not analysis.proposal.is_itemised:
        return names_a_durable(analysis.bundle.text[:20_000])
    printed = line.printed
    if topic := topic_of(printed.description) or topic_of(printed.unit or ""):
        return topic.nature == "durable"
    # Many small pieces that are booked as one, or a service from abroad.
    is_foreign_service = printed.regime == "reverse_charge" and analysis.coder.zero_rates.origin != "domestic"
    if printed.quantity > line.price.quantity or is_foreign_service:
        return False
    trade = topic_of(analysis.contact.commercial_partner_id.name or "")
    # An account that the line got only for being this vendor's says nothing about the thing.
    account = analysis.env["account.account"].browse(line.match.basis != "agreement" and line.match.coding.account)
    return not (trade and trade.is_running_cost) and not is_for_running_costs(account.name or "")


def dear_expenses(bill: models.Model) -> models.Model:
    threshold = bill.company_id.ai_skills_asset_threshold
    lines = bill.invoice_line_ids.filtered(lambda line: line.ai_skills_kind == "possible_asset")
    return lines.filtered(lambda line: _is_dear(line, threshold) and not _was_expensed_before(line, threshold))


def _is_dear(line: models.Model, threshold: float) -> bool:
    """The threshold is for one piece."""
    return 0 < threshold < line.balance / max(line.quantity, 1) and line.account_id.internal_group == "expense"


def _was_expensed_before(line: models.Model, threshold: float) -> bool:
    """A person has posted the same thing, as dear, on this account."""
    earlier = line.ai_skills_source_id._ai_skills_product_lines()
    if line.ai_skills_basis == "agreement":
        earlier = earlier.filtered(lambda one: one.name == line.name)
    return any(one.account_id == line.account_id and _is_dear(one, threshold) for one in earlier)

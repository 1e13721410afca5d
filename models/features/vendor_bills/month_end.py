"""Where the books and NAV differ."""

from odoo import models
from odoo.tools import SQL

from .... import compat
from .nav import nav_marker_domain
from .verdict import BILL_TYPES

LIVE_BILLS = [("move_type", "in", BILL_TYPES), ("state", "!=", "cancel"), ("amount_total", "!=", 0)]
PAGE = ["|", ("mimetype", "=like", "application/pdf%"), ("mimetype", "=like", "image/%")]
DOMESTIC = [
    "|",
    "|",
    ("commercial_partner_id.vat", "=ilike", "HU%"),
    ("commercial_partner_id.vat", "=like", "________-_-__"),
    ("commercial_partner_id.country_id.code", "=", "HU"),
]


def nav_gaps(moves: models.Model) -> dict[str, list]:
    """The domain of each kind of gap."""
    marked = compat.all_of([LIVE_BILLS, nav_marker_domain(moves)])
    domestic = compat.all_of([LIVE_BILLS, [("company_id.account_fiscal_country_id.code", "=", "HU")], DOMESTIC])
    # Where no bill has a mark, another addon imports from NAV, and any bill that we did not read may be its work.
    marking = [one.id for one in moves.env.companies if _any_in(one, marked)]
    is_ours = ["|", ("ai_skills_review_ids", "any", [("outcome", "!=", "merged")]), _began_as_page(moves)]
    unread = [("company_id", "not in", marking), ("ai_skills_review_ids", "=", False)]
    from_nav = ["|", *marked, *compat.all_of([domestic, unread])]
    unmerged = [("ai_skills_review_ids", "not any", [("outcome", "=", "merged")])]
    # There a merged document says nothing about NAV either, but it may be older than its bill.
    not_from_nav = ["|", ("company_id", "in", marking), *compat.all_of([is_ours, unmerged])]
    unmarked = [("id", "not in", moves.sudo()._search(marked)), *not_from_nav]
    return {
        "no_document": compat.all_of([from_nav, unmerged, [("attachment_ids", "not any", PAGE)]]),
        "not_in_nav": compat.all_of([domestic, unmarked]),
    }


def _began_as_page(moves: models.Model) -> tuple:
    """As an upload or a mailed bill does. NAV has no pages."""
    pages = moves.env["ir.attachment"].sudo()._search([("res_model", "=", moves._name), *PAGE])
    pages.add_where(
        SQL("ir_attachment.create_date <= (SELECT create_date FROM account_move WHERE id = ir_attachment.res_id)")
    )
    return ("id", "in", pages.subselect("ir_attachment.res_id"))


def _any_in(company: models.Model, domain: list) -> bool:
    entity = [("company_id", "in", company._ai_skills_legal_entity().ids)]
    return bool(company.env["account.move"].sudo().search_count([*entity, *domain], limit=1))

"""Where the books and NAV differ."""

from typing import Any

from odoo import api, fields, models
from odoo.tools import SQL

from .... import compat
from ...core.runs.calls import current_call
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


class AccountMove(models.Model):
    """Notes which bills a person has entered. Once a PDF is merged into one, nothing else tells it from NAV's."""

    _inherit = "account.move"

    ai_skills_is_typed = fields.Boolean("Entered by a Person", readonly=True, copy=False)

    @api.model_create_multi
    def create(self, vals_list: list[dict]) -> models.Model:
        if current_call.get(None):
            # Dictated to the assistant.
            vals_list = [{**vals, "ai_skills_is_typed": True} if vals.get("ref") else vals for vals in vals_list]
        return super().create(vals_list)

    def web_save(self, vals: dict, specification: dict, next_id: int | None = None) -> Any:
        """NAV's bills come with their number and date, and a new form, a copy or an order's bill lacks them."""
        is_numbered = vals.get("ref") and any(vals["ref"].strip() != (move.ref or "").strip() for move in self)
        is_dated = vals.get("invoice_date") and not all(self.mapped("invoice_date"))
        is_typed = not self or (is_numbered or is_dated) and self[:1].move_type in BILL_TYPES
        return super().web_save({**vals, "ai_skills_is_typed": True} if is_typed else vals, specification, next_id)


def nav_gaps(moves: models.Model) -> dict[str, list]:
    """The domain of each kind of gap."""
    marked = compat.all_of([LIVE_BILLS, nav_marker_domain(moves)])
    domestic = compat.all_of([LIVE_BILLS, [("company_id.account_fiscal_country_id.code", "=", "HU")], DOMESTIC])
    # Where no bill has a mark, another addon imports from NAV, and any bill that nobody typed or read may be its work.
    marking = [one.id for one in moves.env.companies if _any_in(one, marked)]
    is_ours = ["|", ("ai_skills_review_ids", "any", [("outcome", "!=", "merged")]), _began_as_page(moves)]
    unread = [
        ("company_id", "not in", marking),
        ("ai_skills_review_ids", "=", False),
        ("ai_skills_is_typed", "=", False),
    ]
    from_nav = ["|", *marked, *compat.all_of([domestic, unread])]
    unmerged = [("ai_skills_review_ids", "not any", [("outcome", "=", "merged")])]
    # There a merged document says nothing about NAV either, but it may be older than its bill.
    not_from_nav = [
        "|",
        "|",
        ("company_id", "in", marking),
        ("ai_skills_is_typed", "=", True),
        *compat.all_of([is_ours, unmerged]),
    ]
    unmarked = [("id", "not in", moves.sudo()._search(marked)), *not_from_nav]
    return {
        "no_document": compat.all_of([from_nav, unmerged, [("attachment_ids", "not any", PAGE)]]),
        "not_in_nav": compat.all_of([domestic, unmarked]),
    }


def has_bills_from_nav(moves: models.Model) -> bool:
    """In books that nothing fetches for, every domestic bill would be missing from NAV."""
    missing = moves.sudo()._search(nav_gaps(moves)["not_in_nav"])
    own = [("company_id", "in", moves.env.companies.ids), ("id", "not in", missing)]
    return bool(moves.search_count([*own, *LIVE_BILLS, *DOMESTIC], limit=1))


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

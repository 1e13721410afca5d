"""Where the books and NAV differ."""

from typing import Any

from odoo import api, fields, models
from odoo.exceptions import UserError
from odoo.tools import SQL

from .... import compat
from .existing import NAV_MARKERS, NAV_SENDING_STATE
from .verdict import BILL_TYPES

_PAGE = ["|", ("mimetype", "=like", "application/pdf%"), ("mimetype", "=like", "image/%")]
_DOMESTIC = [
    "|",
    "|",
    ("commercial_partner_id.vat", "=ilike", "HU%"),
    ("commercial_partner_id.vat", "=like", "________-_-__"),
    ("commercial_partner_id.country_id.code", "=", "HU"),
]


class AccountMove(models.Model):
    _inherit = "account.move"

    ai_skills_nav_gap = fields.Selection(
        [("no_document", "No document"), ("not_in_nav", "Not in NAV")],
        "NAV Check",
        compute="_compute_ai_skills_nav_gap",
        search="_search_ai_skills_nav_gap",
        groups="account.group_account_invoice,account.group_account_readonly",
    )

    @api.depends_context("allowed_company_ids")
    def _compute_ai_skills_nav_gap(self) -> None:
        self.ai_skills_nav_gap = False
        for gap, domain in self._ai_skills_nav_gaps().items():
            found = self.sudo().search([("id", "in", self.ids), *domain])
            (self & found.with_env(self.env)).ai_skills_nav_gap = gap

    def _search_ai_skills_nav_gap(self, operator: str, value: Any) -> list:
        gaps = self._ai_skills_nav_gaps()
        wanted = [value] if operator == "=" else value if operator == "in" else [""]
        if not gaps.keys() >= set(wanted):
            raise UserError(self.env._("The NAV check can only be searched for one of its values."))
        terms = [("id", "in", self.sudo()._search(gaps[gap])) for gap in wanted]
        return ["|"] * (len(terms) - 1) + terms

    def _ai_skills_nav_gaps(self) -> dict[str, list]:
        bills = [("move_type", "in", BILL_TYPES), ("state", "!=", "cancel"), ("amount_total", "!=", 0)]
        marked: list = [("id", "=", 0)]
        if NAV_SENDING_STATE in self._fields:
            marked = ["&", (NAV_SENDING_STATE, "=", False), "|", *((name, "!=", False) for name in NAV_MARKERS)]
        marked = compat.all_of([bills, marked])
        domestic = compat.all_of([bills, [("company_id.account_fiscal_country_id.code", "=", "HU")], _DOMESTIC])
        # Where no bill has a mark, another addon imports from NAV, and any bill that we did not read may be its work.
        marking = [one.id for one in self.env.companies if self._ai_skills_any_in(one, marked)]
        is_ours = ["|", ("ai_skills_review_ids", "any", [("outcome", "!=", "merged")]), self._ai_skills_began_as_page()]
        unread = [("company_id", "not in", marking), ("ai_skills_review_ids", "=", False)]
        from_nav = ["|", *marked, *compat.all_of([domestic, unread])]
        unmarked = [("id", "not in", self.sudo()._search(marked)), "|", ("company_id", "in", marking), *is_ours]
        unmerged = [("ai_skills_review_ids", "not any", [("outcome", "=", "merged")])]
        return {
            "no_document": compat.all_of([from_nav, unmerged, [("attachment_ids", "not any", _PAGE)]]),
            "not_in_nav": compat.all_of([domestic, unmarked, unmerged]),
        }

    def _ai_skills_began_as_page(self) -> tuple:
        """As an upload or a mailed bill does. NAV has no pages."""
        pages = self.env["ir.attachment"].sudo()._search([("res_model", "=", self._name), *_PAGE])
        pages.add_where(
            SQL("ir_attachment.create_date <= (SELECT create_date FROM account_move WHERE id = ir_attachment.res_id)")
        )
        return ("id", "in", pages.subselect("ir_attachment.res_id"))

    def _ai_skills_any_in(self, company: models.Model, domain: list) -> bool:
        entity = [("company_id", "in", company._ai_skills_legal_entity().ids)]
        return bool(self.sudo().search_count([*entity, *domain], limit=1))

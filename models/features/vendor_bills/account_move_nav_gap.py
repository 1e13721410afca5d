"""Showing and searching the bills that lack their document, or their NAV twin."""

from typing import Any

from odoo import api, fields, models
from odoo.exceptions import UserError

from .month_end import nav_gaps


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
        return nav_gaps(self)

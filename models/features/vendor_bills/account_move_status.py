"""Showing and searching where a bill stands. `status.py` works that out."""

from collections.abc import Collection
from typing import Any

from odoo import api, fields, models
from odoo.exceptions import UserError

from .review_page import alert_for, details_for
from .status import Standing, standings
from .stored_messages import StoredMessage

_FROM_STANDING = [
    "ai_skills_status",
    "ai_skills_alert",
    "ai_skills_details",
    "ai_skills_may_compare",
    "ai_skills_is_sure_double",
]
# Other bills count too, so `_ai_skills_forget_status` does the rest.
_STANDING_DEPENDS = (
    "amount_total",
    "line_ids.account_id",
    "ai_skills_review_ids.outcome",
    "ai_skills_review_ids.reason_words",
    "ai_skills_review_ids.distinct_ids",
)


class AccountMove(models.Model):
    _inherit = "account.move"
    _ai_skills_also_read = ("amount_total", "ai_skills_status")

    ai_skills_status = fields.Selection(
        [("ready", "Filled"), ("check", "To Check"), ("waiting", "Waiting"), ("duplicate", "Duplicate")],
        "AI",
        compute="_compute_ai_skills_status",
        search="_search_ai_skills_status",
    )
    ai_skills_alert = fields.Html("AI Warnings", sanitize=False, compute="_compute_ai_skills_review")
    ai_skills_details = fields.Html("AI Review", sanitize=False, compute="_compute_ai_skills_review")
    ai_skills_may_compare = fields.Boolean(compute="_compute_ai_skills_review")
    ai_skills_is_sure_double = fields.Boolean(compute="_compute_ai_skills_review")

    @api.depends_context("uid")
    @api.depends(*_STANDING_DEPENDS)
    def _compute_ai_skills_status(self) -> None:
        found = self.filtered(lambda move: move.state == "draft" and move.ai_skills_review_id)._ai_skills_standings()
        for move in self:
            move.ai_skills_status = found.get(move._origin, Standing()).status

    def _search_ai_skills_status(self, operator: str, value: Any) -> list:
        if operator not in ("=", "!=", "in", "not in"):
            raise UserError(self.env._("The AI status can only be searched for one of its values."))
        every = {False, *dict(self._fields["ai_skills_status"].selection)}
        named = {one or False for one in (value if "in" in operator else [value])}
        wanted = named if operator in ("=", "in") else every - named
        if False in wanted:
            return [("id", "not in", self._ai_skills_with_status(every - wanted))]
        return [("id", "in", self._ai_skills_with_status(wanted))]

    def _ai_skills_with_status(self, statuses: Collection) -> list[int]:
        drafts = self.search([("state", "=", "draft"), ("ai_skills_is_read", "=", True)], order="id")
        return drafts.filtered(lambda bill: bill.ai_skills_status in statuses).ids

    @api.depends_context("lang", "uid")
    @api.depends(*_STANDING_DEPENDS, "partner_id.vat", "partner_id.bank_ids.acc_number")
    def _compute_ai_skills_review(self) -> None:
        """Its texts can quote the vendor's tax number and bank accounts. Closed Data knows that by the dependencies."""
        found = self._ai_skills_standings()
        for move in self:
            bill, standing = move._origin, found.get(move._origin)
            doubles = standing.doubles if standing and bill.state == "draft" else []
            move.ai_skills_alert = standing and alert_for(bill, standing) or False
            move.ai_skills_details = (
                standing and bill.ai_skills_review_id.facts and details_for(bill, standing) or False
            )
            move.ai_skills_may_compare = bool(doubles) and (bill.ai_skills_is_filled or bill.ai_skills_may_complete)
            move.ai_skills_is_sure_double = any(double.certainty == "sure" for double in doubles)

    def _ai_skills_standings(self) -> dict[models.Model, Standing]:
        """A buyer, or a vendor on the portal, may read a bill and not how it was booked."""
        may_read = self.env["ai.bill.review"].has_access("read")
        return standings(self._origin._filtered_access("read")) if may_read else {}

    def _ai_skills_outside_warnings(self) -> list[tuple[models.Model, StoredMessage]]:
        """Extend this to warn of filled drafts. It is asked with every status, and with the superuser's rights."""
        return []

    def _ai_skills_forget_status(self) -> None:
        self.invalidate_model(_FROM_STANDING, flush=False)

    @api.model_create_multi
    def create(self, vals_list: list[dict]) -> models.Model:
        self._ai_skills_forget_status()
        return super().create(vals_list)

    def write(self, vals: dict) -> bool:
        self._ai_skills_forget_status()
        return super().write(vals)

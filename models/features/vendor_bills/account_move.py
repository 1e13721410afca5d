"""A bill as the playbook sees it: whether it is one to complete, and where other features join in."""

from typing import Any

from odoo import api, fields, models
from odoo.tools.sql import create_index

from ....lib.invoice.bundle import Bundle
from ....lib.invoice.lesson import Lesson
from ....lib.invoice.values import Hints, Invoice, Reading
from . import retries
from .analysis import BillAnalysis
from .doubles import NUMBER_KEY
from .history import History
from .line_coding import LineCoder
from .nav import is_synced
from .vendors import Parties, Vendor
from .verdict import BILL_TYPES, CHECKED_TYPES


class AccountMove(models.Model):
    _inherit = "account.move"

    ai_skills_review_ids = fields.One2many("ai.bill.review", "move_id", "AI Readings")
    ai_skills_review_id = fields.Many2one("ai.bill.review", compute="_compute_ai_skills_review_id", compute_sudo=True)
    ai_skills_no_history = fields.Boolean(
        "Exclude from AI History", copy=False, help="New bills will not be coded after this one."
    )
    ai_skills_is_filled = fields.Boolean("Filled by AI", compute="_compute_ai_skills_is_filled")
    ai_skills_is_read = fields.Boolean(
        "Read by AI", compute="_compute_ai_skills_is_filled", search="_search_ai_skills_is_read"
    )
    ai_skills_may_complete = fields.Boolean(compute="_compute_ai_skills_may_complete")
    ai_skills_to_complete = fields.Boolean(
        "Worth Completing with AI",
        compute="_compute_ai_skills_to_complete",
        search="_search_ai_skills_to_complete",
        help="An empty draft with a document, an untouched e-invoice, or a filled bill whose NAV twin may have come.",
    )

    def init(self) -> None:
        checked = f"move_type IN {CHECKED_TYPES}"
        create_index(self.env.cr, "ai_skills_bill_ref_index", self._table, [NUMBER_KEY % "ref"], where=checked)
        newest_first = ["commercial_partner_id", "invoice_date DESC", "id DESC"]
        posted = "move_type = 'in_invoice' AND state = 'posted'"
        create_index(self.env.cr, "ai_skills_bill_history_index", self._table, newest_first, where=posted)
        drafts = f"move_type IN {BILL_TYPES} AND state = 'draft'"
        create_index(self.env.cr, "ai_skills_bill_draft_index", self._table, ["company_id"], where=drafts)
        return super().init()

    @api.depends("ai_skills_review_ids")
    def _compute_ai_skills_review_id(self) -> None:
        for move in self:
            move.ai_skills_review_id = move._origin.ai_skills_review_ids[:1]

    @api.depends("ai_skills_review_ids.outcome")
    def _compute_ai_skills_is_filled(self) -> None:
        for move in self:
            review = move.sudo().ai_skills_review_id
            move.update({"ai_skills_is_filled": review.outcome == "filled", "ai_skills_is_read": bool(review)})

    def _search_ai_skills_is_read(self, operator: str, value: Any) -> list:
        read = self.env["ai.bill.review"].sudo()._search([]).subselect("ai_bill_review.move_id")
        return [("id", "in" if retries.asks_for_true(operator, value) else "not in", read)]

    @api.depends("state", "move_type", "invoice_line_ids")
    def _compute_ai_skills_may_complete(self) -> None:
        for move in self:
            is_draft_bill = move.state == "draft" and move.move_type in BILL_TYPES
            move.ai_skills_may_complete = is_draft_bill and (
                not move._ai_skills_product_lines() or move._ai_skills_is_untouched_import()
            )

    def _compute_ai_skills_to_complete(self) -> None:
        ids = set(retries.ids_to_complete(self.env))
        for move in self:
            move.ai_skills_to_complete = move.id in ids

    def _search_ai_skills_to_complete(self, operator: str, value: Any) -> list:
        return [("id", "in" if retries.asks_for_true(operator, value) else "not in", retries.ids_to_complete(self.env))]

    @api.model
    def _ai_skills_to_complete_domain(self) -> list:
        """It holds no ids, so a task can keep it."""
        return [("ai_skills_to_complete", "=", True)]

    def _ai_skills_blocker_keys(self) -> dict[int, str]:
        return retries.retry_keys(self)

    def _ai_skills_second_reading(self, bundle: Bundle, hints: Hints, reading: Reading) -> Reading:
        """Extend this to try again on a reading that has problems. It is called inside a tool."""
        return reading

    def _ai_skills_lessons(self, history: History) -> tuple[Lesson, ...]:
        """Extend this to give the reader what the vendor's posted bills have taught."""
        return ()

    def _ai_skills_vendor_by_marks(self, parties: Parties, invoice: Invoice) -> Vendor | None:
        """Extend this to recognise a sender that no tax number, bank account or name has found."""
        return None

    def _ai_skills_line_coder(self, analysis: BillAnalysis, coder: LineCoder) -> LineCoder:
        """Extend this to code lines from another source than the vendor's bills, such as its orders."""
        return coder

    def _ai_skills_twin_coded(self, analysis: BillAnalysis) -> None:
        """Extend this to do more for a draft, once the document of `analysis` has coded its lines."""

    def _ai_skills_product_lines(self) -> models.Model:
        """The lines that count: no section, note or row left blank."""
        return self.invoice_line_ids.filtered(
            lambda line: line.display_type == "product" and (line.price_unit or line.name or line.product_id)
        )

    def _ai_skills_is_untouched_import(self) -> bool:
        """Odoo filled it from an e-invoice, and neither a person nor the playbook has since."""
        if self.state != "draft" or self.is_manually_modified or self.auto_post != "no":
            return False
        lines = self._ai_skills_product_lines()
        if is_synced(self):
            return bool(lines) and self.sudo().ai_skills_review_id.outcome not in ("filled", "merged")
        return bool(lines) and all(lines.mapped("is_imported"))

    def _ai_skills_is_only_agent(self) -> bool:
        user = self.env.user
        return user.has_group("ai_skills.group_bill_agent") and not user.has_group("account.group_account_invoice")

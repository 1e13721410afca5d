"""The bill's fields, its buttons, and where this feature joins Odoo's writing and posting."""

from collections.abc import Collection
from typing import Any

from odoo import api, fields, models
from odoo.exceptions import AccessError, UserError
from odoo.tools.sql import create_index

from .... import compat
from ....lib.invoice.bundle import Bundle
from ....lib.invoice.lesson import Lesson
from ....lib.invoice.values import Hints, Invoice, Reading
from . import completing, decisions, posting, retries
from .analysis import BillAnalysis
from .doubles import NUMBER_KEY
from .history import History
from .line_coding import LineCoder
from .month_end import nav_gaps
from .nav import is_synced
from .review_page import alert_for, details_for
from .status import Standing, standings
from .stored_messages import StoredMessage
from .undo import give_way, undo_fill
from .vendors import Parties, Vendor
from .verdict import BILL_TYPES, CHECKED_TYPES

_STAMP = "ai_skills_fill_stamp"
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

    ai_skills_review_ids = fields.One2many("ai.bill.review", "move_id", "AI Readings")
    ai_skills_review_id = fields.Many2one("ai.bill.review", compute="_compute_ai_skills_review_id", compute_sudo=True)
    ai_skills_no_history = fields.Boolean(
        "Exclude from AI History", copy=False, help="New bills will not be coded after this one."
    )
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
    ai_skills_fill_stamp = fields.Integer(
        compute="_compute_ai_skills_fill_stamp",
        compute_sudo=True,
        help="Names the last fill. A form sends back the one that it loaded, which shows whether it has missed one.",
    )
    ai_skills_nav_gap = fields.Selection(
        [("no_document", "No document"), ("not_in_nav", "Not in NAV")],
        "NAV Check",
        compute="_compute_ai_skills_nav_gap",
        search="_search_ai_skills_nav_gap",
        groups="account.group_account_invoice,account.group_account_readonly",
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

    # Fields

    @api.depends("ai_skills_review_ids")
    def _compute_ai_skills_review_id(self) -> None:
        for move in self:
            move.ai_skills_review_id = move._origin.ai_skills_review_ids[:1]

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
    @api.depends(*_STANDING_DEPENDS)
    def _compute_ai_skills_review(self) -> None:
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

    def _ai_skills_forget_status(self) -> None:
        self.invalidate_model(_FROM_STANDING, flush=False)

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

    @api.depends("ai_skills_review_ids.outcome", "ai_skills_review_ids.written")
    def _compute_ai_skills_fill_stamp(self) -> None:
        for move in self:
            review = move.ai_skills_review_id
            line_ids = review.written["lines"] if review.outcome == "filled" else ()
            move.ai_skills_fill_stamp = max(map(int, line_ids), default=0)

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

    def _ai_skills_outside_warnings(self) -> list[tuple[models.Model, StoredMessage]]:
        """Extend this to warn of filled drafts. It is asked with every status, and with the superuser's rights."""
        return []

    # Writing and posting

    @api.model_create_multi
    def create(self, vals_list: list[dict]) -> models.Model:
        self._ai_skills_forget_status()
        return super().create(vals_list)

    def write(self, vals: dict) -> bool:
        # Record rules look at a bill before a write, so they alone would let the agent take one out of draft.
        leaves_drafts = (
            vals.get("state") == "posted"
            or vals.get("auto_post", "no") != "no"
            or vals.get("move_type", BILL_TYPES[0]) not in BILL_TYPES
        )
        if leaves_drafts and not self.env.su and self._ai_skills_is_only_agent():
            raise AccessError(self.env._("The bill agent works on draft vendor bills only, and can't post them."))
        if _STAMP in vals:
            vals = dict(vals)
            seen = vals.pop(_STAMP)
            if len(self) == 1 and self.state == "draft" and self[_STAMP] not in (0, seen):
                vals = give_way(self, vals)
        self._ai_skills_forget_status()
        return super().write(vals)

    def action_post(self) -> Any:
        # Only the form's button turns Odoo's own detection on. It saves and posts in one go.
        is_form = not self.env.context.get("disable_abnormal_invoice_detection", True)
        asking: posting.Asking = "warned" if len(self) > 1 else "changed" if is_form else "none"
        return posting.post_or_ask(self, lambda moves: super().action_post(), asking)

    if compat.ODOO_19:

        def action_validate_moves_with_confirmation(self) -> Any:
            def post(moves: models.Model) -> Any:
                return super().action_validate_moves_with_confirmation()

            return posting.post_or_ask(self, post, "warned")

    def _autopost_bill(self) -> None:
        is_due = self.company_id.autopost_bills and self.partner_id.autopost_bills == "always"
        if not (is_due and posting.hold_from_auto_post(self)):
            super()._autopost_bill()

    def _autopost_draft_entries(self, *args: Any, **kwargs: Any) -> Any:
        due = [("state", "=", "draft"), ("auto_post", "!=", "no"), ("date", "<=", fields.Date.context_today(self))]
        posting.hold_from_auto_post(self.search([*due, ("move_type", "in", CHECKED_TYPES)]))
        return super()._autopost_draft_entries(*args, **kwargs)

    def _post(self, soft: bool = True) -> models.Model:
        rest = posting.without_doubles(self)
        if self and not rest:
            return rest
        posted = super(AccountMove, rest)._post(soft)
        if reviews := posted.filtered(lambda move: move.move_type in CHECKED_TYPES).sudo().ai_skills_review_ids:
            reviews.todo_id.filtered("active").action_feedback()
            # If its NAV twin is still there, an agent's next look tells of it anew.
            reviews.write({"blocker": False, "reason_words": False})
        return posted

    def button_cancel(self) -> Any:
        self.check_access("write")
        self.sudo().ai_skills_review_ids.todo_id.filtered("active").unlink()
        return super().button_cancel()

    # Buttons

    @api.model
    def _get_view(self, view_id: int | None = None, view_type: str = "form", **options: Any) -> tuple:
        """Let our buttons be pressed on a bill without a date, which Odoo 19 would ask for first."""
        arch, view = super()._get_view(view_id, view_type, **options)
        for node in arch.xpath("/form[field[@name='ai_skills_fill_stamp']]//field[@name='invoice_date'][@required]"):
            node.set("required", f"({node.get('required')}) and not ai_skills_may_complete")
        return arch, view

    @api.model
    def _ai_skills_offer_list_action(self) -> None:
        """To AI users only. XML can't say so, since Odoo 18 and 19 name the field differently."""
        action = self.env.ref("ai_skills.action_complete_bills")
        action[compat.USER_GROUPS] = self.env.ref("ai_skills.group_ai_user")

    def ai_complete_bills(self) -> list[dict[str, Any]]:
        """Run the playbook on these bills now, as the caller's own request."""
        self._ai_skills_check_caller()
        return completing.complete(self)

    def action_ai_skills_complete(self) -> dict[str, Any]:
        self._ai_skills_check_caller()
        return completing.complete_and_report(self)

    def action_ai_skills_undo(self) -> None:
        self.check_access("write")
        for bill in self:
            if bill.state != "draft" or not bill.ai_skills_is_filled:
                raise UserError(self.env._("Only a draft that AI has filled can be undone."))
            undo_fill(bill)
            is_empty = not bill.invoice_line_ids.filtered("ai_skills_basis")
            kept = self.env._("The AI fill was undone, but for the lines that were changed since.")
            bill._message_log(body=self.env._("The AI fill was undone.") if is_empty else kept)

    def action_ai_skills_same(self) -> dict[str, Any]:
        self._ai_skills_check_person()
        return {**decisions.merge_into_double(self.ensure_one())._get_records_action(), "target": "main"}

    def action_ai_skills_not_same(self) -> dict[str, Any] | None:
        self._ai_skills_check_person()
        decisions.tell_apart(self)
        waiting = self.filtered("ai_skills_may_complete")
        return waiting.action_ai_skills_complete() if waiting else None

    def action_ai_skills_cancel_waiting(self) -> dict[str, Any]:
        self._ai_skills_check_person()
        return decisions.cancel_waiting(self)

    def _ai_skills_check_person(self) -> None:
        self.check_access("write")
        if not self.env.su and self._ai_skills_is_only_agent():
            raise AccessError(self.env._("Only an accountant can decide this."))

    # Completing

    @api.model
    def _ai_skills_to_complete_domain(self) -> list:
        """It holds no ids, so a task can keep it."""
        return [("ai_skills_to_complete", "=", True)]

    def _ai_skills_blocker_keys(self) -> dict[int, str]:
        return retries.retry_keys(self)

    def _ai_skills_complete_until(self, deadline: float) -> list[dict[str, Any]]:
        return completing.complete_until(self, deadline)

    def _ai_skills_check_caller(self) -> None:
        if not self.env.user._is_superuser() and not self.env.user.has_group("ai_skills.group_ai_user"):
            raise AccessError(self.env._("You need the AI: User right. Ask an administrator for it."))
        self.browse().check_access("write")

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
        is_ordered = "purchase_line_id" in lines._fields and lines.purchase_line_id
        if is_synced(self):
            return (
                bool(lines) and not is_ordered and self.sudo().ai_skills_review_id.outcome not in ("filled", "merged")
            )
        return bool(lines) and all(lines.mapped("is_imported")) and not is_ordered

    def _ai_skills_is_only_agent(self) -> bool:
        user = self.env.user
        return user.has_group("ai_skills.group_bill_agent") and not user.has_group("account.group_account_invoice")

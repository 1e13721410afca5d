"""What a reviewer sees on a bill."""

from typing import Any

from markupsafe import Markup

from odoo import api, fields, models

from .notes import bullets, paragraphs
from .problem_messages import CHECKS, SOURCES

# A person who has entered the lines has dealt with these.
_SETTLED_BY_LINES = ("new_vendor", "vendor", "coding", "document", "order", "other")
_COMPUTED = {"compute": "_compute_ai_skills_review"}


class AccountMove(models.Model):
    _inherit = "account.move"

    ai_skills_alert = fields.Html("AI Warnings", sanitize=False, **_COMPUTED)
    ai_skills_details = fields.Html("AI Review", sanitize=False, **_COMPUTED)
    ai_skills_is_filled = fields.Boolean("Filled by AI", compute="_compute_ai_skills_status")
    ai_skills_status = fields.Selection(
        [("ready", "Filled"), ("check", "To Check"), ("waiting", "Waiting"), ("duplicate", "Duplicate")],
        "AI",
        compute="_compute_ai_skills_status",
    )
    ai_skills_may_complete = fields.Boolean(compute="_compute_ai_skills_may_complete")

    @api.depends("state", "move_type", "invoice_line_ids")
    def _compute_ai_skills_may_complete(self) -> None:
        for move in self:
            is_draft_bill = move.state == "draft" and move.move_type in ("in_invoice", "in_refund")
            move.ai_skills_may_complete = is_draft_bill and (
                not move._ai_skills_product_lines() or move._ai_skills_is_untouched_import()
            )

    @api.depends_context("uid")
    @api.depends("state", "ai_skills_review_ids.outcome", "ai_skills_review_ids.has_alert")
    def _compute_ai_skills_status(self) -> None:
        for move, review in self._ai_skills_readable_reviews():
            status = None
            if review.outcome in ("filled", "merged") and move.state == "draft":
                status = "check" if review.has_alert else "ready"
            elif review.outcome in ("needs_human", "duplicate") and move.ai_skills_may_complete:
                status = "duplicate" if review.outcome == "duplicate" else "waiting"
            move.update({"ai_skills_status": status, "ai_skills_is_filled": review.outcome == "filled"})

    @api.depends_context("lang", "uid")
    @api.depends("state", "ai_skills_review_ids.outcome", "ai_skills_review_ids.reason_words")
    def _compute_ai_skills_review(self) -> None:
        for move, review in self._ai_skills_readable_reviews():
            move.ai_skills_alert = review and move._origin._ai_skills_alert_for(review) or False
            move.ai_skills_details = review.facts and move._origin._ai_skills_details_for(review) or False

    def _ai_skills_readable_reviews(self) -> list[tuple[models.Model, models.Model]]:
        """A buyer, or a vendor on the portal, may read a bill and not how it was booked."""
        readable = self.ai_skills_review_id._filtered_access("read")
        by_id = {review.id: review for review in readable}
        return [(move, by_id.get(move.ai_skills_review_id.id, readable.browse())) for move in self]

    @api.model
    def _get_view(self, view_id: int | None = None, view_type: str = "form", **options: Any) -> tuple:
        """Odoo 19 lets no button be pressed on a bill without a date, which is what ours is there to fill in."""
        arch, view = super()._get_view(view_id, view_type, **options)
        for node in arch.xpath("/form[field[@name='ai_skills_fill_stamp']]//field[@name='invoice_date'][@required]"):
            node.set("required", f"({node.get('required')}) and not ai_skills_may_complete")
        return arch, view

    def _post(self, soft: bool = True) -> models.Model:
        posted = super()._post(soft)
        if reviews := posted.filtered(lambda move: move.is_purchase_document()).sudo().ai_skills_review_ids:
            reviews.todo_id.filtered("active").action_feedback()
            # If its NAV twin is still there, the next look raises the alert anew.
            reviews.write({"blocker": False, "reason_words": False})
        return posted

    def button_cancel(self) -> Any:
        self.check_access("write")
        self.sudo().ai_skills_review_ids.todo_id.filtered("active").unlink()
        return super().button_cancel()

    def _ai_skills_alert_for(self, review: models.Model) -> Markup:
        others = review.sudo().other_ids.filtered(lambda other: other.state != "cancel").with_env(self.env)
        is_settled = review.blocker in _SETTLED_BY_LINES and not self.ai_skills_may_complete
        is_gone = review.outcome == "filled" and not others
        parts: list[str] = []
        if review.outcome == "replaced" or (review.blocker and self.state != "cancel" and not (is_settled or is_gone)):
            parts += [review.reason, (links := _links(others)) and self.env._("See %s.", links)]
        if self.state == "draft" and review.outcome in ("filled", "merged"):
            parts += review.warnings or []
        return paragraphs(parts)

    def _ai_skills_details_for(self, review: models.Model) -> Markup:
        env = self.env
        checks = [env._(CHECKS[code]) for code in review.checks or [] if code in CHECKS]
        bases = dict(self.line_ids._fields["ai_skills_basis"]._description_selection(env))
        lines = [
            (line.name, line.account_id.display_name, bases[line.ai_skills_basis], _links(line.ai_skills_source_id))
            for line in self.invoice_line_ids.filtered("ai_skills_basis")
        ]
        columns = (env._("Line"), env._("Account"), env._("Coded by"), env._("Learnt from"))
        sections = [
            ("col-lg-7", env._("Read from %s", env._(SOURCES[review.source])), _table(review.facts)),
            ("col-lg-5", env._("Checks passed"), checks and bullets(checks)),
            ("col-12", env._("Where each line was learnt"), lines and _table(lines, columns)),
        ]
        section = Markup('<div class="%s"><h5 class="mt-3">%s</h5>%s</div>')
        return Markup('<div class="row">%s</div>') % Markup().join(section % one for one in sections if one[2])


def _links(bills: models.Model) -> Markup:
    link = Markup('<a href="/odoo/account.move/%s">%s</a>')
    return Markup(", ").join(link % (bill.id, bill.display_name) for bill in bills._filtered_access("read"))


def _table(rows: list, columns: tuple = ()) -> Markup:
    head = Markup().join(Markup("<th>%s</th>") % column for column in columns)
    body = (Markup().join(Markup("<td>%s</td>") % (cell or "") for cell in row) for row in rows)
    return Markup('<table class="table table-sm">%s</table>') % Markup().join(
        Markup("<tr>%s</tr>") % cells for cells in (head, *body) if cells
    )

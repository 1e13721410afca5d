"""A form that was opened before its bill was filled must not save over the fill."""

from odoo import api, fields, models

from .undo import give_way

_STAMP = "ai_skills_fill_stamp"


class AccountMove(models.Model):
    _inherit = "account.move"

    ai_skills_fill_stamp = fields.Integer(
        compute="_compute_ai_skills_fill_stamp",
        compute_sudo=True,
        help="Names the last fill. A form sends back the one that it loaded, which shows whether it has missed one.",
    )

    @api.depends("ai_skills_review_ids.outcome", "ai_skills_review_ids.written")
    def _compute_ai_skills_fill_stamp(self) -> None:
        for move in self:
            review = move.ai_skills_review_id
            line_ids = review.written["lines"] if review.outcome == "filled" else ()
            move.ai_skills_fill_stamp = max(map(int, line_ids), default=0)

    def write(self, vals: dict) -> bool:
        if _STAMP in vals:
            vals = dict(vals)
            seen = vals.pop(_STAMP)
            if len(self) == 1 and self.state == "draft" and self[_STAMP] not in (0, seen):
                vals = give_way(self, vals)
        return super().write(vals)

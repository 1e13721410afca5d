from typing import Any

from markupsafe import Markup

from odoo import api, fields, models
from odoo.exceptions import AccessError, ValidationError

from .... import compat
from ....lib import markdown

MAX_COMMENT_CHARACTERS = 2_000


class AiRating(compat.NoOnchangeWithoutWriteAccess, models.Model):
    _name = "ai.rating"
    _inherit = ["ai.checked"]
    _description = "Rating of an AI Answer"
    _order = "id desc"
    _rec_name = "user_id"

    turn_id = fields.Many2one("ai.turn", index="btree_not_null", groups=fields.NO_ACCESS)
    user_id = fields.Many2one("res.users", required=True, ondelete="cascade", readonly=True)
    company_id = fields.Many2one("res.company", required=True, ondelete="cascade", readonly=True)
    assistant_id = fields.Many2one("ai.assistant", readonly=True)
    skill_id = fields.Many2one("ai.skill", index="btree_not_null", readonly=True, help="The last that the turn used.")
    skill_version = fields.Integer("Version", aggregator=None, readonly=True)
    model = fields.Char(readonly=True)
    rating = fields.Selection([("good", "Good"), ("bad", "Bad")], required=True, readonly=True)
    good_share = fields.Float("Good (%)", compute="_compute_good_share", store=True, digits=(3, 0), aggregator="avg")
    comment = fields.Text()
    is_shared = fields.Boolean("Shared", help="AI Administrators can read the message, its files and the answer.")
    question = fields.Text("Message", compute="_compute_contents", compute_sudo=True)
    # Markdown without raw HTML.
    answer = fields.Html(compute="_compute_contents", compute_sudo=True, sanitize=False)

    _turn_unique = compat.Constraint("UNIQUE (turn_id)", "An answer has one rating.")

    @api.depends("rating")
    def _compute_good_share(self) -> None:
        for rating in self:
            rating.good_share = 100 * (rating.rating == "good")

    @api.depends("is_shared")
    def _compute_contents(self) -> None:
        for rating in self:
            # As it is stored, since an onchange can give any other values.
            turn = rating._origin.filtered("is_shared").turn_id
            rating.question = "\n".join(filter(None, [turn.text, *turn.file_ids.mapped("name")])) or turn.picked_code
            rating.answer = Markup(markdown.to_html(turn.answer or turn.run_id.failure or ""))

    @api.constrains("comment")
    def _check_comment(self) -> None:
        if any(len(rating.comment or "") > MAX_COMMENT_CHARACTERS for rating in self):
            raise ValidationError(self.env._("A comment can have at most %s characters.", MAX_COMMENT_CHARACTERS))

    def write(self, vals: dict[str, Any]) -> bool:
        if not self.env.su and vals.keys() - {"comment", "is_shared"}:
            raise AccessError(self.env._("Rate an answer with the buttons under it."))
        return super().write(vals)

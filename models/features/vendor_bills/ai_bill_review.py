from typing import Any

from odoo import Command, api, fields, models

from .... import compat
from ....lib.invoice.stored import from_json
from ....lib.invoice.values import Doubt, Invoice
from .retries import asks_for_true
from .status import NO_LONGER_DOUBLE, standings
from .stored_messages import render


class AiBillReview(models.Model):
    """What the playbook read and did on one bill. Only code writes it, with the superuser's rights."""

    _name = "ai.bill.review"
    _description = "AI Reading of a Bill"
    _rec_name = "move_id"
    _order = "id desc"

    move_id = fields.Many2one("account.move", "Bill", required=True, ondelete="cascade")
    company_id = fields.Many2one(related="move_id.company_id")
    outcome = fields.Selection(
        [
            ("filled", "Filled"),
            ("merged", "Document merged in"),
            ("replaced", "Replaced by its twin"),
            ("duplicate", "Duplicate"),
            ("needs_human", "Needs a person"),
            ("undone", "Undone"),
        ],
        required=True,
    )
    reason = fields.Text(compute="_compute_texts")
    blocker = fields.Selection(
        [
            ("new_vendor", "New vendor"),
            ("coding", "Account or tax"),
            ("vendor", "Vendor unclear"),
            ("document", "Document"),
            ("addressee", "Not addressed to us"),
            ("bank", "Bank account"),
            ("similar", "Similar bill"),
            ("order", "Purchase order"),
            ("other", "Other"),
        ],
        "Waits For",
    )
    other_ids = fields.Many2many("account.move", "ai_bill_review_other_rel", string="Related Bills")
    distinct_ids = fields.Many2many(
        "account.move", "ai_bill_review_distinct_rel", help="Like bills that a person has found to be other invoices."
    )
    merged_draft = fields.Integer(index="btree_not_null", help="The id of the draft that brought the document.")
    todo_id = fields.Many2one("mail.activity", index="btree_not_null")

    # What the document says. The bill is compared with it whenever its status is asked for.
    reading = fields.Json(help="The invoice without its lines, and the values that may be misread.")
    read_for_company_id = fields.Many2one("res.company", "Read For")
    file_checksums = fields.Json(help="Of the files that were read.")
    fingerprint = fields.Char(index="btree_not_null", help="Equal for two files with the same pages.")
    vendor_id = fields.Many2one("res.partner", index="btree_not_null")
    number = fields.Char(index="btree_not_null")
    is_hungarian = fields.Boolean()
    source = fields.Char()
    date_order = fields.Char()
    facts = fields.Json(compute="_compute_texts", help="Pairs of a label and what was read.")
    checks = fields.Json(help="The codes of the checks that held.")
    warnings = fields.Json(compute="_compute_texts")
    has_alert = fields.Boolean(compute="_compute_has_alert", search="_search_has_alert")

    # The reason, the facts and the warnings, in no language yet.
    reason_words = fields.Json()
    fact_words = fields.Json()
    warning_words = fields.Json()

    # While it waits.
    supplier = fields.Json(help="The supplier as printed, to prefill a contact.")
    buyer = fields.Json(help="The addressee as printed, to find the company of ours that it is.")
    open_lines = fields.Json(help="The lines that need a person's account or tax.")
    clues = fields.Json(help="The keys under which its vendor was looked for.")
    chosen_vendor_id = fields.Many2one("res.partner", index="btree_not_null")
    chosen_lines = fields.Json(help="Open lines, with the account and taxes that a person chose.")

    # To tell a person's changes from ours.
    before = fields.Json()
    written = fields.Json()

    _move_unique = compat.Constraint("UNIQUE (move_id)", "A bill has one reading.")

    @api.depends_context("lang")
    @api.depends("reason_words", "fact_words", "warning_words")
    def _compute_texts(self) -> None:
        for review in self:
            review.reason = render(self.env, review.reason_words) or False
            review.facts = [[render(self.env, part) for part in fact] for fact in review.fact_words or []]
            review.warnings = [render(self.env, warning) for warning in review.warning_words or []]

    @api.depends_context("uid")
    @api.depends("move_id.ai_skills_status")
    def _compute_has_alert(self) -> None:
        for review in self:
            review.has_alert = review.move_id.ai_skills_status not in ("ready", False)

    def _search_has_alert(self, operator: str, value: Any) -> list:
        """Users' saved filters name this field."""
        warned = self.move_id._ai_skills_with_status(["check", "waiting", "duplicate"])
        return [("move_id", "in" if asks_for_true(operator, value) else "not in", warned)]

    def _invoice(self) -> Invoice:
        """What the document says, without its lines. Blank where nothing was read."""
        return (self.reading and from_json(self.reading).invoice) or Invoice("text")

    def _doubts(self) -> list[Doubt]:
        return [Doubt(**doubt) for doubt in (self.reading or {}).get("doubts", [])]

    def _refresh_duplicates(self) -> None:
        """Take back "already booked" where the bill that it named has been cancelled or changed."""
        reviews = self.sudo().filtered(lambda review: review.blocker == "similar")
        found = standings(reviews.move_id)
        outdated = reviews.filtered(lambda review: found[review.move_id].warnings == [NO_LONGER_DOUBLE])
        values = {"outcome": "needs_human", "blocker": "other", "reason_words": NO_LONGER_DOUBLE}
        outdated.write({**values, "other_ids": [Command.clear()]})

from odoo import api, fields, models

from .... import compat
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
            ("replaced", "Replaced by its NAV twin"),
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
    todo_id = fields.Many2one("mail.activity", index="btree_not_null")

    vendor_id = fields.Many2one("res.partner", index="btree_not_null")
    number = fields.Char()
    is_hungarian = fields.Boolean()
    source = fields.Char()
    date_order = fields.Char()
    facts = fields.Json(compute="_compute_texts", help="Pairs of a label and what was read.")
    checks = fields.Json(help="The codes of the checks that held.")
    warnings = fields.Json(compute="_compute_texts")
    has_alert = fields.Boolean(compute="_compute_has_alert", store=True, precompute=True)

    # The reason, the facts and the warnings, in no language yet.
    reason_words = fields.Json()
    fact_words = fields.Json()
    warning_words = fields.Json()

    # While it waits.
    supplier = fields.Json(help="The supplier as printed, to prefill a contact.")
    buyer = fields.Json(help="The addressee as printed, to find the sister company that it is.")
    rates = fields.Json(help="The tax rates that the document prints.")
    clues = fields.Json(help="The keys under which its vendor was looked for.")
    chosen_vendor_id = fields.Many2one("res.partner", index="btree_not_null")
    chosen_account_id = fields.Many2one("account.account")
    chosen_tax_ids = fields.Many2many("account.tax")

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

    @api.depends("blocker", "warning_words")
    def _compute_has_alert(self) -> None:
        for review in self:
            review.has_alert = bool(review.blocker or review.warning_words)

"""Asking before warned bills are posted."""

from typing import Any

from markupsafe import Markup

from odoo import api, fields, models

from . import notes, posting
from .status import standings
from .stored_messages import render

_CLOSE = {"type": "ir.actions.act_window_close"}


class AiBillPosting(models.TransientModel):
    """The bills of a selection that were held back, each with its warnings."""

    _name = "ai.bill.posting"
    _description = "Bills to Check Before Posting"

    bill_ids = fields.Many2many("account.move", readonly=True)
    posted_count = fields.Integer(readonly=True)
    merged_count = fields.Integer(readonly=True)
    warnings = fields.Html(compute="_compute_warnings", sanitize=False)
    may_post = fields.Boolean(compute="_compute_warnings")

    @api.depends_context("lang", "uid")
    @api.depends("bill_ids")
    def _compute_warnings(self) -> None:
        row = Markup('<div class="mb-2"><strong>%s</strong> <span class="badge text-bg-danger">%s</span>%s</div>')
        for wizard in self:
            found = standings(posting.draft_bills(wizard.bill_ids._origin))
            stopped = posting.stopped_among(found)
            wizard.may_post = len(stopped) < len(found)
            wizard.warnings = Markup().join(
                row
                % (
                    " · ".join(
                        filter(None, [bill.partner_id.name, bill.ref, bill.currency_id.format(bill.amount_total)])
                    ),
                    self.env._("Can't be posted") if bill in stopped else "",
                    notes.bullets(dict.fromkeys(render(self.env, warning) for warning in standing.warnings)),
                )
                for bill, standing in found.items()
            )

    def action_post_anyway(self) -> Any:
        self.check_access("write")
        drafts = posting.draft_bills(self.bill_ids)
        stopped = posting.stopped_among(standings(drafts))
        context = {posting.ANSWERED: True, "disable_abnormal_invoice_detection": True, "validate_analytic": True}
        return drafts.filtered(lambda bill: bill not in stopped).with_context(**context).action_post() or _CLOSE

    def action_review(self) -> dict[str, Any]:
        self.check_access("read")
        if len(self.bill_ids) == 1:
            return self.bill_ids._get_records_action()
        action = self.env["ir.actions.act_window"]._for_xml_id("account.action_move_in_invoice_type")
        name = self.env._("Bills to Check")
        return {**action, "name": name, "display_name": name, "domain": [("id", "in", self.bill_ids.ids)]}


class ValidateAccountMove(models.TransientModel):
    _inherit = "validate.account.move"

    def validate_move(self) -> Any:
        def post(moves: models.Model) -> Any:
            self.move_ids = moves
            return super(ValidateAccountMove, self).validate_move()

        return posting.post_or_ask(self.move_ids, post, "warned")

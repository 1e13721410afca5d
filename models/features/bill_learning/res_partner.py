"""The vendor's form shows what was learnt, and forgets it."""

from odoo import api, fields, models
from odoo.exceptions import AccessError

from ..vendor_bills.vendors import same_entity
from .descriptions import describe


class ResPartner(models.Model):
    _inherit = "res.partner"

    ai_skills_learnt = fields.Html(
        "Learnt from Its Bills",
        compute="_compute_ai_skills_learnt",
        sanitize=False,
        groups="account.group_account_invoice,account.group_account_readonly",
    )

    @api.depends_context("lang", "uid", "allowed_company_ids")
    def _compute_ai_skills_learnt(self) -> None:
        lessons = self.env["ai.bill.lesson"].sudo()
        for partner in self:
            taught = lessons._taught(same_entity(partner._origin), self.env.companies) if partner._origin else []
            partner.ai_skills_learnt = describe(self.env, taught) or False

    def action_ai_skills_forget_layouts(self) -> None:
        """In the companies that are selected. Bills that are posted from now on teach anew."""
        self.check_access("read")
        if not self.env.su and not self.env.user.has_group("account.group_account_invoice"):
            raise AccessError(self.env._("Only an accountant can decide this."))
        for partner in self:
            self.env["ai.bill.lesson"].sudo()._forget(same_entity(partner), self.env.companies)
        self.invalidate_model(["ai_skills_learnt"])

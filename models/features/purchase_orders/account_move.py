"""Where this feature joins the filling of a bill."""

from odoo import models

from ..vendor_bills.analysis import BillAnalysis
from ..vendor_bills.line_coding import LineCoder
from .coding import OrderCoder


class AccountMove(models.Model):
    _inherit = "account.move"

    def _ai_skills_line_coder(self, analysis: BillAnalysis, coder: LineCoder) -> LineCoder:
        coder = super()._ai_skills_line_coder(analysis, coder)
        if "purchase.order" not in self.env or coder.history.before:
            return coder
        return OrderCoder(coder, analysis.bundle.text)

from odoo import fields, models

from .... import compat


class ResCompany(models.Model):
    _inherit = "res.company"

    ai_skills_price_tolerance = fields.Float(
        "Price Tolerance", help="By what percentage a bill's price may be above the order's without a warning."
    )

    _ai_skills_price_tolerance_range = compat.Constraint(
        "CHECK (ai_skills_price_tolerance BETWEEN 0 AND 100)", "The price tolerance must be from 0 to 100 percent."
    )


class ResConfigSettings(models.TransientModel):
    _inherit = "res.config.settings"

    ai_skills_price_tolerance = fields.Float(related="company_id.ai_skills_price_tolerance", readonly=False)
    ai_skills_has_purchase = fields.Boolean(
        "Purchase Is Installed", default=lambda self: "purchase.order" in self.env, store=False
    )

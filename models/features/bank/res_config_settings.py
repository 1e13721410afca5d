from odoo import fields, models


class ResConfigSettings(models.TransientModel):
    _inherit = "res.config.settings"

    ai_skills_bank_fee_account_id = fields.Many2one(related="company_id.ai_skills_bank_fee_account_id", readonly=False)
    ai_skills_largest_bank_fee = fields.Monetary(related="company_id.ai_skills_largest_bank_fee", readonly=False)

from odoo import fields, models


class ResCompany(models.Model):
    _inherit = "res.company"

    ai_skills_bank_fee_account_id = fields.Many2one(
        "account.account", "Bank Fee Account", check_company=True, domain=[("account_type", "=", "expense")]
    )
    ai_skills_largest_bank_fee = fields.Monetary(
        "Largest Bank Fee", help="A difference up to this, and up to 2% of the invoice, is proposed as a fee."
    )

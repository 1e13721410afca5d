from odoo import fields, models

from .... import compat

MAX_REMINDER_DAYS = 3650


class ResCompany(models.Model):
    _inherit = "res.company"

    ai_skills_bank_fee_account_id = fields.Many2one(
        "account.account", "Bank Fee Account", check_company=True, domain=[("account_type", "=", "expense")]
    )
    ai_skills_largest_bank_fee = fields.Monetary(
        "Largest Bank Fee", help="A difference up to this, and up to 2% of the invoice, is proposed as a fee."
    )
    ai_skills_reminder_days = fields.Integer("Days Between Reminders", default=14)

    _ai_skills_reminder_days_range = compat.Constraint(
        f"CHECK (ai_skills_reminder_days BETWEEN 1 AND {MAX_REMINDER_DAYS})",
        f"There must be from 1 to {MAX_REMINDER_DAYS} days between reminders.",
    )


class ResConfigSettings(models.TransientModel):
    _inherit = "res.config.settings"

    ai_skills_bank_fee_account_id = fields.Many2one(related="company_id.ai_skills_bank_fee_account_id", readonly=False)
    ai_skills_largest_bank_fee = fields.Monetary(related="company_id.ai_skills_largest_bank_fee", readonly=False)
    ai_skills_reminder_days = fields.Integer(related="company_id.ai_skills_reminder_days", readonly=False)

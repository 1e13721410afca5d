from odoo import fields, models


class ResConfigSettings(models.TransientModel):
    _inherit = "res.config.settings"

    ai_skills_reminder_days = fields.Integer(related="company_id.ai_skills_reminder_days", readonly=False)

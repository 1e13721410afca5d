from odoo import fields, models

from .... import compat

MAX_REMINDER_DAYS = 3650


class ResCompany(models.Model):
    _inherit = "res.company"

    ai_skills_reminder_days = fields.Integer("Days Between Reminders", default=14)

    _ai_skills_reminder_days_range = compat.Constraint(
        f"CHECK (ai_skills_reminder_days BETWEEN 1 AND {MAX_REMINDER_DAYS})",
        f"There must be from 1 to {MAX_REMINDER_DAYS} days between reminders.",
    )

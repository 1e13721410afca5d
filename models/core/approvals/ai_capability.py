from odoo import fields, models


class AiCapability(models.Model):
    _inherit = "ai.capability"

    may_remember = fields.Boolean(
        "Offer “Always Allow”", help="Users may stop being asked for a tool. Sensitive actions keep asking."
    )

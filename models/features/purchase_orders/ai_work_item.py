from odoo import fields, models


class AiWorkItem(models.Model):
    _inherit = "ai.work.item"

    outcome = fields.Selection(selection_add=[("matched", "Matched")])

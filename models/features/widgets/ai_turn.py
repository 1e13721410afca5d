from odoo import fields, models


class AiTurn(models.Model):
    _inherit = "ai.turn"

    widget_ids = fields.One2many("ai.widget", "turn_id")
    stops_scripts = fields.Boolean(help="It was sent from a browser that runs only the scripts of trusted pages.")

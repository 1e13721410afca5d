from odoo import fields, models


class AiRunStep(models.Model):
    _inherit = "ai.run.step"

    written_query = fields.Text(groups=fields.NO_ACCESS, help="What a model wrote, so that the approved query runs.")

from odoo import fields, models


class AiRun(models.Model):
    _inherit = "ai.run"

    trial_credential_id = fields.Many2one(
        "ai.credential", groups=fields.NO_ACCESS, help="Chosen in Try It, since no assistant has one for a draft."
    )

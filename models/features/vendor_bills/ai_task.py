from odoo import fields, models


class AiTask(models.Model):
    _inherit = "ai.task"

    may_merge = fields.Boolean(
        "Merge NAV Twins",
        default=True,
        tracking=True,
        help="Move a bill's documents to its NAV twin and delete the empty draft. Otherwise a person does that.",
    )
    on_bill_arrival = fields.Boolean("When a Bill Arrives", help="As soon as a draft vendor bill gets a document.")

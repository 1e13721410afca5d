from odoo import api, fields, models


class AiRunStep(models.Model):
    _inherit = "ai.run.step"

    # Set on the steps that call a model.
    model = fields.Char()
    tokens = fields.Integer()

    @api.depends("model")
    def _compute_name(self) -> None:
        asking = self.filtered("model")
        for step in asking:
            step.name = self.env._("Ask %s", step.model)
        return super(AiRunStep, self - asking)._compute_name()

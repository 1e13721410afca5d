import json

from odoo import api, fields, models

from ....lib.masking import masked


class AiRunStep(models.Model):
    _inherit = "ai.run.step"

    card = fields.Json(compute="_compute_card", compute_sudo=True)

    @api.depends_context("uid", "lang")
    def _compute_card(self) -> None:
        for step in self:
            # As it is stored, since an onchange can name any other run.
            stored = step._origin
            if not stored.run_id._shows_contents_to(self.env.user):
                step.card = {"is_hidden": True}
                continue
            texts = (stored.arguments, stored.masked_result or stored.result)
            arguments, result = (masked(json.loads(text or "null")) for text in texts)
            step.card = self.env["ai.previewer"]._card_of_ended(arguments, result, stored.message)

from odoo import fields, models

from ....lib.hooks import hook


class AiRun(models.Model):
    _inherit = "ai.run"

    scheduled_answer_id = fields.Many2one("ai.scheduled.answer", index="btree_not_null")

    @hook("ended")
    def _send_scheduled_answer(self) -> None:
        if self.scheduled_answer_id and self.state != "stopped":
            self.scheduled_answer_id._send(self)

from collections.abc import Collection

from odoo import fields, models

from ...core.runs.calls import Refusal


class AiRun(models.Model):
    _inherit = "ai.run"

    is_isolated = fields.Boolean("Isolated", help="It follows a third-party skill, without any of the user's data.")

    def _check_may_open(self, attachment_ids: Collection[int]) -> None:
        if self.is_isolated and not set(attachment_ids) <= set(self.turn_ids.file_ids.ids):
            raise Refusal(self.env._("Only the files that came with the request can be used here."))

from odoo import models


class AiWorkItem(models.Model):
    _inherit = "ai.work.item"

    def action_retry(self) -> None:
        """A person who retries these very items lets their requests be sent again. Resuming the task does not."""
        result = super().action_retry()
        steps = self.env["ai.run.step"]._unsettled(self._all_runs())
        steps.filtered(lambda step: step.state in ("error", "refused", "stopped")).unsettled_write = False
        return result

    def _all_runs(self) -> models.Model:
        """Also those from before a retry."""
        return self.env["ai.run"].sudo().search([("work_item_id", "in", self.ids)])

import logging

from odoo import models

from ..runs.calls import RETRYABLE_ERRORS

_logger = logging.getLogger(__name__)


class AiWorker(models.AbstractModel):
    _inherit = "ai.worker"

    def _after_slice(self) -> None:
        super()._after_slice()
        try:
            self.env["ai.task"]._report_finished_batches()
            self._commit()
        except RETRYABLE_ERRORS:
            # Another worker is writing the same summary.
            self._roll_back()
        except Exception:
            _logger.exception("A task's summary could not be written")
            self._roll_back()

from odoo import models

from ..runs.calls import RETRYABLE_ERRORS, Call, Reply
from .model_call import ModelCall, calls_in_savepoint


class AiGate(models.AbstractModel):
    _inherit = "ai.gate"

    def _attempt(self, call: Call) -> Reply:
        """A tool's work can be rolled back, but what it spent on models can't."""
        model_calls: list[ModelCall] = []
        token = calls_in_savepoint.set(model_calls)
        try:
            return super()._attempt(call)
        except RETRYABLE_ERRORS:
            model_calls.clear()
            raise
        finally:
            calls_in_savepoint.reset(token)
            for model_call in model_calls:
                call.run.env["ai.usage"]._settle_in_place(model_call)

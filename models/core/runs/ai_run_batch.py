"""Calling one tool many times in the caller's transaction. `batches.py` says how the writes come together."""

import time
from collections.abc import Sequence
from typing import Any

from odoo import api, models

from .batches import Batch, Postponed, current_batch
from .calls import Reply


class AiRun(models.Model):
    _inherit = "ai.run"

    @api.model
    def _call_each(
        self, tool: str, arguments_list: Sequence[dict[str, Any]], deadline: float, **values: Any
    ) -> list[Reply]:
        """Like `_call_now`, with a run for each of the arguments. None begins after the deadline.

        Inside `suspending`, a run that meets slow work is left to a worker.
        """
        batch, replies = Batch(), {}
        begun: dict[models.Model, dict[str, Any]] = {}

        def advance(run: models.Model) -> bool:
            try:
                replies[run] = run._call_here(tool, begun[run])
            except Postponed:
                return any(call.run == run for call, _item in batch.deferred)
            return True

        def write_deferred() -> None:
            paused, batch.open_to = [call.run for call, _item in batch.deferred], None
            if paused:
                paused[0]._gate()._write_deferred(batch)
            for run in paused:
                advance(run)

        token = current_batch.set(batch)
        try:
            for arguments in arguments_list:
                if time.monotonic() >= deadline:
                    break
                run = self._prepare(tool=tool, state="running", **values)
                begun[run], batch.open_to = arguments, run if len(arguments_list) > 1 else None
                while not advance(run):
                    write_deferred()
                    batch.open_to = run
            write_deferred()
        finally:
            current_batch.reset(token)
        return [replies[run] for run in begun]

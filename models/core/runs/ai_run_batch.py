"""Advancing many runs in one transaction. `batches.py` says how their writes come together."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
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
        arguments_of: dict[models.Model, dict[str, Any]] = {}
        replies: dict[models.Model, Reply] = {}

        def new_runs() -> Iterator[models.Model]:
            for arguments in arguments_list:
                if time.monotonic() < deadline:
                    arguments_of[run := self._prepare(tool=tool, state="running", **values)] = arguments
                    yield run

        def call(run: models.Model) -> None:
            replies[run] = run._call_here(tool, arguments_of[run])

        return [replies[run] for run in self._advance_together(new_runs(), call, len(arguments_list) > 1)]

    @api.model
    def _advance_together(
        self, runs: Iterable[models.Model], step: Callable[[models.Model], None], may_defer: bool = True
    ) -> list[models.Model]:
        """Give each run its step, and again if that was postponed. Returns the runs."""
        batch, begun = Batch(), []

        def advance(run: models.Model) -> bool:
            try:
                step(run)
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
            for run in runs:
                begun.append(run)
                batch.open_to = run if may_defer else None
                while not advance(run):
                    write_deferred()
                    batch.open_to = run
            write_deferred()
        finally:
            current_batch.reset(token)
        return begun

    def _may_write_in_batch(self) -> bool:
        """Whether its plan has a step whose tool can write for several runs at once."""
        steps = self.skill_id and self.skill_id._live().step_ids
        return any(hasattr(self.env["ai.toolbox"], f"_{step.tool}_batch") for step in steps)

    def _sharing_lookups(self) -> AbstractContextManager[None]:
        """Around runs that a worker advances together, for a feature that looks things up once for all."""
        return nullcontext()

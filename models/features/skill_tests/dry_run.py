"""Plays a run to its end and keeps nothing of it, without holding a transaction while a model thinks.

Each pass starts from the beginning, in a savepoint that is rolled back. It goes as far as the first question that the
model has not answered yet, and there it suspends like any run. The next pass is given the answers so far, and gets one
question further. So a test that creates a record and then changes it sees that record, though it is never committed.
For the model's answers to fit, each pass gives its new records the ids that they had in the pass before.
"""

import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NoReturn

from odoo import api, models
from odoo.exceptions import UserError

from ....lib.expectations import MadeCall
from ....lib.outside import Finished, Resumable, Suspended, outside, suspending
from ...core.providers.model_call import CallKey
from ...core.records.effects import rehearsal
from ...core.runs.ai_run import OPEN_STATES
from ...core.runs.ai_worker import Checkpoint
from ..sandbox.ai_sandbox_review import NEW_CODE

# Slow work that stays on this server, by the first part of its key. A script with a network has another key.
LOCAL_WORK = ("text", "ai.sandbox")


class NoAnswer(BaseException):
    """The provider failed, which says nothing about the skill. Not an Exception, so that no tool handles it."""


@dataclass
class DryRun:
    # The real run, on which the model's calls are counted.
    run: models.Model
    provider: models.Model
    # These two are kept from pass to pass: the model's answers by their key, and by model the ids of new records.
    answers: dict[str, Any]
    ids: dict[str, list[int]]
    # By run and key. A step's own record leaves some out.
    arguments: dict[tuple[int, str], dict[str, Any]] = field(default_factory=dict)
    numbers_drawn: Counter[Any] = field(default_factory=Counter)
    local_seconds: float = 0

    @contextmanager
    def undone(self) -> Iterator[None]:
        env = self.run.env
        token = current_dry_run.set(self)
        try:
            with env["ai.usage"]._kept_despite_rollback(self.run), rehearsal(env), _without_commits(env):
                yield
        finally:
            current_dry_run.reset(token)
            # What was cached since a change cleared these may stem from that change.
            if cleared := env.registry.cache_invalidated:
                env.registry.clear_cache(*cleared)

    def play(self, run: models.Model) -> None:
        """Do for this run what a worker and its approvers would."""
        finished: Finished = {}
        while run.state in OPEN_STATES:
            if run.state == "waiting" and not _approve(run._pending_approvals()):
                return
            run.state = "running"
            try:
                with suspending(finished):
                    run._advance()
            except Suspended as pause:
                finished[pause.key] = _future_of(partial(self._slow_work, pause.key, pause.work))

    def _slow_work(self, key: Hashable, work: Callable[[], Any]) -> Any:
        """Whatever is not known to stay on this server is taken for an outside service."""
        if isinstance(key, Checkpoint):
            return None
        if isinstance(key, CallKey):
            return outside(key, work)
        if not (isinstance(key, Resumable) or (isinstance(key, tuple) and key[0] in LOCAL_WORK)):
            raise UserError(self.not_called())
        result, seconds = outside(key, partial(_timed, work))
        self.local_seconds += seconds
        return result

    def not_called(self) -> str:
        return self.run._acting_env()._("A test calls no outside service, so this was not done.")

    def calls_of(self, run: models.Model) -> list[MadeCall]:
        """With those of its plans and sub-agents."""
        steps = (run | run._delegates()).step_ids.filtered("tool").sorted("start_date")
        return [
            MadeCall(step.tool, self.arguments.get((step.run_id.id, step.key), {}), self.own_fault(step.message))
            for step in steps
        ]

    def own_fault(self, message: str | bool) -> str:
        """Empty if only the test stood in the way."""
        return "" if self.not_called() in str(message) else str(message or "")


current_dry_run: ContextVar[DryRun | None] = ContextVar("ai_skills_dry_run", default=None)


def _approve(approvals: models.Model) -> bool:
    """A change is taken as approved, since it is undone. Not so what a model would read, or a model's own code."""
    for approval in approvals:
        tool = approval.env["ai.toolbox"]._tool_named(approval.tool)
        if not (tool.has_side_effects or tool.composite) or NEW_CODE in approval.effect["tags"]:
            return False
        approval._as_system().write({"state": "approved", "decider_id": approval.approver_ids[:1].id})
    return bool(approvals)


@contextmanager
def _without_commits(env: api.Environment) -> Iterator[None]:
    """Another addon's code may commit, which would make all of the pass real."""

    def refuse() -> NoReturn:
        raise UserError(env._("This saves its work at once, so a test can't do it."))

    earlier = vars(env.cr).get("commit")
    env.cr.commit = refuse
    try:
        yield
    finally:
        del env.cr.commit
        if earlier:
            env.cr.commit = earlier


def _future_of(work: Callable[[], Any]) -> "Future[Any]":
    future: Future[Any] = Future()
    try:
        future.set_result(work())
    except Exception as error:
        future.set_exception(error)
    return future


def _timed(work: Callable[[], Any]) -> tuple[Any, float]:
    started = time.monotonic()
    return work(), time.monotonic() - started

"""One call to a model, from its preparation to its entry in the books."""

import threading
import time
from contextvars import ContextVar
from dataclasses import dataclass, field

from ....lib.llm.client import Question
from ....lib.llm.values import Answer

# Well above the time that a question takes to notice that it was cancelled.
ABANDON_SECONDS = 1


@dataclass
class ModelCall:
    """Holds no record, since it is performed in a thread."""

    run_id: int
    provider_id: int
    step_key: str
    question: Question
    prompt_tokens: int
    # The skill that asks, such as a prompt.
    skill_id: int | None = None
    answer: Answer | None = None
    error: Exception | None = None
    seconds: float = 0
    # Its row of `ai.usage`, once it has one.
    usage_id: int | None = None
    is_settled: bool = False
    has_ended: threading.Event = field(default_factory=threading.Event)

    def refuse(self, error: Exception) -> None:
        """It will not be made, and so leaves nothing to settle."""
        self.error, self.is_settled = error, True

    def perform(self) -> "ModelCall":
        started = time.monotonic()
        try:
            if not self.error:
                self.answer = self.question.ask()
        except Exception as error:
            self.error = error
        self.seconds = time.monotonic() - started
        self.has_ended.set()
        if self.error:
            raise FailedCall(self)
        return self

    def end(self) -> None:
        """Cancel it if it is still under way, after which its usage is final."""
        self.question.cancel()
        self.has_ended.wait(ABANDON_SECONDS)


class FailedCall(Exception):
    def __init__(self, call: ModelCall) -> None:
        super().__init__()
        self.call = call
        # With this, a worker tries an unattended run again later.
        self.is_transient = getattr(call.error, "is_transient", False)


@dataclass(frozen=True)
class CallKey:
    """Names a call on every pass, and shows the worker the call that a run waits for."""

    run_id: int
    key: str
    call: ModelCall | None = field(default=None, compare=False)


# The calls that were entered inside the running tool's savepoint.
calls_in_savepoint: ContextVar[list[ModelCall] | None] = ContextVar("model_calls_in_savepoint", default=None)

"""The values that pass through the gate."""

from collections.abc import Iterator
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, Literal

from psycopg2 import InterfaceError, OperationalError

from odoo import models
from odoo.exceptions import UserError

from ....lib.precedence import Facts
from ....lib.rulebook import SkillRules
from ....lib.toolspec import Tool
from ...runs.preview import Preview

Status = Literal["ok", "error", "refused", "waiting"]
# Conflicts between transactions and lost connections. They end the transaction, not the call, which is tried again.
RETRYABLE_ERRORS = (OperationalError, InterfaceError)


class Refusal(UserError):
    """A rule forbids the call."""


class MissingCredential(UserError):
    """No approval could help. Raise it from the tool's preview too, so that nobody is asked in vain."""

    def __init__(self, message: str, action: dict[str, Any]) -> None:
        """The window action opens the credential's set-up. The chat shows it as a card."""
        super().__init__(message)
        self.action = action


class ApprovalRequired(BaseException):
    """The call waits for a person. Not an Exception, so that no error handler takes it for a failure."""

    def __init__(self, message: str, approval_id: int) -> None:
        super().__init__(message)
        self.message, self.approval_id = message, approval_id


@dataclass(frozen=True)
class Reply:
    status: Status
    result: Any = None
    message: str = ""
    approval_id: int | None = None

    def result_or_raise(self) -> Any:
        if self.status != "ok":
            raise (Refusal if self.status == "refused" else UserError)(self.message)
        return self.result


@dataclass
class Findings:
    """What the gate learns about a call on one pass."""

    # The skill that the call executes.
    skill: SkillRules | None = None
    preview: Preview | None = None
    # What the rules were applied to.
    facts: Facts | None = None
    approval: Any = None
    # The policies that matched it. Its steps are not held for them again.
    policy_ids: frozenset[int] = frozenset()
    # It was let through as a whole, and so are its steps that stay in draft.
    covers_drafts: bool = False
    setup_action: dict[str, Any] | None = None


@dataclass(frozen=True)
class Call:
    # With the superuser's rights, like every record of our own bookkeeping.
    run: models.Model
    # Names the step within its run, the same on every pass. A plan's steps extend its key after a slash.
    key: str
    tool: Tool
    arguments: dict[str, Any]
    # The skill whose step this is. Empty otherwise.
    skill: models.Model
    # The call whose step this is.
    parent: "Call | None" = None
    findings: Findings = field(default_factory=Findings)
    is_first_pass: bool = False

    def enclosing(self) -> Iterator["Call"]:
        if self.parent:
            yield self.parent
            yield from self.parent.enclosing()

    @property
    def nearest_skill(self) -> models.Model:
        """The skill that it executes, or else the one whose step it is."""
        return self.skill.browse(self.findings.skill.id) if self.findings.skill else self.skill


# The call whose tool is running. Not in the environment's context, which a client can write.
current_call: ContextVar[Call] = ContextVar("current_call")

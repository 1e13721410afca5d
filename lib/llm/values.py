"""What goes to a model and what comes back, the same for every protocol."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

IMAGE_TYPES = ("image/png", "image/jpeg", "image/gif", "image/webp")
PDF_TYPE = "application/pdf"


@dataclass(frozen=True)
class Endpoint:
    protocol: str
    # What precedes /chat/completions, /responses or /messages.
    url: str
    model: str
    key: str = field(default="", repr=False)
    # For one call with all its retries.
    seconds: float = 90
    max_output_tokens: int = 4096
    temperature: float | None = None
    # Anthropic's, for a key that belongs to several.
    workspace: str = ""
    skips_thinking: bool = False
    # A server of one's own may drop a part of a prompt that is too long, and say nothing.
    may_truncate: bool = False


@dataclass(frozen=True)
class File:
    """An image or a PDF."""

    name: str
    mimetype: str
    base64: str


@dataclass(frozen=True)
class ToolSpec:
    name: str
    description: str
    schema: dict[str, Any]


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    arguments: dict[str, Any]
    # Why the call must not run: its arguments are malformed or were cut off. Give it back as the call's result.
    fault: str = ""


@dataclass(frozen=True)
class ToolResult:
    call_id: str
    content: str
    is_error: bool = False


@dataclass(frozen=True)
class Message:
    """A user's text and files, an assistant's text and calls, or the results of all the calls of the turn before."""

    role: Literal["user", "assistant", "tool"]
    text: str = ""
    files: Sequence[File] = ()
    tool_calls: Sequence[ToolCall] = ()
    results: Sequence[ToolResult] = ()
    # An assistant's turn as its provider sent it, replayed only where `source` says that it is still understood.
    verbatim: str = ""
    source: str = ""

    def to_json(self) -> str:
        return json.dumps({name: value for name, value in asdict(self).items() if value})

    @classmethod
    def from_json(cls, text: str) -> "Message":
        values = json.loads(text)
        for name, kind in (("files", File), ("tool_calls", ToolCall), ("results", ToolResult)):
            values[name] = tuple(kind(**part) for part in values.get(name, ()))
        return cls(**values)


@dataclass(frozen=True)
class Request:
    system: str
    messages: Sequence[Message]
    tools: Sequence[ToolSpec] = ()
    # The answer's text is then JSON of this shape, as far as the model obeys.
    output_schema: dict[str, Any] | None = None
    # None leaves it to the provider's setting.
    max_output_tokens: int | None = None


@dataclass(frozen=True)
class Usage:
    # All of the prompt, the two cached shares included.
    input_tokens: int = 0
    output_tokens: int = 0
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0
    is_estimated: bool = False

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            self.input_tokens + other.input_tokens,
            self.output_tokens + other.output_tokens,
            self.cache_read_tokens + other.cache_read_tokens,
            self.cache_write_tokens + other.cache_write_tokens,
            self.is_estimated or other.is_estimated,
        )


@dataclass(frozen=True)
class Answer:
    text: str
    tool_calls: Sequence[ToolCall]
    # The turn to append to the history.
    message: Message
    usage: Usage
    # The token limit ended it. Each of its calls then has a fault.
    cut_off: bool = False


Cause = Literal[
    "unreachable",
    "timeout",
    "key",
    "redirect",
    "busy",
    "missing",
    "refused",
    "declined",
    "broken",
    "protocol",
    "credit",
    "workspace",
    "truncated",
]


class ProviderError(Exception):
    """A call failed. The message, mostly the provider's own words, is safe to show."""

    def __init__(
        self, message: str, is_transient: bool = False, cause: Cause = "refused", retry_after: float | None = None
    ) -> None:
        super().__init__(message)
        self.message, self.cause, self.retry_after = message, cause, retry_after
        # The same request may well succeed later.
        self.is_transient = is_transient


class ContextOverflow(ProviderError):
    """The request is longer than the model's context."""


class Cancelled(Exception):
    """The caller no longer wants the answer."""

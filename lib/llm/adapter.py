"""What the adapters share. An instance puts one request on the wire and collects its one answer."""

import hashlib
import json
import secrets
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, ClassVar

from ..storable import storable
from .tokens import request_tokens, text_tokens, was_truncated
from .values import Answer, Endpoint, File, Message, ProviderError, Request, ToolCall, Usage

Json = dict[str, Any]

_MALFORMED = "The arguments were not one valid JSON object. Call the tool again."
_CUT_OFF = "The answer reached its length limit, so this call was not run. Try again with less."


class Adapter(ABC):
    path: ClassVar[str]
    models_path: ClassVar[str] = "models"

    def __init__(self, endpoint: Endpoint, request: Request) -> None:
        self.endpoint, self.request = endpoint, request
        self.max_output_tokens = request.max_output_tokens or endpoint.max_output_tokens
        self.texts: list[str] = []
        # As far as the provider has reported it.
        self.usage = Usage()
        # All that the model wrote, its thinking and its calls too, to estimate from.
        self.written: list[str] = []
        self.is_complete = self.is_cut_off = self.is_declined = False
        self._past = hashlib.sha256()

    @staticmethod
    def headers(endpoint: Endpoint) -> dict[str, str]:
        return {"Authorization": f"Bearer {endpoint.key}"} if endpoint.key else {}

    @abstractmethod
    def body(self) -> Json:
        """The request, without what all protocols spell alike."""

    @abstractmethod
    def read(self, event: Json) -> str | None:
        """Take in an event, and give the text that it adds to the answer."""

    @abstractmethod
    def finish(self) -> tuple[list[ToolCall], Any]:
        """The answer's calls, and the turn to replay."""

    @property
    def has_signed_reasoning(self) -> bool:
        """Whether the provider refuses a turn's thinking once anything before that turn has changed."""
        return False

    @property
    def source(self) -> str:
        past = f" {self._past.hexdigest()[:16]}" if self.has_signed_reasoning else ""
        return f"{self.endpoint.protocol} {self.endpoint.url} {self.endpoint.model}{past}"

    def history(self) -> Iterator[Message]:
        """The request's messages. Each keeps its verbatim form only if the provider would still take it."""
        self._past = hashlib.sha256(json.dumps([self.system, [vars(tool) for tool in self.request.tools]]).encode())
        for stored in self.request.messages:
            message = stored if stored.source == self.source else replace(stored, verbatim="")
            yield message
            if self.has_signed_reasoning:
                self._past.update(message.to_json().encode())

    @property
    def system(self) -> str:
        """A schema is spelt out too: some servers ignore it, and others enforce it without showing it to the model."""
        if not (schema := self.request.output_schema):
            return self.request.system
        return f"{self.request.system}\n\nAnswer with nothing but JSON that follows this schema: {json.dumps(schema)}"

    def whole_body(self) -> Json:
        body = {"model": self.endpoint.model, "stream": True, "temperature": self.endpoint.temperature, **self.body()}
        return {name: value for name, value in body.items() if value not in (None, "", [])}

    def take(self, event: Json) -> str:
        text = storable(self.read(event) or "")
        self.texts.append(text)
        return text

    def answer(self) -> Answer:
        if self.is_declined:
            raise ProviderError("", cause="declined")
        if self.endpoint.may_truncate and was_truncated(self.request, self.usage.input_tokens):
            raise ProviderError("", cause="truncated")
        calls, turn = self.finish()
        text = "".join(self.texts)
        # Half a turn is refused when it is replayed.
        verbatim = "" if self.is_cut_off else json.dumps(turn)
        message = Message("assistant", text, tool_calls=tuple(calls), verbatim=verbatim, source=self.source)
        return Answer(text, message.tool_calls, message, self.spent(), self.is_cut_off)

    @property
    def has_begun(self) -> bool:
        """Whether the model has written anything, or the provider has reported any use."""
        return bool(self.usage.tokens or any(self.texts) or any(self.written))

    def spent(self) -> Usage:
        """What the provider reported, with an estimate for the rest."""
        reported = self.usage
        if self.is_complete and reported.input_tokens:
            return reported
        output_tokens = max(reported.output_tokens, text_tokens("".join(self.texts + self.written)))
        missing = 0 if reported.input_tokens else request_tokens(self.request)
        return reported + Usage(missing, output_tokens - reported.output_tokens, is_estimated=True)

    def tool_call(self, call_id: str | None, name: str | None, arguments: str, earlier: list[ToolCall]) -> ToolCall:
        if not call_id or not str.isprintable(call_id) or any(call.id == call_id for call in earlier):
            # Mistral's models take no other length, wherever they are served.
            call_id = secrets.token_hex(5)[:9]
        values = parsed(arguments.strip() or "{}")
        fault = _CUT_OFF if self.is_cut_off else _MALFORMED if values is None else ""
        return ToolCall(call_id, storable(name or "unnamed"), {} if fault else values or {}, fault)


def replayed(message: Message) -> Any:
    return json.loads(message.verbatim or "null")


def parsed(text: str) -> Json | None:
    """The JSON object that the text is, if it is one."""
    try:
        values = json.loads(text)
        # Python reads NaN and 1e999, which no provider would take back.
        json.dumps(values, allow_nan=False)
    except (ValueError, RecursionError):
        return None
    return values if isinstance(values, dict) else None


def data_url(file: File) -> str:
    return f"data:{file.mimetype};base64,{file.base64}"


def count(values: Json | None, name: str) -> int:
    """A number of tokens, which some servers give as null."""
    return min(max(int((values or {}).get(name) or 0), 0), 10**8)


def is_strict(schema: Json) -> bool:
    """Whether the schema keeps to the subset that every provider can enforce."""
    plain = {"type", "description", "title", "enum", "items", "properties", "required", "additionalProperties"}
    return schema.get("type") == "object" and all(
        "type" in part and plain.issuperset(part) and _is_closed(part) for part in schema_parts(schema)
    )


def _is_closed(schema: Json) -> bool:
    if schema["type"] == "object":
        all_required = set(schema.get("required", ())) == set(schema.get("properties", ()))
        return all_required and schema.get("additionalProperties") is False
    return schema["type"] != "array" or "items" in schema


def schema_parts(schema: Any) -> Iterator[Json]:
    if not isinstance(schema, dict):
        yield {}
        return
    yield schema
    for part in [*schema.get("properties", {}).values(), *([schema["items"]] if "items" in schema else [])]:
        yield from schema_parts(part)

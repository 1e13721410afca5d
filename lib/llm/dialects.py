"""Where a service departs from Chat Completions. Each dialect adapts a standard request to its service."""

import hashlib
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from .adapter import Json, schema_parts
from .values import Endpoint


class Dialect:
    def __init__(self, model: str) -> None:
        self.model = model

    @property
    def has_signed_reasoning(self) -> bool:
        return False

    def adapt_request(self, body: Json) -> None:
        """In place."""

    def arguments(self, given: Json, schema: Json) -> Json:
        """A call's arguments, as its tool takes them."""
        return given


class OpenAi(Dialect):
    def adapt_request(self, body: Json) -> None:
        # Reasoning models refuse the old name, which is the only one that many other servers know.
        body["max_completion_tokens"] = body.pop("max_tokens")


class OpenRouter(Dialect):
    @property
    def has_signed_reasoning(self) -> bool:
        return "anthropic/" in self.model

    def adapt_request(self, body: Json) -> None:
        # Claude caches only when asked to, at a price that a single question with a schema never earns back.
        if "anthropic/" in self.model and not body["response_format"]:
            body["cache_control"] = {"type": "ephemeral"}


class Mistral(Dialect):
    def adapt_request(self, body: Json) -> None:
        # It refuses fields that it does not know, and reports usage unasked.
        del body["stream_options"]
        for message in body["messages"]:
            for call in message.get("tool_calls", ()):
                call["id"] = _nine_characters(call["id"])
            if "tool_call_id" in message:
                message["tool_call_id"] = _nine_characters(message["tool_call_id"])


class Gemini(Dialect):
    """Its schemas have no object of any keys and no value of any type, so such an argument travels as JSON text."""

    KEYWORDS = ("type", "description", "enum", "required", "minimum", "maximum", "minItems", "maxItems")
    # Google's value for a call that the model did not sign. Without any, it refuses the request.
    UNSIGNED = {"google": {"thought_signature": "skip_thought_signature_validator"}}

    def adapt_request(self, body: Json) -> None:
        for tool in body["tools"]:
            schema = tool["function"].pop("parameters")
            if schema.get("properties"):
                texts = {name: _as_text(schema["properties"][name]) for name in _open_properties(schema)}
                tool["function"]["parameters"] = self._subset({**schema, "properties": schema["properties"] | texts})
        for message in body["messages"]:
            for first in message.get("tool_calls", [])[:1]:
                first.setdefault("extra_content", self.UNSIGNED)

    def arguments(self, given: Json, schema: Json) -> Json:
        values = dict(given)
        for name in _open_properties(schema):
            # What is not JSON stays as it is, for the tool's own check to judge.
            with suppress(KeyError, TypeError, ValueError, RecursionError):
                value = json.loads(values[name])
                json.dumps(value, allow_nan=False)
                values[name] = value
        return values

    def _subset(self, schema: Json) -> Json:
        kept = {name: schema[name] for name in self.KEYWORDS if name in schema}
        if "items" in schema:
            kept["items"] = self._subset(schema["items"])
        if "properties" in schema:
            kept["properties"] = {name: self._subset(part) for name, part in schema["properties"].items()}
        return kept


_BY_DOMAIN = {
    "openai.com": OpenAi,
    "azure.com": OpenAi,
    "openrouter.ai": OpenRouter,
    "mistral.ai": Mistral,
    "googleapis.com": Gemini,
}


def dialect_of(endpoint: Endpoint) -> Dialect:
    domain = ".".join((urlsplit(endpoint.url).hostname or "").split(".")[-2:])
    return _BY_DOMAIN.get(domain, Dialect)(endpoint.model)


def _nine_characters(call_id: str) -> str:
    """The only form of id that Mistral takes."""
    return call_id if re.fullmatch("[A-Za-z0-9]{9}", call_id) else hashlib.sha256(call_id.encode()).hexdigest()[:9]


def _open_properties(schema: Json) -> Iterator[str]:
    return (name for name, part in schema.get("properties", {}).items() if any(map(_is_open, schema_parts(part))))


def _is_open(schema: Json) -> bool:
    kind: Any = schema.get("type")
    return not isinstance(kind, str) or (kind == "object" and not schema.get("properties"))


def _as_text(schema: Json) -> Json:
    told = f"{schema.get('description', '')} A JSON {schema.get('type', 'value')}, written as text."
    return {"type": "string", "description": told.strip()}

"""Anthropic Messages."""

import json
import re
from collections import defaultdict
from typing import Any

from .adapter import Adapter, Json, count, is_strict, replayed
from .errors import error_from
from .values import PDF_TYPE, Endpoint, File, Message, Request, ToolCall, Usage

_CACHED = {"cache_control": {"type": "ephemeral"}}
_STREAMED_FIELDS = {
    "text_delta": "text",
    "thinking_delta": "thinking",
    "signature_delta": "signature",
    "input_json_delta": "partial_json",
}
_EARLY_STOPS = ("max_tokens", "model_context_window_exceeded", "schema_enforcement_failed")


class AnthropicMessages(Adapter):
    path = "messages"
    models_path = "models?limit=1000"

    def __init__(self, endpoint: Endpoint, request: Request) -> None:
        super().__init__(endpoint, request)
        self._blocks: dict[int, Json] = {}
        self._pieces: dict[int, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        self._reported: Json = {}

    @staticmethod
    def headers(endpoint: Endpoint) -> dict[str, str]:
        given = {"x-api-key": endpoint.key, "anthropic-workspace-id": endpoint.workspace}
        return {"anthropic-version": "2023-06-01", **{name: value for name, value in given.items() if value}}

    @property
    def has_signed_reasoning(self) -> bool:
        return True

    def body(self) -> Json:
        request, schema = self.request, self.request.output_schema
        system, body = self.system, dict[str, Any]()
        if schema and is_strict(schema):
            body["output_config"] = {"format": {"type": "json_schema", "schema": schema}}
        tools = [
            {"name": one.name, "description": one.description, "input_schema": one.schema} for one in request.tools
        ]
        messages: list[Json] = []
        for message in self.history():
            if blocks := self._on_wire(message):
                messages.append({"role": "assistant" if message.role == "assistant" else "user", "content": blocks})
        # Writing to the cache costs extra, which a single question with a schema never earns back.
        if messages and messages[-1]["role"] == "user" and not schema:
            messages[-1]["content"][-1].update(_CACHED)
        return body | {
            "system": [{**block, **_CACHED} for block in _text(system)],
            "tools": tools,
            "messages": messages,
            "max_tokens": self.max_output_tokens,
            "thinking": {"type": "disabled"} if self.endpoint.skips_thinking else None,
        }

    def _on_wire(self, message: Message) -> list[Json]:
        if message.role == "tool":
            return [
                {
                    "type": "tool_result",
                    "tool_use_id": _id(one.call_id),
                    "content": one.content,
                    "is_error": one.is_error,
                }
                for one in message.results
            ]
        if message.role == "user":
            return [*map(_file, message.files), *_text(message.text)]
        plain = [*_text(message.text), *map(_call, message.tool_calls)]
        return plain and (replayed(message) or plain)

    def read(self, event: Json) -> str | None:
        kind = event.get("type")
        if kind == "content_block_delta" and (name := _STREAMED_FIELDS.get(event["delta"]["type"])):
            piece = event["delta"].get(name) or ""
            self._pieces[event["index"]][name].append(piece)
            if name == "text":
                return piece
            self.written.append("" if name == "signature" else piece)
        elif kind == "content_block_start":
            self._blocks[event["index"]] = event["content_block"]
            return event["content_block"].get("text")
        elif kind == "message_start":
            self._count(event["message"].get("usage"))
        elif kind == "message_delta":
            self._count(event.get("usage"))
            if reason := event["delta"].get("stop_reason"):
                self.is_cut_off, self.is_declined = reason in _EARLY_STOPS, reason == "refusal"
        elif kind == "message_stop":
            self.is_complete = True
        elif kind == "error":
            raise error_from(event, self.endpoint.key)
        return None

    def _count(self, usage: Json | None) -> None:
        # Each report is a running total, and may leave out what has not changed.
        reported = self._reported = self._reported | {name: value for name, value in (usage or {}).items() if value}
        read, written = count(reported, "cache_read_input_tokens"), count(reported, "cache_creation_input_tokens")
        prompt = count(reported, "input_tokens") + read + written
        self.usage = Usage(prompt, count(reported, "output_tokens"), read, written)

    def finish(self) -> tuple[list[ToolCall], Any]:
        calls: list[ToolCall] = []
        for index, block in self._blocks.items():
            joined = {name: "".join(pieces) for name, pieces in self._pieces[index].items()}
            if block["type"] == "tool_use":
                arguments = joined.get("partial_json") or json.dumps(block.get("input") or {})
                calls.append(call := self.tool_call(block.get("id"), block.get("name"), arguments, calls))
                block.update(_call(call))
            else:
                block.update({name: (block.get(name) or "") + text for name, text in joined.items()})
        return calls, [block for block in self._blocks.values() if block["type"] != "text" or _text(block["text"])]


def _text(text: str) -> list[Json]:
    """A blank block is refused."""
    return [{"type": "text", "text": text}] if text.strip() else []


def _id(call_id: str) -> str:
    """Another provider's ids may hold characters that are refused here."""
    return re.sub(r"[^A-Za-z0-9_-]", "_", call_id)


def _call(call: ToolCall) -> Json:
    return {"type": "tool_use", "id": _id(call.id), "name": call.name, "input": call.arguments}


def _file(file: File) -> Json:
    source = {"type": "base64", "media_type": file.mimetype, "data": file.base64}
    return {"type": "document" if file.mimetype == PDF_TYPE else "image", "source": source}

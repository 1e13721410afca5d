"""OpenAI Responses, without state at the provider: each request carries the whole history."""

import json
from typing import Any

from .adapter import Adapter, Json, count, data_url, is_strict, replayed
from .errors import error_from
from .values import PDF_TYPE, Endpoint, File, Message, Request, ToolCall, Usage

_MIN_OUTPUT_TOKENS = 16


class OpenAiResponses(Adapter):
    path = "responses"

    def __init__(self, endpoint: Endpoint, request: Request) -> None:
        super().__init__(endpoint, request)
        self.max_output_tokens = max(self.max_output_tokens, _MIN_OUTPUT_TOKENS)
        self._items: list[Json] = []

    def body(self) -> Json:
        request = self.request
        body = {
            "instructions": self.system,
            "input": [item for message in self.history() for item in self._on_wire(message)],
            "tools": [
                # Strict is the default here, and would make every argument required.
                {
                    "type": "function",
                    "name": tool.name,
                    "description": tool.description,
                    "parameters": tool.schema,
                    "strict": False,
                }
                for tool in request.tools
            ],
            "max_output_tokens": self.max_output_tokens,
            "store": False,
            "reasoning": {"effort": "none"} if self.endpoint.skips_thinking else None,
        }
        if schema := request.output_schema:
            body["text"] = {
                "format": {"type": "json_schema", "name": "answer", "schema": schema, "strict": is_strict(schema)}
            }
        return body

    def _on_wire(self, message: Message) -> list[Json]:
        if message.role == "tool":
            return [
                {"type": "function_call_output", "call_id": one.call_id, "output": one.content}
                for one in message.results
            ]
        if message.role == "user":
            text = [{"type": "input_text", "text": message.text}] if message.text or not message.files else []
            return [{"type": "message", "role": "user", "content": [*map(_file, message.files), *text]}]
        if not message.text and not message.tool_calls:
            return []
        said = [{"type": "message", "role": "assistant", "content": message.text}] if message.text else []
        return replayed(message) or [*said, *map(_call, message.tool_calls)]

    def read(self, event: Json) -> str | None:
        kind = event.get("type", "")
        if kind in ("response.output_text.delta", "response.refusal.delta"):
            return event["delta"]
        if kind.endswith(".delta"):
            self.written.append(event["delta"])
        elif kind == "response.output_item.done":
            self._items.append(event["item"])
        elif kind in ("response.completed", "response.incomplete", "response.failed"):
            self._end(event["response"], kind)
        elif kind == "error" or event.get("error"):
            raise error_from(event, self.endpoint.key)
        return None

    def _end(self, response: Json, kind: str) -> None:
        usage = response.get("usage") or {}
        details = usage.get("input_tokens_details")
        self.usage = Usage(
            count(usage, "input_tokens"),
            count(usage, "output_tokens"),
            count(details, "cached_tokens"),
            count(details, "cache_write_tokens"),
        )
        if kind == "response.failed":
            if response.get("error"):
                raise error_from(response, self.endpoint.key)
            # Azure names the cause only in the next event.
            return
        self._items = self._items or response.get("output") or []
        # Ollama calls an answer completed even where the limit ended it.
        self.is_cut_off = kind == "response.incomplete" or self.usage.output_tokens == self.max_output_tokens
        self.is_declined = (response.get("incomplete_details") or {}).get("reason") == "content_filter"
        self.is_complete = True

    def finish(self) -> tuple[list[ToolCall], Any]:
        calls: list[ToolCall] = []
        for item in self._items:
            if item["type"] == "function_call":
                calls.append(call := self.tool_call(item.get("call_id"), item["name"], item["arguments"], calls))
                # Servers that parse the history refuse malformed arguments in it.
                item.update(call_id=call.id, arguments=item["arguments"] if call.arguments else "{}")
        # Thinking that came as a mere id is not stored anywhere, and the items after it are refused without it.
        thoughts = [item for item in self._items if item["type"] == "reasoning"]
        is_whole = all(item.get("encrypted_content") or item.get("content") for item in thoughts)
        return calls, self._items if is_whole else None


def _call(call: ToolCall) -> Json:
    arguments = json.dumps(call.arguments, ensure_ascii=False)
    return {"type": "function_call", "call_id": call.id, "name": call.name, "arguments": arguments}


def _file(file: File) -> Json:
    if file.mimetype == PDF_TYPE:
        return {"type": "input_file", "filename": file.name, "file_data": data_url(file)}
    return {"type": "input_image", "image_url": data_url(file), "detail": "auto"}

"""OpenAI Chat Completions, which Gemini, Mistral, OpenRouter, Ollama and vLLM speak too."""

import json
from dataclasses import replace
from typing import Any

from .adapter import Adapter, Json, count, data_url, is_strict, parsed, replayed
from .dialects import dialect_of
from .errors import error_from
from .transport import DONE
from .values import PDF_TYPE, Endpoint, File, Message, ProviderError, Request, ToolCall, Usage

_LIMITS = ("length", "model_length")
# The answer stopped for a fault at the provider, although its stream ends in order.
_BREAKS = ("error", "abort", "insufficient_system_resource")


class OpenAiChat(Adapter):
    path = "chat/completions"

    def __init__(self, endpoint: Endpoint, request: Request) -> None:
        super().__init__(endpoint, request)
        self._calls: list[Json] = []
        self._call_at: dict[int | None, Json] = {}
        self._reasoning: list[str] = []
        self._reasoning_details: list[Json] = []
        self._has_finished = False
        self._dialect = dialect_of(endpoint)

    @property
    def has_signed_reasoning(self) -> bool:
        return self._dialect.has_signed_reasoning

    def body(self) -> Json:
        request = self.request
        system = [{"role": "system", "content": self.system}] if self.system else []
        schema = request.output_schema
        body = {
            "messages": system + [part for message in self.history() for part in self._on_wire(message)],
            "tools": [
                {
                    "type": "function",
                    "function": {"name": tool.name, "description": tool.description, "parameters": tool.schema},
                }
                for tool in request.tools
            ],
            "response_format": schema
            and {
                "type": "json_schema",
                "json_schema": {"name": "answer", "schema": schema, "strict": is_strict(schema)},
            }
            or None,
            "max_tokens": self.max_output_tokens,
            "reasoning_effort": "none" if self.endpoint.skips_thinking else None,
            "stream_options": {"include_usage": True},
        }
        self._dialect.adapt_request(body)
        return body

    def _on_wire(self, message: Message) -> list[Json]:
        if message.role == "tool":
            return [{"role": "tool", "tool_call_id": one.call_id, "content": one.content} for one in message.results]
        if message.role == "user":
            parts = [*map(_file, message.files), *([{"type": "text", "text": message.text}] if message.text else [])]
            return [{"role": "user", "content": parts if message.files else message.text}]
        if not message.text and not message.tool_calls:
            return []
        return [replayed(message) or _turn(message.text, list(map(_call, message.tool_calls)))]

    def read(self, event: Json) -> str | None:
        if event is DONE:
            self.is_complete = self._has_finished
            return None
        if event.get("error"):
            raise error_from(event, self.endpoint.key)
        if usage := event.get("usage"):
            prompt, details = count(usage, "prompt_tokens"), usage.get("prompt_tokens_details")
            # Gemini counts thinking in the total only.
            output = max(count(usage, "completion_tokens"), count(usage, "total_tokens") - prompt)
            self.usage = Usage(prompt, output, count(details, "cached_tokens"), count(details, "cache_write_tokens"))
        if not event.get("choices"):
            return None
        choice = event["choices"][0]
        if reason := choice.get("finish_reason"):
            self._end(reason, choice)
        delta = choice.get("delta") or {}
        for fragment in delta.get("tool_calls") or ():
            self._add_to_call(fragment)
        for detail in delta.get("reasoning_details") or ():
            self._add_reasoning_detail(detail)
        self._reasoning.append(delta.get("reasoning_content") or "")
        self.written.append(delta.get("reasoning_content") or delta.get("reasoning") or "")
        content = delta.get("content") or delta.get("refusal")
        return "".join(map(self._text_of, content)) if isinstance(content, list) else content

    def _end(self, reason: str, choice: Json) -> None:
        if choice.get("error"):
            raise error_from(choice, self.endpoint.key)
        # Gemini adds its own reason after a colon. It drops a call that its model wrote badly, and a retry often works.
        reason, _colon, detail = reason.lower().replace(" ", "").partition(":")
        if reason in _BREAKS or "malformed_function_call" in (reason, detail):
            raise ProviderError("", True, "broken")
        self._has_finished, self.is_cut_off, self.is_declined = True, reason in _LIMITS, reason == "content_filter"

    def _text_of(self, part: Json) -> str:
        """Mistral's reasoning models stream a list of parts, their thinking among them."""
        self.written.extend(thought.get("text") or "" for thought in part.get("thinking") or ())
        return part.get("text") or ""

    def _add_to_call(self, fragment: Json) -> None:
        index, function = fragment.get("index"), fragment.get("function") or {}
        call = self._call_at.get(index)
        if call is None or _begins_another(fragment, call):
            call = self._call_at[index] = {"id": None, "name": None, "arguments": [], "extra": {}}
            self._calls.append(call)
        arguments = function.get("arguments") or ""
        call["id"], call["name"] = call["id"] or fragment.get("id"), call["name"] or function.get("name")
        call["arguments"].append(arguments if isinstance(arguments, str) else json.dumps(arguments))
        self.written.append(call["arguments"][-1])
        # Gemini's thought signature.
        if fragment.get("extra_content"):
            call["extra"] = {"extra_content": fragment["extra_content"]}

    def _add_reasoning_detail(self, detail: Json) -> None:
        """OpenRouter streams a signed thought in pieces, and wants it back whole."""
        last = self._reasoning_details[-1] if self._reasoning_details else {}
        name = {"reasoning.text": "text", "reasoning.summary": "summary"}.get(detail.get("type", ""))
        if name and all(last.get(key) == detail.get(key) for key in ("type", "index")):
            joined = (last.get(name) or "") + (detail.get(name) or "")
            last.update({key: value for key, value in detail.items() if value}, **{name: joined})
        else:
            self._reasoning_details.append(detail)

    def finish(self) -> tuple[list[ToolCall], Any]:
        calls: list[ToolCall] = []
        on_wire, schemas = [], {tool.name: tool.schema for tool in self.request.tools}
        for sent in self._calls:
            arguments = "".join(sent["arguments"])
            call = self.tool_call(sent["id"], sent["name"], arguments, calls)
            calls.append(replace(call, arguments=self._dialect.arguments(call.arguments, schemas.get(call.name, {}))))
            # Servers that parse the history refuse malformed arguments in it.
            on_wire.append({**_call(call, arguments if call.arguments else None), **sent["extra"]})
        thoughts = {"reasoning_content": "".join(self._reasoning), "reasoning_details": self._reasoning_details}
        return calls, _turn("".join(self.texts), on_wire) | {name: value for name, value in thoughts.items() if value}


def _begins_another(fragment: Json, call: Json) -> bool:
    """Gemini and older Ollama give every call the same index or none, and not always an id of its own."""
    function = fragment.get("function") or {}
    if not function.get("name") or not call["name"]:
        return False
    has_new_id = fragment.get("id") and fragment["id"] != call["id"]
    return bool(has_new_id or (function.get("arguments") and parsed("".join(call["arguments"])) is not None))


def _turn(text: str, calls: list[Json]) -> Json:
    return {"role": "assistant", "content": text or None, **({"tool_calls": calls} if calls else {})}


def _call(call: ToolCall, arguments: str | None = None) -> Json:
    function = {"name": call.name, "arguments": arguments or json.dumps(call.arguments, ensure_ascii=False)}
    return {"id": call.id, "type": "function", "function": function}


def _file(file: File) -> Json:
    if file.mimetype == PDF_TYPE:
        return {"type": "file", "file": {"filename": file.name, "file_data": data_url(file)}}
    return {"type": "image_url", "image_url": {"url": data_url(file)}}

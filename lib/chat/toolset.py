"""Which tools a chat's model is told of in full. The rest it knows by name, and loads when it needs them.

Most turns only search, read or use a skill, and the other tools' schemas would be most of every request. A tool is
described from the moment that the prompt, a loaded skill or the model names it, and it stays so. This only saves
tokens: what a model may call is for the gate to say.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from ..llm.values import Message, ToolSpec

LOADER = "load_tools"
ALWAYS_DESCRIBED = ("search_records", "read_records", "group_records", "get_fields", "use_skill")
_NAME = re.compile(r"\w+")
# Bounds that no sensible call comes near.
_OBVIOUS_MINIMUM, _OBVIOUS_MAXIMUM = 1, 1_000_000


def on_demand(tools: Sequence[ToolSpec], loader: ToolSpec, system: str, messages: Sequence[Message]) -> list[ToolSpec]:
    """The usual tools, the loader with the others' names, and then those that were named, in that order.

    So the list's start is the same in every conversation, and providers can cache it.
    """
    by_name = {tool.name: tool for tool in tools}
    usual = [by_name.pop(name) for name in ALWAYS_DESCRIBED if name in by_name]
    words = dict.fromkeys(word for text in (system, *_naming_texts(messages)) for word in _NAME.findall(text))
    listing = [replace(loader, description=f"{loader.description} {' '.join(by_name)}")] if by_name else []
    return _shortened([*usual, *listing]) + [by_name[word] for word in words if word in by_name]


def _naming_texts(messages: Sequence[Message]) -> Iterator[str]:
    for message in messages:
        if message.role == "user":
            yield message.text
        for call in message.tool_calls:
            yield str(call.arguments) if call.name == LOADER else call.name
        yield from (result.content for result in message.results if result.content.startswith("<skill"))


def _shortened(tools: Sequence[ToolSpec]) -> list[ToolSpec]:
    """Without what goes without saying, and with an argument that several share described only once."""
    described: set[tuple[str, str]] = set()
    shortened = []
    for tool in tools:
        properties = {name: _without_obvious_bounds(schema) for name, schema in tool.schema["properties"].items()}
        for name, schema in properties.items():
            if (key := (name, schema.get("description", ""))) in described:
                schema.pop("description", None)
            described.add(key)
        schema = {"type": "object", "properties": properties, "required": tool.schema["required"]}
        shortened.append(replace(tool, schema=schema))
    return shortened


def _without_obvious_bounds(schema: dict[str, Any]) -> dict[str, Any]:
    return {
        key: _without_obvious_bounds(value) if key == "items" else value
        for key, value in schema.items()
        if not (key == "minimum" and 0 <= value <= _OBVIOUS_MINIMUM)
        and not (key == "maximum" and value >= _OBVIOUS_MAXIMUM)
    }

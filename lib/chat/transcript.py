"""From what was stored step by step to the messages that a provider accepts and its model has room for."""

from collections.abc import Sequence
from dataclasses import replace

from ..llm.tokens import message_tokens
from ..llm.values import Message, ToolResult

NO_RESULT = "The turn ended before this call gave a result."
NO_ANSWER = "(This turn ended before I answered.)"
LEFT_OUT = "This result is left out for lack of room. If you need it, ask again for less."
EARLIER_LEFT_OUT = "(The earlier part of this conversation is left out for lack of room.)"


def joined(entries: Sequence[Message]) -> list[Message]:
    """Each result is stored with its own call's effect, and a provider wants them in one message."""
    messages: list[Message] = []
    for entry in entries:
        if messages and entry.role == messages[-1].role != "assistant":
            last = messages.pop()
            text = "\n\n".join(filter(None, [last.text, entry.text]))
            entry = replace(last, text=text, files=(*last.files, *entry.files), results=(*last.results, *entry.results))
        messages.append(entry)
    return messages


def closed(entries: Sequence[Message]) -> list[Message]:
    """A past turn, which may have been stopped or have failed at any point, with a result for every call."""
    answers = [index for index, entry in enumerate(entries) if entry.role == "assistant"]
    calls = entries[answers[-1]].tool_calls if answers else ()
    if answers and not calls:
        return joined(entries)
    unanswered = calls[len(entries) - 1 - answers[-1] :] if calls else ()
    missing = [Message("tool", results=[ToolResult(call.id, NO_RESULT, True)]) for call in unanswered]
    return joined([*entries, *missing, Message("assistant", NO_ANSWER)])


def first_turn_kept(sizes: Sequence[int], room: int) -> int:
    """Old turns go many at a time, so that the prompt's start, which providers cache, seldom changes."""
    first, kept = 0, 0
    for last, size in enumerate(sizes):
        kept += size
        if kept > room:
            while first < last and kept > room // 2:
                kept -= sizes[first]
                first += 1
    return first


def marked_as_shortened(messages: Sequence[Message]) -> list[Message]:
    return joined([Message("user", EARLIER_LEFT_OUT), *messages])


def within(messages: Sequence[Message], room: int) -> list[Message]:
    """Where one turn alone is too long, its oldest tool results give way."""
    excess = sum(map(message_tokens, messages)) - room
    fitted = []
    for message in messages:
        results = list(message.results)
        for index, result in enumerate(results):
            stub = replace(result, content=LEFT_OUT)
            if excess > 0 and (saved := _size(result) - _size(stub)) > 0:
                results[index], excess = stub, excess - saved
        fitted.append(replace(message, results=tuple(results)))
    return fitted


def _size(result: ToolResult) -> int:
    return message_tokens(Message("tool", results=[result]))

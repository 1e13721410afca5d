"""Takes forgotten memories out of transcripts and results."""

import re
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from ..llm.values import Message, ToolCall
from ..search.terms import fingerprint

GONE = "[forgotten]"
# A shorter text is erased only where it stands as a memory: in prose it could be part of anything.
MIN_PROSE_CHARACTERS = 12
_JSON_TEXT = r'"(?:[^"\\]|\\.)*"'


class Eraser:
    def __init__(self, texts: Collection[str], memory_ids: Collection[int] = ()) -> None:
        """The ids find a memory that was recalled, also in a wording that it had before an edit."""
        ids = "|".join(map(str, memory_ids)) or "(?!)"
        self._entry = re.compile(rf'("id":(?:{ids})),"content":{_JSON_TEXT},"subject":{_JSON_TEXT}')
        self._prints = set(map(fingerprint, texts))
        texts = sorted((text.rstrip(".") for text in texts), key=len, reverse=True)
        long = [re.escape(text) for text in texts if len(text) >= MIN_PROSE_CHARACTERS]
        self._prose = re.compile("|".join(long) or "(?!)", re.IGNORECASE)

    def from_text(self, text: str) -> str:
        return self._prose.sub(GONE, self._entry.sub(rf'\1,"content":"{GONE}","subject":""', text))

    def from_value(self, value: Any) -> Any:
        if isinstance(value, dict) and fingerprint(str(value.get("content"))) in self._prints:
            return {"content": GONE}
        if isinstance(value, dict):
            return {key: self.from_value(part) for key, part in value.items()}
        if isinstance(value, list):
            return [self.from_value(part) for part in value]
        return self.from_text(value) if isinstance(value, str) else value

    def from_message(self, message: Message) -> Message:
        erased = replace(
            message,
            text=self.from_text(message.text),
            tool_calls=tuple(map(self._from_call, message.tool_calls)),
            results=tuple(replace(result, content=self.from_text(result.content)) for result in message.results),
        )
        # The provider's own form of the turn holds the same text, and its thinking may quote a memory too.
        is_clean = erased == message and not self._prose.search(message.verbatim)
        return message if is_clean else replace(erased, verbatim="")

    def _from_call(self, call: ToolCall) -> ToolCall:
        return replace(call, arguments=self.from_value(call.arguments))

"""Where a memory is kept. A place has one audience, and a shelf is a place's memories of one type."""

from typing import Any

SHARED = ("company", "system")
# Searched unless a type is asked for.
WARM_TYPES = ("working", "episodic", "semantic")
_PARTS = {
    "user": ("user_id", "company_id"),
    "agent": ("user_id", "company_id", "assistant_id"),
    "run": ("user_id", "company_id", "conversation_id", "run_id"),
    "company": ("company_id",),
    "system": (),
}


def place_of(values: dict[str, Any]) -> str:
    return "/".join([values["scope"], *(str(values.get(name) or 0) for name in _PARTS[values["scope"]])])


def shelf_of(place: str, memory_type: str) -> str:
    return f"{place}/{memory_type}"

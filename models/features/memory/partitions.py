"""The index has one partition for each audience and type, so a search reads only what its user may see.

A memory stores the key of its audience in the field `place`, and that of its partition in `shelf`.
"""

from typing import Any

SHARED = ("company", "system")
# Searched unless a type is asked for.
DEFAULT_TYPES = ("working", "episodic", "semantic")
_AUDIENCE_FIELDS = {
    "user": ("user_id", "company_id"),
    "agent": ("user_id", "company_id", "assistant_id"),
    "run": ("user_id", "company_id", "conversation_id", "run_id"),
    "company": ("company_id",),
    "system": (),
}


def audience_key(values: dict[str, Any]) -> str:
    """Such as "user/7/1" for user 7 in company 1."""
    return "/".join([values["scope"], *(str(values.get(name) or 0) for name in _AUDIENCE_FIELDS[values["scope"]])])


def partition_key(audience: str, memory_type: str) -> str:
    return f"{audience}/{memory_type}"

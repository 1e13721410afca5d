"""What a playbook tells of a record. A work item takes its outcome and reason."""

from typing import Any

from ....lib.message import one_stop


def outcome(name: str, reason: str, **details: Any) -> dict[str, Any]:
    return {"outcome": name, "reason": one_stop(reason), **{key: value for key, value in details.items() if value}}

"""A reading as JSON, so that a bill can be compared with its document long after the files were opened."""

import json
from dataclasses import asdict, is_dataclass, replace
from datetime import date
from decimal import Decimal
from functools import cache
from types import UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from .values import Doubt, Invoice, Reading

_field_types = cache(get_type_hints)


def to_json(invoice: Invoice, doubts: list[Doubt]) -> dict[str, Any]:
    """Without the invoice's lines, which the bill has."""
    values = {"invoice": asdict(replace(invoice, lines=[])), "doubts": list(map(asdict, doubts))}
    return dict(json.loads(json.dumps(values, default=str)))


def from_json(values: dict[str, Any]) -> Reading:
    """Fields that another release has stored, or has left out, do no harm."""
    reading: Reading = load(Reading, values)
    return reading


def load(kind: Any, value: Any) -> Any:
    """A value of this type from what `asdict` made of it."""
    origin = get_origin(kind)
    if value is None:
        return None
    if origin in (Union, UnionType):
        return load(get_args(kind)[0], value)
    if origin in (list, tuple):
        return origin(load(get_args(kind)[0], item) for item in value)
    if origin is dict:
        return {key: load(get_args(kind)[1], item) for key, item in value.items()}
    if isinstance(kind, type) and is_dataclass(kind):
        types = _field_types(kind)
        return kind(**{name: load(types[name], item) for name, item in value.items() if name in types})
    if kind is date:
        return date.fromisoformat(value)
    return Decimal(value) if kind is Decimal else value

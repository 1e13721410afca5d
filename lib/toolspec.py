"""A tool is one decorated, annotated method, whose signature and docstring give its schema and description."""

import inspect
import json
import types
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from jsonschema import Draft202012Validator, validators
from jsonschema.exceptions import best_match

from .storable import is_storable

MAX_ARGUMENT_CHARACTERS = 1_000_000
MAX_ARGUMENT_DEPTH = 30

Id = Annotated[int, {"minimum": 1, "maximum": 2**31 - 1}]
Method = TypeVar("Method", bound=Callable[..., Any])

_JSON_TYPES = {str: "string", int: "integer", float: "number", bool: "boolean", dict: "object", list: "array"}
# The standard counts 1.0 as an integer, and the ORM does not.
Validator = validators.extend(
    Draft202012Validator,
    type_checker=Draft202012Validator.TYPE_CHECKER.redefine("integer", lambda _checker, value: type(value) is int),
)


@dataclass(frozen=True)
class Tool:
    function: Callable[..., Any]
    capability: str
    # What a person sees while it runs: a text, marked with `_lt` to be translated.
    label: object = None
    tags: tuple[str, ...] = ()
    # It changes nothing but drafts, and can take none out of draft.
    draft_only: bool = False
    # It changes something although its capability is one that only reads.
    writes: bool = False
    # Keys whose values are kept out of every record of the call, in arguments and result alike.
    unrecorded: tuple[str, ...] = ()
    # It only calls other tools, each in a savepoint of its own, so that their work outlasts a pause.
    composite: bool = False
    # Offered to a model. The rest serve plans, and can still be called by name.
    offered: bool = True
    # Each call needs a person who is present, whatever else is allowed.
    always_asks: bool = False
    # It works only in a conversation, and is offered nowhere else.
    needs_chat: bool = False
    # Each call needs an approval, whatever else is allowed. An unattended run waits for it.
    sensitive: bool = False
    # False if its preview never adds a sensitive tag. That is then made only for a policy or an approver.
    may_prove_sensitive: bool = True
    # Its result holds no untrusted text, so a run that has read it is trusted as before.
    trusted_result: bool = False
    # It is another way to do what these tools do. Without a rule of its own, their Ask or Deny holds for it too.
    does_work_of: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.function.__name__.removeprefix("_")

    @property
    def description(self) -> str:
        return " ".join((self.function.__doc__ or "").split())

    @property
    def acts(self) -> bool:
        """It changes business data or something outside, and not just the assistant's own notes and queue."""
        return self.capability not in ("ask", "read")

    @property
    def has_side_effects(self) -> bool:
        return self.writes or self.acts

    @cached_property
    def schema(self) -> dict[str, Any]:
        # Not get_type_hints, which on Python 3.10 fails to hash a schema's keywords where the default is None.
        parameters = list(inspect.signature(self.function, eval_str=True).parameters.values())[1:]
        return object_schema(
            {parameter.name: _schema_of(parameter.annotation) for parameter in parameters},
            [parameter.name for parameter in parameters if parameter.default is parameter.empty],
        )

    @cached_property
    def validator(self) -> Any:
        return Validator(self.schema)


def tool(capability: str, **options: Any) -> Callable[[Method], Method]:
    """Make a private method of `ai.toolbox` a tool, named like the method without its underscore."""

    def mark(method: Method) -> Method:
        if not method.__name__.startswith("_"):
            raise TypeError(f"{method.__name__} must be private, or RPC could call it past the gate")
        method.__dict__["ai_tool"] = Tool(method, capability, **options)
        return method

    return mark


def object_schema(properties: dict[str, Any], required: list[str]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": required, "additionalProperties": False}


def without_nulls(arguments: Any) -> Any:
    """Models write null for an argument that they mean to leave out."""
    if not isinstance(arguments, dict):
        return arguments
    return {name: value for name, value in arguments.items() if value is not None}


def fault_in(arguments: Any, validator: Any) -> str | None:
    """What is wrong with these arguments. It never quotes a value, which could be a secret."""
    if fault := _fault_in_json(arguments, MAX_ARGUMENT_DEPTH):
        return fault
    if len(json.dumps(arguments, ensure_ascii=False)) > MAX_ARGUMENT_CHARACTERS:
        return f"they are longer than {MAX_ARGUMENT_CHARACTERS} characters"
    error = best_match(validator.iter_errors(arguments))
    if error is None:
        return None
    if error.validator in ("required", "additionalProperties"):
        return f"{error.message[:200]}; the arguments are: {', '.join(error.schema['properties']) or 'none'}"
    place = ".".join(map(str, error.absolute_path)) or "the arguments"
    return f"{place} must have {error.validator} {json.dumps(error.validator_value)}"


def _fault_in_json(value: Any, depth_left: int) -> str | None:
    if isinstance(value, dict | list | tuple):
        if not depth_left:
            return f"they are nested deeper than {MAX_ARGUMENT_DEPTH} levels"
        parts = [*value, *value.values()] if isinstance(value, dict) else value
        return next(filter(None, (_fault_in_json(part, depth_left - 1) for part in parts)), None)
    if isinstance(value, str):
        return None if is_storable(value) else "a text holds a character that can't be stored"
    if isinstance(value, float):
        return None if value - value == 0 else "a number is not finite"
    return None if value is None or isinstance(value, int) else f"a {type(value).__name__} is not a JSON value"


def _schema_of(hint: Any) -> dict[str, Any]:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        schema = _schema_of(parts[0])
        for note in parts[1:]:
            schema.update({"description": note} if isinstance(note, str) else note)
        return schema
    if origin in (Union, types.UnionType):
        choices = [_schema_of(part) for part in parts if part is not type(None)]
        return choices[0] if len(choices) == 1 else {"anyOf": choices}
    if origin is Literal:
        return {"type": _JSON_TYPES[type(parts[0])], "enum": list(parts)}
    if list in (origin, hint):
        return {"type": "array", "items": _schema_of(parts[0]) if parts else {}}
    return {} if hint is Any else {"type": _JSON_TYPES[origin or hint]}

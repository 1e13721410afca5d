"""The inputs of one operation: its parameters, and the top-level properties of its body."""

import re
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from ...message import _lt
from ...words import without_accents
from .document import FORM, JSON, MULTIPART, PLACEHOLDER, SpecError, flag, followed, listing, mapping
from .schemas import Schema, Schemas, one_line

MAX_INPUTS = 300
# Inputs never decide who asks, where a request goes, what it does or how it is framed.
_OWN_HEADER = re.compile(
    r"accept(-encoding)?|content-(type|length|encoding)|(proxy-)?authorization|cookie|host|connection|upgrade|te"
    r"|transfer-encoding|expect|x-(http-)?method(-override)?|x-(original|rewrite)-url|x-forwarded-.*"
)
# The first is each place's default.
_STYLES = {
    "path": ("simple", "label", "matrix"),
    "header": ("simple",),
    "cookie": ("form",),
    "query": ("form", "spaceDelimited", "pipeDelimited", "deepObject"),
}
Json = dict[str, Any]


@dataclass(frozen=True)
class Input:
    # As the service spells it.
    key: str
    # path, query, header, cookie, property, or body for the whole of it.
    place: str
    required: bool
    schema: Schema
    # One of OpenAPI's, or "json".
    style: str = "form"
    explode: bool = True
    name: str = ""


def inputs_of(document: Json, path: str, own: Json, media_type: str) -> list[Input]:
    schemas = Schemas(document)
    inputs = [_parameter(schemas, place, parameter) for place, parameter in _parameters(document, path, own)]
    if media_type:
        inputs += _body_inputs(schemas, own["requestBody"], media_type)
    if len(inputs) > MAX_INPUTS:
        raise SpecError(_lt("the operation has more than %(most)s inputs", most=MAX_INPUTS))
    shown = zip(inputs, schemas.shown([item.schema for item in inputs]), _names(inputs), strict=True)
    return [replace(item, schema=schema, name=name) for item, schema, name in shown]


def _parameters(document: Json, path: str, own: Json) -> list[tuple[str, Json]]:
    in_path = PLACEHOLDER.findall(path)
    found: dict[tuple[str, str], Json] = {("path", key): {"name": key} for key in in_path}
    for parameter in (followed(document, part) for part in own["parameters"]):
        place, key = _identity(parameter)
        if place not in _STYLES or not key:
            raise SpecError(_lt("each parameter needs a “name”, and an “in” of path, query, header or cookie"))
        found[place, key] = parameter
    schemes = mapping(document.get("components")).get("securitySchemes") or document.get("securityDefinitions")
    used = {name for requirement in listing(own["security"]) for name in mapping(requirement)}
    for name, scheme in mapping(schemes).items():
        place, key = _identity(followed(document, scheme))
        # The credential fills it. Where it is not asked for, a `key` or a `token` in the query means something else.
        if place == "header" or name in used or own["security"] is None:
            found.pop((place, key), None)
    return [
        (place, parameter)
        for (place, key), parameter in found.items()
        if not (place == "header" and _OWN_HEADER.fullmatch(key)) and (place != "path" or key in in_path)
    ]


def _identity(parameter: Json) -> tuple[str, str]:
    place, key = one_line(parameter.get("in")).lower(), one_line(parameter.get("name"))
    return place, key.lower() if place == "header" else key


def _parameter(schemas: Schemas, place: str, parameter: Json) -> Input:
    key = str(parameter["name"]) if place == "path" else one_line(parameter["name"])
    if place in ("header", "cookie") and not re.fullmatch(r"[\w!#$%&'*+.^`|~-]+", key, re.ASCII):
        raise SpecError(_lt("“%(name)s” can't be the name of a header or a cookie", name=key))
    media_type, content = next(iter(mapping(parameter.get("content")).items()), ("", parameter))
    # Swagger's habit of a type beside the name lives on.
    schema = schemas.flat(mapping(content).get("schema") or {"type": parameter.get("type", "string")})
    schema["description"] = parameter.get("description") or schema.get("description")
    style, explode = _style(key, place, parameter)
    required = place == "path" or flag(parameter.get("required"))
    return Input(key, place, required, schema, "json" if JSON.search(media_type) else style, explode)


def _style(key: str, place: str, given: Json) -> tuple[str, bool]:
    style = given.get("style", _STYLES[place][0])
    if style not in _STYLES[place]:
        raise SpecError(_lt("the style “%(style)s” of “%(name)s” is not supported", style=one_line(style), name=key))
    return style, flag(given.get("explode", style == "form"))


def _body_inputs(schemas: Schemas, body: Json, media_type: str) -> list[Input]:
    content = mapping(body["content"][media_type])
    # Many leave `required` out where the body is needed.
    schema, required = schemas.flat(content.get("schema")), flag(body.get("required", True))
    is_form = media_type.startswith((FORM, MULTIPART))
    if not (is_form or JSON.search(media_type)):
        text = {"type": "string", "description": f"The body, as {media_type}."}
        return [Input("body", "body", required, schemas.flat(text))]
    if not schema["properties"] or schema.get("type") == "array":
        schema["type"] = "object" if is_form else schema.get("type", "object")
        return [Input("body", "body", flag(body.get("required")), schema)]
    inputs, encodings = [], mapping(content.get("encoding"))
    for key, part in schemas.writable(schema).items():
        if not (is_form and (_is_file(part) or _is_file(schemas.flat(part.get("items"))))):
            style = _field_style(key, part, mapping(encodings.get(key))) if is_form else ()
            inputs.append(Input(key, "property", required and key in schema["required"], part, *style))
        elif key in schema["required"]:
            raise SpecError(_lt("the operation needs a file as “%(name)s”, and files can't be sent", name=key[:100]))
    return inputs


def _is_file(schema: Schema) -> bool:
    kind = "" if "contentEncoding" in schema else one_line(schema.get("contentMediaType"))
    return schema.get("format") == "binary" or bool(kind and not kind.startswith("text/") and not JSON.search(kind))


def _field_style(key: str, schema: Schema, encoding: Json) -> tuple[str, bool]:
    """A form's field is like a query's parameter if its encoding says how. Otherwise an object is JSON."""
    if encoding.keys() & {"style", "explode", "allowReserved"}:
        return _style(key, "query", encoding)
    # A list's content type is that of each of its items.
    is_json = schema.get("type") != "array" and JSON.search(one_line(encoding.get("contentType")))
    return ("json", False) if is_json or schema.get("type") == "object" else ("form", True)


def _names(inputs: list[Input]) -> list[str]:
    """Valid and distinct. An input whose key is such a name already keeps it."""
    names: dict[int, str] = {}
    for number, item in sorted(enumerate(inputs), key=lambda pair: _plain_name(pair[1].key) != pair[1].key):
        name, place = _plain_name(item.key), item.place.replace("property", "body")
        candidates = (name if n == 0 else f"{place}_{name}" if n == 1 else f"{place}_{name}_{n}" for n in count())
        names[number] = next(candidate for candidate in candidates if candidate not in names.values())
    return [names[number] for number in range(len(inputs))]


def _plain_name(key: str) -> str:
    letters = without_accents(key[:200]).encode("ascii", "ignore").decode()
    words = re.findall(r"[a-z0-9]+", re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", letters).lower())
    return "_".join(words if words and words[0][0].isalpha() else ["value", *words])[:50]

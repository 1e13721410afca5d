"""How a plan's steps refer to its inputs and to earlier results: by dotted paths, with no code.

A plan keeps what it knows in one mapping: its inputs, and each step's result under that step's name.

>>> known = {"inputs": {"vendor": 7}}

A step's arguments are JSON with placeholders. One that stands alone keeps its value's type.

>>> arguments = parse_arguments('{"ids": [{{ inputs.vendor }}], "note": "No. {{ inputs.vendor }}"}')
>>> fill(arguments, known)
{'ids': [7], 'note': 'No. 7'}

Its result is known from then on. A number in a path picks from a list, and a path that leads nowhere gives None.

>>> known["bills"] = {"total": 1, "records": [{"id": 31, "ref": "A_17", "amount_residual": 1250.0}]}
>>> look_up("bills.records.0.id", known), look_up("bills.records.5.id", known)
(31, None)

"Only If" and "Stop If" ask whether a value is set.

>>> holds("bills.total", known), holds("not bills.total", known)
(True, False)

In the answer, a search's result becomes a table. Values are escaped, so a record can't bring Markdown of its own.

>>> labels = {"bills": {"ref": "Number", "amount_residual": "Due"}}
>>> print(fill_markdown("{{ bills.total }} open: {{ bills }}", known, {}, labels).replace("\\xa0", " "))
1 open:
<BLANKLINE>
| Number | Due |
| - | - |
| A\\_17 | 1 250.00 |
"""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

from . import markdown
from .message import _lt

_PATH = r"[a-z][a-z0-9_]*(?:\.\w+)*"
_PLACEHOLDER = re.compile(rf"\{{\{{\s*({_PATH})\s*\}}\}}")
_LIKE_A_PLACEHOLDER = re.compile(r"\{\{[\w\s.-]{1,200}\}\}")
_CONDITION = re.compile(rf"\s*(not\s+)?({_PATH})\s*")
_BLANK_LINES = re.compile(r" ?\n{2,}")
# A text need not end, or each quote in an unclosed one would start the search anew.
_WHOLE_VALUE = re.compile(rf'("(?:[^"\\]|\\.)*"?)|({_PLACEHOLDER.pattern})')


def parse_arguments(text: str) -> dict[str, Any]:
    """A JSON object, in which a placeholder may also stand without quotes. Raises ValueError."""
    quoted = _WHOLE_VALUE.sub(lambda match: match[1] or f'"{match[2]}"', text.strip() or "{}")
    try:
        arguments = json.loads(quoted)
    except RecursionError as error:
        raise ValueError(_lt("nested too deeply")) from error
    if not isinstance(arguments, dict):
        raise ValueError(_lt("not an object"))
    return arguments


def names_in(text: str) -> set[str]:
    return {path.partition(".")[0] for path in _PLACEHOLDER.findall(text)}


def misspelt_placeholders(text: str) -> list[str]:
    """What is meant as a placeholder, and would stay unfilled.

    >>> misspelt_placeholders('{{ Text }} in {{ target language }}, like {{ example }} or {{"a": 1}}')
    ['{{ Text }}', '{{ target language }}']
    """
    return [found for found in _LIKE_A_PLACEHOLDER.findall(text) if not _PLACEHOLDER.fullmatch(found)]


def with_skill_renamed(arguments: str, old: str, new: str) -> str:
    """The arguments of a `use_skill` step, as they were typed but for the skill's code."""
    return re.sub(rf'("code"\s*:\s*"){old}"', rf'\g<1>{new}"', arguments)


def inputs_in(text: str, conditions: Iterable[str] = ()) -> set[str]:
    paths = [*_PLACEHOLDER.findall(text), *(match[2] for match in map(_CONDITION.fullmatch, conditions) if match)]
    return {path.split(".")[1] for path in paths if path.startswith("inputs.")}


def name_in_condition(condition: str) -> str | None:
    """None if it is not a condition."""
    match = _CONDITION.fullmatch(condition)
    return match[2].partition(".")[0] if match else None


def fill(template: Any, known: Mapping[str, Any]) -> Any:
    """A placeholder that stands alone keeps its value's type. Filled values are never filled again."""
    if isinstance(template, dict):
        return {key: fill(value, known) for key, value in template.items()}
    if isinstance(template, list):
        return [fill(value, known) for value in template]
    if not isinstance(template, str):
        return template
    if whole := _PLACEHOLDER.fullmatch(template):
        return look_up(whole[1], known)
    return fill_text(template, known)


def fill_text(template: str, known: Mapping[str, Any]) -> str:
    return _PLACEHOLDER.sub(lambda match: _as_text(look_up(match[1], known)), template)


def fill_markdown(
    template: str, known: Mapping[str, Any], notes: Mapping[str, str], labels: Mapping[str, Mapping[str, str]]
) -> str:
    """Values stay text, and a search's result becomes a table with its step's labels. A skipped step gives its note."""
    unsaid = dict(notes)

    def replacement(match: re.Match[str]) -> str:
        name, _dot, rest = match[1].partition(".")
        unsaid.pop(name, None)
        if name in notes:
            return f"*{markdown.escaped(notes[name])}*"
        if rest in ("", "output") and _is_skill_answer(known.get(name)):
            shown = markdown.described(known[name]["output"])
        else:
            shown = _as_markdown(look_up(match[1], known), labels.get(name, {}))
        # A table or a list must begin a block.
        return f"\n\n{shown}\n\n" if "\n" in shown or shown.startswith("- **") else shown

    filled = _BLANK_LINES.sub("\n\n", _PLACEHOLDER.sub(replacement, template)).strip()
    return "\n\n".join([filled, *(f"*{markdown.escaped(f'{name}: {note}')}*" for name, note in unsaid.items())])


def holds(condition: str, known: Mapping[str, Any]) -> bool:
    match = _CONDITION.fullmatch(condition)
    return match is not None and bool(look_up(match[2], known)) != bool(match[1])


def look_up(path: str, known: Mapping[str, Any]) -> Any:
    """None where the path leads nowhere, as into a step that was passed over."""
    value: Any = known
    for part in path.split("."):
        if isinstance(value, list) and part.isdecimal() and int(part) < len(value):
            value = value[int(part)]
        else:
            value = value.get(part) if isinstance(value, Mapping) else None
    return value


def _is_skill_answer(result: Any) -> bool:
    """Another skill's text is Markdown already, and is shown as that skill would show it."""
    return isinstance(result, dict) and result.keys() <= {"output", "skipped"} and isinstance(result.get("output"), str)


def _as_text(value: Any) -> str:
    if value is None:
        return ""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _as_markdown(value: Any, labels: Mapping[str, str]) -> str:
    if isinstance(value, dict) and isinstance(value.get("records"), list):
        # What a search found, without what it adds for a model's sake, unless that has a label.
        unasked = {"id", "display_name"} - labels.keys()
        rows = [
            {labels.get(key, key): _in_a_cell(cell) for key, cell in row.items() if key not in unasked}
            or {"name": row.get("display_name")}
            for row in value["records"]
        ]
        more = f"\n\n{len(rows)} / {value['total']}" if value.get("total", 0) > len(rows) else ""
        return markdown.described(rows) + more
    return markdown.escaped(value) if isinstance(value, str) else markdown.described(value)


def _in_a_cell(cell: Any) -> Any:
    if isinstance(cell, float) and cell == round(cell, 2):
        return f"{cell:,.2f}".replace(",", "\N{NO-BREAK SPACE}")
    return cell["name"] if isinstance(cell, dict) and "name" in cell else cell

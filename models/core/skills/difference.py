"""How two contents of a skill differ, for a person to read."""

from difflib import unified_diff
from typing import Any

from markupsafe import Markup

from odoo import models

from .content import Content, defaults, essentials

STYLES = {"-": "text-danger bg-danger-subtle", "+": "text-success bg-success-subtle", " ": "text-muted"}
SECTION = Markup('<h5 class="mt-3">%s</h5><div class="font-monospace small border rounded p-2">%s</div>')


def difference(skill: models.Model, before: Content, after: Content) -> Markup:
    before, after = (defaults(skill) | essentials(skill, content) for content in (before, after))
    sections = []
    for name in skill._content_fields():
        if before[name] != after[name]:
            field = skill._fields[name]
            lines = (as_text(skill, name, content[name]).splitlines() for content in (before, after))
            sections.append(SECTION % (field._description_string(skill.env), changed_lines(*lines)))
    return Markup().join(sections) or Markup("<p>%s</p>") % skill.env._("There is no difference.")


def changed_lines(before: list[str], after: list[str]) -> Markup:
    return Markup().join(
        Markup('<div class="%s" style="white-space: pre-wrap">%s</div>') % (STYLES[line[0]], f"{line[0]} {line[1:]}")
        if line[0] in STYLES
        else Markup('<div class="text-muted">…</div>')
        for line in list(unified_diff(before, after, lineterm="", n=2))[2:]
    )


def as_text(model: models.Model, name: str, value: Any) -> str:
    """The value of a content field of a skill, or of one of its parts."""
    field, env = model._fields[name], model.env
    if field.type == "one2many":
        return "\n\n".join(_labelled(env[field.comodel_name], part) for part in value or [])
    if field.relational:
        return "\n".join(env[field.comodel_name].sudo().browse(value or []).exists().mapped("display_name"))
    if field.type == "boolean":
        return env._("Yes") if value else env._("No")
    if field.type == "selection":
        value = dict(field._description_selection(env)).get(value, value)
    return str(value or "")


def _labelled(model: models.Model, part: Content) -> str:
    usual = defaults(model)
    return "\n".join(
        f"{model._fields[name]._description_string(model.env)}: {as_text(model, name, value)}"
        for name, value in (usual | part).items()
        if value or usual[name]
    )

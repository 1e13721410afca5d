from collections.abc import Iterable
from difflib import get_close_matches

from odoo import models
from odoo.exceptions import UserError
from odoo.tools import ormcache

from ....lib.toolspec import Tool


class AiToolbox(models.AbstractModel):
    """Holds every tool. An addon adds one by inheriting this model and decorating a method with `@tool`."""

    _name = "ai.toolbox"
    _description = "AI Tools"

    @ormcache()
    def _tools(self) -> dict[str, Tool]:
        members = (member for owner in reversed(type(self).__mro__) for member in vars(owner).values())
        found = (vars(member).get("ai_tool") for member in members if callable(member) and hasattr(member, "__dict__"))
        return dict(sorted({tool.name: tool for tool in found if tool}.items()))

    def _tool_named(self, name: str) -> Tool:
        tools = self._tools()
        if name not in tools:
            raise UserError(
                self.env._(
                    "There is no tool named %(name)s. Nearest: %(nearest)s.", name=name, nearest=nearest(name, tools)
                )
            )
        return tools[name]

    def _label_of(self, name: str) -> str:
        tool = self._tools().get(name)
        return self.env._(tool.label) if tool and tool.label else name.replace("_", " ").capitalize()


def nearest(name: str, names: Iterable[str]) -> str:
    return ", ".join(get_close_matches(name[:100].lower(), list(names), n=3, cutoff=0)) or "-"

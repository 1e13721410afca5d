"""Reads factory skills from the XML of the installed addons, which is their only source."""

import textwrap
from typing import Any

from lxml import etree

from odoo import Command, api
from odoo.modules.module import get_manifest
from odoo.tools import file_open
from odoo.tools.safe_eval import safe_eval


def shipped_skills(env: api.Environment) -> dict[str, dict[str, Any]]:
    """The field values of each skill, by its external id."""
    ours = env["ir.module.module"].sudo().search([("name", "=", "ai_skills")])
    shipped: dict[str, dict[str, Any]] = {}
    addons = ours | ours.downstream_dependencies(exclude_states=("uninstalled", "uninstallable", "to install"))
    # An addon may change a skill of one that it depends on, so it comes after that one.
    for addon in addons.sorted(lambda addon: -len(addon.downstream_dependencies())).mapped("name"):
        for path in get_manifest(addon).get("data", []):
            if not path.endswith(".xml"):
                continue
            with file_open(f"{addon}/{path}", "rb") as file:
                records = etree.parse(file).xpath("//record[@model='ai.skill'][@id]")
            for record in records:
                values = {field.get("name"): _value_of(field, addon, env) for field in record.iterchildren("field")}
                shipped.setdefault(_qualified(record.get("id"), addon), {}).update(values)
    return shipped


def tidy(text: str) -> str:
    """Without the indentation that it has only because it stands in XML."""
    return textwrap.dedent(text).strip()


def _value_of(field: Any, addon: str, env: api.Environment) -> Any:
    def ref(xml_id: str) -> int:
        return env.ref(_qualified(xml_id, addon)).id

    if expression := field.get("eval"):
        return safe_eval(expression.strip(), {"Command": Command, "ref": ref})
    if xml_id := field.get("ref"):
        return ref(xml_id)
    if path := field.get("file"):
        with file_open(path) as file:
            return tidy(file.read())
    return tidy(field.text or "")


def _qualified(xml_id: str, addon: str) -> str:
    return xml_id if "." in xml_id else f"{addon}.{xml_id}"

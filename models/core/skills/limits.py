"""Limits that keep any one skill from dominating a prompt."""

from typing import TypeVar

from odoo import api, fields

Number = TypeVar("Number", int, float)

DEFAULTS = {"body_length": 40_000, "always_on_count": 5, "always_on_length": 2_000, "catalogue_size": 50}
DEFAULTS["skill_count"] = 500
# The longest that a skill's other texts may be.
FIXED = {"name": 200, "code": 64, "description": 1_024, "trigger_keywords": 1_024}
FIXED |= {"action_message": 1_024, "category": 1_024, "answer_template": 40_000}


def limit(env: api.Environment, name: str) -> int:
    return limit_among(DEFAULTS, env, name)


def limit_among(defaults: dict[str, Number], env: api.Environment, name: str) -> Number:
    value = env["ir.config_parameter"].sudo().get_param(f"ai_skills.max_{name}") or ""
    return type(defaults[name])(float(value)) if value.replace(".", "", 1).isdecimal() else defaults[name]


def limit_field(defaults: dict[str, Number], name: str, label: str) -> fields.Field:
    """The setting that `limit_among` reads."""
    kind = fields.Integer if isinstance(defaults[name], int) else fields.Float
    return kind(label, default=defaults[name], config_parameter=f"ai_skills.max_{name}")

"""Limits on what models may use. Those in tokens hold also where no price is known."""

from odoo import api

from ..skills.limits import limit_among

DEFAULTS = {
    "run_tokens": 1_000_000,
    "user_day_tokens": 5_000_000,
    "day_tokens": 25_000_000,
    "run_cost": 5.0,
    "user_day_cost": 20.0,
    "day_cost": 100.0,
    # Zero stands for no budget.
    "month_cost": 0.0,
}


def limit(env: api.Environment, name: str) -> float:
    return limit_among(DEFAULTS, env, name)

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from odoo import api, models
from odoo.tools.lru import LRU

Value = TypeVar("Value")
_kept = LRU(128)


def cached_by_stamp(method: Callable[..., Value]) -> Callable[..., Value]:
    """Cache what a method makes of the rules' sources. Its arguments must include the rules' stamp.

    Odoo empties its own cache whenever a user, a company or a setting changes, and each process would start anew.
    """

    @wraps(method)
    def cached(self: models.Model, *arguments: Any) -> Value:
        registry = self.env.registry
        key = (registry.db_name, registry.registry_sequence, registry.ready, method, arguments)
        try:
            value: Value = _kept[key]
        except KeyError:
            value = _kept[key] = method(self, *arguments)
        return value

    return cached


class AiRuleSource(models.AbstractModel):
    """For the models that the cached rulebook and catalogue are made from."""

    _name = "ai.rule.source"
    _description = "Source of AI Rules"

    @api.model_create_multi
    def create(self, vals_list: list[dict]) -> models.Model:
        records = super().create(vals_list)
        self.env["ai.capability"]._renew_rules_stamp()
        return records

    def write(self, vals: dict) -> bool:
        written = super().write(vals)
        self.env["ai.capability"]._renew_rules_stamp()
        return written

    def unlink(self) -> bool:
        deleted = super().unlink()
        self.env["ai.capability"]._renew_rules_stamp()
        return deleted


class ResUsers(models.Model):
    _inherit = "res.users"

    @api.ondelete(at_uninstall=False)
    def _ai_skills_renew_rules(self) -> None:
        """The database itself takes a deleted approver out of the rules."""
        self.env["ai.capability"]._renew_rules_stamp()

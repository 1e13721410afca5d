"""The limit on the number of skills holds however one is written: by hand, by RPC or by asking."""

from odoo import api, models


class AiSkill(models.Model):
    _inherit = "ai.skill"

    @api.model_create_multi
    def create(self, vals_list: list[dict]) -> models.Model:
        self.browse().check_access("create")
        if count := sum(1 for values in vals_list if values.get("origin") != "factory" and values.get("active", True)):
            self._check_room_for(count)
        return super().create(vals_list)

    def write(self, vals: dict) -> bool:
        if vals.get("active"):
            self.check_access("write")
            if returning := self.filtered(lambda skill: not skill.active and skill.origin != "factory"):
                self._check_room_for(len(returning))
        return super().write(vals)

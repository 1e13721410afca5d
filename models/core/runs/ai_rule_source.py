from odoo import api, models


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

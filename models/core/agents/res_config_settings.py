from odoo import api, fields, models
from odoo.exceptions import ValidationError

from ..runs.ai_run_contents import DEFAULT_KEPT_DAYS


class ResConfigSettings(models.TransientModel):
    _inherit = "res.config.settings"

    ai_skills_kept_item_days = fields.Integer(
        "Days to Keep Runs", default=DEFAULT_KEPT_DAYS, config_parameter="ai_skills.kept_item_days"
    )

    @api.constrains("ai_skills_kept_item_days")
    def _check_ai_skills_kept_item_days(self) -> None:
        if any(settings.ai_skills_kept_item_days < 1 for settings in self):
            raise ValidationError(self.env._("Runs must be kept for at least one day."))

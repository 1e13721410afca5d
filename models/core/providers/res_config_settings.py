from odoo import api, models
from odoo.exceptions import ValidationError

from ..skills.limits import limit_field
from .limits import DEFAULTS


class ResConfigSettings(models.TransientModel):
    _inherit = "res.config.settings"

    ai_skills_max_run_tokens = limit_field(DEFAULTS, "run_tokens", "Tokens per Run")
    ai_skills_max_user_day_tokens = limit_field(DEFAULTS, "user_day_tokens", "Tokens per User and Day")
    ai_skills_max_day_tokens = limit_field(DEFAULTS, "day_tokens", "Tokens per Day")
    ai_skills_max_run_cost = limit_field(DEFAULTS, "run_cost", "US Dollars per Run")
    ai_skills_max_user_day_cost = limit_field(DEFAULTS, "user_day_cost", "US Dollars per User and Day")
    ai_skills_max_day_cost = limit_field(DEFAULTS, "day_cost", "US Dollars per Day")

    @api.constrains(*(f"ai_skills_max_{name}" for name in DEFAULTS))
    def _check_ai_skills_usage_limits(self) -> None:
        if any(settings[f"ai_skills_max_{name}"] < 0.01 for settings in self for name in DEFAULTS):
            raise ValidationError(self.env._("Each limit on the use of models must be above zero."))

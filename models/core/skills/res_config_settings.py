from odoo import api, models
from odoo.exceptions import ValidationError

from .limits import DEFAULTS, limit_field


class ResConfigSettings(models.TransientModel):
    _inherit = "res.config.settings"

    ai_skills_max_skill_count = limit_field(DEFAULTS, "skill_count", "Skills in All")
    ai_skills_max_body_length = limit_field(DEFAULTS, "body_length", "Characters in a Skill")
    ai_skills_max_always_on_count = limit_field(DEFAULTS, "always_on_count", "Always-on Skills")
    ai_skills_max_always_on_length = limit_field(DEFAULTS, "always_on_length", "Characters in an Always-on Skill")
    ai_skills_max_catalogue_size = limit_field(DEFAULTS, "catalogue_size", "Skills in the Prompt's Catalogue")

    @api.constrains(*(f"ai_skills_max_{name}" for name in DEFAULTS))
    def _check_ai_skills_limits(self) -> None:
        if any(settings[f"ai_skills_max_{name}"] < 1 for settings in self for name in DEFAULTS):
            raise ValidationError(self.env._("Each limit on skills must be at least 1."))

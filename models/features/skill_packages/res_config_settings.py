from odoo import api, models
from odoo.exceptions import ValidationError

from ...core.skills.limits import limit_field
from .limits import DEFAULTS


class ResConfigSettings(models.TransientModel):
    _inherit = "res.config.settings"

    ai_skills_max_package_files = limit_field(DEFAULTS, "package_files", "Files in a Package")
    ai_skills_max_package_megabytes = limit_field(DEFAULTS, "package_megabytes", "Megabytes in a Package")

    @api.constrains(*(f"ai_skills_max_{name}" for name in DEFAULTS))
    def _check_ai_skills_package_limits(self) -> None:
        if any(settings[f"ai_skills_max_{name}"] < 1 for settings in self for name in DEFAULTS):
            raise ValidationError(self.env._("Each limit on packages must be at least 1."))

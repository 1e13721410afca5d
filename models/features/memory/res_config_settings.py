from typing import Any

from odoo import api, fields, models
from odoo.exceptions import ValidationError

from .ai_run import PROMPT_CHARACTERS, PROMPT_PARAMETER

MAX_PROMPT_CHARACTERS = 100_000


class ResConfigSettings(models.TransientModel):
    _inherit = "res.config.settings"

    # Not a config_parameter field, which would take zero for "use the default".
    ai_skills_memory_prompt_characters = fields.Integer(
        "Memory in a Prompt",
        default=lambda self: int(self.env["ir.config_parameter"].sudo().get_param(PROMPT_PARAMETER, PROMPT_CHARACTERS)),
    )

    @api.constrains("ai_skills_memory_prompt_characters")
    def _check_ai_skills_memory_prompt_characters(self) -> None:
        if not all(0 <= settings.ai_skills_memory_prompt_characters <= MAX_PROMPT_CHARACTERS for settings in self):
            raise ValidationError(self.env._("Memory can take 0 to %s characters of a prompt.", MAX_PROMPT_CHARACTERS))

    def set_values(self) -> Any:
        # Odoo lets any employee call this on no record, which would empty every setting.
        self.check_access("write")
        self.env["ir.config_parameter"].sudo().set_param(PROMPT_PARAMETER, str(self.ai_skills_memory_prompt_characters))
        return super().set_values()

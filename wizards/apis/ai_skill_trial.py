from typing import Any

from odoo import fields, models

from ...models.features.apis.ai_skill_type_service import KINDS


class AiSkillTrial(models.TransientModel):
    _inherit = "ai.skill.trial"

    requires_authentication = fields.Boolean(related="skill_id.requires_authentication")
    credential_id = fields.Many2one(
        "ai.credential",
        domain=[("kind", "in", list(KINDS))],
        help="For this trial only. It must be one for the service's host.",
    )

    def _run_values(self) -> dict[str, Any]:
        self.credential_id.check_access("read")
        return {**super()._run_values(), "trial_credential_id": self.credential_id.id}

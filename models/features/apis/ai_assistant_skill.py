from odoo import fields, models

from .ai_skill_type_service import KINDS


class AiAssistantSkill(models.Model):
    _inherit = "ai.assistant.skill"

    credential_ids = fields.Many2many(
        "ai.credential",
        string="Credentials",
        domain=[("kind", "in", list(KINDS))],
        groups="ai_skills.group_ai_admin",
        help="A call uses the one for its host and company, or else one that serves every company.",
    )

from odoo import fields, models


class ResUsers(models.Model):
    _inherit = "res.users"

    ai_skills_made_for_agent = fields.Boolean(
        "Made for an AI Agent", readonly=True, copy=False, help="It is archived when its agent is deleted."
    )

    def _ai_skills_rules_only_narrow(self) -> bool:
        return bool(self.ai_skills_made_for_agent)

    def _ai_skills_gets_notifications(self) -> bool:
        """Odoo shows no inbox to someone who is notified by email, even if it has no address to send that to."""
        return bool(self.email_normalized) or self.notification_type == "inbox"

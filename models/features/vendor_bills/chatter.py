"""What is added to a draft bill must not be left behind by a merge that runs at the same moment.

These stand in for the foreign key that a model-and-id reference lacks: the later of the two transactions fails.
"""

from odoo import api, models

from .locking import lock_drafts


class MailActivity(models.Model):
    _inherit = "mail.activity"

    @api.constrains("res_id")
    def _ai_skills_lock_draft_bill(self) -> None:
        lock_drafts(self.env, ((activity.res_model, activity.res_id) for activity in self.sudo()))


class MailMessage(models.Model):
    _inherit = "mail.message"

    @api.constrains("res_id")
    def _ai_skills_lock_draft_bill(self) -> None:
        written = (message for message in self.sudo() if message.message_type != "notification")
        lock_drafts(self.env, ((message.model, message.res_id) for message in written))

"""What is added to a draft bill must not be left behind by a merge that runs at the same moment."""

from odoo import api, models

from .locking import lock_drafts


class MailActivity(models.Model):
    _inherit = "mail.activity"

    @api.model_create_multi
    def create(self, vals_list: list[dict]) -> models.Model:
        activities = super().create(vals_list)
        lock_drafts(self.env, ((activity.res_model, activity.res_id) for activity in activities.sudo()))
        return activities


class MailMessage(models.Model):
    _inherit = "mail.message"

    @api.model_create_multi
    def create(self, vals_list: list[dict]) -> models.Model:
        messages = super().create(vals_list)
        written = (values for values in vals_list if values.get("message_type") != "notification")
        lock_drafts(self.env, ((values.get("model"), values.get("res_id")) for values in written))
        return messages

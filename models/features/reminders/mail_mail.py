from typing import Any

from odoo import models


class MailMail(models.Model):
    _inherit = "mail.mail"

    def _postprocess_sent_message(self, *args: Any, **kwargs: Any) -> Any:
        """Odoo calls this once the mail server has taken or refused an email."""
        emails = self.sudo().filtered(lambda mail: mail.model == "ai.payment.reminder").notification_ids
        result = super()._postprocess_sent_message(*args, **kwargs)
        if emails:
            emails.env["ai.payment.reminder"].search([("notification_id", "in", emails.ids)])._tell_of_failure()
        return result

import re

from odoo import api, fields, models

from .... import compat

# The mail server's code and words, inside the Python error that Odoo keeps.
SMTP_REPLY = re.compile(r"""\((\d{3}), b['"](.*?)['"][,)]""")
STATE_OF_EMAIL = {"ready": "queued", "exception": "failed", "bounce": "failed", "canceled": "failed"}


class AiPaymentReminder(models.Model):
    """A reminder and what became of its email. Its chatter holds the email and the replies, for accountants alone."""

    _name = "ai.payment.reminder"
    _inherit = ["mail.thread"]
    _description = "Payment Reminder"
    _order = "date desc, id desc"
    _rec_name = "partner_id"
    _mail_post_access = "read"

    partner_id = fields.Many2one("res.partner", "Customer", required=True, index=True, ondelete="cascade")
    company_id = fields.Many2one("res.company", required=True, ondelete="cascade")
    date = fields.Date(required=True, default=fields.Date.context_today)
    level_id = fields.Many2one("ai.reminder.level")
    amount_due = fields.Char(help="In each currency, net of credits.")
    invoice_ids = fields.Many2many("account.move", string="Invoices")
    notification_id = fields.Many2one("mail.notification", "Email", index="btree_not_null", groups=fields.NO_ACCESS)
    state = fields.Selection(
        [("queued", "Queued"), ("sent", "Sent"), ("failed", "Not Delivered")],
        "Status",
        compute="_compute_state",
        store=True,
        help="A reminder that was not delivered does not hold back the next one.",
    )
    failure = fields.Char("Why Not", compute="_compute_failure", compute_sudo=True)

    # Also holds when two requests are approved at the same moment.
    _once_a_day = compat.Constraint("UNIQUE (partner_id, company_id, date)", "This customer was reminded today.")

    @api.depends("notification_id.notification_status")
    def _compute_state(self) -> None:
        for reminder in self:
            reminder.state = STATE_OF_EMAIL.get(reminder.notification_id.notification_status, "sent")

    @api.depends("state", "notification_id.failure_type")
    def _compute_failure(self) -> None:
        causes = dict(self.notification_id._fields["failure_type"]._description_selection(self.env))
        for reminder in self:
            email = reminder.notification_id
            reply = SMTP_REPLY.search(email.failure_reason or "")
            reminder.failure = reminder.state == "failed" and (
                " ".join(reply.groups()) if reply else causes.get(email.failure_type)
            )

    def _tell_of_failure(self) -> None:
        """Odoo would tell the email's author, which is the company."""
        for reminder in self.filtered(lambda reminder: reminder.state == "failed"):
            for reader in reminder.message_partner_ids.filtered(lambda partner: not partner.partner_share):
                env = reminder.with_context(lang=reader.lang).env
                subject = env._("The payment reminder to %s was not delivered", reminder.partner_id.name)
                body = env._("Check their email address, and remind them again. (%s)", reminder.failure or "-")
                reminder.message_notify(partner_ids=reader.ids, subject=subject, body=body, force_send=False)

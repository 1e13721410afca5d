from odoo import fields, models

from .... import compat


class AiPaymentReminder(models.Model):
    """A reminder that was sent. Its chatter holds the mail and the replies, for accountants alone."""

    _name = "ai.payment.reminder"
    _inherit = ["mail.thread"]
    _description = "Payment Reminder"
    _order = "date desc, id desc"
    _rec_name = "partner_id"
    _mail_post_access = "read"

    partner_id = fields.Many2one("res.partner", "Customer", required=True, index=True, ondelete="cascade")
    company_id = fields.Many2one("res.company", required=True, ondelete="cascade")
    date = fields.Date("Sent On", required=True, default=fields.Date.context_today)
    amount_due = fields.Char(help="In each currency, net of credits.")
    invoice_ids = fields.Many2many("account.move", string="Invoices")

    # Also holds when two requests are approved at the same moment.
    _once_a_day = compat.Constraint("UNIQUE (partner_id, company_id, date)", "This customer was reminded today.")

from typing import Any

from odoo import api, fields, models

from .... import compat


class AiReminderLevel(models.Model):
    """A step in chasing a customer. All companies share the levels, as they share Odoo's mail templates."""

    _name = "ai.reminder.level"
    _description = "Reminder Level"
    _order = "days_overdue, id"

    name = fields.Char(required=True, translate=True)
    active = fields.Boolean(default=True)
    days_overdue = fields.Integer(required=True, default=1, help="The oldest invoice must be at least this late.")
    template_id = fields.Many2one(
        "mail.template",
        "Email Template",
        required=True,
        ondelete="restrict",
        domain=[("model", "=", "ai.payment.reminder")],
        help="Its subject and content are used. The list of invoices takes the place of [INVOICES].",
    )
    attaches_invoices = fields.Boolean("Attach Invoices", default=True)

    _days_overdue_positive = compat.Constraint("CHECK (days_overdue > 0)", "A level begins at 1 day overdue or later.")

    def action_open_template(self) -> dict[str, Any]:
        return self.ensure_one().template_id.get_formview_action()

    @api.model
    def _after(self, last: models.Model, days_overdue: int) -> models.Model:
        """The level that follows this reminder's once the invoices are late enough, and until then the same again."""
        levels = self.search([("active", "=", True)])
        if not last:
            return levels[:1]
        # A reminder without a level is older than levels, and had the first one's words.
        reached = last.level_id or levels[:1]
        following = levels.filtered(lambda level: level.days_overdue > reached.days_overdue)[:1]
        if following and following.days_overdue <= days_overdue:
            return following
        return levels.filtered(lambda level: level.days_overdue <= reached.days_overdue)[-1:] or levels[:1]

from typing import Any

from odoo import api, fields, models
from odoo.exceptions import UserError

from .arrears import due_for_reminder

FOLLOW_UP_READERS = "account.group_account_invoice,account.group_account_readonly,ai_skills.group_follow_up_agent"


class ResPartner(models.Model):
    _inherit = "res.partner"

    ai_skills_no_reminders = fields.Boolean("No Payment Reminders", help="The AI never drafts a reminder to them.")
    ai_skills_reminder_is_due = fields.Boolean(
        "Reminder Is Due",
        compute="_compute_ai_skills_reminder_is_due",
        search="_search_ai_skills_reminder_is_due",
        groups=FOLLOW_UP_READERS,
        help="Owes the current company an overdue amount, net of credits, and was not reminded recently.",
    )

    @api.depends_context("company", "uid")
    def _compute_ai_skills_reminder_is_due(self) -> None:
        due = due_for_reminder(self.env, self._origin)
        for partner in self:
            partner.ai_skills_reminder_is_due = partner._origin in due

    def _search_ai_skills_reminder_is_due(self, operator: str, value: Any) -> list:
        if operator not in ("=", "!=", "in", "not in"):
            raise UserError(self.env._("This field is either set or not set."))
        wanted = (any(value) if operator.endswith("in") else bool(value)) == (operator in ("=", "in"))
        return [("id", "in" if wanted else "not in", due_for_reminder(self.env).ids)]

"""The monthly budget, and the warning before it is used up."""

from odoo import api, fields, models

from .... import compat
from .limits import limit

WARNING_SHARE = 0.8
# Holds the month and the budget of the last warning, so that a raised budget warns again.
WARNED_PARAMETER = "ai_skills.budget_warned"


class AiUsage(models.Model):
    _inherit = "ai.usage"

    def _cost_this_month(self) -> tuple[float, float]:
        """What was spent, and what calls under way may yet add."""
        now = fields.Datetime.now()
        self.env.cr.execute(
            """SELECT coalesce(sum(cost), 0)::float, coalesce(sum(held_cost) FILTER (WHERE held_until > %s), 0)
                 FROM ai_usage WHERE date >= %s""",
            [now, fields.Datetime.start_of(now, "month")],
        )
        cost, held_cost = self.env.cr.fetchone()
        return cost, held_cost

    def _budget_period(self) -> str:
        return f"{fields.Datetime.now():%Y-%m} {limit(self.env, 'month_cost')}"

    def _is_budget_warning_due(self) -> bool:
        budget = limit(self.env, "month_cost")
        if not budget or self.env["ir.config_parameter"].sudo().get_param(WARNED_PARAMETER) == self._budget_period():
            return False
        return self._cost_this_month()[0] >= budget * WARNING_SHARE

    @api.model
    def _warn_of_budget(self) -> None:
        """The cron's entry. It never runs twice at once, so two workers can't both warn."""
        if not self._is_budget_warning_due():
            return
        self.env["ir.config_parameter"].sudo().set_param(WARNED_PARAMETER, self._budget_period())
        amounts = {"cost": f"{self._cost_this_month()[0]:.2f}", "budget": f"{limit(self.env, 'month_cost'):.2f}"}
        for lang, users in self.env.ref("ai_skills.group_ai_admin")[compat.GROUP_MEMBERS].grouped("lang").items():
            env = self.with_context(lang=lang).env
            env["mail.thread"].message_notify(
                partner_ids=users.partner_id.ids,
                subject=env._("The monthly budget for AI models is nearly used up"),
                body=env._(
                    "Models have cost $%(cost)s of this month's $%(budget)s. Once it is used up, no priced model is "
                    "called until next month. AI > Monitoring > Use and Cost shows where it went, and Settings > AI "
                    "has the budget.",
                    **amounts,
                ),
            )

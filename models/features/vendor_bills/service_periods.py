"""The period that a bill's line pays for."""

from typing import Any

from odoo import api, fields, models
from odoo.exceptions import ValidationError

from ....lib.invoice.periods import MAX_YEARS, period_in
from ....lib.invoice.values import Period


class AccountMoveLine(models.Model):
    _inherit = "account.move.line"

    ai_skills_period_start = fields.Date("Period From", copy=False, help="The first day that this line pays for.")
    ai_skills_period_end = fields.Date(
        "Period To", copy=False, index="btree_not_null", help="The last day that this line pays for."
    )

    @api.constrains("ai_skills_period_start", "ai_skills_period_end")
    def _check_ai_skills_period(self) -> None:
        for line in self:
            start, end = line.ai_skills_period_start, line.ai_skills_period_end
            if (start or end) and not (start and end and 0 <= (end - start).days <= 366 * MAX_YEARS):
                message = self.env._("A period needs a first and a last day, in order and within %s years.", MAX_YEARS)
                raise ValidationError(message)


def period_values(period: Period | None) -> dict[str, Any]:
    return {"ai_skills_period_start": period.start, "ai_skills_period_end": period.end} if period else {}


def give_periods(twin: models.Model, whole: Period | None) -> None:
    """Give periods to the lines of a bill that has just got its document, even a posted one: no amount changes."""
    for line in twin.sudo()._ai_skills_product_lines():
        if not line.ai_skills_period_end and (period := period_in(line.name or "") or whole):
            line.with_context(skip_is_manually_modified=True).write(period_values(period))

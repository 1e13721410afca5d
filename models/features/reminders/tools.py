"""The payment follow-up playbook's tools."""

from typing import Annotated, Any

from odoo import models
from odoo.tools import format_amount

from ....lib.message import _lt
from ....lib.toolspec import Id, tool
from ...core.records.access_scope import AccessScope
from ...core.runs.calls import current_call
from ...runs.preview import Preview
from . import arrears
from .follow_up import FollowUp

CustomerId = Annotated[Id, "The id of the customer, or of one of its contacts (res.partner)."]
MAX_LISTED = 100


class AiToolbox(models.AbstractModel):
    _inherit = "ai.toolbox"

    # What its requests are about, for a task that looks ahead for an approver.
    _send_payment_reminder_model = "ai.payment.reminder"

    @tool("read", label=_lt("Finding overdue customers"))
    def _list_overdue_customers(self) -> dict[str, Any]:
        """List the customers who are due a payment reminder, with what they owe net of credits and payments."""
        self._follow_up_scope().model("res.partner")
        due = arrears.due_for_reminder(self.env)
        balances = arrears.balances(self.env, due[:MAX_LISTED])
        customers = [
            {
                "id": partner.id,
                "name": partner.name,
                "owes": [format_amount(self.env, one.net, one.currency) for one in balances[partner] if one.net > 0],
            }
            for partner in due[:MAX_LISTED]
        ]
        return {"company": self.env.company.name, "total": len(due), "customers": customers}

    @tool("read", label=_lt("Drafting the reminder"))
    def _draft_payment_reminder(self, partner_id: CustomerId) -> dict[str, Any]:
        """Work out what a customer owes past its due date and draft the reminder, or say why none is due."""
        return self._follow_up(partner_id).report()

    @tool("write", label=_lt("Sending the reminder"), tags=("sends_communication",), sensitive=True)
    def _send_payment_reminder(self, partner_id: CustomerId) -> dict[str, Any]:
        """Email the reminder that draft_payment_reminder shows. It always waits for a person's approval."""
        return self._follow_up(partner_id).send(current_call.get().run.supervisor_id or self.env.user)

    def _send_payment_reminder_preview(self, partner_id: int) -> Preview:
        return self._follow_up(partner_id).preview()

    def _follow_up(self, partner_id: int) -> FollowUp:
        return FollowUp(self._follow_up_scope().records("res.partner", [partner_id]))

    def _follow_up_scope(self) -> AccessScope:
        scope = AccessScope(self.env, "read")
        scope.model("account.move.line")
        return scope

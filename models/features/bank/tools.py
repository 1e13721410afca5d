"""The bank reconciliation playbook's tools."""

from typing import Annotated, Any

from odoo import models

from ....lib.message import _lt
from ....lib.toolspec import Id, tool
from ...core.records.access_scope import AccessScope
from ...core.runs.calls import Refusal, current_call
from ...runs.preview import Preview
from .choice import Choice
from .reconciliation import Reconciliation

LineId = Annotated[Id, "The id of the bank transaction (account.bank.statement.line)."]
ItemIds = Annotated[
    list[int] | None, {"maxItems": 200}, "Only when the person has chosen among the candidates: their ids."
]
ID_RANGE = {"minimum": 1, "maximum": 2**31 - 1}
AccountId = Annotated[
    int | None, ID_RANGE, "Only when the person has named an account for the amount or the difference."
]
PartnerId = Annotated[int | None, ID_RANGE, "With account_id, the partner that the person has named for it."]


class AiToolbox(models.AbstractModel):
    _inherit = "ai.toolbox"

    @tool("read", label=_lt("Matching the bank transaction"))
    def _match_statement_line(self, line_id: LineId) -> dict[str, Any]:
        """Find what a bank transaction pays. Gives the entry and its evidence, or else a reason and candidates."""
        return self._reconciliation(line_id).report()

    @tool("write", label=_lt("Reconciling the bank transaction"), sensitive=True)
    def _reconcile_statement_line(
        self, line_id: LineId, item_ids: ItemIds = None, account_id: AccountId = None, partner_id: PartnerId = None
    ) -> dict[str, Any]:
        """Reconcile a bank transaction as match_statement_line proposes. It always waits for a person's approval."""
        return self._reconciliation(line_id, item_ids, account_id, partner_id).carry_out()

    def _reconcile_statement_line_preview(self, line_id: int, **choice: Any) -> Preview:
        return self._reconciliation(line_id, **choice).preview()

    def _reconciliation(
        self,
        line_id: int,
        item_ids: list[int] | None = None,
        account_id: int | None = None,
        partner_id: int | None = None,
    ) -> Reconciliation:
        if (item_ids or account_id) and current_call.get().run._unattended_write_mode():
            raise Refusal(self.env._("Only a person can choose the items that a transaction pays."))
        scope = AccessScope(self.env, "read")
        scope.model("account.move.line")
        account, partner = (
            scope.records(model, [chosen]) if chosen and account_id else self.env[model]
            for model, chosen in (("account.account", account_id), ("res.partner", partner_id))
        )
        choice = Choice(item_ids or [], account, partner.commercial_partner_id)
        return Reconciliation(scope.records("account.bank.statement.line", [line_id]), choice)

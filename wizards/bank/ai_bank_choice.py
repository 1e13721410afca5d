"""The dialog in which a person says what a bank transaction pays. It ends in a request, like any other match."""

from typing import Any

from odoo import Command, api, fields, models
from odoo.exceptions import UserError

from ...models.features.bank.choice import usable_accounts
from ...models.features.bank.open_items import DEBTS
from ...models.features.bank.reconciliation import Reconciliation

MAX_CANDIDATES = 40


class AiBankChoice(models.TransientModel):
    _name = "ai.bank.choice"
    _description = "Choose What a Transaction Pays"

    line_id = fields.Many2one("account.bank.statement.line", required=True, ondelete="cascade")
    label = fields.Char(related="line_id.payment_ref", related_sudo=False)
    partner_name = fields.Char("Name at the Bank", related="line_id.partner_name", related_sudo=False)
    amount = fields.Monetary(related="line_id.amount", related_sudo=False)
    currency_id = fields.Many2one(related="line_id.currency_id", related_sudo=False)
    company_id = fields.Many2one(related="line_id.company_id", related_sudo=False)
    reason = fields.Char(readonly=True)
    candidate_ids = fields.One2many("ai.bank.candidate", "choice_id")
    invoice_ids = fields.Many2many(
        "account.move",
        string="Other Invoices",
        domain="[('company_id', '=', company_id), ('state', '=', 'posted'), ('move_type', '!=', 'entry'),"
        " ('payment_state', 'in', ('not_paid', 'partial'))]",
    )
    account_id = fields.Many2one("account.account")
    account_domain = fields.Binary(compute="_compute_account_domain")
    partner_id = fields.Many2one("res.partner")

    @api.depends("line_id")
    def _compute_account_domain(self) -> None:
        for choice in self:
            choice.account_domain = usable_accounts(choice.line_id)

    @api.model
    def _for(self, reconciliation: Reconciliation) -> models.Model:
        payers, candidates = reconciliation.items.payers, reconciliation.candidates()[:MAX_CANDIDATES]
        values = {
            "line_id": reconciliation.line.id,
            "reason": reconciliation.report().get("reason"),
            "partner_id": payers.id if len(payers) == 1 else False,
            "candidate_ids": [Command.create({"item_id": item.id}) for item in candidates],
        }
        return self.create(values)

    def action_propose(self) -> dict[str, Any]:
        self.ensure_one()
        items = self.candidate_ids.filtered("is_chosen").item_id
        for invoice in self.invoice_ids:
            debts = invoice.line_ids.filtered(lambda item: item.account_type in DEBTS and not item.reconciled)
            if not debts:
                raise UserError(self.env._("%s is no longer open.", invoice.name))
            items |= debts
        if not items and not self.account_id:
            raise UserError(self.env._("Tick what this transaction pays, or choose an account."))
        chosen = {"item_ids": items.ids, "account_id": self.account_id.id, "partner_id": self.partner_id.id}
        arguments = {"line_id": self.line_id.id, **{name: value for name, value in chosen.items() if value}}
        reply = self.env["ai.assistant"].call_tool("reconcile_statement_line", arguments)
        if reply["status"] == "waiting":
            return self.line_id._ai_skills_show_request(reply["approval_id"])
        # Not raised, which would take the refusal out of the audit log.
        self.reason = reply["message"]
        return {**self.get_formview_action(), "name": self.env._("What Does It Pay?"), "target": "new"}


class AiBankCandidate(models.TransientModel):
    _name = "ai.bank.candidate"
    _description = "Open Item That a Transaction May Pay"

    choice_id = fields.Many2one("ai.bank.choice", required=True, ondelete="cascade")
    item_id = fields.Many2one("account.move.line", required=True, ondelete="cascade")
    is_chosen = fields.Boolean("Pays")
    document = fields.Char("Document", related="item_id.move_name", related_sudo=False)
    reference = fields.Char("Reference", related="item_id.ref", related_sudo=False)
    partner_id = fields.Many2one(related="item_id.partner_id", related_sudo=False)
    due_date = fields.Date(related="item_id.date_maturity", related_sudo=False)
    currency_id = fields.Many2one(related="item_id.currency_id", related_sudo=False)
    open_amount = fields.Monetary("Open", related="item_id.amount_residual_currency", related_sudo=False)

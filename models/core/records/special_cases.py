"""Models on which an innocent field reaches further than it seems to."""

import re
from typing import Any

from odoo import Command, models
from odoo.exceptions import UserError

from ..runs.calls import Refusal
from .access_scope import AccessScope

# On an invoice, all other amounts follow from quantity, price, discount and taxes.
DERIVED_ON_INVOICE_LINES = {"debit", "credit", "balance", "amount_currency", "currency_id", "tax_repartition_line_id"}
TYPED_LINES = ("product", "line_section", "line_subsection", "line_note")
# Any other field of a posted entry is part of the booking, or of what gets paid.
REMARKS = ("ref", "narration", "invoice_user_id")
_ANALYTIC_KEY = re.compile(r"[0-9]{1,9}(,[0-9]{1,9})*")


def check_special_cases(records: models.Model, values: dict[str, Any]) -> None:
    """For checked values, or for none. Without records, the values create one."""
    if records._name == "res.partner":
        _check_contacts(records.sudo().with_context(active_test=False), values)
    for record in records or [records]:
        if record._name == "account.move":
            _check_entry(record, values)
            _check_lines(record, values)
        elif record._name == "account.move.line":
            _check_line(record, values)
        elif record._name == "mail.activity":
            _check_activity(record, values)


def lines_field(move_type: str) -> str:
    return "line_ids" if move_type == "entry" else "invoice_line_ids"


def _check_contacts(contacts: models.Model, values: dict[str, Any]) -> None:
    # A login is recovered through its contact's email, and a contact passes its address and tax number to its parent.
    parents = contacts.parent_id | contacts.browse(values.get("parent_id") or ())
    if contacts.user_ids or (contacts | parents.commercial_partner_id).ref_company_ids:
        raise Refusal(contacts.env._("The AI may not change the contact of a user or of one of your companies."))
    # Portal users see the documents of the company that their contact stands under.
    if contacts and values.keys() & {"parent_id", "is_company", "company_type"}:
        family = contacts.search([("id", "child_of", contacts.ids)])
        if family.user_ids:
            raise Refusal(contacts.env._("The AI may not move a contact under which users stand."))


def _check_activity(activity: models.Model, values: dict[str, Any]) -> None:
    env = activity.env
    if not activity or values.keys() & {"res_model_id", "res_id"}:
        model = env["ir.model"].sudo().browse(values.get("res_model_id")).model or activity.res_model
        record_id = values.get("res_id") or activity.res_id
        if not model or not record_id:
            raise UserError(env._("An activity needs the record that it is about, as res_model and res_id."))
        AccessScope(env, "read").records(model, [record_id])
    # Its note is mailed to whoever gets it.
    if env["res.users"].sudo().browse(values.get("user_id") or ()).share:
        raise Refusal(env._("The AI gives activities to employees only."))


def _check_entry(entry: models.Model, values: dict[str, Any]) -> None:
    env = entry.env
    if entry.origin_payment_id or entry.statement_line_id:
        raise Refusal(env._("The AI may not change the entry of a payment or of a bank transaction."))
    if entry and entry.state != "draft" and not values.keys() <= set(REMARKS):
        raise Refusal(env._("On an entry that is no draft, the AI changes only: %s.", ", ".join(REMARKS)))
    if values.get("partner_bank_id"):
        vendor = env["res.partner"].browse(values.get("partner_id", entry.partner_id.id)).commercial_partner_id
        is_incoming = (entry.move_type or values.get("move_type")) in entry.get_inbound_types()
        payees = env.companies.sudo().root_id.partner_id | env.companies.partner_id if is_incoming else vendor
        holder = env["res.partner.bank"].browse(values["partner_bank_id"]).partner_id
        if not (holder | holder.commercial_partner_id) & payees:
            raise Refusal(env._("That bank account does not belong to whoever is to be paid."))


def _check_line(line: models.Model, values: dict[str, Any]) -> None:
    if line.parent_state not in (False, "draft"):
        raise Refusal(line.env._("The AI changes the lines of drafts only."))
    _check_entry(line.move_id, {})
    shares = values.get("analytic_distribution") or {}
    if not isinstance(shares, dict) or not all(
        _ANALYTIC_KEY.fullmatch(key) and type(share) in (int, float) and 0 < share <= 100
        for key, share in shares.items()
    ):
        raise UserError(line.env._('Give analytic_distribution as percentages by id, like {"7": 60, "9": 40}.'))
    if ids := [int(account_id) for key in shares for account_id in key.split(",")]:
        AccessScope(line.env, "read").records("account.analytic.account", ids)


def _check_lines(entry: models.Model, values: dict[str, Any]) -> None:
    given = [name for name in values if entry._fields[name].comodel_name == "account.move.line"]
    if not given:
        return
    expected = lines_field(entry.move_type or values.get("move_type") or "entry")
    if given != [expected]:
        raise Refusal(entry.env._("Give the lines of this kind of entry as %s.", expected))
    if expected == "invoice_line_ids":
        for line in (command[2] for command in values[expected] if command[0] in (Command.CREATE, Command.UPDATE)):
            if line.keys() & DERIVED_ON_INVOICE_LINES or line.get("display_type", "product") not in TYPED_LINES:
                raise Refusal(entry.env._("On an invoice line, give quantity, price_unit, discount and tax_ids."))

"""Money in the bank that has no partner yet, and may be one customer's."""

from collections import defaultdict

from odoo import models

from ....lib.invoice.identifiers import bank_key, name_key
from ....lib.reconcile.references import Remittance, key_of

MAX_READ = 2000


def transactions_of(partner: models.Model, invoices: models.Model) -> dict[models.Model, models.Model]:
    """Those that bear their name, bank account or an invoice's number, each with the invoices that it cites."""
    env = partner.env
    open_lines = [("company_id", "=", env.company.id), ("is_reconciled", "=", False), ("state", "=", "posted")]
    lines = env["account.bank.statement.line"].search_fetch(
        [*open_lines, ("partner_id", "=", False), ("amount", ">", 0)],
        ["payment_ref", "partner_name", "account_number"],
        limit=MAX_READ,
    )
    numbers = defaultdict(list)
    for invoice in invoices:
        for number in filter(None, (invoice.name, invoice.payment_reference)):
            numbers[key_of(number)].append((number, invoice.id))
    name = name_key(partner.name or "")
    accounts = {bank_key(account.acc_number) for account in partner.bank_ids}
    found = {}
    for line in lines:
        is_named = line.partner_name and name_key(line.partner_name) == name
        is_their_account = line.account_number and bank_key(line.account_number) in accounts
        text = Remittance(line.payment_ref or "")
        cited = {invoice for key in text.keys for number, invoice in numbers.get(key, ()) if text.cites(number)}
        if is_named or is_their_account or cited:
            found[line] = invoices.browse(cited)
    return found

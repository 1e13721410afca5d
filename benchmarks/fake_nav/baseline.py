"""Odoo's quickest way to what the NAV import writes: the same requests, and then batches of finished drafts."""

from datetime import datetime, timedelta

from odoo import Command, models
from odoo.tools import split_every

from ...lib.invoice.einvoice.formats import read_einvoices
from ...lib.nav.answers import Digest, read_data, read_page
from ...lib.nav.queries import MAX_WINDOW_DAYS, data_query, list_query
from ...models.features.nav_import.connection import connected, credentials_of
from ...models.features.nav_import.fetching import DOWNLOADS_PER_STEP


def import_bare(company: models.Model, since: datetime) -> None:
    """It checks nothing, looks at no history, and keeps no record of NAV's list or of its own work."""
    credentials, digests = credentials_of(company), list[Digest]()
    with connected(company) as connection:
        while since < datetime.now():
            until, page, page_count = since + timedelta(days=MAX_WINDOW_DAYS), 0, 1
            while (page := page + 1) <= page_count:
                listed, page_count = read_page(connection.ask(credentials, list_query(since, until, page)))
                digests += listed
            since = until + timedelta(milliseconds=1)
        for some in split_every(DOWNLOADS_PER_STEP, digests):
            answers = (connection.ask(credentials, data_query(one.supplier, one.number, 0)) for one in some)
            _write(company, [read_data(answer, 0) or b"" for answer in answers])


def _write(company: models.Model, files: list[bytes]) -> None:
    shortcuts = ("tracking_disable", "skip_is_manually_modified", "skip_analytic_sync", "mail_activity_quick_update")
    env = company.with_company(company).with_context(**dict.fromkeys(shortcuts, True)).env
    vendors = {one.vat: one.id for one in env["res.partner"].search([("vat", "!=", False)])}
    found = (read_einvoices(data) for data in files)
    invoices = [one.readings[0].invoice for one in found if one and one.readings[0].invoice]
    tax = company.account_purchase_tax_id.ids
    bills = env["account.move"].create(
        [
            {
                "move_type": "in_invoice",
                "partner_id": vendors[invoice.supplier.tax_numbers[0]],
                "ref": f"BARE {invoice.number}",
                "invoice_date": invoice.issue_date,
                "invoice_line_ids": [
                    Command.create({"name": line.description, "price_unit": float(line.amount), "tax_ids": tax})
                    for line in invoice.lines
                ],
            }
            for invoice in invoices
        ]
    )
    env["ir.attachment"].create(
        [
            {"name": "bare.xml", "raw": data, "res_model": bills._name, "res_id": bill.id}
            for bill, data in zip(bills, files, strict=True)
        ]
    )
    bills._message_log_batch(dict.fromkeys(bills.ids, "Filled"))
    bills.activity_schedule("mail.mail_activity_data_todo")

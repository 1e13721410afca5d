"""Drafts that one of Odoo's importers has filled, from a format that is not read here or not kept as a document."""

import base64
from decimal import Decimal
from typing import Any

from odoo import models

from ....lib.invoice.bundle import Bundle, Document, File, open_files
from ....lib.invoice.checks import check
from ....lib.invoice.values import Invoice, Line, Party, Reading
from ....lib.nav.answers import part_of_batch
from .history import Rates
from .lines import as_decimal
from .nav import NAV_XML, has_nav_marker


class AccountMove(models.Model):
    _inherit = "account.move"

    def _extend_with_attachments(self, *args: Any, **kwargs: Any) -> Any:
        """Odoo tells its own import from a person's edit after an upload, but not in its Peppol and SdI crons."""
        importing = self.with_context(skip_is_manually_modified=True)
        return super(AccountMove, importing)._extend_with_attachments(*args, **kwargs)


def as_imported(bill: models.Model, rates: Rates) -> Bundle:
    """Return what stands for its e-invoice: NAV's XML, or else its own values. Empty if those don't add up."""
    if has_nav_marker(bill) and (encoded := bill.with_context(bin_size=False)[NAV_XML]):
        index = (bill.ref or "").rpartition("-")[2]
        data = part_of_batch(base64.b64decode(encoded), int(index) if index.isdecimal() else 0)
        bundle = open_files([File("NAV.xml", data)])
        if bundle.supplier:
            return bundle
    reading = Reading(_own_values(bill, rates))
    checked = check(reading)
    is_sound = checked.invoice and checked.invoice.lines and not checked.problems
    return Bundle([Document(bill.display_name, einvoices=[reading])] if is_sound else [])


def _own_values(bill: models.Model, rates: Rates) -> Invoice:
    vendor, is_refund = bill.commercial_partner_id, bill.move_type == "in_refund"
    net, tax = as_decimal(bill.amount_untaxed), as_decimal(bill.amount_tax)
    lines = [
        Line(
            line.name or line.product_id.name or "",
            Decimal(f"{line.price_subtotal:.{bill.currency_id.decimal_places}f}"),
            rates.of(line.tax_ids.ids),
            as_decimal(line.quantity),
            as_decimal(line.price_unit),
            as_decimal(line.discount),
        )
        for line in bill._ai_skills_product_lines()
    ]
    has_own_rate = bill.invoice_currency_rate not in (0, bill.expected_currency_rate)
    return Invoice(
        "xml",
        kind="credit_note" if is_refund else "invoice",
        number=bill.ref or None,
        cited_numbers=list(filter(None, bill.reversed_entry_id.mapped("ref"))),
        issue_date=bill.invoice_date or None,
        delivery_date=bill.delivery_date or None,
        due_date=bill.invoice_date_due or None,
        supplier=Party(vendor.name or None, vendor._ai_skills_tax_numbers(), country=vendor.country_id.code or None),
        bank_accounts=[] if is_refund else bill.partner_bank_id.mapped("acc_number"),
        currency=bill.currency_id.name,
        local_currency=bill.company_currency_id.name,
        exchange_rate=Decimal(f"{1 / bill.invoice_currency_rate:.15g}") if has_own_rate else None,
        lines=lines,
        net=net,
        tax=tax,
        total=net + tax,
    )

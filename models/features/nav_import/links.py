"""Which bills are those of an invoice that NAV has listed."""

from collections import defaultdict

from odoo import models
from odoo.tools import SQL

from ..vendor_bills.doubles import NEW_YEAR_DAYS, number_key


def links_query(company: models.Model, condition: SQL | None = None) -> SQL:
    """Return pairs of `invoice_id` and `bill_id`: the bill that holds NAV's XML, and all with its vendor and number."""
    for model in ("ai.nav.invoice", "account.move", "res.partner", "ir.attachment"):
        company.env[model].flush_model()
    return SQL(
        """SELECT nav.id AS invoice_id, bill.id AS bill_id FROM ai_nav_invoice nav
            CROSS JOIN LATERAL (
                  SELECT res_id AS id FROM ir_attachment WHERE id = nav.attachment_id AND res_model = 'account.move'
                  UNION
                  SELECT move.id FROM account_move move
                    JOIN res_partner vendor ON vendor.id = move.commercial_partner_id
                   WHERE move.move_type IN ('in_invoice', 'in_refund') AND %(bill_key)s = %(nav_key)s
                     AND trim(move.ref) = nav.name AND move.company_id = ANY(%(entity)s)
                     AND (vendor.ai_skills_tax_key IN (nav.supplier_vat, nav.supplier_member_vat)
                          OR vendor.ai_skills_group_key = nav.supplier_vat)
                     AND COALESCE(abs(move.invoice_date - nav.issue_date) <= %(days)s, TRUE)) bill
            WHERE nav.company_id = %(company)s AND %(condition)s""",
        bill_key=number_key(SQL("move.ref")),
        nav_key=number_key(SQL("nav.name")),
        entity=company._ai_skills_legal_entity().ids,
        days=NEW_YEAR_DAYS,
        company=company.id,
        condition=condition or SQL("TRUE"),
    )


def bills_of(invoices: models.Model) -> dict[models.Model, models.Model]:
    """Return each invoice's bills with the superuser's rights, cancelled ones too. The one that counts comes first."""
    ids, moves = defaultdict(list), invoices.env["account.move"].sudo()
    for company, own in invoices.grouped("company_id").items():
        for invoice_id, bill_id in invoices.env.execute_query(links_query(company, SQL("nav.id = ANY(%s)", own.ids))):
            ids[invoice_id].append(bill_id)
    every_id = [bill_id for some in ids.values() for bill_id in some]
    return {
        invoice: moves.browse(ids[invoice.id]).with_prefetch(every_id).sorted(_rank).with_prefetch(every_id)
        for invoice in invoices
    }


def _rank(bill: models.Model) -> tuple:
    return (
        bill.state == "cancel",
        bill.payment_state == "reversed",
        bill.state != "posted",
        not bill.amount_total,
        bill.id,
    )

from collections.abc import Sequence
from typing import Any

from odoo import api, fields, models
from odoo.exceptions import UserError

from .... import compat
from ....lib.nav.answers import Digest
from ..vendor_bills.month_end import PAGE
from ..vendor_bills.res_partner import tax_digits
from .findings import booked_amounts, finding_of
from .links import bills_of

Key = tuple[str, str, int]


def key_of(digest: Digest) -> Key:
    return digest.supplier, digest.number, digest.batch_index


class AiNavInvoice(models.Model):
    """An incoming invoice that NAV has listed. Only code writes it, and it outlives its bill."""

    _name = "ai.nav.invoice"
    _description = "Invoice Listed by NAV"
    _order = "issue_date desc, id desc"

    company_id = fields.Many2one("res.company", required=True, ondelete="cascade")
    name = fields.Char(
        "Number", required=True, index=True, help="A part of a batch correction has its index after a hyphen."
    )
    number = fields.Char("Number as Reported", required=True)
    batch_index = fields.Integer()
    supplier_name = fields.Char("Vendor")
    supplier_vat = fields.Char("Tax Number", required=True)
    supplier_member_vat = fields.Char("Group Member's Tax Number")
    issue_date = fields.Date("Issued")
    reported_date = fields.Datetime("Reported", required=True, index=True)
    is_complete = fields.Boolean("Data Is the Invoice")
    has_amounts = fields.Boolean()
    currency_name = fields.Char("Currency")
    total = fields.Float("Total in NAV", digits=(18, 2), aggregator=None)
    tax = fields.Float("Tax in NAV", digits=(18, 2), aggregator=None)

    state = fields.Selection(
        [("listed", "Listed"), ("fetched", "Fetched"), ("annulled", "Annulled")],
        "Status",
        required=True,
        default="listed",
    )
    attachment_id = fields.Many2one("ir.attachment", index="btree_not_null", help="Its XML, which merges carry along.")
    checksum = fields.Char(help="Of the data that was last downloaded.")
    is_asked_for = fields.Boolean(help="A person wants a draft of it, although an earlier one was cancelled.")
    listed_in_fetch = fields.Integer(default=0)
    failed_in_fetch = fields.Integer(default=0)
    failure_count = fields.Integer()
    error = fields.Char("Last Error")

    move_id = fields.Many2one("account.move", "Bill", compute="_compute_finding")
    booked_total = fields.Float("Total Booked", digits=(18, 2), compute="_compute_finding")
    booked_tax = fields.Float("Tax Booked", digits=(18, 2), compute="_compute_finding")
    finding = fields.Selection(
        [
            ("annulled", "Annulled in NAV"),
            ("amount", "Amount differs"),
            ("not_fetched", "Not fetched"),
            ("cancelled", "Cancelled here"),
            ("waiting", "Waiting"),
            ("no_document", "No document"),
        ],
        "NAV Check",
        compute="_compute_finding",
    )

    _invoice_unique = compat.Constraint(
        "UNIQUE (company_id, supplier_vat, number, batch_index)", "NAV's invoices are recorded once."
    )

    @api.depends_context("uid")
    def _compute_finding(self) -> None:
        stored = self._origin.sudo()
        bills = {
            invoice: linked[:1].with_prefetch(linked._prefetch_ids) for invoice, linked in bills_of(stored).items()
        }
        moves = self.env["account.move"].browse([bill.id for bill in bills.values() if bill])
        with_page = set(moves.sudo().search([("id", "in", moves.ids), ("attachment_ids", "any", PAGE)]).ids)
        readable = set(moves._filtered_access("read").ids)
        for record in self:
            invoice = record._origin.sudo()
            bill = bills.get(invoice, moves.browse())
            is_shown = bill.id in readable
            record.move_id = is_shown and bill.id
            record.booked_total, record.booked_tax = (
                booked_amounts(bill) if is_shown and bill.state != "cancel" else (0, 0)
            )
            record.finding = invoice and finding_of(invoice, bill, bill.id in with_page) or False

    def action_open_bill(self) -> dict[str, Any]:
        self.ensure_one().check_access("read")
        if not self.move_id:
            raise UserError(self.error or self.env._("This invoice has no bill."))
        return self.move_id.get_formview_action()

    def action_fetch_again(self) -> dict[str, Any]:
        """Make a new draft of an invoice whose bill was cancelled or deleted."""
        self.check_access("read")
        self.env["account.move"].check_access("create")
        imports = self.env["ai.nav.import"].search([("company_id", "in", self.company_id.ids)])
        wanted = self.filtered(lambda invoice: invoice.finding in ("cancelled", "not_fetched"))
        wanted.sudo().write({"state": "listed", "is_asked_for": True, "failed_in_fetch": 0})
        return imports._fetch_soon()

    @api.model
    def _record(self, company: models.Model, digests: Sequence[Digest]) -> models.Model:
        """Add or update these entries of NAV's list, and return them. Another VAT group member's are left out."""
        own = set(map(tax_digits, company.partner_id._ai_skills_tax_numbers()))
        ours = [one for one in digests if len(own) < 2 or one.customer_member in ("", *own)]
        # A report that was annulled and sent again can be listed twice.
        latest = {key_of(digest): digest for digest in sorted(ours, key=lambda digest: digest.reported)}
        named = [
            ("supplier_vat", "in", list({digest.supplier for digest in ours})),
            ("number", "in", [digest.number for digest in ours]),
        ]
        known = self.search([("company_id", "=", company.id), *named]).filtered(lambda one: one._key() in latest)
        for invoice in known:
            digest = latest.pop(invoice._key())
            if digest.reported > invoice.reported_date or invoice.state == "annulled":
                invoice.write(_values(digest))
        return known | self.create([{"company_id": company.id, **_values(digest)} for digest in latest.values()])

    def _key(self) -> Key:
        return self.supplier_vat, self.number, self.batch_index


def _values(digest: Digest) -> dict[str, Any]:
    number = " ".join(digest.number.split())
    return {
        "state": "listed",
        "name": f"{number}-{digest.batch_index}" if digest.batch_index else number,
        "number": digest.number,
        "batch_index": digest.batch_index,
        "supplier_name": digest.supplier_name,
        "supplier_vat": digest.supplier,
        "supplier_member_vat": digest.supplier_member or False,
        "issue_date": digest.issue_date,
        "reported_date": digest.reported,
        "is_complete": digest.is_complete,
        "has_amounts": digest.total is not None and bool(digest.currency),
        "currency_name": digest.currency,
        "total": float(digest.total or 0),
        "tax": float(digest.tax or 0),
    }

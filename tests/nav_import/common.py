"""A Hungarian company's books, a NAV on loopback, and a stand-in for Odoo's own importer."""

import base64
from contextlib import contextmanager
from datetime import date, datetime, timedelta
from unittest.mock import patch

from lxml import etree

from odoo import Command, fields
from odoo.tests import TransactionCase

from ... import compat
from ...benchmarks.fake_nav.reports import report_of
from ...benchmarks.fake_nav.server import TECHNICAL_USER, list_page, running_nav
from ...lib.invoice.einvoice.formats import read_einvoices
from ...models.features.month_close.nav_check import NavCheck
from ..common import commits_as_savepoints, new_user, work
from ..vendor_bills import common
from ..vendor_bills.common import OUR_VAT, Books

# Within the period that each fetch lists again.
ISSUED = date.today() - timedelta(days=10)


def invoice_of(*lines, **values):
    days = {"issue_date": ISSUED, "delivery_date": ISSUED, "due_date": ISSUED + timedelta(days=15)}
    return common.invoice_of(*lines, **{**days, **values})


def odoo_reads_list(moves, answer, company):
    """The rule by which l10n_hu_edi_receive passes over an invoice. Gives the numbers of the others."""
    wanted = []
    for entry in answer.iterfind(".//{*}invoiceDigest"):
        number, taxpayer = entry.findtext("{*}invoiceNumber"), entry.findtext("{*}supplierTaxNumber")
        same = [("company_id", "=", company.id), ("ref", "=", number), ("partner_id.vat", "=like", f"{taxpayer}%")]
        if "HU" not in moves.search(same).partner_id.mapped("country_code"):
            wanted.append(number)
    return wanted


class NavBooks(Books):
    @classmethod
    def set_up_books(cls):
        super().set_up_books()
        cls.vendor.country_id = cls.env.ref("base.hu")
        cls.company.write(TECHNICAL_USER)
        here = {"company_id": cls.company.id, "company_ids": [Command.set(cls.company.ids)]}
        cls.administrator = new_user(cls.env, "administrator", "ai_skills.group_ai_admin", **here)
        cls.env["ai.task.setup"].create(
            {"supervisor_id": cls.clerk.id, "company_ids": [Command.set(cls.company.ids)]}
        ).action_create()

    def start_nav(self):
        running = running_nav(OUR_VAT)
        self.nav = running.__enter__()
        self.addCleanup(running.__exit__, None, None, None)
        self.last_old_id = self.env["account.move"].search([], order="id desc", limit=1).id

    def turn_on(self, days_back=30):
        values = {"first_day": date.today() - timedelta(days=days_back)}
        self.nav_import = self.env["ai.nav.import"].with_user(self.administrator).create(values).with_env(self.env)

    def report(self, invoice=None, **values):
        invoice = invoice or invoice_of()
        reported = values.pop("reported", datetime.combine(invoice.issue_date, datetime.min.time()))
        self.nav.reports.append(report_of(invoice, reported, **values))
        return invoice

    def run_cron(self):
        with commits_as_savepoints(self.env):
            self.env(context={})["ai.nav.import"]._fetch_due()

    def fetch(self):
        """As the accountant's button does, with all the work that follows from it."""
        self.env["ai.nav.import"].with_user(self.clerk).action_fetch()
        self.run_cron()
        work(self.env)

    def run_agent(self):
        self.env["ai.task"].search(
            [("res_model", "=", "account.move"), ("on_bill_arrival", "=", True)]
        ).action_run_now()
        work(self.env)

    def bills(self, *more):
        """Those that the test has caused and are not cancelled."""
        domain = [("id", ">", self.last_old_id), ("state", "!=", "cancel"), *more]
        return self.env["account.move"].search(domain, order="id")

    def status_of(self, bill):
        self.env.invalidate_all()
        return bill.with_user(self.clerk).ai_skills_status

    def month_end(self, start=ISSUED - timedelta(days=5)):
        self.env.invalidate_all()
        return NavCheck(self.env(user=self.clerk), start, date.today())

    def findings(self):
        check = self.month_end()
        found = dict.fromkeys(check.bills("no_document").mapped("ref"), "no_document")
        found |= {invoice.name: invoice.finding for invoice in check.invoices}
        return found | dict.fromkeys(check.bills("not_in_nav").mapped("ref"), "not_in_nav")

    @contextmanager
    def with_odoo_sync(self):
        moves = self.env["account.move"]
        with patch.object(type(moves), compat.NAV_SYNC_READS_LIST, odoo_reads_list, create=True):
            moves._register_hook()
            yield

    def odoo_syncs(self):
        """Makes drafts as Odoo's sync does: marked, on the default account, and of a new contact if need be."""
        moves, answer = self.env["account.move"], etree.Element("answer")
        answer.append(list_page(self.nav.reports))
        with self.with_odoo_sync():
            wanted = getattr(moves, compat.NAV_SYNC_READS_LIST)(answer, self.company)
        return moves.create([self._synced(report) for report in self.nav.reports if report.number in wanted])

    def _synced(self, report):
        invoice = read_einvoices(report.data).readings[0].invoice
        vendor = self.env["res.partner"].search([("vat", "=like", f"{report.supplier}%"), ("country_code", "=", "HU")])
        vendor = vendor or self.new_vendor(
            invoice.supplier.name, invoice.supplier.tax_numbers[0], country_id=self.env.ref("base.hu").id
        )
        taxes = self.env["account.tax"].search([("type_tax_use", "=", "purchase"), ("name", "not like", "Own")])
        lines = [
            {
                "name": line.description,
                "price_unit": float(line.amount),
                "tax_ids": taxes.filtered_domain([("amount", "=", float(line.tax_rate))])[:1].ids,
            }
            for line in invoice.lines
        ]
        return {
            "move_type": "in_invoice",
            "partner_id": vendor.id,
            "ref": invoice.number,
            "invoice_date": invoice.issue_date,
            "l10n_hu_edi_transaction_code": "4MADEUP",
            "l10n_hu_edi_send_time": fields.Datetime.now(),
            "l10n_hu_edi_attachment": base64.b64encode(report.data),
            "invoice_line_ids": list(map(Command.create, lines)),
        }


class NavCase(NavBooks, TransactionCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.set_up_books()

    def setUp(self):
        super().setUp()
        self.start_nav()

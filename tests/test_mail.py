"""A bill comes in through a mail alias, and the agent's summary goes out through a mail server."""

from email.message import EmailMessage

from odoo.tests import TransactionCase, tagged
from odoo.tools import mute_logger

from ..benchmarks.invoices.simple import simple_pdf
from .common import commits_as_savepoints, work
from .mail_server import send_queued_mail, start_mail_server
from .vendor_bills.common import Books, invoice_of


@tagged("post_install", "-at_install")
class TestMail(Books, TransactionCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.set_up_books()
        cls.company.email = "office@books.example.com"
        cls.company.alias_domain_id = cls.env["mail.alias.domain"].create({"name": "books.example.com"})
        journal = cls.earlier.journal_id
        journal.alias_name = "payables"
        journal.alias_id.alias_domain_id = cls.company.alias_domain_id
        cls.env["ai.task.setup"].create({"supervisor_id": cls.clerk.id}).action_create()

    def mail_a_bill(self):
        mail = EmailMessage()
        mail["From"], mail["To"], mail["Message-Id"] = "vendor@example.org", "payables@books.example.com", "<1@vendor>"
        mail.set_content("Our invoice is attached.")
        pdf = simple_pdf(invoice_of(("Irodabérlet", 70_000, 27)), "hu", 0)
        mail.add_attachment(pdf, maintype="application", subtype="pdf", filename="invoice.pdf")
        bill = self.env["account.move"].browse(self.env["mail.thread"].message_process(None, mail.as_bytes()))
        work(self.env)
        with commits_as_savepoints(self.env):
            self.env["ai.worker"]._after_slice()
        send_queued_mail(self.env)
        return bill

    def test_the_supervisor_gets_one_summary_and_the_vendor_nothing(self):
        server = start_mail_server(self)
        self.assertEqual(self.mail_a_bill().amount_total, 88_900)
        self.assertEqual(server.to("vendor@example.org"), [])
        [summary] = [mail for mail in server.to(self.clerk.email) if "Filled 1" in mail["Subject"]]
        self.assertIn("books.example.com", summary["From"])

    @mute_logger("odoo.addons.mail.models.mail_mail", "odoo.addons.base.models.ir_mail_server")
    def test_a_refused_summary_undoes_nothing_and_stays_in_the_tasks_log(self):
        start_mail_server(self).unknown.add(self.clerk.email)
        self.assertEqual(self.mail_a_bill().amount_total, 88_900)
        [failed] = self.env["mail.mail"].search([("model", "=", "ai.task"), ("state", "=", "exception")])
        self.assertIn("550", failed.failure_reason)
        self.assertIn("Filled", "".join(self.env["ai.task"].browse(failed.res_id).message_ids.mapped("body")))

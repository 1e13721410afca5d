from datetime import date
from io import BytesIO
from itertools import count
from unittest.mock import patch

import pypdfium2

from odoo.tests import HttpCase, tagged

from ...benchmarks.invoices.simple import simple_pdf
from ...lib.invoice.values import Party
from ...models.features.vendor_bills.ai_run import AiRun
from ..common import work
from .common import Books, invoice_of, party


@tagged("post_install", "-at_install")
class TestStatusTours(Books, HttpCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.set_up_books()

    def test_posting_from_the_list_asks_about_a_warned_bill(self):
        note, edited = self.filled(number="CREDIT-1", kind="credit_note"), self.filled(number="EDITED-2")
        edited.invoice_line_ids.quantity = 30
        self.start_tour("/odoo/action-account.action_move_in_invoice", "ai_skills_post_from_list", login="clerk")
        self.assertEqual((note | edited).mapped("state"), ["posted", "posted"])

    def test_same_invoice(self):
        typed = self.booked(("Irodabérlet", 100_000, self.rent, self.vat27), ref="SZ-4217", day=date(2026, 3, 16))
        self.complete(draft := self.draft(invoice_of(number="SZ-4271")), "needs_human")
        self.start_tour(f"/odoo/account.move/{draft.id}", "ai_skills_same_invoice", login="clerk")
        self.assertEqual(typed.attachment_ids.mapped("name"), ["invoice.pdf"])

    def test_get_started_shows_a_scan_once_it_is_read(self):
        page = pypdfium2.PdfDocument(simple_pdf(invoice_of(supplier=party(vat=None), buyer=Party()), "en"))[0]
        page.render(scale=3).to_pil().save(scan := BytesIO(), "PDF", resolution=216)
        self.env["ir.attachment"].with_user(self.clerk).create({"name": "first scan.pdf", "raw": scan.getvalue()})
        self.grant(self.clerk, "ai_skills.group_ai_admin")
        polls, progress = count(), AiRun.get_bill_progress

        def work_from_second_poll(runs):
            if next(polls):
                work(runs.env)
            return progress(runs)

        with patch.object(AiRun, "get_bill_progress", work_from_second_poll):
            self.start_tour("/odoo/ai-start", "ai_skills_start_with_scan", login="clerk", timeout=150)

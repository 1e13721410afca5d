"""The screen in a browser, 1280 pixels wide."""

from datetime import date

from odoo.tests import HttpCase, tagged

from ...lib.invoice.stored import to_json
from ...lib.invoice.values import Doubt
from ..vendor_bills.common import Books, invoice_of, party
from .documents import unreadable


@tagged("post_install", "-at_install")
class TestReviewTours(Books, HttpCase):
    browser_size = "1280x800"

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.set_up_books()

    def test_a_queue_of_every_kind(self):
        self.complete(unread := self.draft(data=unreadable()), "needs_human")
        doubted = self.filled(("Irodabérlet <b>március</b>", 80_000, 27), number="BH-2026/3")
        review = doubted.ai_skills_review_id
        review.reading = to_json(review._invoice(), [Doubt("number")])
        sender = party("Patyolat Bt.", "12345676-2-41")
        new = self.draft(invoice_of(("Irodatakarítás", 9000, 27), supplier=sender))
        self.filled(("Irodabérlet", 50_000, 27), number="TWICE-1").action_post()
        copy = self.draft(invoice_of(("Irodabérlet", 50_000, 27), number="TWICE-1"), seed=1)
        next_ = self.draft(invoice_of(("Irodatakarítás", 8000, 27), supplier=sender))
        for bill in new | next_ | copy:
            self.complete(bill)

        self.start_tour("/odoo/review-bills", "ai_skills_review_bills", login="clerk", timeout=400)

        self.assertEqual((unread | doubted | new | copy).mapped("state"), ["posted", "posted", "posted", "cancel"])
        self.assertEqual(
            (unread.ref, unread.invoice_date, unread.amount_total), ("QX-7741", date(2026, 3, 16), 127_000)
        )
        self.assertEqual((next_.ai_skills_status, next_.invoice_line_ids.account_id), ("ready", self.power))

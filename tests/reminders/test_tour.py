from odoo.tests import HttpCase, tagged

from ..playbooks.common import PlaybookCase


@tagged("post_install", "-at_install")
class TestReminderTour(PlaybookCase, HttpCase):
    def test_approving_a_reminder_and_finding_it(self):
        invoice = self.invoice(500_000)
        self.transaction(5000, "Too much", partner_name=self.customer.name)
        request = self.request("send_payment_reminder", partner_id=self.customer.id)
        self.start_tour(f"/odoo/ai-approvals/{request.id}", "ai_skills_reminder", login="clerk", timeout=150)
        self.assertEqual(self.env["ai.payment.reminder"].search([]).invoice_ids, invoice)

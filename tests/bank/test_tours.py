from odoo.tests import HttpCase, tagged

from ..playbooks.common import PlaybookCase


@tagged("post_install", "-at_install")
class TestBankTours(PlaybookCase, HttpCase):
    def test_import_twice_choose_and_undo(self):
        first, second = self.invoice(700), self.invoice(700)
        self.start_tour("/odoo/ai-bank-transactions", "ai_skills_bank", login="clerk", timeout=150)
        lines = self.env["account.bank.statement.line"].search([("journal_id", "=", self.bank.id)], order="id")
        self.assertEqual(
            [(line.amount, line.is_reconciled) for line in lines], [(700, True), (-90, False), (-5, False)]
        )
        self.assertEqual((first.amount_residual, second.amount_residual), (700, 0))

    def test_an_account_on_a_phone(self):
        # The first in the list.
        self.goods.code = "000001"
        self.browser_size, line = "375x667", self.transaction(-90, "Account fee")
        self.start_tour("/odoo/ai-bank-transactions", "ai_skills_bank_on_a_phone", login="clerk", timeout=150)
        self.assertEqual(line._seek_for_lines()[2].account_id, self.goods)

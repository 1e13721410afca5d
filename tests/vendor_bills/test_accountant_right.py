from odoo.tests import tagged

from ... import compat
from ..common import ACCOUNTANT
from .common import BillCase


@tagged("post_install", "-at_install")
class TestAccountantRight(BillCase):
    def test_it_shows_a_lines_account(self):
        form = self.env["account.move"].with_user(self.clerk).get_view(self.env.ref("account.view_move_form").id)
        self.assertIn('name="ai_skills_source_id"', form["arch"])
        self.assertRegex(form["arch"], r'<field name="account_id"[^>]*required=')

    def test_it_adds_vendors_and_bank_transactions_but_configures_nothing(self):
        for model in ("res.partner", "res.partner.bank", "account.bank.statement.line"):
            self.assertTrue(self.env[model].with_user(self.clerk).has_access("create"), model)
        for model in ("account.tax", "account.account", "ai.provider"):
            self.assertFalse(self.env[model].with_user(self.clerk).has_access("create"), model)

    def test_the_user_form_offers_it_beside_the_ai_rights(self):
        choice = "privilege_id" if compat.ODOO_19 else "category_id"
        accountant, administrator = self.env.ref(ACCOUNTANT), self.env.ref("ai_skills.group_ai_admin")
        self.assertEqual(accountant[choice].name, "AI Accounting")
        self.assertNotEqual(accountant[choice], administrator[choice])
        self.assertTrue(self.env.ref("base.user_admin").has_group(ACCOUNTANT))

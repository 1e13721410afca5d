from odoo import Command
from odoo.tests import tagged

from ..chat.common import new_conversation, say
from ..common import call_tool
from ..playbooks.common import PlaybookCase
from ..vendor_bills.common import OUR_NAME

CODE = "l10n_hu_product_code_type, l10n_hu_product_code"


@tagged("post_install", "-at_install")
class TestProducts(PlaybookCase):
    def product(self, name, code=False, **values):
        categories = self.env["product.category"]
        category = categories.search([("name", "=", OUR_NAME)]) or categories.create({"name": OUR_NAME})
        codes = {"l10n_hu_product_code": code, "l10n_hu_product_code_type": code and "VTSZ"}
        return self.env["product.template"].create({"name": name, "categ_id": category.id, **codes, **values})

    def check(self, product):
        report = self.result("check_product_localisation", product_id=product.id)
        return report.get("outcome"), {row["field"]: row for row in report["fields"]}

    def test_a_code_is_proposed_only_if_like_products_agree(self):
        self.company.account_fiscal_country_id = self.env.ref("base.hu")
        self.product("Oak dining chair", "9401")
        self.product("Steel shelf 80 cm", "9403")
        outcome, rows = self.check(self.product("Oak dining table"))
        self.assertEqual((outcome, rows[CODE]["proposed"]), ("needs_human", ""))
        self.assertNotIn("hs_code", rows)
        shelf = self.product("Steel shelf 120 cm")
        self.assertIn("9403", self.check(shelf)[1][CODE]["proposed"])
        self.assertEqual(
            call_tool(self.env, self.clerk, "fill_product_localisation", product_id=shelf.id)["status"], "refused"
        )
        self.product("Steel shelf 60 cm", "7326")
        self.assertEqual(self.check(shelf)[0], "needs_human")

    def test_from_chat_with_the_product_on_screen(self):
        self.product("Cookery book 1", supplier_taxes_id=self.vat5.ids)
        product = self.product("Cookery book 2", supplier_taxes_id=self.vat27.ids)
        on_screen = {"model": "product.template", "id": product.id}
        turn = say(new_conversation(self.env, self.clerk), "/product_localisation", record=on_screen)
        self.assertIn("Own 5%", turn["answer"])

    def test_a_differing_tax_and_a_missing_translation_are_shown_and_left(self):
        self.env["res.lang"]._activate_lang("hu_HU")
        first = self.product("Cookery book 1", supplier_taxes_id=self.vat5.ids)
        first.with_context(lang="hu_HU").name = "Szakácskönyv 1"
        outcome, rows = self.check(self.product("Cookery book 2", supplier_taxes_id=self.vat27.ids))
        self.assertEqual((outcome, rows["name"]["note"]), ("needs_human", "Not translated."))
        self.assertIn("Own 5%", rows["supplier_taxes_id"]["note"])
        self.assertEqual(rows["supplier_taxes_id"]["proposed"], "")
        self.company.account_purchase_tax_id = self.vat27
        self.assertEqual(self.check(first)[0], "complete")

    def test_the_product_agent_fills_what_was_approved(self):
        self.company.account_fiscal_country_id = self.env.ref("base.hu")
        model = self.product("Steel shelf 80 cm", "9403", supplier_taxes_id=self.vat5.ids)
        new = self.product("Steel shelf 120 cm", supplier_taxes_id=[Command.clear()])
        task = self.run_agent("offer_products")
        self.assertEqual([self.outcomes(task)[one.id] for one in (model, new)], ["complete", "waiting"])
        self.approve(self.requests_of(task))
        self.assertEqual(self.outcomes(task)[new.id], "filled")
        self.assertEqual((new.l10n_hu_product_code_type, new.l10n_hu_product_code), ("VTSZ", "9403"))
        self.assertEqual(new.supplier_taxes_id.filtered(lambda tax: tax.company_id == self.company), self.vat5)

    def test_an_accountant_who_may_not_change_products_gets_the_findings(self):
        self.company.account_fiscal_country_id = self.env.ref("base.hu")
        self.product("Steel shelf 80 cm", "9403")
        on_screen = {"model": "product.template", "id": self.product("Steel shelf 120 cm").id}
        turn = say(new_conversation(self.env, self.clerk), "Check this product", record=on_screen)
        self.assertRegex(turn["answer"], "(?s)Someone who may change products can fill in.*9403")

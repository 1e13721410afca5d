"""A model suggests an account only where the company allows it and nothing else does. A person still decides."""

import json

from odoo.tests import tagged

from ..common import work
from ..vendor_bills.common import BillCase, invoice_of, party
from .common import new_provider, start_model_server


@tagged("post_install", "-at_install")
class TestAccountSuggestions(BillCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.server = start_model_server(cls)
        provider = new_provider(cls.env, cls.server)
        allowed = dict.fromkeys(("ai_skills_model_reads_bills", "ai_skills_model_suggests_accounts"), True)
        cls.company.write({**allowed, "ai_skills_bill_provider_id": provider.id})
        cls.new_vendor("Qwzx Bt.", "12345676-2-41")

    def new_bill(self, account_id, price=9000):
        self.server.script(json.dumps({"lines": [{"line": 0, "account": account_id}]}))
        lines = ("Zorbu", price, 27), ("Irodatakarítás", 100, 27)
        return self.draft(invoice_of(*lines, supplier=party("Qwzx Bt.", "12345676-2-41")))

    def suggested(self, bill):
        tables = self.env["ai.bill.open.lines"].with_user(self.clerk)
        self.assertFalse(bill.invoice_line_ids)
        row = tables.browse(tables.action_open()["res_id"]).row_ids.filtered(lambda row: row.label == "Zorbu")
        return row.account_source == "model" and row.account_id

    def test_it_is_asked_once_and_only_about_lines_without_a_suggestion(self):
        bill = self.new_bill(self.power.id)
        bill.with_user(self.clerk).action_ai_skills_complete()
        work(self.env)
        [request] = self.server.requests
        self.assertEqual([word in request.text for word in ("Zorbu", "Irodatakar", "12345676")], [True, False, False])
        self.assertEqual(self.suggested(bill), self.power)
        self.complete(second := self.new_bill(self.rent.id, 7000), "needs_human")
        line = self.env["ai.bill.review.screen"].with_user(self.clerk).get_bill(second.id, {})["lines"][0]
        self.assertEqual((line["account"][0], line["source"]), (self.power.id, "Suggested by the model"))
        self.assertFalse(self.server.requests)

    def test_an_account_that_was_not_offered_is_dropped(self):
        self.complete(bill := self.new_bill(self.vendor.property_account_payable_id.id), "needs_human")
        self.assertEqual((len(self.server.requests), self.suggested(bill)), (1, False))

    def test_nothing_is_sent_unless_it_is_allowed(self):
        self.company.ai_skills_model_suggests_accounts = False
        self.complete(self.new_bill(self.power.id), "needs_human")
        self.assertFalse(self.server.requests)
        self.company.ai_skills_model_suggests_accounts = True
        self.env["ai.closure"].create(
            {"model_id": self.env["ir.model"]._get_id("account.account"), "closed_for": "read"}
        )
        self.complete(self.new_bill(self.power.id, 7000), "needs_human")
        self.assertFalse(self.server.requests)

from unittest.mock import patch

from odoo.tests import tagged

from ...models.core.records import starter_actions
from ..common import call_tool, work
from ..vendor_bills.common import BillCase


@tagged("post_install", "-at_install")
class TestStarterActions(BillCase):
    def setUp(self):
        super().setUp()
        self.actions = self.env["ai.listed.action"]
        self.starter = self.actions.search([("method", "=", "action_post")])
        self.env.ref("ai_skills.capability_action").policy = "allow"

    def post(self, bill):
        return call_tool(self.env, self.clerk, "call_action", model=bill._name, id=bill.id, method="action_post")

    def approve(self, reply):
        self.env["ai.approval"].with_user(self.clerk).browse(reply["approval_id"]).action_approve()
        work(self.env)

    def warned(self):
        bill = self.filled()
        bill.invoice_line_ids.price_unit += 5_000
        return bill

    def test_it_is_off_until_allowed_and_then_asks(self):
        bill = self.filled()
        self.assertIn("Callable Actions", self.post(bill)["message"])
        self.starter.is_allowed = True
        offer = {"type": "ir.actions.act_window", "target": "new"}
        with patch.object(type(bill), "_show_autopost_bills_wizard", lambda _bill: offer):
            self.approve(self.post(bill))
        self.assertEqual(bill.state, "posted")

    def test_a_warned_bill_or_a_double_is_not_posted_even_if_it_became_one_while_waiting(self):
        self.starter.is_allowed = True
        self.assertRegex(self.post(self.warned())["message"], "has a warning.*127")
        bill = self.filled()
        reply = self.post(bill)
        self.booked(("Rent", 100_000, self.rent, self.vat27), ref=bill.ref, day=bill.invoice_date)
        self.approve(reply)
        self.assertEqual(bill.state, "draft")
        self.assertIn("also booked as", self.post(bill)["message"])

    def test_an_app_that_comes_later_gets_its_starter_once(self):
        later = {"res.partner": ("Make a company", "create_company", "spends_money")}
        self.starter.unlink()
        with patch.dict(starter_actions.STARTERS, later):
            self.actions._add_starters()
            self.actions._add_starters()
        added = self.actions.search([("method", "in", ("action_post", "create_company"))])
        self.assertRecordValues(added, [{"method": "create_company", "is_allowed": False}])

    def test_an_accountant_reads_a_bills_status_and_reasons(self):
        ready, warned, waiting = self.filled(), self.warned(), self.draft(data=b"%PDF-1.4")
        self.complete(waiting, "needs_human")
        self.env.invalidate_all()

        def read(tool, **arguments):
            reply = call_tool(self.env, self.clerk, tool, model="account.move", **arguments)
            self.assertEqual(reply["status"], "ok", reply)
            return reply["result"]

        first, second, third = read("read_records", ids=(ready + warned + waiting).ids)["records"]
        self.assertEqual([row["ai_skills_status"] for row in (first, second, third)], ["ready", "check", "waiting"])
        self.assertIn("127", second["ai_skills_alert"])
        self.assertIn("damaged", third["ai_skills_alert"])
        domain = [["ai_skills_status", "in", ["check", "waiting"]]]
        self.assertEqual(read("search_records", domain=domain, fields=["ai_skills_alert"])["total"], 2)
        self.assertEqual(read("group_records", domain=domain)["groups"], [{"count": 2}])
        names = [field["name"] for field in read("get_fields", query="status warning")["fields"]]
        self.assertLessEqual({"ai_skills_status", "ai_skills_alert"}, set(names))
        for model, name in (("res.partner.bank", None), ("res.partner.bank", "acc_number"), ("res.partner", "vat")):
            closed = self.env["ir.model.fields"]._get(model, name).ids if name else []
            closure = self.env["ai.closure"].create(
                {"model_id": self.env["ir.model"]._get_id(model), "field_ids": closed}
            )
            [row] = read("read_records", ids=warned.ids)["records"]
            self.assertEqual(
                [key for key in row if key.endswith(("skills_status", "alert", "details"))], ["ai_skills_status"]
            )
            closure.unlink()
        total = self.env["ir.model.fields"]._get("account.move", "amount_total")
        self.env["ai.closure"].create({"model_id": total.model_id.id, "field_ids": total.ids})
        self.assertNotIn("127,000", str(read("read_records", ids=warned.ids)))
        self.starter.is_allowed = True
        self.assertNotIn("127", self.post(warned)["message"])

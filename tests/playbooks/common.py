from datetime import date, timedelta

from odoo import Command
from odoo.tests import TransactionCase

from ..common import call_tool, work
from ..vendor_bills.common import Books

TODAY = date.today()


class PlaybookCase(Books, TransactionCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.set_up_books()
        cls.company.email = "office@folyami.example"
        cls.huf, cls.eur = cls.company.currency_id, cls.env.ref("base.EUR")
        cls.bank = cls.env["account.journal"].search([("type", "=", "bank"), ("company_id", "=", cls.company.id)])[0]
        cls.customer = cls.new_vendor("Árvíztűrő Bolt Kft.", email="bolt@example.com")
        cls.receivable = cls.customer.property_account_receivable_id
        rates = {TODAY - timedelta(400): 400, TODAY: 410}
        cls.eur.rate_ids = [
            Command.create({"name": day, "rate": 1 / rate, "company_id": cls.company.id}) for day, rate in rates.items()
        ]

    def invoice(self, amount, partner=None, days_ago=30, **values):
        day = TODAY - timedelta(days_ago)
        line = Command.create({"name": "Goods", "price_unit": amount, "tax_ids": []})
        defaults = {"move_type": "out_invoice", "partner_id": (partner or self.customer).id, "invoice_line_ids": [line]}
        dates = {"invoice_date": day, "date": day, "invoice_date_due": day + timedelta(8)}
        move = self.env["account.move"].create({**defaults, **dates, **values})
        move.action_post()
        return move

    def transaction(self, amount, text, **values):
        defaults = {"journal_id": self.bank.id, "date": TODAY, "amount": amount, "payment_ref": text}
        return self.env["account.bank.statement.line"].create({**defaults, **values})

    def call(self, tool, **arguments):
        self.env.invalidate_all()
        return call_tool(self.env, self.clerk, tool, **arguments)

    def result(self, tool, **arguments):
        reply = self.call(tool, **arguments)
        self.assertEqual(reply["status"], "ok", reply["message"])
        return reply["result"]

    def request(self, tool, **arguments):
        reply = self.call(tool, **arguments)
        self.assertEqual(reply["status"], "waiting", reply["message"])
        return self.env["ai.approval"].browse(reply["approval_id"]).with_user(self.clerk)

    def approve(self, requests):
        requests.with_user(self.clerk).action_approve()
        work(self.env)
        self.assertEqual(set(requests.mapped("state")), {"approved"}, requests.sudo().mapped("outcome"))

    def run_agent(self, offer):
        """The task that the wizard sets up, run once in Auto mode with writing allowed."""
        self.env.ref("ai_skills.capability_write").policy = "allow"
        values = {"supervisor_id": self.clerk.id, "offer_bills": False, offer: True}
        wizard = self.env["ai.task.setup"].create(values)
        wizard.action_create()
        task = wizard.task_ids
        task.write_mode = "auto"
        self.env.invalidate_all()
        task.action_run_now()
        work(self.env)
        return task

    def outcomes(self, task):
        return {item.res_id: item.outcome or item.state for item in task.item_ids}

    def requests_of(self, task):
        return self.env["ai.approval"].search([("run_id.task_id", "=", task.id)])

from datetime import timedelta

from odoo import Command
from odoo.tests import tagged

from ..chat.common import new_conversation, say
from ..common import call_tool, new_user
from ..playbooks.common import TODAY, PlaybookCase
from ..vendor_bills.common import IBAN


@tagged("post_install", "-at_install")
class TestBank(PlaybookCase):
    def reconcile(self, line, **more):
        self.approve(self.request("reconcile_statement_line", line_id=line.id, **more))
        self.assertTrue(line.is_reconciled)
        return self.entry(line)

    def entry(self, line):
        return [
            (item.account_id, item.amount_currency, item.balance) for item in line._seek_for_lines()[2].sorted("id")
        ]

    def allow_fees(self):
        self.company.write({"ai_skills_bank_fee_account_id": self.goods.id, "ai_skills_largest_bank_fee": 5000})

    def exchange_result(self):
        company = self.company
        accounts = company.income_currency_exchange_account_id | company.expense_currency_exchange_account_id
        return -sum(self.env["account.move.line"].search([("account_id", "in", accounts.ids)]).mapped("balance"))

    def test_several_invoices_less_a_credit_note(self):
        moves = self.invoice(1000) | self.invoice(2500) | self.invoice(300, move_type="out_refund")
        other = self.invoice(3200)
        line = self.transaction(3200, ", ".join(moves.mapped("name")).lower().replace("/", " "))
        request = self.request("reconcile_statement_line", line_id=line.id)
        self.assertEqual((request.amount, len(request.card["tables"][0]["rows"])), (3200, 3))
        self.assertFalse(line.is_reconciled)
        self.approve(request)
        self.assertEqual(self.entry(line), [(self.receivable, amount, amount) for amount in (-1000, -2500, 300)])
        self.assertEqual((moves | other).mapped("amount_residual"), [0, 0, 0, 3200])
        self.assertEqual(line._seek_for_lines()[2].partner_id, self.customer)
        self.assertEqual(self.result("match_statement_line", line_id=line.id)["outcome"], "skipped")

    def test_a_shortfall_is_a_part_payment_unless_it_is_a_set_fee(self):
        first, second = self.invoice(100_000), self.invoice(200_000)
        line = self.transaction(99_000, first.name, partner_name="ARVIZTURO BOLT KFT")
        self.assertEqual(self.reconcile(line), [(self.receivable, -99_000, -99_000)])
        self.assertEqual((first.payment_state, first.amount_residual), ("partial", 1000))
        self.allow_fees()
        line = self.transaction(198_500, second.name)
        self.assertEqual(self.reconcile(line), [(self.receivable, -200_000, -200_000), (self.goods, 1500, 1500)])
        self.assertEqual(second.payment_state, "paid")

    def test_a_bill_by_its_vendors_account_and_with_a_fee(self):
        self.allow_fees()
        self.vendor.bank_ids = [Command.create({"acc_number": "11773016-11111018"})]
        bill, payable = (
            self.invoice(70_000, self.vendor, move_type="in_invoice"),
            self.vendor.property_account_payable_id,
        )
        self.assertEqual(
            self.reconcile(self.transaction(-70_000, "x", account_number=IBAN)), [(payable, 70_000, 70_000)]
        )
        self.assertEqual(bill.payment_state, "paid")
        self.invoice(50_000, self.vendor, move_type="in_invoice", ref="BH-2026/77")
        line = self.transaction(-50_400, "bh 2026 77", account_number=IBAN)
        self.assertEqual(self.reconcile(line), [(payable, 50_000, 50_000), (self.goods, 400, 400)])

    def test_foreign_invoices_with_their_exchange_differences(self):
        stated, converted, part = (self.invoice(amount, currency_id=self.eur.id) for amount in (100, 200, 1000))
        line = self.transaction(40_500, stated.name, foreign_currency_id=self.eur.id, amount_currency=100)
        self.assertEqual(self.reconcile(line), [(self.receivable, -100, -40_500)])
        self.assertEqual(self.exchange_result(), 500)
        self.assertEqual(self.reconcile(self.transaction(81_000, converted.name)), [(self.receivable, -200, -81_000)])
        self.assertEqual(self.exchange_result(), 1500)
        line = self.transaction(164_000, part.name, partner_id=self.customer.id)
        self.assertEqual(self.reconcile(line), [(self.receivable, -400, -164_000)])
        self.assertEqual((stated | converted | part).mapped("amount_residual_signed"), [0, 0, 240_000])
        self.assertEqual((part.amount_residual, self.exchange_result()), (600, 5500))

    def test_a_foreign_account(self):
        self.allow_fees()
        journal = self.bank.create({"name": "Euro", "code": "EUR", "type": "bank", "currency_id": self.eur.id})
        foreign, own = self.invoice(1000, currency_id=self.eur.id), self.invoice(41_500)
        line = self.transaction(990, foreign.name, journal_id=journal.id)
        self.assertEqual(self.reconcile(line), [(self.receivable, -1000, -410_000), (self.goods, 10, 4100)])
        line, loss = (
            self.transaction(100, own.name, journal_id=journal.id),
            self.company.expense_currency_exchange_account_id,
        )
        self.assertEqual(self.reconcile(line), [(self.receivable, -41_500, -41_500), (loss, 500, 500)])
        self.assertEqual(((foreign | own).mapped("payment_state"), self.exchange_result()), (["paid", "paid"], 9500))

    def test_a_registered_payment_is_matched_instead_of_its_invoice(self):
        invoice, twin = self.invoice(5000), self.invoice(5000)
        wizard = self.env["account.payment.register"].with_context(active_model="account.move", active_ids=invoice.ids)
        payment = wizard.create({"journal_id": self.bank.id})._create_payments()
        line = self.transaction(5000, invoice.name, partner_id=self.customer.id)
        self.assertEqual(self.reconcile(line), [(payment.outstanding_account_id, -5000, -5000)])
        self.assertEqual((payment.is_matched, twin.amount_residual), (True, 5000))
        again = self.transaction(5000, invoice.name, partner_id=self.customer.id)
        self.assertIn("already settled", self.result("match_statement_line", line_id=again.id)["reason"])

    def test_like_earlier_transactions_only_while_they_agree(self):
        for month in ("január", "február"):
            self.transaction(-900, f"Számlavezetési díj {month}", counterpart_account_id=self.goods.id)
        self.assertEqual(self.reconcile(self.transaction(-950, "Számlavezetési díj március")), [(self.goods, 950, 950)])
        self.transaction(-900, "Számlavezetési díj április", counterpart_account_id=self.rent.id)
        report = self.result("match_statement_line", line_id=self.transaction(-950, "Számlavezetési díj május").id)
        self.assertEqual((report["outcome"], len(report["earlier"])), ("needs_human", 4))

    def test_an_ambiguity_is_left_until_a_person_chooses(self):
        first, second = self.invoice(700), self.invoice(700)
        line = self.transaction(700, "thanks", partner_id=self.customer.id)
        report = self.result("match_statement_line", line_id=line.id)
        self.assertEqual([one["number"] for one in report["candidates"]], [first.name, second.name])
        self.assertEqual(self.call("reconcile_statement_line", line_id=line.id)["status"], "error")
        turn = say(
            new_conversation(self.env, self.clerk), "Reconcile this", record={"model": line._name, "id": line.id}
        )
        self.assertIn("More than one choice", str(turn))
        self.assertNotIn("needs_human", str(turn).replace("\\", ""))
        self.reconcile(line, item_ids=[report["candidates"][1]["id"]])
        self.assertEqual((first.amount_residual, second.amount_residual), (700, 0))

    def test_a_request_lapses_when_its_invoice_changes(self):
        invoice = self.invoice(1000)
        lines = [self.transaction(400, invoice.name, partner_id=self.customer.id) for _ in range(2)]
        first, second = (self.request("reconcile_statement_line", line_id=line.id) for line in lines)
        self.approve(first)
        second.action_approve()
        self.assertEqual((second.state, invoice.amount_residual), ("stale", 600))

    def test_a_request_is_withdrawn_once_its_transaction_is_reconciled(self):
        line = self.transaction(1000, self.invoice(1000).name, partner_id=self.customer.id)
        first, second = (self.request("reconcile_statement_line", line_id=line.id) for _ in range(2))
        self.approve(first)
        self.env.cr.flush()
        self.assertEqual((first.state, second.state), ("approved", "cancelled"))

    def test_no_reconciling_without_the_right_or_in_a_locked_period(self):
        line = self.transaction(1000, self.invoice(1000).name, date=TODAY - timedelta(5))
        here = {"company_id": self.company.id, "company_ids": self.company.ids}
        reader = new_user(self.env, "reader", "ai_skills.group_ai_user,account.group_account_readonly", **here)
        self.assertEqual(call_tool(self.env, reader, "reconcile_statement_line", line_id=line.id)["status"], "refused")
        self.assertEqual(line.with_user(self.clerk).action_ai_skills_reconcile()["res_model"], "ai.approval")
        self.company._write({"fiscalyear_lock_date": TODAY - timedelta(1)})
        self.assertIn("locked", self.call("reconcile_statement_line", line_id=line.id)["message"])

    def test_the_bank_agent_asks_even_in_auto_mode(self):
        invoice = self.invoice(100, currency_id=self.eur.id)
        clear, unclear = self.transaction(41_000, invoice.name), self.transaction(5, "?")
        task = self.run_agent("offer_bank")
        self.assertEqual(self.outcomes(task), {clear.id: "waiting", unclear.id: "needs_human"})
        self.approve(self.requests_of(task))
        self.assertEqual(self.outcomes(task)[clear.id], "reconciled")
        self.assertEqual((invoice.payment_state, self.exchange_result()), ("paid", 1000))

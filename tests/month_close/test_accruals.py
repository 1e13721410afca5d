from datetime import timedelta

from odoo import Command
from odoo.exceptions import AccessError, UserError
from odoo.tests import Form

from ..common import new_user
from .common import END, CloseCase, day, period

NEXT = END + timedelta(days=1)


class TestExpectedBills(CloseCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.monthly = cls.regular()

    def test_one_press_drafts_the_usual_amount_and_its_reversal_once(self):
        self.assertEqual(self.rows("vendor"), [("To accrue", 100_000)])
        other_tab = self.screen()
        self.press()
        accrual, reversal = first = self.entries()
        other_tab.action_draft()
        self.assertEqual((self.entries(), reversal.reversed_entry_id), (first, accrual))
        self.assertEqual(self.moved(self.rent), {END: 100_000, NEXT: -100_000})
        self.assertEqual(self.moved(self.accrued), {END: -100_000, NEXT: 100_000})
        self.assertRecordValues(first, [{"state": "draft", "auto_post": "no"}] * 2)
        self.assertEqual(self.rows("vendor"), [("Drafted", 100_000)])
        first.with_user(self.clerk).action_post()
        self.assertEqual(self.rows("vendor"), [("Posted", 100_000)])

    def test_who_is_regular(self):
        for name, months in {"Quarterly": (-9, -6, -3), "Twice": (-2, -1), "Gone": (-5, -4, -3)}.items():
            vendor = self.new_vendor(name)
            for month in months:
                self.bill(month, 5_000, vendor=vendor)
        self.assertEqual(self.rows("vendor"), [("To accrue", 100_000), ("To accrue", 5_000)])
        self.draft(partner_id=self.monthly.id, invoice_date=day())
        self.assertEqual(self.rows("vendor"), [("To accrue", 5_000)])

    def test_a_bill_for_last_month_is_not_this_months(self):
        self.bill(0, 7_000, period(-1, -1), vendor=self.monthly)
        self.assertEqual(self.rows("vendor"), [("To accrue", 107_000)])

    def test_a_bill_that_is_missing_for_a_second_month_stays_accrued(self):
        self.assertEqual(self.rows("vendor", 1), [("To accrue", 100_000)])
        self.press()
        self.press(1)
        self.assertEqual(self.rows("vendor", 1), [("Drafted", 200_000)])
        self.bill(1, 100_000, period(0, 0), vendor=self.monthly)
        self.assertEqual(self.rows("vendor", 1), [("Out of date", 100_000)])

    def test_a_bill_that_was_cut_off_into_the_month_is_not_accrued_too(self):
        self.cut_off(self.bill(1, vendor=self.monthly), END)
        self.cut_off(self.bill(1, 500, period(0, 0)), END)
        self.assertEqual(self.rows("vendor"), [])

    def test_a_bill_in_euros_is_accrued_in_forints(self):
        euro = self.env.ref("base.EUR")
        euro.rate_ids = [(0, 0, {"name": day(-1), "rate": 1 / 400, "company_id": self.company.id})]
        self.bill(1, 10, period(0, 0), self.power, currency_id=euro.id)
        self.press()
        self.assertEqual(self.moved(self.power), {END: 4_000, NEXT: -4_000})

    def test_another_company_has_a_close_of_its_own(self):
        other = self.env["res.company"].create({"name": "Other Kft."})
        self.clerk.company_ids |= other
        there = self.screen().with_context(allowed_company_ids=(other | self.company).ids)
        there.action_draft()
        self.assertEqual(([one for one in there.findings if one["rows"]], len(self.entries())), ([], 0))
        there.with_company(self.company).action_draft()
        self.assertEqual(self.entries().company_id, self.company)

    def test_a_bill_that_is_booked_in_the_month_takes_the_drafts_back(self):
        self.press()
        self.bill(0, vendor=self.monthly)
        self.assertEqual(self.rows("vendor"), [("Out of date", 0)])
        self.press()
        self.assertEqual((self.rows("vendor"), len(self.entries())), ([], 0))

    def test_a_bill_that_is_booked_later_corrects_a_posted_estimate(self):
        self.press()
        accrual = self.entries()[0]
        accrual.action_post()
        self.bill(1, 120_000, period(0, 0), vendor=self.monthly)
        self.assertEqual(self.rows("vendor"), [("Out of date", 120_000)])
        self.press()
        self.assertEqual(self.moved(self.rent), {END: 120_000, NEXT: -120_000})
        self.assertEqual(self.entries().filtered(lambda entry: entry.state == "posted"), accrual)
        self.assertEqual(self.rows("vendor"), [("Drafted", 120_000)])

    def test_an_edited_accrual_stays_and_its_reversal_follows(self):
        self.press()
        accrual = self.entries()[0]
        accrual.line_ids = [(1, line.id, {"balance": line.balance * 0.8}) for line in accrual.line_ids]
        self.assertEqual(self.rows("vendor"), [("Out of date", 100_000)])
        self.press()
        self.assertEqual(self.moved(self.rent), {END: 80_000, NEXT: -80_000})
        self.assertEqual((self.entries()[0], self.rows("vendor")), (accrual, [("Drafted", 80_000)]))
        accrual.unlink()
        self.press()
        self.assertEqual(self.moved(self.rent), {END: 100_000, NEXT: -100_000})

    def test_odoos_own_reversal_is_not_doubled(self):
        self.press()
        accrual = self.entries()[0]
        accrual.action_post()
        accrual._reverse_moves([{"date": day(1)}]).action_post()
        self.press()
        self.assertEqual((self.entries(), self.rows("vendor")), (accrual, [("Posted", 100_000)]))

    def test_a_skipped_row_is_left_out_until_it_is_included(self):
        key = f"vendor/{self.monthly.id}/{END}"
        self.press()
        self.screen().action_skip(key)
        self.press()
        self.assertEqual((self.rows("vendor"), len(self.entries())), ([("Skipped", 100_000)], 0))
        self.screen().action_skip(key, False)
        self.assertEqual(self.rows("vendor"), [("To accrue", 100_000)])

    def test_the_analytic_distribution_is_kept(self):
        plan = self.env["account.analytic.plan"].create({"name": "Sites"})
        site = self.env["account.analytic.account"].create({"name": "Depot", "plan_id": plan.id})
        self.bill(1, 500, {"analytic_distribution": {str(site.id): 100}}, self.power, day=day())
        self.press()
        lines = self.entries().line_ids.filtered(lambda line: line.account_id == self.power)
        self.assertEqual(lines.mapped("analytic_distribution"), [{str(site.id): 100}] * 2)
        self.assertEqual(self.screen().to_draft_count, 0)

    def test_what_stops_the_drafting(self):
        here = {"company_id": self.company.id, "company_ids": self.company.ids}
        auditor = new_user(self.env, "auditor", "account.group_account_readonly", **here)
        self.assertTrue(self.screen(user=auditor).findings)
        with self.assertRaises(AccessError):
            self.screen(user=auditor).action_draft()
        with self.assertRaises(AccessError):
            self.screen(user=auditor).accrual_account_id = self.rent
        with self.assertRaises(AccessError):
            self.screen(user=new_user(self.env, "outsider", **here))
        self.accrued.code = "489"
        with self.assertRaisesRegex(UserError, "choose the journal and the accounts"):
            self.press()
        self.screen().accrual_account_id = self.accrued
        self.assertEqual(self.company.expense_accrual_account_id, self.accrued)
        self.company.fiscalyear_lock_date = END
        with self.assertRaisesRegex(UserError, "is locked"):
            self.press()


class TestGoods(CloseCase):
    def test_what_was_received_and_not_billed_by_then(self):
        order, later = self.order(discount=10), self.order(date_planned=day(1))
        (order | later).order_line.qty_received = 8
        self.bill_order(order, 0, 3)
        self.bill_order(order, 1, 5)
        self.assertEqual(self.rows("order"), [("To accrue", 4_500)])
        self.press()
        self.assertEqual(self.moved(self.goods), {END: 4_500, NEXT: -4_500})
        self.bill_order(order, 0, 5)
        self.press()
        self.assertEqual((self.rows("order"), len(self.entries())), ([], 0))

    def test_a_foreign_order_is_never_accrued_one_to_one(self):
        euro = self.env.ref("base.EUR")
        euro.write({"active": True, "rate_ids": [Command.clear()]})
        order = self.order()
        order.currency_id = euro
        order.order_line.write({"price_unit": 5, "qty_received": 10})
        self.assertEqual(self.rows("order"), [("Skipped", 0)])
        self.bill(0, 30, vendor=self.new_vendor("Rhein GmbH"), currency_id=euro.id, invoice_currency_rate=1 / 400)
        self.assertEqual(self.rows("order"), [("To accrue", 20_000)])


class TestScreen(CloseCase):
    def test_a_later_draft_that_is_booked_in_the_month_is_unposted(self):
        self.bill(1, post=False).date = END
        self.assertEqual(self.rows("unposted"), [("1 to post", 127_000)])

    def test_books_with_nothing_from_nav_have_no_bill_missing_there(self):
        self.bill(0, ai_skills_is_typed=True)
        self.assertEqual(self.rows("nav"), [])
        self.bill(0, 200_000)
        self.assertEqual(self.rows("nav"), [("Not in NAV", 127_000), ("No document", 254_000)])

    def test_each_unposted_row_opens_what_it_counts(self):
        empty, filled = self.draft(), self.bill(0, post=False)
        self.bill(1, post=False)
        self.regular()
        self.press()
        rows = self.screen().findings[0]["rows"]
        opened = [self.env["account.move"].search(row["action"]["domain"]) for row in rows]
        self.assertEqual(opened, [empty, filled, self.entries()[0]])
        self.assertEqual(self.env["account.move"].search(self.screen().action_open_entries()["domain"]), self.entries())

    def test_a_bank_transaction_opens_where_it_is_matched(self):
        journal = self.env["account.journal"].search([("type", "=", "bank"), ("company_id", "=", self.company.id)])
        values = {"journal_id": journal.id, "date": day(), "amount": 5, "payment_ref": "Fee"}
        line = self.env["account.bank.statement.line"].create(values)
        (action,) = (row["action"] for row in self.screen().findings[0]["rows"])
        self.assertEqual(self.env[action["res_model"]].search(action["domain"]), line)

    def test_saving_the_screen_changes_only_the_settings_that_were_changed(self):
        with Form(self.env["ai.month.close"].with_user(self.clerk)) as form:
            form.accrual_account_id = accrued = self.accrued.copy()
        self.assertEqual(self.company.expense_accrual_account_id, accrued)
        self.assertFalse(self.company.ai_skills_prepaid_account_id)

    def test_more_rows_take_no_more_queries(self):
        def queries():
            screen, before = self.screen(), self.env.cr.sql_log_count
            self.assertTrue(screen.findings)
            return self.env.cr.sql_log_count - before

        def add(number):
            self.regular(f"Vendor {number}")
            self.bill(0, 1200 + number, period(1, 2), vendor=self.new_vendor(f"Licensor {number}"))
            self.order().order_line.qty_received = 1
            self.press()

        add(1)
        queries()
        few = queries()
        for number in (2, 3, 4):
            add(number)
        queries()
        self.assertEqual(queries(), few)

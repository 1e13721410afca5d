"""Bills that are completed together end as they would one by one."""

import threading
import time
from contextlib import closing
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal
from random import Random
from unittest.mock import Mock, patch

from psycopg2.errors import SerializationFailure

from odoo import Command
from odoo.tests import tagged
from odoo.tools import config

from ...benchmarks.invoices.simple import simple_pdf
from ...benchmarks.invoices.ubl import ubl
from ...lib import outside
from ...lib.invoice import extraction
from ...lib.toolspec import tool
from ...models.core.runs import ai_run_batch
from ...models.core.runs.ai_worker import RUN_LOCKS, held_locks
from ...models.features.vendor_bills import analysis, completing, lines, playbook
from ...models.features.vendor_bills.snapshot import state_of
from ..common import ACCOUNTANT, extra_tools, new_user, work
from ..lib.sample_files import scanned
from .common import BillCase, invoice_of, party
from .test_shuffled import SCAN, read_with_slips


@tool("write", draft_only=True)
def _add_tisza(self) -> dict:
    """Add a vendor."""
    self.env["res.partner"].sudo().create({"name": "Tisza Energia Zrt.", "vat": "10625790-2-44", "is_company": True})
    return {}


@tagged("post_install", "-at_install")
class TestPiles(BillCase):
    def e_invoice(self, invoice):
        return self.draft(data=ubl(invoice), name="invoice.xml")

    def pile(self, size):
        """Odoo's tax differs from the printed one by some fillér."""
        invoices = [invoice_of(("Irodabérlet", 1001 * (place + 1), 27), step=Decimal(1)) for place in range(size)]
        return self.env["account.move"].union(*map(self.e_invoice, invoices))

    def outcomes(self, bills, user=None):
        self.env.cr.flush()
        self.env.invalidate_all()
        with patch.object(playbook, "fill", wraps=playbook.fill) as fill:
            results = bills.with_user(user or self.agent).ai_complete_bills()
        self.written_together = [len(call.args[0]) for call in fill.call_args_list]
        self.assertEqual([result["move_id"] for result in results], bills.ids)
        return [result["outcome"] for result in results]

    def by_workers(self, bills, prepare=lambda runs: None):
        """Gives the runs."""
        completing._enqueue(bills.with_user(self.agent), "button")
        runs = self.env["ai.run"].search([("state", "=", "queued")], order="id")
        prepare(runs)
        with patch.object(playbook, "fill", wraps=playbook.fill) as fill:
            work(self.env)
        self.written_together = [len(call.args[0]) for call in fill.call_args_list]
        return runs

    def test_a_worker_fills_queued_bills_together_and_a_scan_alone(self):
        scan = self.draft(data=scanned(simple_pdf(invoice_of(("Irodabérlet", 80_000, 27)), "hu")))
        runs = self.by_workers(bills := scan | self.pile(3))
        self.assertEqual((self.written_together, runs.mapped("claim_count")), ([3, 1], [2, 1, 1, 1]))
        self.assertEqual(
            (set(runs.mapped("state")), bills.mapped("amount_total")), ({"done"}, [101_600, 1271, 2543, 3814])
        )

    def test_a_workers_batch_that_meets_a_conflict_is_done_one_by_one(self):
        lock, conflicts = playbook.lock_bills, [SerializationFailure()]

        def lock_after_a_conflict(bills):
            if conflicts:
                raise conflicts.pop()
            lock(bills)

        with patch.object(playbook, "lock_bills", lock_after_a_conflict):
            runs = self.by_workers(bills := self.pile(3))
        self.assertEqual((self.written_together, runs.mapped("fault_count")), ([1] * 3, [0] * 3))
        self.assertEqual(bills.mapped("ai_skills_status"), ["ready"] * 3)

    def test_a_workers_batch_gives_each_to_do_to_its_own_supervisor(self):
        here = {"company_id": self.company.id, "company_ids": [Command.set(self.company.ids)]}
        people = [self.clerk, self.clerk, new_user(self.env, "colleague", ACCOUNTANT, **here)]

        def supervise(runs):
            for run, person in zip(runs, people, strict=True):
                run.supervisor_id = person

        self.by_workers(bills := self.pile(3), supervise)
        self.assertEqual([bill.activity_ids.user_id for bill in bills], people)

    def test_a_workers_batch_keeps_companies_apart(self):
        branch = self.env["res.company"].create({"name": "Branch", "parent_id": self.company.id})
        sister = self.env["res.company"].create({"name": "Sister"})
        self.env["account.chart.template"].try_loading("generic_coa", company=sister, install_demo=False)
        self.agent.company_ids |= branch | sister
        self.env.cr.flush()
        first, typed, last = self.pile(3)
        journals = self.env["account.journal"].search([("company_id", "=", sister.id)])
        typed.journal_id = journals.filtered(lambda journal: journal.type == "purchase")
        typed.with_company(sister).invoice_line_ids = [Command.create({"name": "Mine", "price_unit": 5})]
        of_branch = self.draft(invoice_of(), company_id=branch.id, journal_id=self.earlier.journal_id.id)
        bills = (first | typed | of_branch | last).with_context(allowed_company_ids=self.agent.company_ids.ids)
        runs = self.by_workers(bills)
        self.assertEqual([run._bill_result()["outcome"] for run in runs], ["filled", "filled", "skipped", "filled"])
        self.assertEqual((self.written_together, typed.invoice_line_ids.mapped("name")), ([2, 1], ["Mine"]))
        self.assertEqual(
            [bill.invoice_line_ids.company_id for bill in bills], [self.company, sister, branch, self.company]
        )

    def test_a_workers_batch_fills_a_bill_once_and_leaves_out_a_stopped_run(self):
        bills, worker = self.pile(3), self.registry["ai.worker"]
        completing._enqueue(bills[0].with_user(self.agent), "button")
        step = worker._step_together

        def stop_the_last(self, claims, deadline):
            claims[-1].run._stop()
            step(self, claims, deadline)

        with patch.object(worker, "_step_together", stop_the_last):
            runs = self.by_workers(bills)
        self.assertEqual(runs.mapped("state"), ["done", "done", "done", "stopped"])
        self.assertEqual([len(bill.invoice_line_ids) for bill in bills], [1, 1, 0])
        self.assertFalse(self.env.execute_query(held_locks(RUN_LOCKS)))

    def test_each_bill_of_a_workers_batch_waits_for_its_own_approval(self):
        self.env["ai.approval.rule"].create({"tool": "fill_vendor_bill", "policy": "ask"})
        runs = self.by_workers(bills := self.pile(2), lambda runs: runs.write({"own_request": False}))
        self.assertEqual((runs.mapped("state"), len(bills.invoice_line_ids)), (["waiting"] * 2, 0))
        runs[1].approval_ids.with_user(self.agent).action_approve()
        self.assertEqual([len(bill.invoice_line_ids) for bill in bills], [0, 1])

    def test_each_bill_has_its_own_run_steps_audit_entry_note_and_to_do(self):
        alone, bills = self.pile(1), self.pile(4)[1:]
        self.outcomes(alone)
        self.assertEqual(self.outcomes(bills), ["filled"] * 3)
        self.assertEqual(self.written_together, [3])
        entries = self.env["ai.audit.entry"].search([("res_id", "in", (alone | bills).ids)])
        self.assertEqual(len(entries.run_id), 4)
        for entry in entries:
            bill, run = bills.browse(entry.res_id), entry.run_id
            self.assertEqual((entry.tool, entry.status, run.state), ("fill_vendor_bill", "ok", "done"))
            self.assertEqual(run.step_ids.mapped("key"), entries[-1].run_id.step_ids.mapped("key"))
            self.assertEqual(set(run.step_ids.mapped("state")), {"ok"})
            self.assertIn(bill.ref, bill.message_ids[0].body)
            self.assertEqual(bill.activity_ids, bill.ai_skills_review_id.todo_id.ensure_one())
            self.assertEqual((bill.ai_skills_status, bill.amount_total % 1), ("ready", 0))

    def test_a_large_selection_is_worked_in_slices(self):
        self.patch(completing, "SLICE_SIZE", 2)
        self.assertEqual(self.outcomes(self.pile(5)), ["filled"] * 5)
        self.assertEqual(self.written_together, [2, 2, 1])

    def test_a_request_leaves_to_the_workers_what_it_has_no_time_for(self):
        first, last = self.pile(2)
        page = simple_pdf(invoice_of(("Irodabérlet", 80_000, 27)), "hu")
        scan, one_slice, late = self.draft(data=scanned(page)), extraction._one_slice, []

        def slow_slice(*arguments):
            late.append(41)
            return one_slice(*arguments) if len(late) > 1 else None

        clock = Mock(monotonic=lambda: time.monotonic() + sum(late))
        with (
            patch.dict(config.options, limit_time_real=120),
            patch.object(threading.current_thread(), "perf_t0", time.time(), create=True),
            patch.object(extraction, "_one_slice", slow_slice),
            patch.object(outside, "time", clock),
            patch.object(ai_run_batch, "time", clock),
        ):
            self.assertEqual(self.outcomes(first | scan | last), ["filled", "queued", "queued"])
        self.assertEqual(late, [41])
        work(self.env)
        self.assertEqual((first | scan | last).mapped("amount_total"), [1271, 101_600, 2543])

    def test_a_vendor_that_a_step_has_added_is_found_for_the_next_bill(self):
        skill, sender = self.env.ref("ai_skills.skill_vendor_bill"), party("Tisza Energia Zrt.", "10625790-2-44")
        step = {"name": "add", "tool": "add_tisza", "arguments": "{}", "only_if": "not vendor.found", "sequence": 4}
        bills = self.draft(invoice_of(supplier=sender)) | self.draft(invoice_of(supplier=sender))
        with extra_tools(self.env, _add_tisza):
            skill.step_ids = [Command.create(step)]
            skill.action_publish()
            self.outcomes(bills)
        self.assertEqual(bills.partner_id, self.env["res.partner"].search([("name", "=", sender.name)]).ensure_one())

    def test_a_bill_that_comes_out_wrong_costs_only_itself(self):
        bills, prices = self.pile(4), lines.prices

        def wrong_for_second(items, *rest):
            return [lines.Price(Decimal(1), Decimal(9))] if items.lines[0].amount == 2002 else prices(items, *rest)

        with patch.object(lines, "prices", wrong_for_second):
            self.assertEqual(self.outcomes(bills), ["filled", "needs_human", "filled", "filled"])
        self.assertEqual([len(bill.invoice_line_ids) for bill in bills], [1, 0, 1, 1])
        self.assertIn("but the document says", bills[1].ai_skills_review_id.reason)

    def test_the_gate_refuses_each(self):
        bills = self.pile(2)
        self.env["ai.approval.rule"].create({"tool": "fill_vendor_bill", "policy": "deny"})
        self.assertEqual(self.outcomes(bills), ["needs_human"] * 2)
        self.assertFalse(bills.invoice_line_ids)

    def test_closed_data_stays_closed(self):
        bills, field = self.pile(2), self.env["ir.model.fields"]._get("account.move", "ref")
        self.addCleanup(self.env.registry.clear_cache)
        self.env["ai.closure"].create({"model_id": field.model_id.id, "field_ids": field.ids, "closed_for": "write"})
        self.assertEqual(self.outcomes(bills), ["needs_human"] * 2)
        self.assertEqual(bills.mapped("ref"), [False] * 2)

    def test_a_step_after_the_fill_sees_the_lines(self):
        bills, skill = self.pile(2), self.env.ref("ai_skills.skill_vendor_bill")
        skill.step_ids.filtered(lambda step: step.name == "fill").stop_if = False
        arguments = '{"move_id": {{ inputs.move_id }}}'
        again = {"name": "again", "tool": "read_bill_document", "arguments": arguments, "stop_if": "again.outcome"}
        skill.step_ids = [Command.create({**again, "sequence": 9})]
        skill.action_publish()
        results = bills.with_user(self.agent).ai_complete_bills()
        self.assertEqual([result["reason"] for result in results], ["It has been filled already."] * 2)

    def test_copies_are_found_and_a_credit_note_finds_its_invoice(self):
        first, second = (invoice_of(("Irodabérlet", price, 27)) for price in (1000, 2000))
        early, late = (
            self.draft(invoice_of(("Irodabérlet", price, 27), kind="credit_note", cited_numbers=[cited.number]))
            for price, cited in ((100, first), (200, second))
        )
        invoices, copy = self.draft(first) | self.draft(second), self.draft(second, seed=1)
        self.assertEqual(self.outcomes(early | invoices | copy | late), [*["filled"] * 3, "duplicate", "filled"])
        self.assertEqual((early.reversed_entry_id, late.reversed_entry_id), tuple(invoices))

    def test_any_pile_ends_as_it_would_one_by_one(self):
        self.startPatcher(patch.object(analysis, "read_bundle", read_with_slips))
        other = self.new_vendor("Tisza Energia Zrt.", "10625790-2-44")
        self.booked(("Áram", 5000, self.power, self.vat5), vendor=other, ref="T/1")
        for seed in range(3):
            with self.subTest(seed), closing(self.env.cr.savepoint()):
                bills = self.random_pile(Random(seed), other)
                self.env.cr.flush()
                with closing(self.env.cr.savepoint()):
                    singly = [self.complete(bill)["outcome"] for bill in bills], self.books(bills)
                with closing(self.env.cr.savepoint()):
                    self.assertEqual((self.outcomes(bills), self.books(bills)), singly)
                    self.assertGreater(max(self.written_together), 1)
                queued = [run._bill_result()["outcome"] for run in self.by_workers(bills)]
                self.assertEqual((queued, self.books(bills)), singly)
                self.assertGreater(max(self.written_together), 1)

    def random_pile(self, random, other):
        invoices = [
            invoice_of(
                ("Áram", random.randrange(1, 4) * 1001, 5) if place % 2 else ("Irodabérlet", 1000 * place + 7, 27),
                supplier=party(other.name, other.vat) if place % 2 else party(),
                number=f"2026/IO/{1001 + place}",
                issue_date=date(2026, 3, 2) + timedelta(days=random.randrange(2)),
                due_date=date(2026, 4, 9) if place % 3 else None,
            )
            for place in range(6)
        ]
        invoices.append(replace(invoices[0], kind="credit_note", number="J/77", cited_numbers=[invoices[0].number]))
        self.nav_bill(invoices[2], post=False)
        arrivals = [*invoices, *random.sample(invoices[:6], 3)]
        random.shuffle(arrivals)
        bills = self.env["account.move"]
        for place, invoice in enumerate(arrivals):
            way = random.choice(["xml", "pdf", SCAN] if invoice.kind == "invoice" else ["pdf"])
            page = simple_pdf(invoice, "hu") + b"\n%%%d" % place
            bills |= self.e_invoice(invoice) if way == "xml" else self.draft(data=page, name=f"{way}.pdf")
        return bills

    def books(self, bills):
        return [
            (
                state_of(bill)["header"],
                bill.ai_skills_status,
                bill.attachment_ids.ids,
                [(one.name, one.account_id, one.balance, one.date_maturity, one.tax_tag_ids) for one in bill.line_ids],
            )
            for bill in bills.exists()
        ]

"""Whatever happens in whatever order, no invoice is posted twice, no file is lost, and a clear bill is right."""

from collections import Counter
from contextlib import closing, suppress
from dataclasses import replace
from datetime import timedelta
from random import Random
from unittest.mock import patch

from odoo import Command
from odoo.exceptions import UserError
from odoo.tests import tagged

from ...benchmarks.invoices.simple import simple_pdf
from ...benchmarks.invoices.ubl import ubl
from ...models.features.vendor_bills import analysis
from .common import BillCase, invoice_of

SEEDS, STEPS = range(4), 24
# In a scan's name. OCR itself is too slow here, so its reading is the PDF's with OCR's usual slip.
SCAN = "scan"
READ = analysis.read_bundle


def read_with_slips(bundle, hints):
    reading = READ(bundle, hints)
    if not all(SCAN in document.name for document in bundle.documents):
        return reading
    number = reading.invoice.number.replace("IO", "10")
    return replace(reading, invoice=replace(reading.invoice, source="ocr", number=number))


class Month:
    """A clerk who posts only the clear bills in bulk, and tries the Confirm button on others."""

    def __init__(self, test, seed):
        self.test, self.random, self.story = test, Random(seed), []
        # The last two differ only in their numbers.
        self.invoices = [
            invoice_of(("Irodabérlet", price, 27), number=f"2026/IO/{1001 + place}")
            for place, price in enumerate((80_000, 100_000, 100_000))
        ]
        self.due = [(invoice, way) for invoice in self.invoices for way in ("pdf", "pdf", SCAN, "xml", "nav")]
        self.random.shuffle(self.due)
        self.invoice_of_bill, self.files = {}, test.env["ir.attachment"]

    def bills(self, *states):
        bills = self.test.env["account.move"].browse(self.invoice_of_bill).exists()
        return bills.filtered(lambda bill: bill.state in states).with_user(self.test.clerk)

    def some(self, bills):
        return bills.browse(self.random.choice(bills.ids)) if bills else bills

    def step(self):
        steps = [self.arrive] * 6 + [self.edit, self.edit, self.cancel, self.retry, self.post_all, self.confirm]
        step = self.random.choice(steps)
        self.story.append(step.__name__)
        step()

    def arrive(self):
        if not self.due:
            return
        invoice, way = self.due.pop()
        self.story.append(f"{invoice.number} as {way}")
        if way == "nav":
            bill = self.test.nav_bill(invoice, post=False)
        elif way == "xml":
            bill = self.test.draft(data=ubl(invoice), name="invoice.xml")
        else:
            bill = self.test.draft(data=simple_pdf(invoice, "hu") + b"\n%%%d" % len(self.due), name=f"{way}.pdf")
        self.invoice_of_bill[bill.id] = invoice
        self.files |= bill.attachment_ids
        if way != "nav" and self.random.random() < 0.85:
            self.test.complete(bill)

    def edit(self):
        bill = self.some(self.bills("draft").filtered("ai_skills_is_filled"))
        for line in bill.invoice_line_ids[:1]:
            edits = [
                {"invoice_line_ids": [Command.update(line.id, {"quantity": 30})]},
                {"invoice_line_ids": [Command.update(line.id, {"account_id": self.test.goods.id})]},
                {"invoice_line_ids": [Command.create({"name": "More", "price_unit": 5})]},
                {"ref": "Mine"},
                {"invoice_date": bill.invoice_date - timedelta(days=1)},
                {"currency_id": bill.env.ref("base.EUR").id},
            ]
            bill.write(self.random.choice(edits))

    def cancel(self):
        self.some(self.bills("draft", "posted")).button_cancel()

    def retry(self):
        self.bills("draft").ai_complete_bills()

    def post_all(self):
        if drafts := self.bills("draft").filtered("line_ids"):
            # Only a selection of one sure double is refused outright.
            with suppress(UserError), self.test.env.cr.savepoint():
                self.test.post_from_list(drafts)

    def confirm(self):
        with suppress(UserError), self.test.env.cr.savepoint():
            bill = self.some(self.bills("draft").filtered("line_ids"))
            bill.with_context(disable_abnormal_invoice_detection=False).action_post()

    def check(self):
        test, story = self.test, ", ".join(self.story)
        numbers = Counter(self.invoice_of_bill[bill.id].number for bill in self.bills("posted"))
        clear = self.bills("draft").filtered(lambda bill: bill.ai_skills_status == "ready")
        numbers.update(self.invoice_of_bill[bill.id].number for bill in clear)
        test.assertLessEqual(set(numbers.values()), {1}, story)
        test.assertEqual(self.files.exists(), self.files, story)
        holders = self.bills("draft", "posted", "cancel")
        test.assertLessEqual(set(self.files.mapped("res_id")), set(holders.ids), story)
        for bill in clear | self.bills("posted"):
            invoice = self.invoice_of_bill[bill.id]
            booked = bill.ref.replace("/10/", "/IO/"), bill.invoice_date, bill.currency_id.name, bill.amount_total
            test.assertEqual(booked, (invoice.number, invoice.issue_date, "HUF", float(invoice.total)), story)


@tagged("post_install", "-at_install")
class TestShuffled(BillCase):
    def test_arrivals_edits_cancellations_and_posts_in_any_order(self):
        self.startPatcher(patch.object(analysis, "read_bundle", read_with_slips))
        posted = 0
        for seed in SEEDS:
            with self.subTest(seed), closing(self.env.cr.savepoint()):
                month = Month(self, seed)
                for _step in range(STEPS):
                    month.step()
                    month.check()
                month.retry()
                month.post_all()
                month.check()
                posted += len(month.bills("posted"))
        self.assertGreaterEqual(posted, len(SEEDS))

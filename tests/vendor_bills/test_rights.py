from io import BytesIO
from unittest.mock import patch

import pypdfium2

from odoo import Command
from odoo.exceptions import AccessError
from odoo.tests import tagged

from ...benchmarks.invoices.simple import simple_pdf
from ...lib.invoice.values import Party
from ...lib.toolspec import tool
from ...models.features.vendor_bills import completing, flags
from ..common import call_tool, extra_tools, new_user, work
from .common import IBAN, BillCase, invoice_of, party


@tool("write", draft_only=True)
def _type_a_line(self, move_id: int):
    self.env["account.move"].browse(move_id).invoice_line_ids = [Command.create({"name": "Mine", "price_unit": 5})]


@tagged("post_install", "-at_install")
class TestRights(BillCase):
    def approve(self, reply):
        self.assertEqual(reply["status"], "waiting", reply)
        request = self.env["ai.approval"].browse(reply["approval_id"])
        request.with_user(self.clerk).action_approve()
        return request

    def test_the_agent_cannot_post_pay_or_reach_beyond_vendor_drafts(self):
        draft, posted = self.filled().with_user(self.agent), self.earlier.with_user(self.agent)
        sale = self.draft(move_type="out_invoice").with_user(self.agent)
        for forbidden in (
            draft.action_post,
            lambda: draft.write({"state": "posted"}),
            lambda: draft.write({"auto_post": "at_date"}),
            lambda: draft.write({"move_type": "out_invoice"}),
            lambda: draft.invoice_line_ids.write({"move_id": sale.id}),
            lambda: draft.invoice_line_ids.write({"move_id": posted.id}),
            lambda: draft.partner_id.write({"name": "Renamed"}),
            lambda: draft.env["account.payment"].create({"amount": 1}),
            lambda: posted.write({"ref": "Changed"}),
            lambda: posted.invoice_line_ids.write({"name": "Changed"}),
            posted.button_draft,
            lambda: sale.read(["ref"]),
            lambda: draft.ai_skills_review_ids.write({"outcome": "merged"}),
        ):
            with self.subTest(forbidden.__code__.co_firstlineno), self.assertRaises(AccessError):
                forbidden()

    def test_the_caller_needs_both_ai_and_accounting_rights(self):
        bill = self.draft(invoice_of())
        here = {"company_id": self.company.id, "company_ids": self.company.ids}
        for login, groups in (("no_ai", "account.group_account_invoice"), ("no_books", "ai_skills.group_ai_user")):
            user = new_user(self.env, login, groups, **here)
            with self.assertRaises(AccessError):
                bill.with_user(user).ai_complete_bills()
            self.assertEqual(call_tool(self.env, user, "read_bill_document", move_id=bill.id)["status"], "refused")

    def test_a_review_shows_only_what_its_reader_may_see(self):
        bill = self.filled(bank_accounts=[IBAN])
        elsewhere = self.env(context={})["account.move"].create({"move_type": "in_invoice", "ref": "Secret"})
        bill.invoice_line_ids.ai_skills_source_id = elsewhere
        self.assertNotIn("Secret", bill.with_user(self.clerk).ai_skills_details)
        bill.action_post()
        here = {"company_id": self.company.id, "company_ids": self.company.ids}
        vendor = new_user(self.env, "vendor", "base.group_portal", partner_id=self.vendor.id, **here)
        bill.message_subscribe(self.vendor.ids)
        self.assertFalse(bill.with_user(vendor).read(["ai_skills_details"])[0]["ai_skills_details"])

    def test_a_merge_takes_no_file_that_is_not_the_drafts(self):
        self.nav_bill(invoice := invoice_of())
        bill, shared = (
            self.draft(invoice),
            self.env["ir.attachment"].create({"name": "a.txt", "raw": b"a", "public": True}),
        )
        bill.message_post(body="See this").attachment_ids = shared
        self.complete(bill, "merged")
        self.assertFalse(shared.res_id)

    def test_one_bills_failure_stops_no_other(self):
        bills, warnings_for = (
            self.draft(invoice_of()) | self.draft(invoice_of(("Irodabérlet", 9, 27))),
            flags.warnings_for,
        )

        def fail_on_first(analysis):
            if analysis.bill == bills[0]:
                raise ZeroDivisionError
            return warnings_for(analysis)

        with patch.object(flags, "warnings_for", fail_on_first), self.assertLogs(level="ERROR"):
            results = bills.with_user(self.agent).ai_complete_bills()
        self.assertEqual([result["outcome"] for result in results], ["needs_human", "filled"])
        self.assertFalse(bills[0].invoice_line_ids)

    def test_a_bill_needs_one_approval_which_shows_its_lines(self):
        for name in ("use_skill", "complete_vendor_bill"):
            bill = self.draft(invoice_of())
            given = {"move_id": bill.id}
            given = {"code": "vendor_bill_from_documents", "inputs": given} if name == "use_skill" else given
            reply = call_tool(self.env, self.clerk, name, **given)
            self.assertFalse(bill.invoice_line_ids)
            request = self.approve(reply)
            self.assertEqual(bill.amount_total, 127_000)
            self.assertEqual(request.search_count([("run_id", "=", request.run_id.id)]), 1)
            shown = str(request.with_user(self.clerk).read(request.get_view()["models"][request._name]))
            self.assertTrue(all(words in shown for words in ("Irodabérlet", "Rent", "Own 27%")), shown)

    def test_merging_and_leaving_can_be_previewed_and_approved(self):
        twin = self.nav_bill(invoice := invoice_of())
        merged, left = self.draft(invoice), self.draft(invoice_of(("Könyv", 1000, 5)))
        for bill in (merged, left):
            self.approve(call_tool(self.env, self.clerk, "complete_vendor_bill", move_id=bill.id))
        self.assertTrue(twin.attachment_ids and not merged.exists() and left.ai_skills_alert)

    def test_an_approval_does_not_fill_a_bill_that_got_lines_meanwhile(self):
        bill = self.draft(invoice_of())
        reply = call_tool(self.env, self.clerk, "complete_vendor_bill", move_id=bill.id)
        bill.invoice_line_ids = [Command.create({"name": "Mine", "price_unit": 5})]
        self.approve(reply)
        self.assertEqual(bill.invoice_line_ids.mapped("name"), ["Mine"])

    def test_the_fill_step_holds_every_stop_on_its_own(self):
        self.set_steps("fill_vendor_bill")
        self.nav_bill(invoice := invoice_of())
        self.assert_left(self.draft(invoice), "merging is switched off")
        self.assert_left(self.draft(invoice_of(kind="proforma")), "proforma")
        self.complete(self.draft(invoice := invoice_of()), "filled")
        self.assert_left(self.draft(invoice), "already booked", "duplicate")

    def test_a_step_never_acts_on_what_an_earlier_one_found_before_a_change(self):
        with extra_tools(self.env, _type_a_line):
            self.set_steps("propose_bill_lines", "type_a_line", "fill_vendor_bill")
            self.complete(bill := self.draft(invoice_of()), "skipped")
        self.assertEqual(bill.invoice_line_ids.mapped("name"), ["Mine"])

    def test_a_long_selection_goes_to_the_workers(self):
        bills = self.draft(invoice_of()) | self.draft(invoice_of())
        with patch.object(completing, "LONG_SELECTION", 1):
            notice = bills.with_user(self.clerk).action_ai_skills_complete()
        runs = self.env["ai.run"].with_user(self.clerk).browse(notice["params"]["run_ids"])
        self.assertEqual(runs.get_bill_progress(), {"left": 2})
        self.assertFalse(bills.invoice_line_ids)
        work(self.env)
        self.assertEqual(bills.mapped("amount_total"), [127_000] * 2)
        self.assertEqual(runs.get_bill_progress()["report"]["message"], "2 filled")
        with self.assertRaises(AccessError):
            runs.with_user(self.env.ref("base.user_admin")).get_bill_progress()

    def test_the_button_reads_text_at_once_and_leaves_a_scan_to_a_worker(self):
        page = pypdfium2.PdfDocument(simple_pdf(invoice_of(supplier=party(vat=None), buyer=Party()), "en"))[0]
        page.render(scale=3).to_pil().save(scan := BytesIO(), "PDF", resolution=216)
        bills = self.draft(invoice_of()) | self.draft(data=scan.getvalue())
        notice = bills.with_user(self.clerk).action_ai_skills_complete()
        self.assertEqual((notice["params"]["message"], len(notice["params"]["run_ids"])), ("1 filled", 1))
        work(self.env)
        self.assertEqual(bills.ai_skills_review_ids.mapped("source"), ["text", "ocr"])

    def set_steps(self, *tools):
        steps = [{"name": name, "tool": name, "arguments": '{"move_id": {{ inputs.move_id }}}'} for name in tools]
        skill = self.env.ref("ai_skills.skill_vendor_bill")
        skill.step_ids = [Command.clear(), *map(Command.create, steps)]
        skill.action_publish()

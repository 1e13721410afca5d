"""A file of several invoices in the chat, with an agent and under approvals."""

from unittest.mock import patch

from odoo import Command
from odoo.tests import tagged

from ...benchmarks.invoices.simple import simple_pdf
from ...lib.invoice import extraction
from ...models.core.runs import ai_worker
from ..chat.common import new_conversation, say
from ..common import call_tool, new_user, work
from ..lib.sample_files import joined, mail, scanned, zipped
from .common import BillCase, invoice_of


def pdfs(size):
    return [simple_pdf(invoice_of(("Irodabérlet", 80_000 + 1_300 * at, 27)), "hu") for at in range(size)]


@tagged("post_install", "-at_install")
class TestContainersWaysIn(BillCase):
    def statuses(self):
        drafts = self.env["account.move"].search([("state", "=", "draft"), ("company_id", "=", self.company.id)])
        return drafts.mapped("ai_skills_status")

    def bill_task(self):
        here = {"company_id": self.company.id, "company_ids": [Command.set(self.company.ids)]}
        admin = new_user(self.env, "ai_admin", "ai_skills.group_ai_admin", **here)
        wizard = self.env["ai.task.setup"].with_user(admin).create({"supervisor_id": self.clerk.id})
        wizard.action_create()
        skill = self.env.ref("ai_skills.skill_vendor_bill")
        return wizard.task_ids.with_env(self.env).filtered(lambda task: task.skill_id == skill)

    def test_the_chat_accounts_for_every_file(self):
        chat, (first, second, third, fourth) = new_conversation(self.env, self.clerk), pdfs(4)
        files = {"a.pdf": first, "b.zip": zipped({"b.pdf": second, "c.pdf": third}), "d.eml": mail({"d.pdf": fourth})}
        ids = [chat._add_file(name, data).id for name, data in {**files, "e.rar": b"Rar!"}.items()]
        turn = say(chat, skill="vendor_bill_from_documents", file_ids=ids)
        self.assertEqual([card["outcome"] for card in turn["cards"]], ["filled"] * 4)
        self.assertRegex(chat.sudo().turn_ids.answer, "all 4 bills.*can't read bills from `e.rar`")

    def test_one_work_item_fills_them_all_across_workers_whose_time_is_up(self):
        draft = self.draft(data=zipped({f"{at}.pdf": pdf for at, pdf in enumerate(pdfs(7))}), name="a.zip")
        task = self.bill_task()
        task.with_user(self.clerk).action_run_now()
        with patch.object(ai_worker, "is_over", return_value=True):
            work(self.env)
        item = task.with_context(active_test=False).item_ids.filtered(lambda one: one.res_id == draft.id)
        self.assertEqual((item.state, item.run_id.claim_count), ("done", 2))
        self.assertEqual(self.statuses(), ["ready"] * 7)

    def test_ocr_does_not_count_against_an_items_time_budget(self):
        self.draft(data=scanned(pdfs(1)[0]))
        task, one_slice = self.bill_task(), extraction._one_slice
        clock = ai_worker.time.monotonic
        late = []

        def slow_slice(*arguments):
            late.append(21)
            return one_slice(*arguments)

        task.time_budget = 20
        task.with_user(self.clerk).action_run_now()
        with patch.object(extraction, "_one_slice", slow_slice), patch.object(ai_worker, "time") as fake:
            fake.monotonic = lambda: clock() + sum(late)
            work(self.env)
        self.assertEqual(self.statuses(), ["ready"])

    def test_the_split_and_each_bill_are_approved_on_their_own(self):
        draft = self.draft(data=joined(*pdfs(2)))
        request = {"code": "vendor_bill_from_documents", "inputs": {"move_id": draft.id}}
        self.assertEqual(call_tool(self.env, self.clerk, "use_skill", **request)["status"], "waiting")
        self.assertEqual(self.statuses(), [False])
        approvals = self.env["ai.approval"].with_user(self.clerk)
        for filled in range(3):
            approvals.search([("state", "=", "pending")]).ensure_one().action_approve()
            work(self.env)
            self.assertEqual((len(self.statuses()), self.statuses().count("ready")), (2, filled))

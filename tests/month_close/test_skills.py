from ..chat.common import new_conversation, say
from ..common import ACCOUNTANT, call_tool, new_user, work
from .common import END, CloseCase, day
from .test_statements import statement_pdf

MONTH = f"{END:%Y-%m}"


class TestSkills(CloseCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.regular()
        cls.here = {"company_id": cls.company.id, "company_ids": cls.company.ids}

    def use(self, code, user=None, **inputs):
        return call_tool(self.env, user or self.clerk, "use_skill", code=code, inputs=inputs)

    def test_a_chat_with_no_model_checks_drafts_and_compares(self):
        chat = new_conversation(self.env, self.clerk)
        self.assertIn("Havi Kft.", str(say(chat, f"What is left for the month-end close of {END:%B}?")))
        self.assertFalse(self.entries())
        self.assertIn("Nothing was posted", str(say(chat, f"Draft the accruals for {MONTH}")))
        self.assertEqual(self.entries().mapped("state"), ["draft"] * 2)
        file = chat._add_file("statement.pdf", statement_pdf(["X-9", day(), 1270, 1270]))
        self.assertIn("Not in our books", str(say(chat, "Compare this statement", file_ids=file.ids)))

    def test_a_program_must_have_the_drafting_approved(self):
        reply = self.use("month_end_entries", month=MONTH)
        self.assertEqual((reply["status"], len(self.entries())), ("waiting", 0))
        self.env["ai.approval"].with_user(self.clerk).browse(reply["approval_id"]).action_approve()
        work(self.env)
        self.assertEqual(len(self.entries()), 2)

    def test_an_agent_drafts_them_for_its_company(self):
        self.regular("Mindig Kft.", [500] * 4)
        user = new_user(self.env, "closer", ACCOUNTANT, **self.here)
        agent = self.env["ai.assistant"].create({"name": "Closer", "user_id": user.id, "supervisor_id": self.clerk.id})
        values = {
            "name": "Close",
            "assistant_id": agent.id,
            "skill_id": self.env.ref("ai_skills.skill_month_end_entries").id,
        }
        task = self.env["ai.task"].create(
            {**values, "write_mode": "auto", "domain": f"[('id', '=', {self.company.id})]"}
        )
        self.bill(0, 1200, {"ai_skills_period_start": day(3), "ai_skills_period_end": day(4)})
        task.action_run_now()
        work(self.env)
        self.assertEqual((task.item_ids.outcome, set(self.entries().mapped("state"))), ("filled", {"draft"}))

    def test_what_is_refused(self):
        self.assertIn("2026-12", self.use("month_end_close", month="soon")["message"])
        self.assertNotEqual(self.use("month_end_close", new_user(self.env, "outsider", **self.here))["status"], "ok")
        self.assertEqual(
            self.use("month_end_close", company_id=self.env.ref("base.main_company").id)["status"], "error"
        )
        self.env["ai.closure"].create(
            {"model_id": self.env["ir.model"]._get_id("account.move.line"), "closed_for": "read"}
        )
        self.assertEqual(self.use("month_end_close")["status"], "refused")

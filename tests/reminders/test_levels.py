import base64
from datetime import timedelta

from odoo.exceptions import AccessError
from odoo.tests import tagged
from odoo.tools import convert_file

from ..common import new_user
from ..mail_server import send_queued_mail, start_mail_server
from ..playbooks.common import PlaybookCase


@tagged("post_install", "-at_install")
class TestLevels(PlaybookCase):
    def setUp(self):
        super().setUp()
        self.first, self.second, self.final = self.env["ai.reminder.level"].search([])

    def draft(self):
        return self.result("draft_payment_reminder", partner_id=self.customer.id)

    def card(self):
        request = self.request("send_payment_reminder", partner_id=self.customer.id)
        return {row["label"]: row["after"] for row in request.card["changes"]}

    def remind(self):
        """Earlier reminders move back, so that the next is due."""
        self.approve(self.request("send_payment_reminder", partner_id=self.customer.id))
        reminders = self.env["ai.payment.reminder"].search([])
        for reminder in reminders[::-1]:
            reminder.date -= timedelta(14)
            reminder.flush_recordset()
        return reminders[0]

    def can_print(self, state):
        self.patch(type(self.env["ir.actions.report"]), "get_wkhtmltopdf_state", lambda _self: state)

    def test_a_level_is_never_skipped_and_a_new_debt_starts_again(self):
        old = self.invoice(900, days_ago=100)
        levels = [self.remind().level_id for _ in range(4)]
        self.assertEqual(levels, [self.first, self.second, self.final, self.final])
        self.invoice(50, days_ago=100)
        self.assertIn("Final payment reminder", self.draft()["subject"])
        old.action_toggle_block_payment()
        self.assertEqual(self.draft()["level"], "First Reminder")

    def test_a_level_waits_for_its_days_and_one_that_is_off_is_passed(self):
        self.invoice(900, days_ago=18)
        self.assertEqual([self.remind().level_id for _ in range(2)], [self.first] * 2)
        self.second.active, self.final.days_overdue = False, 10
        self.assertEqual(self.draft()["level"], "Final Reminder")
        (self.first | self.final).days_overdue = 11
        self.assertEqual((self.draft()["outcome"], self.result("list_overdue_customers")["total"]), ("skipped", 0))
        with self.assertRaises(AccessError):
            self.first.with_user(self.clerk).days_overdue = 5

    def test_a_small_credit_is_shown_and_holds_nothing_back(self):
        self.invoice(500_000)
        self.invoice(12, move_type="out_refund", currency_id=self.eur.id)
        self.transaction(5000, "túlfizetés", partner_name=self.customer.name)
        self.assertRegex(self.card()["Possible Payments, Not Deducted"], r"12.00.*5,000.*túlfizetés")
        self.transaction(3000, self.invoice(3000).name)
        self.assertIn("Reconcile it first", self.draft()["reason"])

    def test_the_agent_attaches_the_pdf_that_was_sent_and_prints_the_others(self):
        server, sent, unsent = start_mail_server(self), self.invoice(900), self.invoice(80)
        file = {"name": "sent.pdf", "datas": base64.b64encode(b"%PDF-1.4 sent"), "res_field": "invoice_pdf_report_file"}
        self.env["ir.attachment"].create({**file, "res_model": sent._name, "res_id": sent.id})
        self.can_print("ok")
        self.approve(self.requests_of(self.run_agent("offer_follow_ups")))
        send_queued_mail(self.env)
        [received] = server.to("bolt@example.com")
        files = {part.get_filename(): part.get_payload(decode=True) for part in received.iter_attachments()}
        self.assertEqual(files.pop("sent.pdf"), b"%PDF-1.4 sent")
        # In a test, Odoo prints to HTML.
        [(name, printed)] = files.items()
        self.assertEqual((name.split(".")[0], b"Goods" in printed), (unsent.name.replace("/", "_"), True))

    def test_the_card_says_what_is_not_attached(self):
        invoice = self.invoice(900)
        self.can_print("install")
        self.assertEqual(self.card()["Could Not Be Attached"], invoice.name)
        self.can_print("ok")
        self.first.attaches_invoices = False
        self.assertFalse({"Attached", "Could Not Be Attached"} & self.card().keys())
        self.assertFalse(self.remind().message_ids.attachment_ids)

    def test_an_edited_template_is_used_and_outlasts_an_upgrade(self):
        self.invoice(900)
        self.env["res.lang"]._activate_lang("de_DE")
        self.customer.lang = "de_DE"
        earlier = self.request("send_payment_reminder", partner_id=self.customer.id)
        editor = new_user(
            self.env,
            "editor",
            "base.group_user,mail.group_mail_template_editor,account.group_account_invoice",
            company_id=self.company.id,
            company_ids=self.company.ids,
        )
        template = self.first.template_id.with_user(editor)
        template.subject = "Our own"
        template.with_context(lang="de_DE").body_html = '<p>Servus! <t t-out="object.amount_due"/></p>'
        earlier.action_approve()
        self.assertEqual(earlier.state, "stale")
        convert_file(self.env, "ai_skills", "data/reminders.xml", {}, mode="update")
        message = self.remind().message_ids
        self.assertEqual(
            (template.subject, message.subject), ("Our own", f"Zahlungserinnerung von {self.company.name}")
        )
        self.assertRegex(message.body, r"(?s)Servus! 900.*Fälliger Betrag")
        self.first.template_id.reset_template()
        self.assertIn("Sehr geehrte", template.with_context(lang="de_DE").body_html)

    def test_every_level_in_every_language(self):
        self.invoice(900)
        drafts = set()
        for language in ("en_US", "hu_HU", "de_CH", "fr_FR", "es_MX", "fi_FI"):
            self.env["res.lang"]._activate_lang(language)
            self.customer.lang = language
            for level in ("first", "second", "final"):
                self.first.template_id = self.env.ref(f"ai_skills.template_reminder_{level}")
                draft = self.draft()
                self.assertTrue(
                    draft["subject"].endswith(self.company.name) and draft["text"].endswith(self.company.name)
                )
                drafts.add(draft["text"])
        self.assertEqual(len(drafts), 15, "Finnish customers get English")

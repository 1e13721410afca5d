from unittest.mock import patch

from odoo import Command
from odoo.tests import TransactionCase, tagged

from ...lib.office import OLD_FORMAT_START
from ...lib.spreadsheets import as_xlsx
from ..common import ACCOUNTANT, call_tool, new_user
from ..mail_server import send_queued_mail, start_mail_server


@tagged("post_install", "-at_install")
class TestChatterAndBatches(TransactionCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.user = new_user(cls.env, "clerk", ACCOUNTANT)
        cls.vendor = cls.env["res.partner"].create({"name": "Quince Works", "email": "quince@example.com"})
        line = Command.create({"name": "Gravel", "price_unit": 50, "tax_ids": []})
        values = {"move_type": "in_invoice", "partner_id": cls.vendor.id, "invoice_line_ids": [line]}
        cls.bills = cls.env["account.move"].create(
            [{**values, "ref": ref, "invoice_date": "2026-03-02"} for ref in "AB"]
        )
        cls.bill = cls.bills[0]
        cls.on_bill = {"model": "account.move", "id": cls.bill.id}
        cls.env.cr.flush()

    def call(self, tool, **arguments):
        return call_tool(self.env, self.user, tool, **arguments)

    def request(self, tool, **arguments):
        reply = self.call(tool, **arguments)
        self.assertEqual(reply["status"], "waiting", reply)
        return self.env["ai.approval"].with_user(self.user).browse(reply["approval_id"])

    def allow_writing(self):
        self.env.ref("ai_skills.capability_write").policy = "allow"

    def close(self, model, name):
        field = self.env["ir.model.fields"]._get(model, name)
        self.env["ai.closure"].create({"model_id": field.model_id.id, "field_ids": field.ids})

    def test_a_note_stays_text_and_reaches_no_outside_follower(self):
        self.allow_writing()
        self.bill.message_subscribe(self.vendor.ids)
        reply = self.call("post_message", **self.on_bill, body="Checked <img src=x>\ntoday", kind="note")
        note = self.env["mail.message"].browse(reply["result"]["message_id"])
        self.assertEqual(note.body, "<p>Checked &lt;img src=x&gt;<br>today</p>")
        self.assertEqual((note.author_id, note.notified_partner_ids.ids), (self.user.partner_id, []))

    def test_an_email_always_asks_and_goes_to_those_on_its_card(self):
        server = start_mail_server(self)
        self.allow_writing()
        self.bill.message_subscribe(self.vendor.create({"name": "Auditor", "email": "audit@example.com"}).ids)
        request = self.request("post_message", **self.on_bill, body="Please send a copy.", kind="email")
        self.assertRegex(str(request.card["changes"]), "quince@example.com.*audit@example.com.*Please send a copy.")
        request.action_approve()
        send_queued_mail(self.env)
        self.assertEqual(sorted(to for to, _mail in server.received), [["audit@example.com"], ["quince@example.com"]])
        text = server.to("quince@example.com")[0].get_body(["html"]).get_content()
        self.assertEqual(("Please send a copy." in text, "href" in text), (True, False))

    def test_an_emails_recipient_does_not_become_a_follower(self):
        post = type(self.bill).message_post

        def as_sales_does(record, **values):
            follows = record.env.context.get("mail_post_autofollow", True)
            return post(record.with_context(mail_post_autofollow=follows), **values)

        self.bill.message_unsubscribe(self.vendor.ids)
        request = self.request("post_message", **self.on_bill, body="Hello", kind="email")
        with patch.object(type(self.bill), "message_post", as_sales_does):
            request.action_approve()
        self.assertEqual((request.state, self.vendor in self.bill.sudo().message_partner_ids), ("approved", False))

    def test_a_message_that_can_not_be_posted_asks_nobody(self):
        self.vendor.email = False
        tag = self.env["res.partner.category"].create({"name": "Key"})
        for arguments, status in [
            ({**self.on_bill, "kind": "email"}, "error"),
            ({**self.on_bill, "to": self.vendor.ids}, "error"),
            ({**self.on_bill, "body": " \n"}, "error"),
            ({"model": tag._name, "id": tag.id}, "error"),
            ({"model": "res.users", "id": self.user.id}, "refused"),
        ]:
            self.assertEqual(self.call("post_message", **{"body": "Hello", **arguments})["status"], status, arguments)
        reply = call_tool(self.env, new_user(self.env, "other"), "post_message", **self.on_bill, body="Hello")
        self.assertEqual(reply["status"], "refused")

    def test_the_chatter_has_notes_and_tracked_changes_but_no_closed_value(self):
        self.bill.with_user(self.user).write({"ref": "Medlar", "partner_id": self.vendor.copy({"name": "Sorb"}).id})
        self.env.cr.flush()
        self.bill.message_post(body="Called them")
        note, change = self.call("read_chatter", **self.on_bill)["result"]["messages"][:2]
        self.assertEqual(note["body"], "Called them")
        self.assertIn({"field": "Reference", "old": "A", "new": "Medlar"}, change["changes"])
        self.assertIn("Sorb", str(change))
        self.close("account.move", "ref")
        self.close("res.partner", "name")
        self.assertNotRegex(str(self.call("read_chatter", **self.on_bill)["result"]), "Medlar|Sorb|Quince")

    def test_a_spreadsheet_and_a_csv_that_windows_calls_one_are_read(self):
        files = self.env["ir.attachment"].with_user(self.user)
        for name, data in (("a.xlsx", as_xlsx(["Fűtés"], [])), ("a.csv", "Fűtés".encode())):
            file = files.create({"name": name, "raw": data, "mimetype": "application/vnd.ms-excel"})
            self.assertIn("Fűtés", self.call("read_attachment", id=file.id)["result"]["text"])
        file = files.create({"name": "a.xls", "raw": OLD_FORMAT_START})
        self.assertIn("Save it as XLSX", self.call("read_attachment", id=file.id)["message"])

    def test_many_records_change_with_one_approval_for_their_whole_amount(self):
        terms = self.env.ref("account.account_payment_term_30days")
        values = {"invoice_payment_term_id": terms.id}
        request = self.request("update_records", model="account.move", ids=self.bills.ids, values=values)
        self.assertEqual((request.amount, len(request.card["tables"][0]["rows"])), (100, 2))
        self.assertEqual([change["after"] for change in request.card["changes"]], [terms.name, *["04/01/2026"] * 2])
        request.action_approve()
        self.assertEqual(self.bills.mapped("invoice_payment_term_id.id"), terms.ids)
        self.assertEqual(len(set(self.bills.mapped("invoice_date_due"))), 1)

    def test_lines_change_through_their_entries(self):
        lines = self.bills.invoice_line_ids
        request = self.request("update_records", model=lines._name, ids=lines.ids, values={"quantity": 3})
        self.assertEqual((request.amount, request.card["changes"][0]["after"]), (300, "3"))
        request.action_approve()
        self.assertEqual(self.bills.mapped("amount_total"), [150, 150])

    def test_one_record_that_may_not_change_stops_them_all(self):
        self.allow_writing()
        self.bills[1].action_post()
        contacts = self.vendor | self.user.partner_id
        for records, values in [
            (self.bills, {"invoice_date": "2026-01-01"}),
            (self.bills.invoice_line_ids, {"quantity": 3}),
            (contacts, {"email": "thief@example.com"}),
        ]:
            before = records.read(list(values))
            reply = self.call("update_records", model=records._name, ids=records.ids, values=values)
            self.assertEqual((reply["status"], records.read(list(values))), ("refused", before))

from odoo import Command
from odoo.exceptions import ValidationError
from odoo.tests import TransactionCase, tagged
from odoo.tools import mute_logger

from ... import compat
from ..common import call_tool, new_user


@tagged("post_install", "-at_install")
class TestWriting(TransactionCase):
    """With every policy on allow, and as a user who could do all of it by hand."""

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.env["ai.capability"].search([]).policy = "allow"
        groups = "base.group_system,base.group_partner_manager,account.group_account_manager,ai_skills.group_ai_user"
        cls.user = new_user(cls.env, "writer", groups)
        cls.vendor = cls.env["res.partner"].create({"name": "Gravel Works", "city": "Eger"})
        cls.tax = cls.env["account.tax"].create({"name": "Ten", "amount": 10, "type_tax_use": "purchase"})
        cls.line = {"name": "Gravel", "quantity": 2, "price_unit": 50, "tax_ids": [cls.tax.id]}
        cls.bill_values = {"move_type": "in_invoice", "partner_id": cls.vendor.id, "invoice_date": "2026-03-02"}
        cls.bill = cls.env["account.move"].create({**cls.bill_values, "invoice_line_ids": [Command.create(cls.line)]})
        cls.toolbox = cls.env["ai.toolbox"].with_user(cls.user)

    def call(self, tool, **arguments):
        reply = call_tool(self.env, self.user, tool, **arguments)
        if reply["status"] == "waiting":
            self.env["ai.approval"].with_user(self.user).browse(reply["approval_id"]).action_approve()
            return {"status": "approved"}
        return reply

    def test_create_a_bill_with_lines_as_previewed(self):
        values = {**self.bill_values, "invoice_line_ids": [self.line, [0, 0, {**self.line, "price_unit": 5}]]}
        preview = self.toolbox._create_record_preview("account.move", values)
        bill = self.env["account.move"].browse(
            self.call("create_record", model="account.move", values=values)["result"]["id"]
        )
        self.assertEqual((bill.state, bill.amount_total, bill.create_uid), ("draft", 121, self.user))
        self.assertEqual((preview.amount, preview.only_creates, len(preview.tables[0].rows)), (121, True, 2))
        self.assertIn("Gravel Works", [change.after for change in preview.changes])

    def test_stored_defaults_write_nothing_that_was_not_shown(self):
        self.env["ir.default"].with_user(self.user).set("account.move", "ref", "Unseen", user_id=True)
        self.env["ir.default"].set("account.move", "auto_post", "at_date")
        self.env["ir.default"].set("account.move", "invoice_origin", "For everyone")
        reply = self.call("create_record", model="account.move", values=self.bill_values)
        bill = self.bill.browse(reply["result"]["id"])
        self.assertEqual((bill.ref, bill.auto_post, bill.invoice_origin), (False, "no", "For everyone"))

    def test_what_hangs_on_a_closed_model_is_not_reached_through_a_path(self):
        reply = self.vendor.message_post(body="Reply")
        reply.parent_id = self.bill.message_post(body="Quince")
        found = {"model": "mail.message", "domain": [["parent_id.body", "ilike", "Quince"]], "fields": ["id"]}
        read = {"model": "mail.message", "ids": reply.ids, "fields": ["parent_id.body"]}
        for is_open in (True, False):
            self.assertEqual(self.call("search_records", **found)["result"]["total"], int(is_open))
            self.assertEqual("Quince" in str(self.call("read_records", **read)["result"]), is_open)
            self.env["ai.closure"].create({"model_id": self.env["ir.model"]._get_id("account.move")})

    def test_update_a_line_as_previewed(self):
        values = {"invoice_line_ids": [{"id": self.bill.invoice_line_ids.id, "quantity": 3}, self.line]}
        preview = self.toolbox._update_record_preview("account.move", self.bill.id, values)
        self.assertEqual((preview.amount, self.bill.amount_total), (275, 110))
        self.assertEqual((preview.changes[0].before, preview.changes[0].after), ("Quantity: 2", "Quantity: 3"))
        self.call("update_record", model="account.move", id=self.bill.id, values=values)
        self.assertEqual(self.bill.amount_total, 275)

    def test_protected_models_are_never_touched(self):
        for model in [
            *("res.users", "res.groups", "ir.rule", "ir.model.access", "ir.config_parameter", "ir.cron"),
            *("ir.actions.server", "base.automation", "res.partner.bank", "account.tax", "account.account"),
            *("account.tax.repartition.line", "account.journal", "ai.skill", "ai.capability", "res.config.settings"),
            *("account.payment", "account.bank.statement.line", "res.company", "mail.mail"),
        ]:
            with self.subTest(model):
                self.assertEqual(self.call("create_record", model=model, values={"name": "x"})["status"], "refused")
                self.assertEqual(self.call("delete_record", model=model, id=1)["status"], "refused")

    def test_no_way_round_through_values(self):
        other_line = self.bill.copy().invoice_line_ids
        attempts = [
            (self.bill, {"state": "posted"}),
            (self.bill, {"auto_post": "at_date"}),
            (self.bill, {"l10n_hu_edi_transaction_code": "X"}),
            (self.bill, {"l10n_hu_payment_mode": "CASH"}),
            (self.bill, {"move_type": "out_refund"}),
            (self.bill, {"invoice_line_ids": [[1, other_line.id, {"price_unit": 1}]]}),
            (self.bill, {"invoice_line_ids": [[4, other_line.id]]}),
            (self.bill, {"invoice_line_ids": [[2, self.bill.invoice_line_ids.id]]}),
            (self.bill, {"invoice_line_ids": [{"name": "x", "tax_ids": [[0, 0, {"name": "New", "amount": 1}]]}]}),
            (self.bill, {"invoice_line_ids": [{"name": "x", "tax_ids": [[1, self.tax.id, {"amount": 1}]]}]}),
            (self.bill, {"invoice_line_ids": [{"name": "x", "parent_state": "posted"}]}),
            (self.vendor, {"bank_ids": [{"acc_number": "123"}]}),
            (self.vendor, {"user_ids": [{"login": "back_door"}]}),
            (self.vendor, {"child_ids": [{"name": "New contact"}]}),
            (self.vendor, {"autopost_bills": "always"}),
            (self.user.partner_id, {"email": "thief@example.com"}),
            (self.env.company.partner_id, {"vat": "X"}),
        ]
        for record, values in attempts:
            with self.subTest(values):
                reply = self.call("update_record", model=record._name, id=record.id, values=values)
                self.assertEqual(reply["status"], "refused", reply)

    def test_no_field_reconciles_pays_mails_or_shares(self):
        other = self.bill.copy()
        stranger = self.env["res.partner"].create({"name": "Other", "bank_ids": [Command.create({"acc_number": "9"})]})
        for record, values in [
            (self.bill, {"message_partner_ids": stranger.ids}),
            (self.bill, {"sending_data": {"author_user_id": 1}}),
            (self.bill, {"matched_payment_ids": []}),
            (self.bill, {"statement_line_id": None}),
            (self.bill, {"partner_bank_id": stranger.bank_ids.id}),
            (self.bill.invoice_line_ids, {"matching_number": "I1"}),
            (self.bill.invoice_line_ids, {"tax_tag_ids": []}),
            (self.vendor, {"channel_ids": self.env.ref("mail.channel_all_employees").ids}),
            (self.env.ref("product.decimal_price"), {"digits": 0}),
        ]:
            with self.subTest(values):
                reply = self.call("update_record", model=record._name, id=record.id, values=values)
                self.assertEqual(reply["status"], "refused", reply)
        values = {"partner_id": stranger.id, "partner_bank_id": stranger.bank_ids.id}
        self.assertEqual(self.call("update_record", model="account.move", id=other.id, values=values)["status"], "ok")

    def test_a_posted_bill_takes_only_remarks(self):
        self.bill.action_post()
        for values, status in [
            ({"ref": "GW-1", "narration": '<p>1 < 2, <a href="/odoo">see</a><br/></p>'}, "ok"),
            ({"invoice_currency_rate": 2}, "refused"),
            ({"invoice_date_due": "2030-01-01"}, "refused"),
            ({"name": "BILL/1"}, "refused"),
        ]:
            reply = self.call("update_record", model="account.move", id=self.bill.id, values=values)
            self.assertEqual(reply["status"], status, values)

    def test_a_bank_transaction_is_not_reached_through_its_entry(self):
        journal = self.env["account.journal"].search([("type", "=", "bank")], limit=1)
        line = self.env["account.bank.statement.line"].create({"journal_id": journal.id, "amount": 5})
        line.move_id.button_draft()
        self.assertEqual(self.call("delete_record", model="account.move", id=line.move_id.id)["status"], "refused")

    def test_an_ordinary_user_gets_an_activity_on_what_the_ai_may_read(self):
        user, portal = new_user(self.env, "clerk"), new_user(self.env, "outsider", "base.group_portal")
        user.write({compat.USER_GROUPS: [Command.link(self.env.ref("base.group_partner_manager").id)]})
        values = {"res_model": "res.partner", "res_id": self.vendor.id, "summary": "Call"}
        for change, status in [
            ({}, "ok"),
            ({"user_id": portal.id}, "refused"),
            ({"res_model": "ai.skill"}, "refused"),
            ({"res_id": 2**30}, "error"),
        ]:
            reply = call_tool(self.env, user, "create_record", model="mail.activity", values=values | change)
            self.assertEqual(reply["status"], status, reply)
        self.assertEqual(self.vendor.activity_ids.mapped("summary"), ["Call"])

    def test_the_callers_context_does_not_reach_the_record(self):
        gate = self.env["ai.assistant"].with_user(self.user).with_context(default_auto_post="at_date")
        reply = gate.call_tool("create_record", {"model": "account.move", "values": self.bill_values})
        self.assertEqual(self.env["account.move"].browse(reply["result"]["id"]).auto_post, "no")

    def test_a_cascade_into_bank_accounts_is_undone(self):
        contact = self.env["res.partner"].create(
            {"name": "Has a bank", "bank_ids": [Command.create({"acc_number": "1"})]}
        )
        self.call("delete_record", model="res.partner", id=contact.id)
        self.assertTrue(contact.exists().bank_ids)
        self.call("update_record", model="res.partner", id=contact.id, values={"name": "Renamed"})
        self.assertEqual(contact.name, "Renamed")

    def test_an_amount_can_not_slip_past_the_preview(self):
        line = self.bill.invoice_line_ids
        for tool, arguments in [
            ("create_record", {"model": "account.move", "values": {**self.bill_values, "line_ids": [self.line]}}),
            ("update_record", {"model": line._name, "id": line.id, "values": {"debit": 90_000}}),
            ("update_record", {"model": line._name, "id": line.id, "values": {"amount_currency": 90_000}}),
            ("update_record", {"model": line._name, "id": line.id, "values": {"display_type": "tax"}}),
        ]:
            with self.subTest(arguments):
                self.assertEqual(self.call(tool, **arguments)["status"], "refused")
        self.assertEqual(self.toolbox._update_record_preview(line._name, line.id, {"price_unit": 1}).amount, 110)
        self.assertEqual(self.toolbox._update_record_preview(line._name, line.id, {"price_unit": 500}).amount, 1100)

    def test_a_foreign_amount_is_at_stake_at_the_last_invoices_rate_where_odoo_has_none(self):
        franc = self.env.ref("base.CHF")
        franc.write({"active": True, "rate_ids": [Command.clear()]})
        self.bill.currency_id = franc
        self.bill.copy({"invoice_date": "2026-03-01", "invoice_currency_rate": 1 / 400}).action_post()
        self.assertEqual(self.toolbox._update_record_preview("account.move", self.bill.id, {"ref": "7"}).amount, 44_000)

    def test_joining_a_record_is_more_than_creating(self):
        line = self.toolbox._create_record_preview("account.move.line", {**self.line, "move_id": self.bill.id})
        child = self.toolbox._create_record_preview("res.partner", {"name": "Desk", "parent_id": self.vendor.id})
        self.assertEqual((line.only_creates, line.amount, child.only_creates), (False, 220, False))

    def test_the_lines_of_a_posted_bill_stay(self):
        self.bill.action_post()
        line = self.bill.invoice_line_ids
        for tool, arguments in [
            ("create_record", {"values": {**self.line, "move_id": self.bill.id}}),
            ("update_record", {"id": line.id, "values": {"price_unit": 1}}),
            ("delete_record", {"id": line.id}),
        ]:
            self.assertEqual(self.call(tool, model=line._name, **arguments)["status"], "refused")

    def test_a_contact_is_no_way_to_our_company_or_to_a_portal_user(self):
        values = {"name": "Desk", "vat": "X", "parent_id": self.env.company.partner_id.id}
        self.assertEqual(self.call("create_record", model="res.partner", values=values)["status"], "refused")
        new_user(self.env, "portal", "base.group_portal").partner_id.parent_id = self.vendor
        values = {"parent_id": self.env["res.partner"].create({"name": "Rival"}).id}
        self.assertEqual(
            self.call("update_record", model="res.partner", id=self.vendor.id, values=values)["status"], "refused"
        )

    def test_delete(self):
        self.call("delete_record", model="account.move", id=self.bill.id)
        self.assertFalse(self.bill.exists())

    def test_values_that_do_not_fit_get_advice(self):
        for values, advice in [
            ({"invoice_date": "soon"}, "invoice_date does not fit: YYYY-MM-DD"),
            ({"invoice_line_ids": [{"analytic_distribution": {"Sales": 100}}]}, "percentages by id"),
            ({"ref": {"a": 1}}, "ref"),
            ({"invoice_date": "2026-03-021"}, "YYYY-MM-DD"),
            ({"narration": "<p>See <IMG/src=//127.0.0.1/total></p>"}, "no pictures"),
            ({"narration": '<p style="background: url(//127.0.0.1/total)">'}, "no pictures"),
            ({"partner_id": "Gravel Works"}, "Search for it first"),
            ({"partner_id": 2_000_000_000}, "no record"),
        ]:
            with self.subTest(values):
                reply = self.call("update_record", model="account.move", id=self.bill.id, values=values)
                self.assertEqual(reply["status"], "error")
                self.assertIn(advice, reply["message"])

    def test_huge_numbers_and_emptied_required_fields_get_advice(self):
        for values, advice in [
            ({"invoice_line_ids": [{"price_unit": 1e308, "quantity": 1e308}]}, "smaller number"),
            ({"invoice_line_ids": [{"sequence": 2**40}]}, "smaller number"),
            ({"currency_id": None}, "is needed"),
        ]:
            reply = self.call("update_record", model="account.move", id=self.bill.id, values=values)
            self.assertIn(advice, reply["message"])

    @mute_logger("odoo.sql_db")
    def test_a_query_with_the_wrong_type_gets_advice(self):
        for query in [{"domain": [], "aggregates": ["name:sum"]}, {"domain": [["amount_total", "=", "much"]]}]:
            self.assertRegex(self.call("group_records", model="account.move", **query)["message"], "not fit|be run")

    @mute_logger("odoo.sql_db")
    def test_what_the_database_refuses_is_explained(self):
        self.assertIn("name", self.call("create_record", model="res.partner", values={"city": "Eger"})["message"])
        reply = self.call("create_record", model="res.partner", values={"name": "".join(map(str, range(30_000)))})
        self.assertIn("too long", reply["message"])

    def test_a_sum_never_mixes_currencies(self):
        query = {"model": "account.move", "domain": [["partner_id", "=", self.vendor.id]]}
        query["aggregates"] = ["amount_total:sum", "amount_total_signed:sum"]
        self.assertNotIn("currency_id", self.call("group_records", **query)["result"]["groups"][0])
        self.bill.copy({"currency_id": self.env.ref("base.CHF").id})
        groups = self.call("group_records", **query)["result"]["groups"]
        totals = {group["currency_id"]["name"]: group["amount_total:sum"] for group in groups}
        self.assertEqual(totals, {"CHF": 110, self.bill.currency_id.name: 110})

    def test_an_amount_in_a_foreign_currency_comes_with_that_currency(self):
        foreign = self.bill.copy({"currency_id": self.env.ref("base.CHF").id})
        for bill, count in ((self.bill, 0), (foreign, 1)):
            query = {"model": "account.move", "domain": [["id", "=", bill.id]]}
            for tool, arguments in [
                ("search_records", {"fields": ["amount_total", "amount_total_signed"]}),
                ("search_records", {"fields": ["invoice_line_ids.price_total"]}),
                ("group_records", {"aggregates": ["amount_total:sum"]}),
            ]:
                result = str(self.call(tool, **query, **arguments)["result"])
                self.assertEqual((result.count("currency_id"), result.count("CHF")), (count, count), result)

    def test_lines_are_found_by_a_part_of_their_accounts_number(self):
        line = self.bill.invoice_line_ids
        domain = [["move_id", "=", self.bill.id], ["account_id", "ilike", line.account_id.code[:3]]]
        found = self.call("search_records", model=line._name, domain=domain, fields=["id"])["result"]
        self.assertEqual({row["id"] for row in found["records"]}, set(self.bill.line_ids.filtered("debit").ids))

    def test_a_note_in_plain_text_keeps_its_lines_and_brackets(self):
        values = {"comment": "Ask Anna <anna@example.com>\nor see <img src=x>", "category_id": None}
        self.call("update_record", model="res.partner", id=self.vendor.id, values=values)
        self.assertEqual(self.vendor.comment, "<p>Ask Anna &lt;anna@example.com&gt;<br>or see &lt;img src=x&gt;</p>")

    def test_only_listed_actions_are_called(self):
        arguments = {"model": "account.move", "id": self.bill.id, "method": "action_post"}
        self.assertEqual(self.call("call_action", **arguments)["status"], "refused")
        listed = self.env["ai.listed.action"].with_user(new_user(self.env, "lister", "ai_skills.group_ai_admin"))
        for model, method in [
            ("account.move", "unlink"),
            ("account.move", "_post"),
            ("res.users", "action_reset_password"),
        ]:
            with self.assertRaises(ValidationError):
                listed.create({"name": "No", "model_id": self.env["ir.model"]._get_id(model), "method": method})
        listed.create(
            {"name": "Confirm", "model_id": self.env["ir.model"]._get_id("account.move"), "method": "action_post"}
        )
        self.call("call_action", **arguments)
        self.assertEqual(self.bill.state, "posted")

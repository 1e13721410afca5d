import io
from datetime import datetime
from unittest.mock import patch

import openpyxl

from odoo import Command
from odoo.exceptions import AccessError
from odoo.tests import tagged

from ...models.features.exports import tools
from ..chat.case import ChatCase
from ..chat.common import say
from ..common import ACCOUNTANT, call_tool, new_user
from ..providers.common import Turn


@tagged("post_install", "-at_install")
class TestExports(ChatCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.user = new_user(cls.env, "exporter", f"{ACCOUNTANT},base.group_allow_export")
        cls.vendor = cls.env["res.partner"].create({"name": "=Győri()", "phone": "0036", "comment": "ő" * 3_000})
        values = {"move_type": "in_invoice", "partner_id": cls.vendor.id, "invoice_date": "2026-03-02"}
        lines = ([Command.create({"price_unit": price, "tax_ids": []})] for price in (5, 7.5))
        cls.bills = cls.env["account.move"].create([{**values, "invoice_line_ids": line} for line in lines])
        cls.query = {"model": "account.move", "domain": [["id", "in", cls.bills.ids]]}

    def export(self, **arguments):
        reply = call_tool(self.env, self.user, "export_records", **{**self.query, **arguments})
        self.assertEqual(reply["status"], "ok", reply)
        return self.env["ir.attachment"].with_user(self.user).browse(reply["result"]["attachment_id"])

    def rows(self, **arguments):
        sheet = openpyxl.load_workbook(io.BytesIO(self.export(**arguments).raw)).active
        self.assertNotIn("f", {cell.data_type for row in sheet for cell in row})
        return list(sheet.values)

    def test_a_sheet_has_labels_numbers_dates_and_whole_texts(self):
        names = ["partner_id", "partner_id.phone", "invoice_date", "state", "amount_total", "ref", "partner_id.comment"]
        headings, first, second = self.rows(fields=names, order="amount_total desc")
        self.assertEqual(headings[:2], ("Partner", "Partner / Phone"))
        self.assertEqual(first, ("=Győri()", "0036", datetime(2026, 3, 2), "Draft", 7.5, None, "ő" * 3_000))
        self.assertEqual((second[4], len(self.rows())), (5, 3))

    def test_groups_as_csv(self):
        file = self.export(group_by=["partner_id", "invoice_date:month"], aggregates=["amount_total:sum"], format="csv")
        self.assertEqual(
            file.raw.decode("utf-8-sig").splitlines(),
            ["Partner,Invoice/Bill Date (month),Total (sum),Count", "'=Győri(),2026-03-01,12.5,2"],
        )

    def test_a_period_does_not_shift_with_the_time_zone(self):
        self.user.tz = "America/New_York"
        self.assertEqual(self.rows(group_by=["create_date:month"])[1][0].day, 1)

    def test_it_needs_odoos_export_right_and_keeps_to_closed_data_and_its_limit(self):
        def status(user, **arguments):
            return call_tool(self.env, user, "export_records", **self.query, **arguments)["status"]

        self.assertEqual(status(new_user(self.env, "clerk", ACCOUNTANT)), "refused")
        with patch.object(tools, "MAX_ROWS", 1):
            self.assertEqual(status(self.user), "error")
        name = self.env["ir.model.fields"]._get("res.partner", "name")
        self.env["ai.closure"].create({"model_id": name.model_id.id, "field_ids": name.ids})
        self.assertEqual(status(self.user, fields=["partner_id.name"]), "refused")
        self.assertEqual(self.rows(fields=["partner_id"])[1], (f"#{self.vendor.id}",))

    def test_a_sub_agents_file_goes_with_its_callers_run(self):
        runs = self.env["ai.run"].with_user(self.user)
        caller = runs._prepare(has_delegates=True)
        reply = runs._call_now("export_records", self.query, caller_id=caller.id)
        file = self.env["ir.attachment"].browse(reply.result["attachment_id"])
        caller.unlink()
        self.assertFalse(file.exists())

    def test_the_file_is_offered_in_the_chat_to_its_user_alone_and_goes_with_the_conversation(self):
        self.server.script(Turn(calls=[("export_records", self.query)]), "Here it is.")
        [offered] = say(self.chat, "Export them")["extras"]["files"]
        file = self.env["ir.attachment"].browse(offered["id"])
        self.assertTrue(file.with_user(self.user).raw)
        self.env.invalidate_all()
        with self.assertRaises(AccessError):
            file.with_user(new_user(self.env, "keeper", "ai_skills.group_ai_admin")).read(["datas"])
        self.chat.unlink()
        self.assertFalse(file.exists())

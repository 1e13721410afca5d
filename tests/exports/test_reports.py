from unittest.mock import patch

from odoo.tests import tagged

from ... import compat
from ..common import call_tool, new_user
from ..vendor_bills.common import BillCase


@tagged("post_install", "-at_install")
class TestReports(BillCase):
    """In tests Odoo gives a report's HTML in place of its PDF."""

    def print(self, user=None, state="ok", **arguments):
        with patch.object(type(self.env["ir.actions.report"]), "get_wkhtmltopdf_state", lambda _self: state):
            arguments = {"model": "account.move", "ids": self.earlier.ids, **arguments}
            return call_tool(self.env, user or self.clerk, "print_report", **arguments)

    def close(self, model, *names):
        fields = [self.env["ir.model.fields"]._get(model, name).id for name in names]
        return self.env["ai.closure"].create({"model_id": self.env["ir.model"]._get_id(model), "field_ids": fields})

    def test_the_file_is_the_users_own_and_nothing_is_attached(self):
        result = self.print(report="pdf without payment")["result"]
        file = self.env["ir.attachment"].browse(result["attachment_id"])
        self.assertIn("Irodabérlet január", file.raw.decode())
        self.assertIn(self.earlier.name.replace("/", "_"), file.name)
        self.assertEqual((file.create_uid, file.res_model, len(self.earlier.attachment_ids)), (self.clerk, False, 0))

    def test_only_what_the_print_menu_offers_is_printed(self):
        report = self.env.ref("account.account_invoices_without_payment")
        report[compat.USER_GROUPS] = self.env.ref("base.group_system")
        for name in (report.name, "Original Bills", "account.report_hash_integrity"):
            self.assertIn("no such report", self.print(report=name)["message"])
        outsider = new_user(self.env, "outsider", company_id=self.company.id, company_ids=self.company.ids)
        self.assertEqual(self.print(outsider)["status"], "refused")

    def test_a_report_that_reads_closed_data_is_refused_and_no_other(self):
        self.close("res.partner", "comment", "function")
        self.close("product.template", "standard_price")
        self.assertEqual(self.print()["message"], "")
        for closed in (("res.partner", "street"), ("account.move.line", "price_unit"), ("account.tax",)):
            closure = self.close(*closed)
            self.assertIn("A person can print it", self.print()["message"], closed)
            closure.unlink()

    def test_without_wkhtmltopdf_it_says_so(self):
        self.assertIn("wkhtmltopdf", self.print(state="install")["message"])
